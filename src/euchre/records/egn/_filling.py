"""Making up the cards that a record never shows, to fit all that it does."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from euchre._support.seeds import draw
from euchre.actions import Discard, Play
from euchre.cards import Card, in_pack_order
from euchre.contracts import HAND_SIZE
from euchre.core import State
from euchre.dealing import Deal
from euchre.errors import RecordError
from euchre.ranking import effective_suit, strength
from euchre.records.egn._script import Script, ScriptedAction

KITTY: Final = 4  # The pile after the four seats'.


class Holds(NamedTuple):
    """A pile has a card. If it was played after an unrecorded `discard`, it was not that."""

    place: str
    pile: int
    card: Card
    discard: ScriptedAction | None = None


class Lacks(NamedTuple):
    """A pile has none of these cards, but for one that may have been the unrecorded `discard`."""

    place: str
    pile: int
    cards: frozenset[Card]
    discard: ScriptedAction | None = None
    rule: str = ""


Fact: TypeAlias = Holds | Lacks


def shown_by(script: Script) -> list[Fact]:
    """What a line's own actions show. Voids come last, so that a renege is blamed on its trick."""
    return sorted(_shown(script), key=lambda fact: isinstance(fact, Lacks))


def _shown(script: Script) -> Iterator[Fact]:
    end = script.state
    gone = {} if end.bidding_round == 1 else {end.upcard: "was turned down"}
    unrecorded = None
    for index, step in enumerate(script.steps):
        table, action, seat = step.before, step.action, step.before.to_act
        if action is None:
            unrecorded = step
        if not isinstance(action, Discard | Play):
            continue
        card = action.card
        if card in gone:
            raise RecordError(f"{step.place}: the {card.name} {gone[card]}")
        gone[card] = "was discarded"
        if isinstance(action, Play):
            gone[card] = f"was already played in trick {len(table.tricks) + 1}"
        if index < script.branch:
            continue
        discard = unrecorded if seat == table.dealer else None
        yield Holds(step.place, seat, card, discard)
        suit = effective_suit(table.trick[0][1] if table.trick else card, table.trump)
        if effective_suit(card, table.trump) is not suit:
            cards = {c for c in table.variant.pack if effective_suit(c, table.trump) is suit}
            rule = f"must follow {suit}, but plays the {card.name}"
            yield Lacks(step.place, seat, frozenset(cards - gone.keys()), discard, rule)


class Filling(NamedTuple):
    """A whole deal, and the unrecorded discards."""

    deal: Deal
    discards: dict[ScriptedAction, Card]
    guessed: set[ScriptedAction]  # The discards that could have been another card.


def fits(table: State, number: int, facts: list[Fact]) -> bool:
    """Whether any deal does."""
    return _Puzzle(table, _order(table, number), facts).solve() is not None


def movable(table: State, number: int, facts: list[Fact]) -> frozenset[Card]:
    """The cards that could lie in more than one place."""
    puzzle, found = _Puzzle(table, _order(table, number), facts), set[Card]()
    piles = puzzle.solve() or {}
    for card, pile in piles.items():
        if card not in found and (other := puzzle.solve(ban=(card, pile))):
            found.update(moved for moved in piles if other[moved] != piles[moved])
    return frozenset(found)


def _order(table: State, number: int) -> dict[Card, list[int]]:
    assert table.upcard is not None
    return _scrambled(table.variant.pack, table.upcard, number) | {table.upcard: [table.dealer]}


@lru_cache(maxsize=1)  # Every line of a deal asks.
def _scrambled(pack: tuple[Card, ...], upcard: Card, number: int) -> dict[Card, list[int]]:
    def luck(*about: object) -> int:
        return draw(number, " ".join(map(str, ("egn", upcard, *about))))

    return {
        card: sorted(range(KITTY + 1), key=lambda pile: luck(card, pile))
        for card in sorted(pack, key=luck)
    }


