"""The engine's short cuts give what the plain rules give."""

from random import Random
from unittest import mock

import attrs
import pytest

from euchre import EuchreError, FourHanded, TwoMan, ranking
from euchre.stages import Playing
from tests.helpers import position
from tests.search.rules import BUILT_IN, each
from tests.stages.games import Twins

HOOKS = (
    "may_pass legal_calls make_contract card_order upcard_taker dummy_takers legal_discards "
    "asked_to_defend opening_lead legal_plays points ends_the_game legal_actions"
)


def the_long_way(variant):
    """The same rules, but overridden, so that every hook and stage is asked every time."""
    kind = type(variant)

    def asked(name):
        return lambda self, *arguments: getattr(kind, name)(self, *arguments)

    members = {name: asked(name) for name in HOOKS.split()}
    members["stages"] = (
        *variant.stages[:-1],
        type(
            "Slow", (type(variant.stages[-1]),), {"legal": lambda *given: Playing.legal(*given)}
        )(),
    )
    options = {f.name: getattr(variant, f.name) for f in attrs.fields(kind) if f.init}
    return type("Plain", (kind,), members)(**options)


def facts(state):
    names = "to_act phase hands discards trick tricks contract result score moves turns"
    return [state.variant.legal_actions(state), *(getattr(state, name) for name in names.split())]


@each(BUILT_IN | {"equal cards": Twins()})
def test_games_agree_step_by_step(variant):
    plain, rng = the_long_way(variant), Random(0)
    for seed in range(6):
        quick, slow = variant.new_game(seed=seed), plain.new_game(seed=seed)
        while legal := variant.legal_actions(quick):
            action = legal[0] if rng.random() < 0.5 else rng.choice(legal)
            quick, slow = variant.apply(quick, action), plain.apply(slow, action)
            assert facts(quick) == facts(slow)
        for trick in quick.tricks:
            order = variant.card_order(quick.contract)
            assert trick.winner == order._winning(trick.plays)[0]


@pytest.mark.parametrize("variant", [FourHanded(joker=True), TwoMan(no_trump=True)])
def test_every_trick_goes_to_the_winner_that_ranking_names(variant):
    rng, tricks = Random(0), 0
    for seed in range(20):
        state = variant.new_game(seed=seed)
        while legal := variant.legal_actions(state):
            state = variant.apply(state, rng.choice(legal))
            for trick in state.tricks if state.result else ():
                assert trick.winner == ranking.trick_winner(trick.plays, state.trump)
                tricks += 1
    assert tricks > 300


def test_a_hook_that_is_patched_onto_a_built_in_class_is_asked(monkeypatch):
    monkeypatch.setattr(FourHanded, "opening_lead", lambda self, table, _: len(table.bids) % 2 * 2)
    variant = FourHanded(loners=False)
    leaders = set()
    for seed in range(40):
        state = variant.new_game(seed=seed, dealer=0)
        while not state.trick:
            state = variant.apply(
                state, Random(seed + len(state.turns)).choice(variant.legal_actions(state))
            )
        assert state.trick[0][0] == len(state.bids) % 2 * 2
        leaders.add(state.trick[0][0])
    assert leaders == {0, 2}


def test_so_is_a_mock():
    with mock.patch.object(FourHanded, "legal_plays", return_value=[], create=True):
        state = position(FourHanded(), "call H, discard 9S")
        with pytest.raises(EuchreError, match="legal_plays left seat 0 no legal action"):
            state.variant.legal_actions(state)
