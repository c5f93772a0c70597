"""Legal play that seeks out the rare corners of a game.

Everything is decided by `choose(n)`, a number below `n`, with 0 always the plainest choice. So the
same code serves Hypothesis, a seeded search and the shrinking of a failure. The many choices of
single cards and actions go to `dice`, which may be the same function or a cheaper one.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Final, TypeAlias, TypeVar

from euchre.actions import PASS, Action, Call, built_in
from euchre.cards import ALL_CARDS, JOKER, Card, Pile, Rank, Suit, in_pack_order
from euchre.core import Phase, State, play_step, rulebook_of, this_hand, usual_play
from euchre.dealing import Deal
from euchre.errors import EuchreError
from euchre.ranking import is_trump, sort_hand, strength
from euchre.testing._leaks import Change, cards_seen, played_again, restarted, seen
from euchre.variants import Variant

Hand: TypeAlias = tuple[Card, ...]


def _sort_keys() -> Iterator[Callable[[Card], int]]:
    yield lambda card: card.rank.value  # All low.
    yield lambda card: -card.rank.value  # All high.
    yield lambda card: card.rank is not Rank.JACK
    for suit in Suit:
        yield from _sort_keys_in(suit)


def _sort_keys_in(suit: Suit) -> Iterator[Callable[[Card], int]]:
    yield lambda card: card.suit is not suit or card.rank is Rank.JOKER  # One suit, as printed.
    yield lambda card: -strength(card, suit)  # All trumps, from the top.
    yield lambda card: is_trump(card, suit)  # None.


EXTREMES: Final = [{card: key(card) for card in ALL_CARDS}.__getitem__ for key in _sort_keys()]
"""Sort keys, each of which brings the cards of one kind of hand to the front."""


def extreme_hands(state: State, rng: Random) -> list[Hand]:
    """Hands that the seat to act might hold instead, as far as the cards on show allow."""
    hand, public = state.hands[state.to_act], seen(state, None)
    shown = cards_seen(public).difference(card for _, card in state.plays)
    pool = Counter(rulebook_of(state.variant).layout.pack) - Counter(
        card for _, card in state.plays
    )
    free = [card for card in pool.elements() if card not in shown]
    rng.shuffle(free)
    kept = [card for card in hand if card in shown]
    hands = ([*kept, *sorted(free, key=key)[: len(hand) - len(kept)]] for key in EXTREMES)
    return list(dict.fromkeys(map(in_pack_order, hands)))


def dealt_instead(state: State, hand: Hand) -> State | None:
    """The same position by legal play, from a deal that gives the seat to act this hand there."""
    layout, own = rulebook_of(state.variant).layout, Pile.hand(state.to_act)
    piles = {pile: [*cards] for pile, cards in layout.piles(state.deal).items()}
    held, wanted = Counter(state.cards_in(own)), Counter(hand)
    swap: dict[Card, Card] = {}
    for old, new in zip((held - wanted).elements(), (wanted - held).elements(), strict=True):
        # With equal cards, the copy that leaves is the seat's own and the one that comes is not.
        here = max(piles, key=lambda pile: (old in piles[pile], pile == own))
        there = max(piles, key=lambda pile: (new in piles[pile], pile != own))
        piles[here][piles[here].index(old)], piles[there][piles[there].index(new)] = new, old
        swap |= {old: new, new: old}
    deal = layout.deal([in_pack_order(cards) for cards in piles.values()])
    with suppress(Exception):  # A hook fails on the way, where these hands are tried too.
        first = restarted(this_hand(state)[0], state.variant, deal)
        return played_again(state, seen(state, None), first, Change(swap, state.start.seed, None))
    return None


def only_plays_cards(state: State) -> bool:
    """Whether the seat to act can only play a card by the usual rule, which no hand can break."""
    return state.phase is Phase.PLAYING and usual_play(state) and not play_step(state).extras


T = TypeVar("T")
Choose: TypeAlias = Callable[[int], int]

LONGEST_HAND: Final = 1000  # Actions. A hand that goes on longer is taken to be endless.
_LONGEST_RACE = 10  # Points or hands from the end, so that any target gives games of usual length.


def pick(choose: Choose, items: Sequence[T]) -> T:
    return items[choose(len(items))] if len(items) > 1 else items[0]


def one_in(choose: Choose, odds: int) -> bool:
    return choose(odds) == odds - 1


def deal(variant: Variant, choose: Choose, dice: Choose) -> Deal:
    """Any deal, but often one with the joker turned up, an unbeatable hand or another extreme."""
    pack, players, hand_size, dummy_sizes, has_upcard = rulebook_of(variant).layout
    left = list(pack)

    def take(count: int) -> list[Card]:
        return [left.pop(dice(len(left))) for _ in range(count)]

    upcard, stacked = None, {}
    if has_upcard:
        joker_up = one_in(dice, 6) and JOKER in left
        upcard = left.pop(left.index(JOKER)) if joker_up else take(1)[0]
    extreme: Sequence[Card] = ()
    kind = pick(choose, ["any"] * 3 + ["extreme"] * 3 + ["unbeatable"] * 2)
    if kind == "unbeatable":
        extreme = sort_hand(left, upcard.suit if upcard else pick(dice, [*Suit]))
    elif kind == "extreme":
        extreme = sorted(left, key=pick(dice, [*EXTREMES, *EXTREMES[:1] * 6]))  # Often all low.
    if extreme:
        stacked[dice(players)] = list(extreme[:hand_size])
        left = list((Counter(left) - Counter(extreme[:hand_size])).elements())
    return Deal(
        hands=[stacked.get(seat) or take(hand_size) for seat in range(players)],
        upcard=upcard,
        dummies=[take(size) for size in dummy_sizes],
    )


def opening(variant: Variant, choose: Choose, dice: Choose, *, near_the_end: bool = False) -> State:
    """A new game: at love all, part way through, or at game point."""
    stages = (
        ("game point", "anywhere", "start") if near_the_end else ("start", "anywhere", "game point")
    )
    stage = pick(choose, stages)

    def progress(end: int) -> int:
        furthest = min(end, _LONGEST_RACE)
        # Chosen even if it is not needed, so that later choices keep their places in shrinking.
        to_go = 1 + choose(furthest if stage == "anywhere" else min(end, 2))
        if stage == "start":
            return end - furthest if near_the_end else 0
        return end - to_go

    seed, dealer = dice(2**16), choose(variant.players)
    score = [progress(variant.target) for _ in variant.sides]
    hands_played = progress(variant.hand_limit) if variant.hand_limit else 0
    if variant.ends_the_game(score, hands_played):  # By a rule of its own, such as a skunk.
        score, hands_played = [0] * len(score), 0
    deals = [deal(variant, choose, dice)]
    return variant.new_game(
        seed=seed, dealer=dealer, score=score, hands_played=hands_played, deals=deals
    )


def hand(state: State, choose: Choose, dice: Choose) -> Iterator[State]:
    """The states after this one, to the end of its hand, or of the next if it is over."""
    variant = state.variant
    # Left to chance, a bidding would seldom reach the stuck dealer or be thrown in.
    turns = 2 * variant.players
    passes = pick(choose, [*range(turns), turns - 1, turns, turns])
    lone_defence, stubborn = one_in(choose, 2), one_in(choose, 4)
    for _ in range(LONGEST_HAND):
        # Left to chance, players would soon leave a loop that they are free to stay in.
        again = _as_before(state) if stubborn else None
        state = variant.apply(state, again or _action(state, dice, passes, lone_defence))
        yield state
        if state.result:
            return
    raise EuchreError(f"a hand of {type(variant).__name__} did not end")


def _as_before(state: State) -> Action | None:
    """A legal action of a variant's own kind that has already been taken in this hand."""
    taken = {type(action) for _, action in state.turns if action and not built_in(type(action))}
    return next((a for a in state.variant.legal_actions(state) if type(a) in taken), None)


