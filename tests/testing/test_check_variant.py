"""`check_variant` finds each fault, shows where it is, and leaves sound variants alone."""

import re
from itertools import combinations

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from euchre import (
    Action,
    Call,
    Card,
    EuchreError,
    FourHanded,
    Outcome,
    Pass,
    Phase,
    Pile,
    Rank,
    Reason,
    Result,
    Scoring,
    Stage,
    Suit,
    TwoMan,
    Variant,
)
from euchre.testing import check_variant, strategies
from euchre.testing._laws import LAWS
from euchre.testing._tool_laws import BOT_LAWS
from tests.helpers import python
from tests.search.rules import RevokesWithTwo
from tests.test_docs import table
from tests.testing import broken
from tests.testing.broken import BROKEN, ERRORS
from tests.testing.reports import pasted, reached
from tests.variants.test_teams_and_points import SetBack, ThreePairs


def failure(variant, **effort):
    with pytest.raises(AssertionError) as caught:
        check_variant(variant, **effort)
    return str(caught.value)


@pytest.mark.parametrize(
    ("variant", "law", "where", "most_actions"), BROKEN, ids=[type(b[0]).__name__ for b in BROKEN]
)
def test_a_fault_is_named_with_a_short_game_that_reaches_it(variant, law, where, most_actions):
    message = failure(variant)
    assert message.startswith(f'The law "{law}" is broken: ')
    with pytest.raises((ArithmeticError, LookupError, EuchreError, AssertionError)) as caught:
        pasted(message)
    if law == ERRORS:
        assert f" raised {caught.typename}: {caught.value}\n" in message
    elif law != broken.UNSEEN:
        assert str(caught.value).startswith(f'The law "{law}" is broken: ')
    state = reached(message)
    assert state.variant == variant
    assert where(state)
    assert len(state.history) <= most_actions


def test_every_law_has_a_broken_variant():
    assert {law for _, law, _, _ in BROKEN} == {ERRORS, *LAWS, *BOT_LAWS}


def test_the_manual_lists_every_law():
    rows = table("docs/testing.md", "Is it sound?")
    assert [law for law, _ in rows] == [ERRORS, *LAWS, *BOT_LAWS]


def test_the_code_rebuilds_a_local_class_and_its_options():
    class Local(broken.MakerOnBothSides):
        pass

    variant = Local(lowest_rank=Rank.SEVEN, scoring=Scoring(march=3), hand_limit=4)
    assert reached(failure(variant), Local).variant == variant


def test_an_error_in_a_hook_is_named_with_its_action_and_kept_as_the_cause():
    class Unfinished(TwoMan):
        def make_contract(self, table, call):
            raise NotImplementedError("soon")

    with pytest.raises(AssertionError, match=r"call \w raised NotImplementedError: soon") as caught:
        check_variant(Unfinished())
    assert isinstance(caught.value.__cause__.__cause__, NotImplementedError)


@pytest.mark.parametrize(
    ("hook", "answer", "complaint"),
    [
        ("legal_actions", [Pass()], "legal_actions must return a tuple, not list: wrap it in"),
        ("legal_actions", ("pass",), "legal_actions gave 'pass', which is not an Action"),
        ("legal_calls", [Suit.CLUBS], "legal_calls gave Suit.CLUBS, which is not a Call"),
    ],
)
def test_an_offer_of_the_wrong_type_names_its_hook(hook, answer, complaint):
    assert complaint in failure(type("Faulty", (FourHanded,), {hook: lambda *_: answer})())


