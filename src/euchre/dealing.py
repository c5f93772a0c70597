"""Going round the table, deals, and the shape that a variant gives them."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

import attrs
from attrs.validators import optional

from euchre._support.checks import check_int, check_items, check_type, is_a
from euchre._support.pydantic_hook import _PydanticField
from euchre.cards import Card, Pile, format_cards, in_pack_order
from euchre.errors import EuchreError


@cache
def from_left_of(seat: int, players: int) -> tuple[int, ...]:
    """Every seat once, clockwise, ending with `seat` itself."""
    return tuple((seat + step) % players for step in range(1, players + 1))


def left_of(seat: int, players: int, sitting_out: Container[int] = ()) -> int:
    """The next seat clockwise that is in the hand."""
    seat = (seat + 1) % players
    while seat in sitting_out:
        seat = (seat + 1) % players
    return seat


def _by_seat(hands: Iterable[Iterable[Card]]) -> tuple[tuple[Card, ...], ...]:
    return tuple(
        in_pack_order(
            check_type("each card of a deal", card, Card)
            for card in check_items("each hand or dummy", hand, "cards (see parse_cards)")
        )
        for hand in check_items("hands and dummies", hands, "cards for each seat")
    )


class MadeUp(NamedTuple):
    """What was made up to complete a deal that a record gave only in part."""

    cards: frozenset[Card]  # They could have been dealt elsewhere.
    discards: frozenset[Card]  # If one is discarded, the true discard could have been another.


@attrs.frozen(repr=False)
class Deal(_PydanticField):
    """The cards of one hand: `hands` and `dummies` by seat, and the `upcard` if the game has one.

    The rest of the pack is the kitty. The order of a pile's cards means nothing, so they are
    kept in the pack's order.
    """

    hands: tuple[tuple[Card, ...], ...] = attrs.field(converter=_by_seat)
    upcard: Card | None = attrs.field(default=None, validator=optional(is_a(Card)))
    dummies: tuple[tuple[Card, ...], ...] = attrs.field(default=(), converter=_by_seat)
    # Only a deal from a record has this. It stays with the deal through states and saves.
    _made_up: MadeUp | None = attrs.field(default=None, alias="_made_up", eq=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.upcard is not None:  # Only a game without one may have equal cards.
            for card, times in _dealt(self).items():
                if times > 1:
                    raise EuchreError(f"the {card.name} is dealt twice")

    def _repr_html_(self) -> str:
        from euchre._support.drawing import deal_html  # Only a notebook needs it.

        return deal_html(self.hands, self.upcard, self.dummies)

    def __repr__(self) -> str:
        def listed(hands: Iterable[Iterable[Card]]) -> str:
            return ", ".join(f"parse_cards('{format_cards(hand)}')" for hand in hands)

        upcard = f", upcard={self.upcard!r}" if self.upcard else ""
        dummies = f", dummies=[{listed(self.dummies)}]" if self.dummies else ""
        return f"Deal(hands=[{listed(self.hands)}]{upcard}{dummies})"


def _dealt(deal: Deal) -> Counter[Card]:
    cards = Counter(card for pile in deal.hands + deal.dummies for card in pile)
    return cards + Counter([deal.upcard] if deal.upcard else ())


_set_hands, _set_upcard, _set_dummies, _set_made_up = (
    vars(Deal)[f.name].__set__ for f in attrs.fields(Deal)
)


class Layout(NamedTuple):
    """How a variant shares out its pack."""

    pack: tuple[Card, ...]
    players: int
    hand_size: int
    dummy_sizes: tuple[int, ...]
    has_upcard: bool

    def sizes(self) -> dict[Pile, int]:
        """The hands, the dummies, any upcard and last the kitty, with the cards dealt to each."""
        sizes = {Pile.hand(seat): self.hand_size for seat in range(self.players)}
        sizes |= {Pile.dummy(number): size for number, size in enumerate(self.dummy_sizes)}
        if self.has_upcard:
            sizes[Pile.upcard()] = 1
        return sizes | {Pile.kitty(): len(self.pack) - sum(sizes.values())}

    def piles(self, deal: Deal) -> dict[Pile, tuple[Card, ...]]:
        """The cards that a deal puts in each of those piles."""
        upcard = [(deal.upcard,)] if deal.upcard else []
        kitty = in_pack_order((Counter(self.pack) - _dealt(deal)).elements())
        return dict(zip(self.sizes(), [*deal.hands, *deal.dummies, *upcard, kitty], strict=True))

    def deal(self, piles: Sequence[tuple[Card, ...]]) -> Deal:
        """A deal of sound, sorted piles, as `sizes` lists them. A check would cost a shuffle."""
        _, players, _, dummy_sizes, has_upcard = self
        end = players + len(dummy_sizes)
        deal = object.__new__(Deal)
        _set_hands(deal, tuple(piles[:players]))
        _set_dummies(deal, tuple(piles[players:end]))
        _set_upcard(deal, piles[end][0] if has_upcard else None)
        _set_made_up(deal, None)
        return deal

    def check_fit(self) -> None:
        """Refuse a table that this pack cannot be dealt to."""
        for size in self.dummy_sizes:
            check_int("each of dummy_sizes", size, 0)
        spare, pack = self.sizes()[Pile.kitty()], self.pack
        if spare < 0 or (self.has_upcard and len(set(pack)) < len(pack)):
            different = ", all different" if self.has_upcard else ""
            raise EuchreError(f"the pack must have at least {len(pack) - spare} cards{different}")

    def any_deal(
        self, upcard: Card | None, seat: int | None = None, hand: Sequence[Card] = ()
    ) -> Deal:
        """A deal with this upcard and any `hand` of a seat, where no other card plays a part."""
        rest = (Counter(self.pack) - Counter([*hand, upcard] if upcard else hand)).elements()
        hands = [
            (each == seat and hand) or [*islice(rest, self.hand_size)]
            for each in range(self.players)
        ]
        return Deal(hands, upcard, [[*islice(rest, size)] for size in self.dummy_sizes])

    def check(self, deal: Deal) -> None:
        """Refuse a deal that this pack and this table could not give."""
        for kind, piles, sizes in (
            ("hands", deal.hands, [self.hand_size] * self.players),
            ("dummies", deal.dummies, self.dummy_sizes),
        ):
            if len(piles) != len(sizes):
                due = "1 dummy" if len(sizes) == 1 else f"{len(sizes)} {kind}"
                raise EuchreError(f"this variant deals {due}, not {len(piles)}")
            for seat, (pile, size) in enumerate(zip(piles, sizes, strict=True)):
                if len(pile) != size:
                    raise EuchreError(f"{kind} have {size} cards, but seat {seat} has {len(pile)}")
        if self.has_upcard and not deal.upcard:
            raise EuchreError("this variant turns a card up, so the deal needs an upcard")
        if deal.upcard and not self.has_upcard:
            raise EuchreError("this variant has no upcard")
        for card, times in _dealt(deal).items():
            if card not in self.pack:
                raise EuchreError(f"the {card.name} is not in this variant's pack")
            if times > (copies := self.pack.count(card)):
                often = "twice" if times == 2 else f"{times} times, and the pack has {copies}"
                raise EuchreError(f"the {card.name} is dealt {often}")


@attrs.frozen(kw_only=True)
class Start:
    """The arguments of `new_game`. With the variant and the actions, they fix the whole game."""

    seed: int
    dealer: int
    score: tuple[int, ...]
    hands_played: int
    deals: tuple[Deal, ...]
