"""What happened, as one seat or a spectator saw it."""

from collections.abc import Sequence

import attrs

from euchre._support import words
from euchre._support.pydantic_hook import _PydanticField
from euchre._support.words import name
from euchre.actions import Action, Call
from euchre.cards import Card, Pile, Suit
from euchre.contracts import Contract
from euchre.results import Outcome, Result, with_blanks


@attrs.frozen
class Event(_PydanticField):
    """The base of all events. Every seat gets the same events, with `None` for unseen cards."""

    @property
    def type(self) -> str:
        """The name of its class, which is also its `type` in JSON."""
        return self.__class__.__name__

    def describe(self, names: Sequence[str]) -> str:
        """The event as a sentence, given the players' names by seat."""
        raise NotImplementedError(f"{self.type} must define describe(names)")


@attrs.frozen
class Dealt(Event):
    """A hand was dealt. `hand` is the viewer's own, or `None` for one who may not see it."""

    dealer: int
    upcard: Card | None
    hand: tuple[Card, ...] | None

    def describe(self, names: Sequence[str]) -> str:
        turned = f" and turned up the {self.upcard.name}" if self.upcard else ""
        held = f" You hold {words.cards(self.hand)}." if self.hand else ""
        return f"{name(names, self.dealer)} dealt{turned}.{held}"


@attrs.frozen
class Passed(Event):
    """A seat passed in the bidding."""

    seat: int

    def describe(self, names: Sequence[str]) -> str:
        return f"{name(names, self.seat)} passed."


@attrs.frozen
class TurnedDown(Event):
    """Everyone passed in round one, and the dealer turned the upcard down."""

    seat: int
    card: Card

    def describe(self, names: Sequence[str]) -> str:
        return f"{name(names, self.seat)} turned down the {self.card.name}."


@attrs.frozen
class Called(Event):
    """A seat called trump."""

    seat: int
    trump: Suit | None
    alone: bool
    low: bool = attrs.field(default=False, kw_only=True)

    def describe(self, names: Sequence[str]) -> str:
        return f"{name(names, self.seat)} called {words.call(self.trump, self.alone, self.low)}."


@attrs.frozen
class BidMade(Event):
    """A seat bid some `tricks` in an auction. One who bids `alone` bids them all."""

    seat: int
    tricks: int
    alone: bool
    call: Call | None = attrs.field(default=None, kw_only=True)
    """The trump that the bid names, under `bid_suits`."""

    def describe(self, names: Sequence[str]) -> str:
        return f"{name(names, self.seat)} bid {words.bid(self.tricks, self.alone, self.call)}."


@attrs.frozen
class PartnerCalled(Event):
    """The maker named the `card` whose holder is their partner."""

    seat: int
    card: Card

    def describe(self, names: Sequence[str]) -> str:
        return f"{name(names, self.seat)} called the {self.card.name} as partner."


@attrs.frozen
class PartnerShown(Event):
    """The called card was played, or the hand ended. `partner` is `None` if there was none."""

    maker: int
    partner: int | None

    def describe(self, names: Sequence[str]) -> str:
        if self.partner is None:
            return f"{name(names, self.maker)} had no partner."
        verb = "are" if words.plural(names, [self.partner]) else "is"
        return f"{name(names, self.partner)} {verb} {words.whose(names, self.maker)} partner."


@attrs.frozen
class TrumpSet(Event):
    """Trump was settled or changed with no call: by the winning bid, or a variant's own stage."""

    trump: Suit | None
    low: bool

    def describe(self, names: Sequence[str]) -> str:
        return f"{words.trump(self.trump, self.low)}."


@attrs.frozen
class WentUnder(Event):
    """A seat went under. Two `Moved` events follow, with the cards."""

    seat: int

    def describe(self, names: Sequence[str]) -> str:
        return f"{name(names, self.seat)} went under."


@attrs.frozen
class TookDummy(Event):
    """A seat took its dummy. Only that seat sees the `cards`."""

    seat: int
    cards: tuple[Card, ...] | None

    def describe(self, names: Sequence[str]) -> str:
        cards = f": {words.cards(self.cards)}" if self.cards else ""
        return f"{name(names, self.seat)} took the dummy{cards}."


@attrs.frozen
class TookUpcard(Event):
    """A seat took the upcard."""

    seat: int
    card: Card

    def describe(self, names: Sequence[str]) -> str:
        return f"{name(names, self.seat)} picked up the {self.card.name}."


@attrs.frozen
class Discarded(Event):
    """A seat discarded. Only that seat sees the `card`."""

    seat: int
    card: Card | None

    def describe(self, names: Sequence[str]) -> str:
        return f"{name(names, self.seat)} discarded{f' the {self.card.name}' if self.card else ''}."


@attrs.frozen
class DefenceChosen(Event):
    """A defender said whether it defends `alone`."""

    seat: int
    alone: bool

    def describe(self, names: Sequence[str]) -> str:
        return f"{name(names, self.seat)} chose {'' if self.alone else 'not '}to defend alone."


@attrs.frozen
class Played(Event):
    """A seat played a card."""

    seat: int
    card: Card

    def describe(self, names: Sequence[str]) -> str:
        return f"{name(names, self.seat)} played the {self.card.name}."


@attrs.frozen
class TrickWon(Event):
    """A seat won the trick, with this card."""

    seat: int
    card: Card

    def describe(self, names: Sequence[str]) -> str:
        return f"{name(names, self.seat)} won the trick with the {self.card.name}."