def fill(
    table: State, number: int, facts: list[Fact], unrecorded: Sequence[ScriptedAction]
) -> Filling:
    """The first deal that fits the facts, in a scrambled order that does not depend on them.

    So two records that allow the same deals, such as a file and its copy, get the same one.
    """
    order = _order(table, number)
    puzzle = _Puzzle(table, order, facts)
    if (piles := puzzle.solve()) is None:
        first = bisect_left(
            range(len(facts)), True, key=lambda n: not _Puzzle(table, order, facts[: n + 1]).solve()
        )
        cause = _cause(facts[first], _Puzzle(table, order, facts[:first]))
        raise RecordError(f"{facts[first].place}: {cause}")
    hands = [in_pack_order(card for card in piles if piles[card] == seat) for seat in range(KITTY)]
    discards, guessed = {}, set()
    for step in unrecorded:
        spare = [card for card in hands[table.dealer] if card not in puzzle.kept[step]]
        forced = [card for card in spare if card in puzzle.unwanted[step]]
        discards[step] = min(forced or spare, key=lambda card: strength(card, step.before.trump))
        if len(forced or spare) > 1 or puzzle.solve(ban=(discards[step], table.dealer)):
            guessed.add(step)
    dealt = [[card for card in hand if card is not table.upcard] for hand in hands]
    return Filling(Deal(hands=dealt, upcard=table.upcard), discards, guessed)


class _Puzzle:
    """Putting each card in a pile. The upcard counts as the dealer's sixth."""

    def __init__(self, table: State, order: dict[Card, list[int]], facts: list[Fact]) -> None:
        self.table, self.facts, self.allowed = table, facts, dict(order)
        self.sizes = [HAND_SIZE + (seat == table.dealer) for seat in range(KITTY)]
        self.sizes.append(len(order) - sum(self.sizes))
        # For each unrecorded discard: the cards that it was not, and those that it was if held.
        self.kept: defaultdict[ScriptedAction, set[Card]] = defaultdict(set)
        self.unwanted: defaultdict[ScriptedAction, set[Card]] = defaultdict(set)
        for fact in facts:
            if isinstance(fact, Holds):
                self.allowed[fact.card] = [p for p in self.allowed[fact.card] if p == fact.pile]
                if fact.discard:
                    self.kept[fact.discard].add(fact.card)
            elif fact.discard:
                self.unwanted[fact.discard] |= fact.cards
            else:
                for card in fact.cards:
                    self.allowed[card] = [p for p in self.allowed[card] if p != fact.pile]

    def solve(self, ban: tuple[Card, int] | None = None) -> dict[Card, int] | None:
        """Each card's pile, if there is a way, never putting one card where `ban` says."""
        allowed = self.allowed
        if ban:
            allowed = allowed | {ban[0]: [pile for pile in allowed[ban[0]] if pile != ban[1]]}
        if not all(allowed.values()) or any(
            len(kept) > HAND_SIZE or kept & self.unwanted[step] for step, kept in self.kept.items()
        ):
            return None
        cards = sorted(allowed, key=lambda card: len(allowed[card]) > 1)
        needs = {c: frozenset(s for s, bad in self.unwanted.items() if c in bad) for c in cards}
        room, piles, dealer = [*self.sizes], {}, self.table.dealer
        tried = set()

        def place(index: int, spent: frozenset[ScriptedAction]) -> bool:
            if index == len(cards):
                return True
            if (key := (*room, spent)) in tried:
                return False
            tried.add(key)
            card = cards[index]
            for pile in allowed[card]:
                discards = needs[card] if pile == dealer else frozenset()
                if room[pile] and not discards & spent:
                    piles[card] = pile
                    room[pile] -= 1
                    if place(index + 1, spent | discards):
                        return True
                    room[pile] += 1
            return False

        return piles if place(0, frozenset()) else None


def _cause(fact: Fact, before: _Puzzle) -> str:
    """Why a fact cannot be squared with those before it."""
    upcard, dealer = before.table.upcard, before.table.dealer
    assert upcard is not None
    owners = {f.card: f.pile for f in before.facts if isinstance(f, Holds)} | {upcard: dealer}
    held = in_pack_order(card for card, pile in owners.items() if pile == fact.pile)
    if isinstance(fact, Lacks):
        following = [card for card in held if card in fact.cards]
        if fact.discard:  # One card could have been discarded, unless it is played later.
            played = [card for card in following if card in before.kept[fact.discard]]
            following = played or (following if len(following) > 1 else [])
        if not following:
            return f"{fact.rule}, and no deal that fits the record leaves it out of that suit"
        return f"{fact.rule} while holding the {' and the '.join(c.name for c in following)}"
    name, owner = fact.card.name, owners.get(fact.card, fact.pile)
    if owner != fact.pile and fact.card is upcard:
        return f"the {name} is the upcard, which went to the dealer"
    if owner != fact.pile:
        return f"the {name} belongs to {'the kitty' if owner == KITTY else f'seat {owner}'}"
    if fact.card not in held and len(held) == before.sizes[fact.pile]:
        others = " ".join(str(card) for card in held if card is not upcard)
        return f"cannot hold the {name}, having been dealt {others}"
    return f"cannot hold the {name}, given the cards shown and the suits not followed elsewhere"
