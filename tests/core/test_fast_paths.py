"""The engine's short cuts give what the plain rules give."""

from random import Random

import attrs
import pytest

from euchre import FourHanded, TwoMan, ranking
from euchre.stages import Playing
from tests.search.rules import BUILT_IN, each
from tests.stages.games import Twins


def the_long_way(variant):
    """The same rules, but overridden, so that every card goes through the hook and the stage."""
    kind = type(variant)

    def asked(name):
        return lambda self, *arguments: getattr(kind, name)(self, *arguments)

    members = {name: asked(name) for name in ("legal_plays", "legal_actions")}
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
            assert trick.winner == order.trick_winner(trick.plays)


@pytest.mark.parametrize("variant", [FourHanded(joker=True), TwoMan(no_trump=True)])
def test_every_trick_goes_to_the_winner_that_ranking_names(variant):
    rng, tricks = Random(0), 0
    for seed in range(20):
        state = variant.new_game(seed=seed)
        while legal := variant.legal_actions(state):
            state = variant.apply(state, rng.choice(legal))
            for trick in state.tricks if state.result else ():
                assert trick.winner == ranking.usual_order(state.trump).trick_winner(trick.plays)
                tricks += 1
    assert tricks > 300
