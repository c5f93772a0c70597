"""A variant of one's own gets views, events, errors and saves without further work."""

import pickle

import attrs
import pytest

from euchre import (
    Action,
    EuchreError,
    FourHanded,
    IllegalActionError,
    Pass,
    Phase,
    Reason,
    TookUpcard,
    TwoMan,
    Variant,
    records,
)
from tests.helpers import FOUR_DEAL, LONE_MARCH, TWO_DEAL, legal, make_deal, play_randomly, position


@attrs.frozen(kw_only=True)
class EachAlone(Variant):
    sides = ((0,), (1,), (2,))


class NoPassing(FourHanded):
    def legal_actions(self, state):
        return tuple(action for action in super().legal_actions(state) if action != Pass())


class MakerFirst(FourHanded):
    def upcard_taker(self, table, contract):
        return contract.maker

    def opening_lead(self, table, contract):
        return contract.maker

    def legal_plays(self, state):
        return super().legal_plays(state)[:1]


class PointATrick(FourHanded):
    def points(self, table, contract):
        return table.tricks_won


def test_three_sides_play_save_and_pickle():
    variant = EachAlone(target=5)
    state = play_randomly(variant.new_game(seed=3))
    assert (variant.players, state.phase, len(state.score)) == (3, Phase.GAME_OVER, 3)
    assert state.score[state.winner] == max(state.score) >= 5
    assert records.loads(records.dumps(state), [EachAlone]) == state
    assert pickle.loads(pickle.dumps(state)) == state


def test_apply_and_views_honour_filtered_actions():
    variant = NoPassing()
    state = position(variant)
    assert list(map(str, variant.view(state, 0).legal_actions)) == ["call H", "call H alone"]
    with pytest.raises(IllegalActionError) as caught:
        variant.apply(state, Pass())
    assert caught.value.reason == Reason("house_rule", "This table's rules do not allow that now.")


def test_hooks_choose_who_takes_the_upcard_who_leads_and_what_is_played():
    variant = MakerFirst()
    state = position(variant, "pass, call H, discard 9C")
    assert variant.events(state, None)[-2] == TookUpcard(1, state.upcard)
    assert (state.to_act, legal(state)) == (1, ["play TC"])
    assert variant.why_illegal(state, Action.parse("play AC")).code == "house_rule"


def test_a_hook_chooses_the_points():
    assert position(PointATrick(), LONE_MARCH).score == (5, 0)


def test_a_subclass_is_another_variant():
    with pytest.raises(EuchreError, match="another variant"):
        FourHanded().legal_actions(position(PointATrick()))


@pytest.mark.parametrize("sides", [((0, 1),), ((0,), (2,)), ((0, 1), (1,)), ((0, 1), ())])
def test_sides_must_share_out_the_seats(sides):
    with pytest.raises(EuchreError, match="sides must share out the seats"):
        type("Odd", (Variant,), {"sides": sides})


def test_the_pack_must_go_round():
    with pytest.raises(EuchreError, match="at least 26 cards"):
        type("Five", (Variant,), {"sides": ((0, 1), (2, 3, 4))})()


def test_the_pack_may_not_repeat_a_card():
    with pytest.raises(EuchreError, match="all different"):
        type("Double", (FourHanded,), {"pack": FourHanded().pack * 2})()


def test_sides_may_be_lists():
    assert type("Listed", (Variant,), {"sides": [[0], [1, 2]]}).sides == ((0,), (1, 2))


def test_players_cannot_contradict_sides():
    with pytest.raises(EuchreError, match="players is counted from sides"):
        type("Three", (FourHanded,), {"players": 3})


def test_a_variant_needs_sides():
    with pytest.raises(TypeError, match="Variant has no sides"):
        Variant()


def test_a_default_that_would_be_ignored_is_refused():
    class Undecorated(FourHanded):
        target: int = 5

    class Unannotated(FourHanded):
        target = 5

    @attrs.frozen(kw_only=True)
    class Decorated(FourHanded):
        target = 5

    for kind in (Undecorated, Unannotated, Decorated):
        with pytest.raises(TypeError, match=rf"{kind.__name__}\.target would be ignored"):
            kind()


