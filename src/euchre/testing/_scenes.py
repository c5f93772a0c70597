"""Legal play that seeks out the rare corners of a game.

Everything is decided by `choose(n)`, a number below `n`, with 0 always the plainest choice. So the
same code serves Hypothesis, a seeded search and the shrinking of a failure.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias, TypeVar

from euchre.actions import PASS, Action, Call
from euchre.cards import JOKER, Card
from euchre.dealing import HAND_SIZE, Deal
from euchre.ranking import is_trump, sort_hand
from euchre.state import State
from euchre.table import Phase
from euchre.variants import Variant

T = TypeVar("T")
Choose: TypeAlias = Callable[[int], int]

_LONGEST_RACE = 10  # Points or hands from the end, so that any target gives games of usual length.


def pick(choose: Choose, items: Sequence[T]) -> T:
    return items[choose(len(items))] if len(items) > 1 else items[0]


def one_in(choose: Choose, odds: int) -> bool:
    return choose(odds) == odds - 1


def deal(variant: Variant, choose: Choose) -> Deal:
    """Any deal, but often one with the joker turned up or with an unbeatable hand."""
    left = list(variant.pack)

    def take(count: int) -> list[Card]:
        return [left.pop(choose(len(left))) for _ in range(count)]

    joker_up = one_in(choose, 6) and JOKER in left
    upcard = left.pop(left.index(JOKER)) if joker_up else take(1)[0]
    stacked = {}
    if one_in(choose, 5):
        best = list(sort_hand(left, upcard.suit)[:HAND_SIZE])
        left = [card for card in left if card not in best]
        stacked[choose(variant.players)] = best
    seats = range(variant.players)
    return Deal(
        hands=[stacked.get(seat) or take(HAND_SIZE) for seat in seats],
        upcard=upcard,
        dummies=[take(variant.dummy_size) for _ in seats if variant.dummy_size],
    )


def opening(variant: Variant, choose: Choose, *, near_the_end: bool = False) -> State:
    """A new game: at love all, part way through, or at game point."""
    stages = (
        ("game point", "anywhere", "start") if near_the_end else ("start", "anywhere", "game point")
    )
    stage = pick(choose, stages)

    def progress(end: int) -> int:
        furthest = min(end, _LONGEST_RACE)
        if stage == "start":
            return end - furthest if near_the_end else 0
        return end - 1 - choose(furthest if stage == "anywhere" else min(end, 2))

    return variant.new_game(
        seed=choose(2**16),
        dealer=choose(variant.players),
        score=[progress(variant.target) for _ in variant.sides],
        hands_played=progress(variant.hand_limit) if variant.hand_limit else 0,
        deals=[deal(variant, choose)],
    )


def hand(state: State, choose: Choose) -> Iterator[State]:
    """The states after this one, to the end of its hand, or of the next if it is over."""
    variant = state.variant
    # Left to chance, a bidding would seldom reach the stuck dealer or be thrown in.
    turns = 2 * variant.players
    passes = pick(choose, [*range(turns), turns - 1, turns, turns])
    while True:
        state = variant.apply(state, _action(state, choose, passes))
        yield state
        if state.phase in (Phase.HAND_OVER, Phase.GAME_OVER):
            return


def _action(state: State, choose: Choose, passes: int) -> Action:
    legal = state.variant.legal_actions(state)
    if state.phase is not Phase.BIDDING:
        return pick(choose, legal)
    calls = [action for action in legal if isinstance(action, Call)]
    cards = state.hands[state.to_act]
    sure = [call for call in calls if all(is_trump(card, call.suit) for card in cards)]
    if sure and not one_in(choose, 6):
        return pick(choose, [*sure, sure[-1]])
    if PASS in legal and (len(state.bids) < passes or not calls):
        return PASS
    return pick(choose, calls or legal)


def game(state: State, choose: Choose, most_hands: int) -> Iterator[State]:
    """This state and those after it, until the game is over or that many hands are."""
    yield state
    for _ in range(most_hands):
        for state in hand(state, choose):  # noqa: B020 (the next hand starts from the last state)
            yield state
        if state.phase is Phase.GAME_OVER:
            return