def _action(state: State, choose: Choose, passes: int, lone_defence: bool) -> Action:
    legal = state.variant.legal_actions(state)
    if state.phase is Phase.DEFENDING and not lone_defence:
        return legal[0]
    if state.phase not in (Phase.BIDDING, Phase.AUCTION):
        return pick(choose, legal)
    calls = [action for action in legal if isinstance(action, Call)]
    if (others := [a for a in legal if a != PASS and a not in calls]) and one_in(choose, 2):
        return pick(choose, others)
    # A hand of five trumps usually gets to call, and alone, or a lone march would be rare.
    sure = [call for call in calls if _all_trumps(state.hands[state.to_act], call.suit)]
    if sure and choose(6):
        return pick(choose, [*sure, sure[-1], sure[-1]])  # The last is alone, if that is allowed.
    waiting = (
        state.upcard
        and state.bidding_round == 1
        and any(_all_trumps(cards, state.upcard.suit) for cards in state.hands)
    )
    if PASS in legal and waiting and choose(8):
        return PASS
    if PASS in legal and (len(state.bids) < passes or not calls):
        return PASS
    return pick(choose, calls or legal)


def _all_trumps(cards: Sequence[Card], trump: Suit | None) -> bool:
    return all(is_trump(card, trump) for card in cards)


def game(state: State, choose: Choose, dice: Choose, most_hands: int) -> Iterator[State]:
    """This state and those after it, until the game is over or that many hands are."""
    yield state
    for _ in range(most_hands):
        for state in hand(state, choose, dice):  # noqa: B020 (each hand starts from the last)
            yield state
        if state.phase is Phase.GAME_OVER:
            return