def test_a_changed_default_keeps_its_check():
    @attrs.frozen(kw_only=True)
    class Short(FourHanded):
        target: int = 5

    assert (Short().target, Short(target=7).target) == (5, 7)
    with pytest.raises(EuchreError, match="target"):
        Short(target=0)


def test_a_state_from_another_variant_names_the_difference():
    state = position(FourHanded(target=5, joker=True))
    with pytest.raises(EuchreError, match=r"one with target=5, joker=True$"):
        FourHanded().view(state, 0)
    with pytest.raises(EuchreError, match=r"FourHanded, not TwoMan$"):
        TwoMan().view(state, 0)
    assert FourHanded(target=5, joker=True).view(state, 0).seat == 0


@pytest.mark.parametrize(
    ("start", "error", "message"),
    [
        ({"score": {1, 2}}, TypeError, "a sequence of points by side"),
        ({"score": (1, 2, 3)}, EuchreError, "score must list 2 sides, not 3"),
        ({"deals": [FOUR_DEAL, "JH"]}, TypeError, r"deals\[1\]"),
        ({"deals": [FOUR_DEAL, TWO_DEAL]}, EuchreError, r"deals\[1\]: .* 4 hands, not 2"),
    ],
)
def test_a_bad_start_is_refused(start, error, message):
    with pytest.raises(error, match=message):
        FourHanded().new_game(**start)


def test_fixing_the_seeds_own_deal_gives_an_equal_game():
    state = FourHanded().new_game(seed=4)
    assert FourHanded().new_game(seed=4, deals=[state.deal]) == state


@pytest.mark.parametrize(
    ("hook", "answer", "text", "fault"),
    [
        ("legal_calls", [], "pass," * 8, "left seat 3 no legal action"),
        ("legal_discards", [], LONE_MARCH, "left seat 3 no legal action"),
        ("legal_plays", [], LONE_MARCH, "left seat 0 no legal action"),
        ("dummy_takers", (0,), LONE_MARCH, "gave seat 0, which has no dummy"),
        ("dummy_takers", (-1,), LONE_MARCH, "gave seat -1, which has no dummy"),
        ("points", [4, 0, 0], LONE_MARCH, "gave (4, 0, 0), not a number for each side"),
        ("upcard_taker", 4, LONE_MARCH, "gave seat 4, and there is none"),
        ("upcard_taker", -1, LONE_MARCH, "gave seat -1, and there is none"),
        ("opening_lead", 2, LONE_MARCH, "gave seat 2, which is not playing"),
        ("points", {0: 4, 1: 0}, LONE_MARCH, "must give a sequence of points by side, not dict"),
        ("points", {4, 0}, LONE_MARCH, "must give a sequence of points by side, not set"),
        ("points", None, LONE_MARCH, "must give a sequence of points by side, not NoneType"),
        ("points", [4], LONE_MARCH, "gave (4,), not a number for each side"),
    ],
)
def test_a_hooks_bad_answer_names_the_hook(hook, answer, text, fault):
    variant = type("Faulty", (FourHanded,), {hook: lambda *_: answer})()
    with pytest.raises(EuchreError) as caught:
        position(variant, text)
    assert str(caught.value) == f"Faulty.{hook} {fault}"


def test_a_vast_seed_keeps_its_deal_and_survives_a_save():
    variant, seed = FourHanded(), 2**40_000 + 1
    first = variant.new_game(seed=seed)
    pinned = make_deal(
        ["JD AD JH TS JS", "TC KC 9H TH QH", "JC QC AC KD KS", "9C 9D AH 9S QS"], "TD"
    )
    assert (first.dealer, first.deal) == (0, pinned)
    assert variant.new_game(seed=seed + 1).deal != first.deal
    loaded = records.loads(records.dumps(first))
    assert loaded == first
    assert play_randomly(loaded).deal == play_randomly(first).deal
