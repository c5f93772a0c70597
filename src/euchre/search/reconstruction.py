"""The view of someone who knows only their own cards, and what was said and played."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from euchre._support import words
from euchre._support.checks import brief, check_int, check_items, check_type
from euchre.actions import Action, CallPartner, NextHand, named_cards
from euchre.cards import Card, Pile, card_words, parse_cards
from euchre.core import (
    PublicView,
    State,
    View,
    check_seat,
    rulebook_of,
    take,
    take_off_turn,
    view_of,
    what_if,
)
from euchre.dealing import Deal
from euchre.errors import EuchreError
from euchre.events import Moved
from euchre.reasons import IllegalActionError
from euchre.rulings import OffTurn, Resign, read_off_turn
from euchre.search._contradictions import ToldAction, possible, refusal, whereabouts
from euchre.variants import Variant

Cards: TypeAlias = str | Iterable[Card | str]


_ONE_CALL = r"\b(low|high)\|(no|nt\b)|\b(no.?trumps?|nt)\|(low|high)\b"


def view_from(
    variant: Variant,
    *,
    seat: int,
    dealer: int,
    hand: str | Iterable[Card | str],
    upcard: Card | str | None = None,
    actions: str | Iterable[Action | str | None] = (),
    received: str | Iterable[Card | str] = (),
    score: Sequence[int] | None = None,
    hands_played: int = 0,
) -> View:
    """The view of a seat that was dealt this `hand`, after this hand's `actions`.

    Other seats' discards and gifts are left out, and taken as made as soon as they fall due.
    `received` lists, in order, the cards that the seat took face down or was shown. `score` and
    `hands_played` are as at the deal. A story that no deal allows raises `EuchreError`.

    >>> from euchre import FourHanded
    >>> view = view_from(
    ...     FourHanded(), seat=0, dealer=3, hand="JH JD AH 9C TS", upcard="9H", actions="call H"
    ... )
    >>> view.phase, view.hand_sizes
    (Phase.PLAYING, (5, 5, 5, 5))
    """
    story = Reconstruction(
        variant, check_int("seat", seat), dealer, hand, upcard, score, hands_played
    )
    view = story.told(actions, received)
    if story.received:
        raise EuchreError(f"received lists {words.cards(story.received)}, which you never took")
    return view


def parts_of(story: str) -> list[str]:
    """A story split into its actions, two of which may have commas of their own."""
    parts: list[str] = []
    for part in filter(None, map(str.strip, re.split("[,;\n]", story))):
        last = card_words(parts[-1]) if parts else []
        short = "under" in last and sum(isinstance(word, Card) for word in last) < 3
        if short or (parts and re.search(_ONE_CALL, f"{parts[-1]}|{part}".lower())):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    return parts


class Reconstruction:
    """One hand, followed from a seat or by a spectator.

    It starts from an arbitrary deal, and swaps hidden cards as the actions require. Whether one
    true deal could give all of it is asked only at the end.
    """

    variant: Variant
    seat: int | None
    hand: tuple[Card, ...]
    state: State

    def __init__(
        self,
        variant: Variant,
        seat: int | None,
        dealer: int,
        hand: Cards,
        upcard: Card | str | None,
        score: Sequence[int] | None = None,
        hands_played: int = 0,
    ) -> None:
        self.variant, self.seat = check_type("variant", variant, Variant), seat
        self.hand = _cards("hand", hand)
        if seat is not None:
            check_seat(variant, seat)
        self.state = variant.new_game(
            seed=0,
            dealer=check_int("dealer", dealer),
            score=score,
            hands_played=hands_played,
            deals=[self._deal(Card.parse(upcard) if isinstance(upcard, str) else upcard)],
        )
        self.steps: list[ToldAction] = []
        self.received: list[Card] = []
        self.moves: Sequence[Moved] | None = None
        self.makers: Sequence[int] = ()

    def told(self, actions: str | Iterable[Action | str | None], received: Cards) -> View:
        """A seat's view after these actions, and after any face-down ones that then fall due."""
        if isinstance(actions, str):
            actions = parts_of(actions)
        self.received = list(_cards("received", received))
        view = self._followed(check_items("actions", actions, "actions"), "actions")
        assert isinstance(view, View)
        return view

    def logged(
        self, turns: Sequence[str | None], moves: Sequence[Moved], makers: Sequence[int]
    ) -> PublicView:
        """The view that has these two logs, and these makers once the hand is over."""
        self.moves, self.makers = moves, makers
        return self._followed(turns, "turns")

    def _followed(self, actions: Sequence[Action | str | None], name: str) -> PublicView:
        place = "the deal"
        try:
            self._reach(self.state, ToldAction(place, self.state, None, self.state))
            for number, action in enumerate(actions):
                if action is not None:
                    self._take_those_due(place)
                place = f"{name}[{number}]"
                self._take(self._read(action, place), place)
            self._take_those_due(place)
        except EuchreError:
            if self.steps:  # An earlier action may be the first that cannot have happened.
                possible(self.steps, self.seat)
            raise
        view = possible(self.steps, self.seat)
        if self.seat is not None and not self.hand and not _blind(view):
            raise EuchreError("hand lists no cards")
        return view

    def _deal(self, upcard: Card | None) -> Deal:
        layout, hand = rulebook_of(self.variant).layout, self.hand
        if hand and len(hand) != layout.hand_size:
            raise EuchreError(
                f"hand must list the {layout.hand_size} cards that were dealt, not {len(hand)}"
            )
        if upcard in hand:
            raise EuchreError(f"the {upcard.name} is the upcard: list the hand as it was dealt")
        layout.check(deal := layout.any_deal(upcard, self.seat, hand))
        return deal

    def _read(self, action: object, place: str) -> Action | None:
        if not isinstance(action, str):
            return None if action is None else check_type(place, action, Action)
        # A view's own log may have more than a story. A variant's action of that text comes first.
        if self.moves is not None:
            with suppress(EuchreError):
                off_turn = read_off_turn(action)
                if action not in map(str, self.variant.legal_actions(self.state)):
                    return off_turn
        try:
            return self.variant.parse_action(action)
        except EuchreError as error:
            raise EuchreError(f"{place}: {error}") from None

    def _take_those_due(self, place: str) -> None:
        while self.moves is None and self.state.to_act != self.seat and not self.state.result:
            if not all(action.face_down for action in self.variant.legal_actions(self.state)):
                return
            self._take(None, f"after {place}")

    def _take(self, action: Action | None, place: str) -> None:
        before = self.state
        step = ToldAction(place, before, action, before)
        if before.result and not isinstance(action, Resign):
            extra = "" if action is None else f", so {brief(str(action))} is too late"
            raise EuchreError(f"{place}: the hand is over{extra}")
        try:
            after = self._after(step)
            if after.result and self.makers:  # The end shows a partner whose card is unplayed.
                after = self._after(step._replace(before=what_if.partnered(before, self.makers)))
            self._reach(after, step)
        except IllegalActionError as error:
            raise refusal(step, self.seat, error.reason) from None

    def _after(self, step: ToldAction) -> State:
        if step.action is None:
            return self._unseen_action(step)
        if isinstance(step.action, OffTurn):
            return take_off_turn(step.before, step.action)
        if step.before.to_act == self.seat:
            return self.variant.apply(step.before, step.action)
        return self._others_action(step, step.action)

    def _unseen_action(self, step: ToldAction) -> State:
        before = step.before
        if before.to_act == self.seat:
            raise EuchreError(f"{step.place}: it is your turn, so the action cannot be unseen")
        unseen = [action for action in self.variant.legal_actions(before) if action.face_down]
        if not unseen:
            raise EuchreError(f"{step.place}: seat {before.to_act} has nothing to do face down")
        fitting = what_if.face_down_actions(before, self.moves) if self.moves else []
        return take(before, (fitting or unseen)[0])

    def _others_action(self, step: ToldAction, action: Action) -> State:
        if action.face_down:
            raise EuchreError(
                f"{step.place}: it is seat {step.before.to_act}'s turn: "
                f"leave out another seat's {brief(str(action))}, which you could not see"
            )
        try:
            fixed = what_if.seen_bits(step.before, self.seat)
            held = () if isinstance(action, CallPartner) else named_cards(action)
            state = what_if.in_hand(step.before, held, fixed)
        except what_if.NoCopyError as error:
            raise refusal(step, self.seat, error.card) from None
        reason = self.variant.why_illegal(state, action)
        if reason and (reason.code in _WHATEVER_THE_CARDS or isinstance(action, NextHand)):
            raise IllegalActionError(action, reason)
        return take(state, action)

    def _reach(self, after: State, step: ToldAction) -> None:
        """Go on to a state, with the story's cards in each move that the seat has just seen."""
        first = not self.steps
        seen = view_of(after, self.seat).moves if after.moves else ()
        mine = None if self.seat is None else Pile.hand(self.seat)
        named = set(named_cards(step.action)) if step.action else set()
        for number in range(0 if first else len(step.before.moves), len(seen)):
            move = seen[number]
            if move.cards and move.source not in (mine, Pile.upcard()) and {*move.cards} - named:
                cards = self._cards_of(number, move, step.place)
                fixed = 0 if first else what_if.seen_bits(step.before, self.seat)
                try:
                    after = what_if.as_moved(after, number, cards, fixed)
                except what_if.NoCopyError as error:
                    why = whereabouts(error.card, view_of(step.before, self.seat)) or " again"
                    fault = f"you cannot then have received the {error.card.name}{why}"
                    raise EuchreError(f"{step.place}: {fault}") from None
        self.state = after
        self.steps.append(step._replace(after=after))

    def _cards_of(self, number: int, move: Moved, place: str) -> Sequence[Card]:
        if self.moves is None:
            cards, self.received = self.received[: move.count], self.received[move.count :]
        else:
            cards = [*(self.moves[number].cards or ())] if number < len(self.moves) else []
        if len(cards) != move.count:
            deed = "are shown" if move.face_up else "take"
            raise EuchreError(
                f"{place}: you then {deed} {words.count(move.count, 'card')}, which "
                f"{'received' if self.moves is None else 'moves'} must list"
            )
        return cards


_WHATEVER_THE_CARDS = {
    *("wrong_phase", "not_in_this_game", "must_call", "must_bid", "bid_too_low", "bid_too_high"),
    *("suit_not_on_offer", "must_name_trump", "may_not_name_trump", "may_not_call_card"),
}


def _cards(name: str, given: Any) -> tuple[Card, ...]:
    parts = [given] if isinstance(given, str | Card) else check_items(name, given, "cards")
    try:
        return tuple(
            check_type(f"each card of {name}", card, Card)
            for part in parts
            for card in (parse_cards(part) if isinstance(part, str) else [part])
        )
    except EuchreError as error:
        raise EuchreError(f"{name}: {error}") from None


def _blind(view: PublicView) -> bool:
    return isinstance(view, View) and not view.hand and view.hand_sizes[view.seat] > 0
