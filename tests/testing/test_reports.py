"""Reports blame the right law, point out misspelt hooks, and can be pasted."""

import random
import warnings

import attrs
import pytest
from hypothesis import given

import euchre
from euchre import BidEuchre, FourHanded, Phase, Rank, Reason, Scoring, Stage, TwoMan
from euchre.testing import as_code, check_variant, strategies
from euchre.testing._searching import near_misses
from tests.helpers import FOUR_DEAL, play_randomly, python
from tests.search.rules import BUILT_IN, SUBCLASSES
from tests.stages.manual import PartnersSwap
from tests.testing.broken import SAME, UNSEEN
from tests.testing.reports import pasted
from tests.testing.test_check_variant import SOUND, failure

DICE = random.Random()


class RandomLead(FourHanded):
    def opening_lead(self, table, contract):
        return random.choice(contract.makers + contract.defenders)


class SeldomBarsLoners(FourHanded):
    def legal_calls(self, state):
        return super().legal_calls(state)[: 1 if random.random() < 0.03 else None]


class RandomBonus(FourHanded):
    def points(self, table, contract):
        return [points + (DICE.random() < 0.3) for points in super().points(table, contract)]


class RandomExcuse(TwoMan):
    def why_illegal(self, state, action, *, seat=None):
        reason = super().why_illegal(state, action, seat=seat)
        return reason and Reason(reason.code, random.choice(["No.", "Never."]))


@pytest.mark.parametrize("kind", [RandomLead, SeldomBarsLoners, RandomBonus, RandomExcuse])
def test_chance_is_blamed_on_chance(kind):
    for seed in range(4):
        random.seed(seed)
        DICE.seed(seed)
        message = failure(kind(), seed=seed)
        assert message.startswith(f'The law "{SAME}" is broken: ')
    with pytest.raises((AssertionError, euchre.IllegalActionError)):
        pasted(message)


class LeadsBySeed(FourHanded):
    def opening_lead(self, table, contract):
        return contract.defenders[table.start.seed % 2]


class LeadsByTheDiscard(FourHanded):
    def opening_lead(self, table, contract):
        thrown = table.discards[table.dealer]
        return contract.defenders[thrown == (table.upcard,)]


@pytest.mark.parametrize(
    ("kind", "cause"),
    [(LeadsBySeed, "if the game had another seed"), (LeadsByTheDiscard, "had chosen discard")],
)
def test_a_leak_of_something_other_than_the_deal(kind, cause):
    message = failure(kind())
    assert (UNSEEN in message, cause in message, "were swapped" in message) == (True, True, False)
    with pytest.raises(AssertionError):
        pasted(message)


class Unasked(Stage):
    def aply(self, draft, action): ...


@attrs.frozen(kw_only=True)
class Misspelt(FourHanded):
    stick_dealer: bool = False

    def legal_play(self, state):
        return self.legal_lead(state) or super().legal_play(state)

    def legal_lead(self, state):  # A helper, though its name is much like a hook's.
        return ()

    def openingLead(self, table, contract): ...

    @property
    def stages(self):
        return (Unasked(), *super().stages)


@pytest.mark.parametrize("action", ["always", "error"])
def test_a_misspelt_hook_is_pointed_out_and_fails_nothing(action):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter(action)
        check_variant(Misspelt(), hands=1)
    assert [str(warning.message).partition(" or ")[0].rstrip("?") + "?" for warning in caught] == [
        "Misspelt.legal_play is never used: did you mean legal_plays?",
        "Misspelt.openingLead is never used: did you mean opening_lead?",
        "Misspelt.stick_dealer is never used: did you mean stick_the_dealer?",
        "Unasked.aply is never used: did you mean apply?",
    ]


def test_sound_variants_have_no_near_miss():
    variants = [*BUILT_IN.values(), *SUBCLASSES.values(), *SOUND]
    assert [hint for variant in variants for hint in near_misses(variant)] == []


GAMES = [
    play_randomly(
        TwoMan(lowest_rank=Rank.SEVEN, scoring=Scoring(march=3)).new_game(seed=1), steps=40
    ),
    play_randomly(BidEuchre(packs=2).new_game(seed=-(7**9000), score=(-3, 5)), steps=9),
    play_randomly(PartnersSwap().new_game(seed=2, deals=[FOUR_DEAL] * 3), steps=30),
]


@pytest.mark.parametrize("state", GAMES, ids=lambda state: type(state.variant).__name__)
def test_as_code_rebuilds_the_position(state):
    exec(as_code(state), names := {"PartnersSwap": PartnersSwap})
    assert (names["state"], names["variant"]) == (state, state.variant)


def test_as_code_imports_a_class_of_ones_own(pytestconfig):
    state = SUBCLASSES["breaking trumps"].new_game(seed=1).after("pass")
    done = python("-c", f"{as_code(state)}\nprint(state)", cwd=pytestconfig.rootpath)
    assert done.stdout == f"{state}\n"


def test_a_state_that_hypothesis_prints_can_be_pasted():
    seen = []

    @given(strategies.states(FourHanded(joker=True), Phase.PLAYING))
    def fails(state):
        seen.append(state)
        assert not state.trick

    with pytest.raises(AssertionError) as caught:
        fails()
    call = caught.value.__notes__[0].partition(": ")[2]
    assert eval(call, vars(euchre) | {"fails": lambda state: state}) == seen[-1]