@attrs.frozen
class Acted(Event):
    """A seat took an action that has no event of its own. Others see one face down as `None`."""

    seat: int
    action: Action | None

    def describe(self, names: Sequence[str]) -> str:
        deed = (
            "made a secret choice" if self.action is None else f"chose to {self.action.describe()}"
        )
        return f"{name(names, self.seat)} {deed}."


@attrs.frozen
class Claimed(Event):
    """A seat claimed the last `tricks`. A `Moved` event follows, with any cards that it shows."""

    seat: int
    tricks: int

    def describe(self, names: Sequence[str]) -> str:
        rest = "trick" if self.tricks == 1 else f"{words.number(self.tricks)} tricks"
        return f"{name(names, self.seat)} claimed the last {rest}."


@attrs.frozen
class Ruled(Event):
    """The hand was ended by a ruling. `HandEnded` follows, with the result."""

    def describe(self, names: Sequence[str]) -> str:
        return "A ruling ended the hand."


@attrs.frozen
class Resigned(Event):
    """A seat gave up the game for its side."""

    seat: int

    def describe(self, names: Sequence[str]) -> str:
        return f"{name(names, self.seat)} resigned."


@attrs.frozen
class Moved(Event):
    """Some cards went from one pile to another, or were shown or looked at where they lay.

    `cards` is `None` for a viewer who did not see them. `turn` counts the hand's actions so far.
    """

    source: Pile
    target: Pile
    count: int
    cards: tuple[Card, ...] | None
    face_up: bool
    turn: int

    def describe(self, names: Sequence[str]) -> str:
        source, target = self.source, self.target
        some = "a card" if self.count == 1 else f"{words.number(self.count)} cards"
        cards = words.cards(self.cards) if self.cards else some
        face = " face up" if self.face_up else ""
        match source, target:
            case Pile("hand", int(seat)), _ if source == target:
                deed = f"{'showed' if self.face_up else 'looked at'} {cards}"
            case Pile("hand", int(seat)), Pile("hand", int(other)):
                deed = f"gave {cards}{face} to {name(names, other, opens=False)}"
            case Pile("hand", int(seat)), _:
                deed = f"put {cards}{face} in {_place(target, names)}"
            case _, Pile("hand", int(seat)):
                deed = f"took {cards}{face} from {_place(source, names)}"
            case _ if source == target:
                return f"In {_place(source, names)} lay {cards}."
            case _:
                return f"From {_place(source, names)}, {cards} went to {_place(target, names)}."
        return f"{name(names, seat)} {deed}."


def _place(pile: Pile, names: Sequence[str]) -> str:
    if pile.seat is None or pile.name == "dummy":
        return f"the {pile.name}"
    return f"{words.whose(names, pile.seat)} {pile.name}"


@attrs.frozen
class HandEnded(Event):
    """A hand was scored or thrown in. `sides` lists the seats behind each entry of `score`."""

    result: Result
    contract: Contract | None
    score: tuple[int, ...]
    sides: tuple[tuple[int, ...], ...]

    def describe(self, names: Sequence[str]) -> str:
        gains = words.listed(
            f"{words.count(abs(points), 'point')} {'to' if points > 0 else 'taken from'} "
            + words.team(names, side, opens=False)
            for side, points in zip(self.sides, self.result.points, strict=True)
            if points
        )
        how = self._how(names)
        if gains or self.result.outcome is not Outcome.THROWN_IN:
            how += f": {gains or 'no points'}"
        return f"{how}. {words.score(self.score, self.sides, names)}"

    def _how(self, names: Sequence[str]) -> str:
        contract, outcome = self.contract, self.result.outcome
        makers = words.team(names, contract.makers) if contract else "Nobody"
        if told := with_blanks(self.result).rstrip("."):
            many = contract and words.plural(names, contract.makers)
            told = (told[0].upper() + told[1:]).replace("{was}", "were" if many else "was")
            later = words.team(names, contract.makers, opens=False) if contract else "nobody"
            return told.replace("{makers}", makers if told.startswith("{makers}") else later)
        if contract and outcome in _DEEDS:
            return f"{makers} {_DEEDS[outcome]}{' alone' if contract.alone else ''}"
        if outcome is not Outcome.THROWN_IN:
            return "The hand ended"
        return (
            "The hand was thrown in" if contract else "Everyone passed, so the hand was thrown in"
        )


_DEEDS = {
    Outcome.MADE: "made it",
    Outcome.MARCH: "took all five tricks",
    Outcome.EUCHRE: "got euchred",
}


@attrs.frozen
class GameEnded(Event):
    """The game is over. `winner` is a side, or `None` for a tie."""

    winner: int | None
    score: tuple[int, ...]
    sides: tuple[tuple[int, ...], ...]
    sunk: int | None = attrs.field(default=None, kw_only=True)
    """The side that ended the game by falling below zero, as to minus the target, if one did."""
    resigned: int | None = attrs.field(default=None, kw_only=True)
    """The side that resigned, if one did."""

    def describe(self, names: Sequence[str]) -> str:
        if self.winner is not None:
            won = f"{words.team(names, self.sides[self.winner])} won the game"
            if self.sunk is None:
                return f"{won}."
            losers = words.team(names, self.sides[self.sunk], opens=False)
            return f"{won}, because {losers} fell to minus {-self.score[self.sunk]}."
        if len(self.sides) == 2:
            return "The game ended in a tie."
        playing = [side for side in range(len(self.sides)) if side != self.resigned]
        level = [
            words.team(names, self.sides[side], opens=False)
            for side in playing
            if self.score[side] == max(self.score[other] for other in playing)
        ]
        return f"The game ended in a tie: {level[0]} tied with {' and with '.join(level[1:])}."
