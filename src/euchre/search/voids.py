"""What a failure to follow suit proves about a hand."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from math import comb
from random import Random

from euchre._support.caching import latest
from euchre.actions import Play
from euchre.cards import Card, Pile, in_pack_order
from euchre.core import (
    Phase,
    PublicView,
    State,
    View,
    play_step,
    play_turns,
    ranks_of,
    rulebook_of,
    take,
)
from euchre.core.blanks import FOLLOWING, BlankError, Facts, ask, so_far
from euchre.errors import EuchreError
from euchre.rulings import OffTurn
from euchre.search._replay import TRIES, Sampler
from euchre.search.hidden import Void

_PUBLIC = ("phase", "to_act", "contract", "trump", "trick", "tricks", "tricks_won", "plays")
_MOST_HANDS = 1000  # To put to a rule, for one play. Where there are more, nothing is inferred.


@latest
def voids_in(view: PublicView) -> list[Void]:
    """The cards that each seat is certain not to hold, since it did not follow suit."""
    voids = list(shown_voids(view))
    return voids if not voids or _had_to_follow(view) else list(_proven_voids(view))


def shown_voids(view: PublicView) -> Iterator[Void]:
    """The same if every seat had to follow suit, and trump has not changed."""
    if view.contract is not None:
        ranks, turn = ranks_of(view.variant, view.contract), 0
        for plays in filter(None, [*(trick.plays for trick in view.tricks), view.trick]):
            suit = ranks.suit_of(plays[0][1])
            for seat, card in plays:
                if not ranks.pack.copies[card] & suit:
                    yield Void(seat, suit & ~_taken_after(view, seat, turn), turn)
                turn += 1


def _taken_after(view: PublicView, seat: int, play: int) -> int:
    """The cards that may have come to a hand since one of the `plays`."""
    moves = [move for move in view.moves if move.target == Pile.hand(seat)]
    since, pack = play_turns(view)[play] if moves else 0, rulebook_of(view.variant).pack
    later = [move.cards or pack.cards for move in moves if move.turn > since]
    return pack.every([card for cards in later for card in cards])


def _had_to_follow(view: PublicView) -> bool:
    *earlier, last = rulebook_of(view.variant).steps
    since = view.turns[play_turns(view)[0] :]
    return (
        last.usual_tricks
        and last.must_follow_suit(view.variant)
        and not any(Play in step.handlers for step in earlier)
        and all(isinstance(action, Play | OffTurn) for _, action in since)
    )


def _proven_voids(view: PublicView) -> Iterator[Void]:
    states = _in_any_deal(view)
    for play, turn in enumerate(play_turns(view) if states else ()):
        state, (seat, action) = states[turn], view.turns[turn]
        if isinstance(action, Play) and state.trick and state.phase is Phase.PLAYING:
            ranks = ranks_of(view.variant, state.contract)
            suit, pack = ranks.suit_of(state.trick[0][1]), ranks.pack
            if not pack.copies[action.card] & suit:
                if not play_step(state).must_follow_suit(view.variant):
                    suit &= ~pack.every(_excused(view, state, {*pack.cards_in(suit)}))
                yield Void(seat, suit & ~_taken_after(view, seat, play), play)


def _in_any_deal(view: PublicView) -> tuple[State, ...]:
    """The hand's states, for what is public in them. Nobody is held to the rules."""
    sampler, rng = Sampler(view, []), Random(0)
    for _ in range(TRIES):
        with suppress(EuchreError):  # A hidden discard may have taken a card that was played.
            if state := sampler.replayed(sampler.worlds.draw(rng.random), rng, take):
                return view.variant.replay(state)
    return ()


def _excused(view: PublicView, state: State, suit: set[Card]) -> set[Card]:
    """The cards of the suit led that the seat to act could have held, and played as it did.

    A rule that only narrows or widens the usual choice is asked about each holding in that suit.
    One that reads the whole hand is asked about each hand.
    """
    seat, shown = state.to_act, view.plays[len(state.plays) :]
    if any(move.turn > len(state.turns) for move in view.moves):
        shown = shown[:1]  # The later cards may have been elsewhere then.
    elif isinstance(view, View):
        shown += tuple((view.seat, card) for card in view.hand)
    held = [card for holder, card in shown if holder == seat]
    pool = Counter(view.variant.pack) - Counter(card for _, card in state.plays + shown)
    others = [card for card in pool.elements() if card not in suit]
    room = state.hand_sizes[seat] - len(held)
    step, play = play_step(state), Play(shown[0][1])
    facts = so_far(state, *_PUBLIC, "last_trick", "hand_sizes", "result", "winner")

    def allows(table: State) -> bool:
        return any(play in stage.legal(table) for stage in (step.stage, *step.extras))

    def with_hand(cards: list[Card]) -> Facts:
        hand = in_pack_order(cards)
        hands = [hand if each == seat else {} for each in range(view.variant.players)]
        return {"hands": hands, "cards_in": {Pile.hand(seat): hand}.__getitem__}

    def could_play(some: tuple[Card, ...], following: tuple[Card, ...]) -> bool:
        known = facts | {FOLLOWING: lambda: following}
        with suppress(BlankError):
            return ask(allows, known)
        with suppress(BlankError):
            return comb(pool.total(), room) > _MOST_HANDS or any(
                ask(allows, known | with_hand([*held, *some, *rest]))
                for rest in combinations(others, room - len(some))
            )
        return True

    excused: set[Card] = set()
    for count in range(room + 1):
        for some in {*combinations([card for card in pool.elements() if card in suit], count)}:
            following = in_pack_order([card for card in (*held, *some) if card in suit])
            if not excused.issuperset(following) and could_play(some, following):
                excused.update(following)
    return excused
