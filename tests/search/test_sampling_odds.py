"""The sampler's odds, against a list of every world that the rules themselves accept."""

from collections import Counter
from itertools import combinations, product
from math import sqrt
from random import Random

import pytest

from euchre import (
    JOKER,
    Card,
    Deal,
    Discard,
    FiveHanded,
    FourHanded,
    Phase,
    Rank,
    TwoMan,
    parse_cards,
)
from euchre.ranking import effective_suit, is_trump
from euchre.search import sample_state
from examples.variants.breaking_trumps import BreakingTrumps
from tests.search.rules import TrumpAtWill, hand_where

SAMPLES = 600
ME = 0


def short(kind, without="9C 9S", **options):
    """The variant with a smaller kitty, so that its worlds are few enough to list."""

    class Short(kind):
        @property
        def pack(self):
            return tuple(card for card in super().pack if card not in dropped)

    dropped = parse_cards(without)
    return Short(**options)


def seen(state, seat):
    return state.variant.public_view(state) if seat is None else state.variant.view(state, seat)


def world(state):
    return state.deal, tuple(map(frozenset, state.discards))


def shares(cards, sizes):
    """Every way to take piles of these sizes from the cards."""
    if not sizes:
        yield ()
        return
    for pile in combinations(cards, sizes[0]):
        for others in shares([card for card in cards if card not in pile], sizes[1:]):
            yield (pile, *others)


def deals(state, seat):
    """Every deal that gives each seat the cards it has been seen with, whatever the voids."""
    variant, seats = state.variant, range(state.variant.players)
    known = [{card for who, card in state.plays if who == s} - {state.upcard} for s in seats]
    if seat is not None:
        known[seat] |= {*state.hands[seat], *state.discards[seat]} - {state.upcard}
    rest = [c for c in variant.pack if c is not state.upcard and not any(c in k for k in known)]
    taken = [variant.dummy_size * (s == state.contract.maker) for s in seats]
    sizes = [5 + taken[s] - len(known[s]) for s in seats] + [variant.dummy_size - n for n in taken]
    for piles in shares(rest, sizes):
        held = [known[s].union(piles[s]) for s in seats]
        for picked in product(*(combinations(held[s], taken[s]) for s in seats)):
            dummies = [picked[s] + piles[len(seats) + s] for s in seats]
            hands = [held[s].difference(picked[s]) for s in seats]
            yield Deal(hands, state.upcard, dummies if variant.dummy_size else ())


def every_world(real, seat):
    """Replay the hand in every deal and with every hidden discard, and keep what looks the same."""
    variant, view, history, found = real.variant, seen(real, seat), real.history, set()
    played = {card for _, card in real.plays}

    def walk(state, start):
        for step in range(start, len(history)):
            (who, action), legal = history[step], variant.legal_actions(state)
            if isinstance(action, Discard) and who != seat:
                for other in legal:
                    # Discards are a set, so one order of them is enough.
                    in_order = all(str(card) < str(other.card) for card in state.discards[who])
                    if in_order and other.card not in played:
                        walk(variant.apply(state, other), step + 1)
                return
            if action not in legal:
                return
            state = variant.apply(state, action)
        if seen(state, seat) == view:
            found.add(world(state))

    for deal in deals(real, seat):
        walk(variant.new_game(seed=0, dealer=real.dealer, deals=[deal]), 0)
    return found


def surprise(drawn, possible):
    """Pearson's chi-square as a standard normal score, by Wilson and Hilferty's cube root."""
    drawn, possible = Counter(drawn), Counter(possible)
    assert drawn.keys() <= possible.keys()
    if (freedom := len(possible) - 1) == 0:
        return 0
    scale = drawn.total() / possible.total()
    chi_square = sum((drawn[key] - n * scale) ** 2 / (n * scale) for key, n in possible.items())
    variance = 2 / (9 * freedom)
    return ((chi_square / freedom) ** (1 / 3) - 1 + variance) / sqrt(variance)


def places(world):
    """The pile that each card outside the kitty was dealt to, and whether it was discarded."""
    deal, discards = world
    piles = enumerate([*deal.hands, *deal.dummies, [deal.upcard]])
    return {card: (n, any(card in d for d in discards)) for n, pile in piles for card in pile}


def check_odds(variant, plays, wanted, seat=ME):
    def at(end):
        return next(state for state in variant.replay(end) if len(state.plays) == plays)

    def fits(end):
        return len(end.plays) >= plays and at(end).phase is Phase.PLAYING and wanted(at(end))

    real, rng = at(hand_where(variant, fits)[-1]), Random(0)
    possible, view = every_world(real, seat), seen(real, seat)
    assert world(real) in possible
    assert 1 < len(possible) <= SAMPLES
    drawn = [world(sample_state(view, rng)) for _ in range(SAMPLES)]
    assert surprise(drawn, possible) < 4
    # Whole worlds have few samples each, so a small bias shows better in where each card lies.
    drawn, possible = [*map(places, drawn)], [*map(places, possible)]
    for card in variant.pack:
        assert surprise([w.get(card) for w in drawn], [w.get(card) for w in possible]) < 4, card


def test_the_score_tells_a_bias_from_chance():
    rng = Random(0)
    assert surprise(rng.choices("abc", [2, 1, 1], k=SAMPLES), "aabc") < 4
    assert surprise(rng.choices("abc", [3, 1, 1], k=SAMPLES), "aabc") > 4


def failures_to_follow(state):
    """Each other seat that still holds cards, with a suit that it did not follow."""
    for plays in [*(trick.plays for trick in state.tricks), state.trick]:
        for seat, card in plays:
            led = effective_suit(plays[0][1], state.trump)
            if effective_suit(card, state.trump) is not led and seat != ME and state.hands[seat]:
                yield seat, led


