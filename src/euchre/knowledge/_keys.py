"""One name for all the views that are the same problem."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias, final

import attrs

from euchre._support.caching import memoized
from euchre._support.checks import check_flags, check_type
from euchre.actions import Action, fields_of, renamed
from euchre.cards import JOKER, Card, Pile, Suit, format_cards, in_pack_order
from euchre.core import PublicView, View
from euchre.variants import BUILT_IN, Variant

_Renaming: TypeAlias = dict[Suit, Suit]

_COLOURS = (Suit.CLUBS, Suit.SPADES, Suit.DIAMONDS, Suit.HEARTS)
# The left bower ties each suit to the other of its colour, which leaves eight renamings of 24.
_RENAMINGS = [
    dict(zip((first, first.next, second, second.next), _COLOURS, strict=True))
    for first in Suit
    for second in Suit
    if second not in (first, first.next)
]


@final
@attrs.frozen
class Key:
    """What `key` gives. Equal keys have equal `actions`, so a strategy in those fits each view.

    Keys can be pickled. To translate an action use the key of the view in hand, not an equal one.
    """

    variant: Variant = attrs.field(hash=False, repr=False)
    text: str
    """The view in the key's terms, in which the dealer may be seat 0 and the suits renamed."""
    actions: tuple[Action, ...] = attrs.field(hash=False, repr=False)
    """The legal actions in the key's terms, in a fixed order."""
    _suits: _Renaming = attrs.field(eq=False, repr=False)

    def to_key(self, action: Action) -> Action:
        """One of the view's actions, in the key's terms."""
        return renamed(check_type("action", action, Action), self._suits)

    def to_view(self, action: Action) -> Action:
        """An action in the key's terms, as the view's seat would take it."""
        back = {new: old for old, new in self._suits.items()}
        return renamed(check_type("action", action, Action), back)


def key(view: PublicView, *, score: bool = True, symmetric: bool = False) -> Key:
    """A key that is equal for views that differ only by a turn of the table or a swap of suits.

    Suits of one colour stay so. `score=False` also leaves out the score. A variant of your own
    keeps its seats and suits, unless `symmetric` says that its rules favour none.
    """
    check_flags(score=score, symmetric=symmetric)
    symmetric = type(check_type("view", view, PublicView).variant) in BUILT_IN.values() or symmetric
    hand, legal = (view.hand, view.legal_actions) if isinstance(view, View) else ((), ())
    mentions = [view.upcard, view.trump, hand, *(action for _, action in view.turns)]
    mentions += [*(move.cards for move in view.moves), *(card for _, card in view.plays)]
    suits = _renaming(mentions, tuple(view.variant.pack)) if symmetric else _RENAMINGS[0]
    text = "; ".join(_described(view, suits, view.dealer * symmetric, score))
    actions = sorted([renamed(action, suits) for action in legal], key=str)
    return Key(view.variant, text, tuple(actions), suits)


def _renaming(mentions: Sequence[object], pack: tuple[Card, ...]) -> _Renaming:
    """Name each suit by where it is mentioned. Suits that tie are alike, so either name will do."""
    marks: dict[Suit, list[tuple[int, int]]] = {suit: [] for suit in Suit}
    for place, mention in enumerate(mentions):
        for suit, rank in _suits_in(mention):
            marks[suit].append((place, rank))
    for found in marks.values():
        found.sort()
    return max(_symmetries(pack), key=lambda renaming: [marks[suit] for suit in renaming])


@memoized
def _symmetries(pack: tuple[Card, ...]) -> list[_Renaming]:
    return [suits for suits in _RENAMINGS if Counter(renamed(pack, suits)) == Counter(pack)]


def _suits_in(value: object) -> Iterator[tuple[Suit, int]]:
    if isinstance(value, Card) and value is not JOKER:
        yield value.suit, value.rank.value
    elif isinstance(value, Suit):
        yield value, 0
    elif isinstance(value, Action):
        yield from _suits_in(tuple(fields_of(value).values()))
    elif isinstance(value, tuple | frozenset):
        for item in value:
            yield from _suits_in(item)


def _described(view: PublicView, suits: _Renaming, first: int, score: bool) -> Iterator[str]:
    variant = view.variant

    def seat(number: int) -> int:
        return (number - first) % variant.players

    def seats(numbers: Iterable[int]) -> str:
        return "+".join(map(str, sorted(map(seat, numbers))))

    def by_side(points: Sequence[int]) -> str:
        pairs = zip(variant.sides, points, strict=True)
        return " ".join(sorted([f"{seats(side)}={number}" for side, number in pairs]))

    def cards(given: tuple[Card, ...]) -> str:
        return format_cards(in_pack_order(renamed(given, suits)))

    def pile(given: Pile) -> str:
        shared = given.name == "dummy" and len(variant.dummy_sizes) == 1
        return given.name if given.seat is None or shared else f"{given.name} {seat(given.seat)}"

    def log(entries: Iterable[tuple[int, object]]) -> str:
        return ", ".join([f"{seat(who)} {renamed(what, suits) or '?'}" for who, what in entries])

    if seat(view.dealer):
        yield f"{view.dealer} deals"
    if score:
        counted = variant.hand_limit or type(variant) not in BUILT_IN.values()
        played = f" after {view.hands_played}" if counted else ""
        yield f"score {by_side(view.score)}{played}"
    else:
        yield "sides " + " ".join(sorted(map(seats, variant.sides)))
    if view.upcard:
        yield f"upcard {cards((view.upcard,))}"
    if isinstance(view, View):
        yield f"{seat(view.seat)} holds {cards(view.hand)}"
    if view.turns:
        yield log(view.turns)
    for move in view.moves:
        moved = f"{cards(move.cards or ()) or move.count}{' face up' * move.face_up}"
        yield f"at {move.turn} {pile(move.source)} to {pile(move.target)} {moved}"
    if contract := view.contract:
        trump = renamed(contract.trump, suits) or ("low" if contract.low else "no trump")
        teams = f"{seats(contract.makers)} against {seats(contract.defenders)}"
        yield f"{seat(contract.maker)} made {trump}, {teams} for {contract.tricks_needed}"
    if view.plays:  # A variant's own action may play a card without naming it.
        yield f"played {log(view.plays)}"
    if view.result:
        yield f"{view.result.outcome.value} {by_side(view.result.points)}"
    else:
        yield f"{seat(view.to_act)} to act in {view.phase.value}"
