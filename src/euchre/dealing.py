"""Deals: fixed by the caller, or shuffled from a seed."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from math import factorial
from typing import Final

import attrs

from euchre._checks import check_items, check_type, is_a
from euchre._memo import memoized
from euchre.cards import Card, format_cards, in_pack_order
from euchre.errors import EuchreError

HAND_SIZE: Final = 5
_UPCARD = -2


def _by_seat(hands: Iterable[Iterable[Card]]) -> tuple[tuple[Card, ...], ...]:
    return tuple(
        in_pack_order(
            check_type("each card of a deal", card, Card)
            for card in check_items("each hand or dummy", hand, "cards (see parse_cards)")
        )
        for hand in check_items("hands and dummies", hands, "cards for each seat")
    )


@attrs.frozen(repr=False)
class Deal:
    """The cards of one hand: `hands` and `dummies` by seat, and the `upcard`.

    The rest of the pack is the kitty. The order of a seat's cards means nothing, so they are
    kept in the pack's order.
    """

    hands: tuple[tuple[Card, ...], ...] = attrs.field(converter=_by_seat)
    upcard: Card = attrs.field(validator=is_a(Card))
    dummies: tuple[tuple[Card, ...], ...] = attrs.field(default=(), converter=_by_seat)

    def __attrs_post_init__(self) -> None:
        seen = set()
        for card in _cards(self):
            if card in seen:
                raise EuchreError(f"the {card.name} is dealt twice")
            seen.add(card)

    def __repr__(self) -> str:
        def listed(hands: Iterable[Iterable[Card]]) -> str:
            return ", ".join(f"parse_cards('{format_cards(hand)}')" for hand in hands)

        dummies = f", dummies=[{listed(self.dummies)}]" if self.dummies else ""
        return f"Deal(hands=[{listed(self.hands)}], upcard={self.upcard!r}{dummies})"


def _cards(deal: Deal) -> list[Card]:
    return [deal.upcard, *(card for hand in deal.hands + deal.dummies for card in hand)]


def check_deal(deal: Deal, pack: Sequence[Card], players: int, dummy_size: int) -> None:
    """Refuse a deal that this pack and this table could not give."""
    for kind, piles, count, size in (
        ("hands", deal.hands, players, HAND_SIZE),
        ("dummies", deal.dummies, players if dummy_size else 0, dummy_size),
    ):
        if len(piles) != count:
            raise EuchreError(f"this variant deals {count} {kind}, not {len(piles)}")
        for seat, pile in enumerate(piles):
            if len(pile) != size:
                raise EuchreError(f"{kind} have {size} cards, but seat {seat} has {len(pile)}")
    for card in _cards(deal):
        if card not in pack:
            raise EuchreError(f"the {card.name} is not in this variant's pack")


def seed_text(seed: int) -> str:
    # Python can be set to refuse decimal numbers of over 640 digits, so longer ones are in hex.
    return str(seed) if seed.bit_length() <= 2000 else hex(seed)


def condensed(seed: int) -> int:
    """What stands for a seed in `draw`: itself, or its hash if it is vast enough to be slow."""
    return seed if seed.bit_length() <= 2**15 else draw(seed, "seed")


def draw(seed: int, purpose: str) -> int:
    """512 random bits that tell nothing of the seed, or of what it gives for other purposes."""
    digest = blake2b(f"euchre {purpose} {seed:x}".encode()).digest()
    return int.from_bytes(digest, "big")


def shuffled_deal(
    seed: int, hand_number: int, pack: tuple[Card, ...], players: int, dummy_size: int
) -> Deal:
    """The deal that a seed gives for a hand. Released seeds must keep their deals for good."""
    # The number's digits, in a falling base, send each card to one of the places still open, which
    # is a uniform shuffle: packets of two and three would change no odds. There are fewer than
    # 2**123 orders of a pack, so with 512 bits the bias is below one part in 2**389.
    steps, all_places, orders = _layout(pack, players, dummy_size)
    number, places = draw(seed, f"hand {hand_number}") % orders, [*all_places]
    piles: list[tuple[Card, ...]] = [()] * (2 * players + 2)
    for card, still_open in steps:
        piles[places.pop(number % still_open)] += card
        number //= still_open
    dummies = tuple(piles[players:_UPCARD]) if dummy_size else ()
    return trusted_deal(tuple(piles[:players]), piles[_UPCARD][0], dummies)


@memoized
def _layout(
    pack: tuple[Card, ...], players: int, dummy_size: int
) -> tuple[list[tuple[tuple[Card], int]], list[int], int]:
    """Each card with the count of places open to it, each place's pile, and the pack's orders."""
    sizes = [HAND_SIZE] * players + [dummy_size] * players + [1]  # Hands, dummies, upcard,
    sizes.append(len(pack) - sum(sizes))  # and kitty.
    steps = [((card,), len(pack) - dealt) for dealt, card in enumerate(in_pack_order(pack))]
    places = [pile for pile, size in enumerate(sizes) for _ in range(size)]
    return steps, places, factorial(len(pack))


def trusted_deal(
    hands: tuple[tuple[Card, ...], ...], upcard: Card, dummies: tuple[tuple[Card, ...], ...]
) -> Deal:
    """A deal that is sound by construction. Checking it would cost more than shuffling it."""
    deal = object.__new__(Deal)
    object.__setattr__(deal, "hands", hands)
    object.__setattr__(deal, "upcard", upcard)
    object.__setattr__(deal, "dummies", dummies)
    return deal