def unseen(state, card):
    mine = (*state.hands[ME], *state.discards[ME], state.upcard)
    return card not in mine and all(card is not played for _, played in state.plays)


def left_bower(state):
    jacks = [card for card in state.variant.pack if card.rank is Rank.JACK]
    return next(c for c in jacks if is_trump(c, state.trump) and c.suit is not state.trump)


def shown_out_of_trumps(state):
    return any(suit is state.trump for _, suit in failures_to_follow(state))


def upcard_is_hidden(state):
    taken = state.bidding_round == 1 and state.dealer != ME
    return taken and all(card is not state.upcard for _, card in state.plays)


def test_a_seat_with_no_trumps_has_no_left_bower():
    check_odds(short(FourHanded), 14, lambda s: shown_out_of_trumps(s) and unseen(s, left_bower(s)))


def test_a_seat_with_none_of_its_printed_suit_may_have_the_left_bower():
    def wanted(state):
        left = left_bower(state)
        return any(
            suit is left.suit and left in state.hands[s] for s, suit in failures_to_follow(state)
        )

    check_odds(short(FourHanded), 14, wanted)


def test_a_seat_with_no_trumps_has_no_joker():
    variant = short(FourHanded, "9C 9S 9D", joker=True)
    check_odds(variant, 14, lambda s: shown_out_of_trumps(s) and unseen(s, JOKER))


@pytest.mark.parametrize("may_discard", [True, False])
def test_the_upcard_is_in_the_dealers_hand_or_discard(may_discard):
    def wanted(state):
        could_hold_it = (state.dealer, state.trump) not in failures_to_follow(state)
        two_cards = len(state.hands[state.dealer]) == 2
        return upcard_is_hidden(state) and could_hold_it and two_cards and not state.contract.alone

    check_odds(short(FourHanded, may_discard_upcard=may_discard), 13, wanted)


def test_a_dealer_with_no_trumps_discarded_the_upcard():
    def wanted(state):
        return upcard_is_hidden(state) and (state.dealer, state.trump) in failures_to_follow(state)

    check_odds(short(FourHanded), 14, wanted)


def test_an_upcard_turned_down_with_the_whole_pack():
    check_odds(FourHanded(), 15, lambda s: s.bidding_round == 2 and not s.contract.alone)


def test_the_dealer_knows_the_discard():
    check_odds(short(FourHanded), 13, lambda s: s.discards[ME] and not s.contract.alone)


def test_a_dealer_who_sits_out():
    check_odds(
        short(FourHanded, "9C 9S 9D"),
        13,
        lambda s: upcard_is_hidden(s) and s.dealer in s.contract.sitting_out,
    )


def test_a_spectator():
    check_odds(short(FourHanded), 16, upcard_is_hidden, seat=None)


def trump_is_still_owed(state):
    """Whether another seat called by choice, and has played no card that would have allowed it."""
    maker = state.contract.maker
    shown = [card for seat, card in state.plays if seat == maker and card is not state.upcard]
    owed = all(card.suit is not state.trump for card in shown)
    return owed and maker != ME and state.bidding_round == 1


def test_the_maker_held_a_trump():
    variant = short(FourHanded, must_hold_trump=True, loners=False)
    check_odds(variant, 14, trump_is_still_owed)


def two_man(**options):
    return short(TwoMan, "9C 9S 9D 9H TC TS TD TH QC", **options)


def test_the_makers_dummy_and_discards_and_ones_own_dummy():
    check_odds(two_man(), 9, lambda s: s.contract.maker != ME and s.dealer == ME)


def test_the_maker_cannot_tell_from_a_view_which_cards_were_the_dummy():
    check_odds(two_man(), 7, lambda s: s.contract.maker == ME and upcard_is_hidden(s))


def test_the_trump_that_the_maker_held_was_not_in_the_dummy():
    def wanted(state):
        return state.contract.maker == state.dealer != ME and state.bidding_round == 1

    check_odds(two_man(must_hold_trump=True), 9, wanted)


def test_a_seat_that_led_trumps_before_they_were_broken_had_nothing_else():
    def wanted(state):
        first = next((play for play in state.plays if is_trump(play[1], state.trump)), None)
        led = any(trick.plays[0] == first for trick in state.tricks)
        return led and first[0] != ME and not state.contract.alone

    check_odds(short(BreakingTrumps), 14, wanted)


def could_have_followed(state):
    return not state.contract.alone and any(
        effective_suit(card, state.trump) is suit
        for seat, suit in failures_to_follow(state)
        for card in state.hands[seat]
    )


def test_trumping_shows_no_void_where_it_is_always_allowed():
    check_odds(short(TrumpAtWill), 14, could_have_followed)


def test_a_seat_need_not_follow_while_it_holds_another_card():
    class RightBowerIsFree(FourHanded):
        """Whoever holds the right bower may play any card."""

        def legal_plays(self, state):
            hand = state.hands[state.to_act]
            free = any(card.rank is Rank.JACK and card.suit is state.trump for card in hand)
            return hand if free else super().legal_plays(state)

    def wanted(state):
        right = Card(Rank.JACK, state.trump)
        return could_have_followed(state) and unseen(state, right)

    check_odds(short(RightBowerIsFree), 13, wanted)


@pytest.mark.parametrize("seat", [ME, None])
def test_a_secret_partner_may_be_any_seat_that_could_hold_the_card(seat):
    def wanted(state):
        return len(state.contract.undeclared) == 4 and state.contract.called is not state.upcard

    check_odds(short(FiveHanded, "8C"), 21 if seat == ME else 22, wanted, seat)
