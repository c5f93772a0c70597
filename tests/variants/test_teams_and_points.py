"""Other sides, other teams and other scoring than the built-in games have."""

from random import Random
from typing import get_type_hints

import attrs
import pytest

from euchre import Call, DefendAlone, FourHanded, Outcome, Pass, Rank, TwoMan, Variant, records
from euchre.narration import describe
from euchre.search import sample_state
from tests.helpers import after, play_randomly, position


@attrs.frozen(kw_only=True)
class ThreePairs(FourHanded):
    sides = ((0, 3), (1, 4), (2, 5))
    lowest_rank: Rank = Rank.SEVEN


class TwoThrees(ThreePairs):
    sides = ((0, 2, 4), (1, 3, 5))


class OppositeSitsOut(Variant):
    sides = ((0,), (1,), (2,), (3,))

    def make_contract(self, table, call):
        contract, out = super().make_contract(table, call), (table.to_act + 2) % 4
        defenders = tuple(seat for seat in contract.defenders if seat != out)
        return attrs.evolve(contract, defenders=defenders, sitting_out=(out,))


class SetBack(FourHanded):
    def points(self, table, contract):
        points, side = super().points(table, contract), self.side_of(contract.maker)
        return points if points[side] else [-2 * (n == side) for n in range(2)]


def played_out(state):
    while not state.result:
        state = play_randomly(state, steps=1)
    return state


@pytest.mark.parametrize(("kind", "partners"), [(ThreePairs, [3]), (TwoThrees, [2, 4])])
def test_the_canadian_loner_binds_the_dealers_partners(kind, partners):
    variant = kind(canadian_loner=True)
    state, bound = variant.new_game(seed=1, dealer=0), []
    while state.bidding_round == 1:
        if Call(state.upcard.suit) not in variant.legal_actions(state):
            bound.append(state.to_act)
        state = variant.apply(state, Pass())
    assert bound == partners


def test_defending_alone_concerns_one_side_only():
    variant = ThreePairs(defend_alone="always")
    state = variant.new_game(seed=1, dealer=0)
    state = play_randomly(variant.apply(state, Call(state.upcard.suit)), steps=1)
    state = variant.apply(state, DefendAlone())
    contract = state.contract
    assert (contract.lone_defender, contract.defenders, contract.sitting_out) == (
        2,
        (0, 2, 3),
        (5,),
    )
    result = played_out(state).result
    assert (result.outcome, result.points) == (Outcome.EUCHRE, (2, 0, 4))


def test_a_side_that_sat_out_is_not_paid():
    assert played_out(position(OppositeSitsOut(), "pass, call H")).result.points == (2, 0, 2, 0)


def test_a_set_back_is_told_saved_and_sampled():
    variant = SetBack()
    state = played_out(position(variant, "pass, call H", score=(3, -1)))
    assert describe(variant.events(state, None)[-1], ["A", "B", "C", "D"]) == (
        "B and D got euchred: 2 points taken from B and D. "
        "The score: A and C have 3 points; B and D have minus 3 points."
    )
    state = after(state, "next hand")
    assert records.loads(records.dumps(state), [SetBack]) == state
    assert sample_state(variant.view(state, 0), Random(0)).score == (3, -3)


def test_the_takers_are_asked_once_and_views_remember_them():
    asked = []

    class CallerTakes(TwoMan):
        def dummy_takers(self, table, contract):
            asked.append("dummy")
            return (table.to_act,)

        def upcard_taker(self, table, contract):
            asked.append("upcard")
            return table.to_act

    variant = CallerTakes()
    state = position(variant, "call H, discard 9D, discard TD, discard AS, play JH")
    view = variant.view(state, 1)
    assert asked == ["dummy", "upcard"]
    sample = sample_state(view, Random(0))
    assert state.upcard in sample.hands[0] + sample.discards[0]
    assert list(map(len, sample.discards)) == [3, 0]


@pytest.mark.parametrize("kind", [FourHanded, TwoMan])
def test_sides_keeps_its_wide_type_so_that_a_subclass_can_change_its_shape(kind):
    assert kind.__annotations__["sides"] == get_type_hints(Variant)["sides"]
