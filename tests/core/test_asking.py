"""The engine asks a hook whenever it needs the answer, however the hook came to be there."""

import functools
import sys
import threading
from random import Random
from unittest import mock

import attrs
import pytest

from euchre import (
    Action,
    EuchreError,
    FourHanded,
    Phase,
    Play,
    Stage,
    Variant,
    ranking,
    records,
    search,
)
from euchre.core import usual_play
from euchre.stages import Playing
from tests.helpers import position

HOOKS = [
    *("may_pass", "legal_calls", "make_contract", "card_order", "upcard_taker", "dummy_takers"),
    *("legal_discards", "asked_to_defend", "opening_lead", "legal_plays", "points"),
    *("ends_the_game", "legal_actions"),
]


def a_hand(variant, seed=7):
    state = variant.new_game(seed=seed, dealer=0)
    state = variant.apply(state, variant.legal_actions(state)[1])
    while not state.result:
        state = variant.apply(state, variant.legal_actions(state)[0])
    return state


def counted(hook, calls):
    @functools.wraps(hook)
    def wrapper(*arguments):
        calls.append(arguments)
        return hook(*arguments)

    return wrapper


@pytest.mark.parametrize("hook", HOOKS)
@pytest.mark.parametrize("owner", [FourHanded, Variant])
def test_a_hook_that_is_wrapped_late_is_asked_in_every_hand(monkeypatch, hook, owner):
    variant, calls = FourHanded(), []
    before = a_hand(variant)
    if hook in vars(FourHanded.__base__):
        owner = FourHanded
    monkeypatch.setattr(owner, hook, counted(getattr(owner, hook), calls))
    assert a_hand(variant) == before
    asked = len(calls)
    a_hand(variant)
    assert len(calls) == 2 * asked > 0


def test_a_rule_of_play_that_is_patched_in_mid_trick_holds_at_once():
    state = position(FourHanded(), "call H, discard 9S")
    state = state.after(state.variant.legal_actions(state)[0])
    with (
        mock.patch.object(FourHanded, "legal_plays", return_value=[], create=True),
        pytest.raises(EuchreError, match="legal_plays left seat 1 no legal action"),
    ):
        state.variant.legal_actions(state)


def test_threads_that_agree_a_contract_at_once_spoil_no_later_hand():
    variant, both = FourHanded(defend_alone="always"), threading.Barrier(2)
    start = variant.new_game(seed=7, dealer=0).after("call D", "discard 9S")

    def meet(frame, event, _):
        if event == "call" and frame.f_code.co_name == "card_order":
            both.wait(30)

    def table():
        sys.setprofile(meet)
        start.after("defend alone")

    threads = [threading.Thread(target=table) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    rng = Random(0)
    for seed in range(100):
        state = variant.new_game(seed=seed)
        while not state.result:
            state = variant.apply(state, rng.choice(variant.legal_actions(state)))
        for trick in state.tricks:
            assert trick.winner == ranking.usual_order(state.trump).trick_winner(trick.plays)
            assert {*dict(trick.plays)} == {*state.contract.makers, *state.contract.defenders}
        assert records.loads(records.dumps(state)) == state


@attrs.frozen
class Knock(Action):
    pass


class Knocking(Stage):
    actions = (Knock,)
    during = Phase.PLAYING

    def legal(self, state):
        return [Knock()]

    def apply(self, draft, action):
        pass


class Knocks(FourHanded):
    @property
    def stages(self):
        return (Knocking(), *super().stages)


class OwnList(Playing):
    def legal(self, state):
        return super().legal(state)


@pytest.mark.parametrize(
    ("members", "usual"),
    [
        ({}, True),
        ({"points": lambda self, table, contract: (1, 0)}, True),
        ({"why_illegal": lambda self, state, action, seat=None: None}, True),
        ({"stages": Knocks().stages}, True),
        ({"stages": (*FourHanded().stages[:-1], OwnList())}, False),
        ({"legal_plays": counted(FourHanded.legal_plays, [])}, False),
        ({"legal_actions": counted(FourHanded.legal_actions, [])}, False),
        ({"apply": counted(FourHanded.apply, [])}, False),
    ],
)
def test_the_card_play_is_usual_unless_a_rule_could_touch_it(members, usual):
    state = position(type("Own", (FourHanded,), members)(), "call H, discard 9S")
    assert usual_play(state) is usual_play(state.variant.view(state, 2)) is usual


def test_an_action_added_to_the_play_keeps_the_fast_solver():
    state, plain = (position(game(), "call H, discard 9S") for game in (Knocks, FourHanded))
    assert Knock() in state.variant.legal_actions(state)
    with mock.patch.object(Knocking, "legal", autospec=True, side_effect=Knocking.legal) as asked:
        assert search.solve(state) == search.solve(plain)
    assert asked.call_count <= 20  # One line of play, to see whether the teams can change.


class Reneging(Stage):
    during = Phase.PLAYING

    def legal(self, state):
        following = state.variant.legal_plays(state)
        return [Play(card) for card in state.hands[state.to_act] if card not in following]


def test_cards_that_an_added_stage_offers_are_solved_for():
    added = type("Own", (FourHanded,), {"stages": (Reneging(), *FourHanded().stages)})()
    hooked = type("Own", (FourHanded,), {"legal_plays": lambda _, s: s.hands[s.to_act]})()
    for seed in range(8):
        answers = set()
        for variant in added, hooked:
            state = a_hand(hooked, seed)
            actions = [action for _, action in state.history[:-11]]
            answers.add(search.solve(variant.new_game(seed=seed, dealer=0).after(*actions)))
        assert len(answers) == 1


def test_a_stage_with_actions_of_its_own_may_not_slip_in_cards():
    sly = type("Sly", (Reneging,), {"actions": (Knock,)})()
    with pytest.raises(EuchreError, match=r"Sly\.legal offers a card to play"):
        a_hand(type("Own", (FourHanded,), {"stages": (sly, *FourHanded().stages)})())