@pytest.mark.parametrize(
    ("kind", "difference"),
    [
        (
            broken.PeeksAtGamePoint,
            r"view\(state, \d\).legal_actions\n  is \(pass.*\n  but would be",
        ),
        (broken.SpectatorsSeeAHand, r"a spectator .*\n  variant.events\(state, None\)\[0\]\n"),
        (broken.ReasonNamesTheHolder, r"why_illegal.*play.*\n  is .*Held.*\n  but would be .*Held"),
    ],
)
def test_a_leak_is_reported_with_what_differed(kind, difference):
    told = failure(kind()).partition("\nThis code")[0]
    assert re.search(difference, told)
    swaps = re.findall(r"(?m)^  if \w\w \(.+\) (and|were dealt in place of) \w\w \(.+\)", told)
    assert 1 <= len(swaps) == told.count("  if ") <= 4
    assert max(map(len, told.splitlines()[1:])) < 100


def test_a_game_that_cannot_start_is_reported():
    class Unstartable(TwoMan):
        def new_game(self, **start):
            raise KeyError("pack")

    message = failure(Unstartable())
    assert message.startswith("The law \"the rules raise no error\" is broken: KeyError: 'pack'")
    with pytest.raises(AssertionError, match="KeyError: 'pack'"):
        pasted(message, Unstartable)


def test_hands_before_the_faulty_one_are_left_out():
    class NoCallsInTheSecondHand(FourHanded):
        def legal_actions(self, state):
            return () if state.hands_played and not state.result else super().legal_actions(state)

    state = reached(failure(NoCallsInTheSecondHand()), NoCallsInTheSecondHand)
    assert (state.hands_played, state.history) == (1, ())


def test_a_seed_fixes_the_report():
    variant = broken.MustFollowEvenIfVoid()
    assert failure(variant, seed=1) == failure(variant, seed=1)


def test_faults_are_found_with_asserts_turned_off(pytestconfig):
    script = (
        "from euchre.testing import check_variant\n"
        "from tests.testing.broken import HalfPoints\n"
        "check_variant(HalfPoints())"
    )
    done = python("-O", "-c", script, cwd=pytestconfig.rootpath)
    assert 'AssertionError: The law "scores add up" is broken' in done.stderr


@pytest.mark.parametrize(
    ("variant", "effort", "error", "message"),
    [
        (FourHanded, {}, TypeError, "variant"),
        (FourHanded(), {"hands": 0}, EuchreError, "hands"),
        (FourHanded(), {"seed": "1"}, TypeError, "seed"),
    ],
)
def test_bad_arguments_are_refused(variant, effort, error, message):
    with pytest.raises(error, match=message):
        check_variant(variant, **effort)


@attrs.frozen(kw_only=True)
class SixHanded(Variant):
    sides = ((0, 2, 4), (1, 3, 5))
    lowest_rank: Rank = Rank.SEVEN


class NoLonersWhenAhead(FourHanded):
    def legal_actions(self, state):
        ahead = state.score[self.side_of(state.to_act)] > min(state.score)
        actions = super().legal_actions(state)
        return tuple(a for a in actions if not (ahead and isinstance(a, Call) and a.alone))


class NoSuitTwiceRunning(TwoMan):
    def legal_calls(self, state):
        called = [action.suit for _, action in state.history if isinstance(action, Call)]
        calls = super().legal_calls(state)
        return [call for call in calls if call.suit not in called[-1:]] or calls


class PlayAnything(FourHanded):
    def legal_plays(self, state):
        return state.hands[state.to_act]


class EveryoneTakesADummy(Variant):
    sides = ((0,), (1,), (2,))
    dummy_size = 2

    def dummy_takers(self, table, contract):
        return (0, 1, 2)

    def upcard_taker(self, table, contract):
        return contract.maker


@attrs.frozen(kw_only=True)
class ExtraFields(FourHanded):
    bonus: int = 1
    motto: tuple[str, ...] = ("no", "table talk")

    def points(self, table, contract):
        last = self.side_of(table.tricks[-1].winner)
        points = super().points(table, contract)
        return [p + self.bonus * (side == last) for side, p in enumerate(points)]


def local_variant():
    class DiscardsTheFirstCard(FourHanded):
        def legal_discards(self, state):
            return super().legal_discards(state)[:1]

        def why_illegal(self, state, action, *, seat=None):
            reason = super().why_illegal(state, action, seat=seat)
            if reason and reason.code == "house_rule" and state.phase is Phase.DISCARDING:
                return Reason("first_card", "Discard your first card.")
            return reason

    return DiscardsTheFirstCard()


