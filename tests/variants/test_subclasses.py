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
    Variant,
    records,
)
from tests.helpers import LONE_MARCH, legal, play_randomly, position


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