class CallerTakesTheCards(TwoMan):
    def dummy_takers(self, table, contract):
        return (table.to_act,)

    def upcard_taker(self, table, contract):
        return table.to_act


class IdleDealerLeavesTheUpcard(FourHanded):
    def upcard_taker(self, table, contract):
        idle = table.dealer in contract.sitting_out
        return None if idle else super().upcard_taker(table, contract)


class Skunk(FourHanded):
    def ends_the_game(self, score, hands_played):
        return super().ends_the_game(score, hands_played) or max(score) - min(score) > 1


@attrs.frozen
class Swap(Action):
    cards: tuple[Card, ...] = attrs.field(converter=lambda cards: tuple(sorted(cards, key=str)))


class Swapping(Stage):
    """The maker exchanges a card or two, face down, for cards that nobody has seen."""

    actions = (Swap,)

    def begin(self, draft):
        draft.ask(draft.state.contract.maker)

    def legal(self, state):
        hand = state.hands[state.to_act]
        return [Swap(cards) for cards in (*combinations(hand, 1), *combinations(hand, 2))]

    def apply(self, draft, action):
        hand = Pile.hand(seat := draft.state.to_act)
        draft.move(action.cards, hand, Pile.discards(seat))
        for dummy in map(Pile.dummy, range(len(action.cards))):
            draft.move(draft.state.cards_in(dummy), dummy, hand)


class DrawsOneOrTwo(FourHanded):
    dummy_sizes = (1, 1)
    stages = (*FourHanded().stages[:-1], Swapping(), FourHanded().stages[-1])

    def dummy_takers(self, table, contract):
        return ()


class KnockingRound(Stage):
    actions = (broken.Knock,)

    def begin(self, draft):
        draft.ask(0)

    def legal(self, state):
        return [broken.Knock()]

    def apply(self, draft, action):
        if len(draft.state.turns) < 95:
            draft.ask(1 - draft.state.to_act)


class LongHands(TwoMan):
    stages = (KnockingRound(), *TwoMan().stages)


class ConcedingLate(Stage):
    actions, during = (broken.Knock,), Phase.PLAYING

    def legal(self, state):
        return [broken.Knock()] * (len(state.tricks) == 4)

    def apply(self, draft, action):
        draft.end_hand(Result((0, 0), Outcome.OTHER, "Conceded"))


class ConcedesTheLastTrick(FourHanded):
    tricks_per_hand = 5
    stages = (ConcedingLate(), *FourHanded().stages)


SOUND = [
    ConcedesTheLastTrick(),
    DrawsOneOrTwo(),
    LongHands(),
    RevokesWithTwo(),
    Skunk(),
    CallerTakesTheCards(),
    IdleDealerLeavesTheUpcard(defend_alone="always"),
    SetBack(),
    ThreePairs(defend_alone="always", canadian_loner=True),
    SixHanded(),
    NoLonersWhenAhead(defend_alone="always"),
    NoSuitTwiceRunning(stick_the_dealer=False, must_hold_trump=True),
    PlayAnything(joker=True),
    EveryoneTakesADummy(hand_limit=3),
    ExtraFields(bonus=2, target=1000),
    local_variant(),
]


@pytest.mark.parametrize("variant", SOUND, ids=lambda variant: type(variant).__name__)
def test_an_odd_but_sound_variant_raises_no_alarm(variant):
    assert check_variant(variant, hands=10) is None


def test_long_games_raise_no_alarm():
    assert check_variant(NoSuitTwiceRunning(), hands=40) is None


@settings(max_examples=16)
@given(strategies.variants(), st.integers())
def test_the_built_in_variants_keep_every_law(variant, seed):
    assert check_variant(variant, hands=3, seed=seed) is None
