import random
from collections import Counter

import pytest

from euchre import Card, Deal, FourHanded, Rank, TwoMan, parse_cards
from euchre._support.seeds import seed_text
from tests.helpers import FOUR_DEAL, FOUR_HANDS, TWO_DEAL, after, make_deal, passes

FOUR, TWO = FourHanded(stick_the_dealer=False), TwoMan(stick_the_dealer=False)
BIG = FourHanded(stick_the_dealer=False, lowest_rank=Rank.SEVEN, joker=True)


def next_deal(state):
    return after(state, passes(2 * state.variant.players) + "next hand")


# People keep seeds, so these must never change.
@pytest.mark.parametrize(
    ("variant", "seed", "hand", "dealer", "cards"),
    [
        (FOUR, 0, 0, 2, "9D|TC QC JD 9H JS|JC KC AC KH 9S|KD AD TS QS AS|TD TH JH QH KS"),
        (FOUR, 7, 0, 0, "KD|AC QH KH 9S JS|QC 9D JD TS KS|9C TC KC TD QD|JC 9H JH QS AS"),
        (FOUR, 7, 1, 0, "KS|9C QC 9H KH TS|TC JC KC AC AD|TH QH AH QS AS|9D TD JD QD JH"),
        (FOUR, -7, 0, 0, "QS|TC AC KH 9S TS|9C JC JD KD TH|QC 9D AD 9H JH|TD QD AH KS AS"),
        (FOUR, 2**128 - 1, 0, 1, "9H|TD KH 9S TS AS|9C AC JD TH JS|QC KC QH AH QS|JC 9D KD AD KS"),
        (FOUR, 10**5000, 0, 1, "TS|9C AC TD QD KS|JD 9H TH QH AH|9D KD JH QS AS|TC QC KC KH 9S"),
        (FOUR, 2**32767, 0, 1, "QH|TC 9D QD TH QS|JC AC TD JD JH|KD KH AH JS AS|9C AD 9H 9S TS"),
        (FOUR, 2**32768, 0, 1, "TC|QD AD TH JS KS|9C AC 9D QS AS|QC JD QH AH 9S|JC KC 9H KH TS"),
        (TWO, 7, 0, 0, "9C|AC QH KH 9S JS|QC 9D JD TS KS|KC QD|TC TD"),
        (BIG, 7, 0, 0, "TD|QD 9S TS JS AS|7C 8C KC AD KH|QC 8D KD 7H 7S|9C 7D TH KS Joker"),
    ],
    ids=[
        "zero",
        "seven",
        "second hand",
        "negative",
        "128 bits",
        "huge",
        "longest unhashed",
        "hashed",
        "two-man",
        "big pack",
    ],
)
def test_pinned_deals(variant, seed, hand, dealer, cards):
    state = variant.new_game(seed=seed)
    assert state.dealer == dealer
    for _ in range(hand):
        state = next_deal(state)
    upcard, *piles = cards.split("|")
    assert state.deal == make_deal(piles[: variant.players], upcard, piles[variant.players :])


@pytest.mark.parametrize(
    ("variant", "sizes"), [(FOUR, [5, 5, 5, 5, 1, 3]), (TWO, [5, 5, 2, 2, 1, 9])]
)
def test_each_card_is_as_likely_in_each_place_and_each_seat_to_deal(variant, sizes):
    games, places, dealers = 4800, Counter(), Counter()
    for seed in range(games):
        state = variant.new_game(seed=seed)
        piles = [*state.deal.hands, *state.deal.dummies, [state.upcard]]
        piles.append(set(variant.pack).difference(*piles))
        places.update((card, place) for place, pile in enumerate(piles) for card in pile)
        dealers[state.dealer] += 1
    chi_squared = sum(
        (places[card, place] - games * size / 24) ** 2 / (games * size / 24)
        for card in variant.pack
        for place, size in enumerate(sizes)
    )
    # With 23 * 5 degrees of freedom, a fair shuffle gives about 120, give or take 16.
    assert 65 < chi_squared < 185
    for seat in range(variant.players):
        assert dealers[seat] == pytest.approx(games / variant.players, abs=130)


def test_fixed_deals_come_first_and_do_not_shift_the_seeded_ones():
    fixed, seeded = FOUR.new_game(seed=7, deals=[FOUR_DEAL]), FOUR.new_game(seed=7)
    assert fixed.deal == FOUR_DEAL != seeded.deal
    assert next_deal(fixed).deal == next_deal(seeded).deal != seeded.deal


def test_choosing_the_dealer_changes_no_card():
    assert len({FOUR.new_game(seed=7, dealer=seat).deal for seat in range(4)}) == 1


def test_unseeded_games_differ_and_leave_the_global_generator_alone():
    before = random.getstate()
    assert FOUR.new_game().deal != FOUR.new_game().deal
    assert random.getstate() == before


def test_a_deal_is_a_value_whatever_the_order_of_a_hand():
    hands = [list(reversed(parse_cards(hand))) for hand in FOUR_HANDS]
    deal = Deal(hands=hands, upcard=Card.parse("QH"))
    hands[0].clear()
    assert {deal} == {FOUR_DEAL}
    assert eval(repr(TWO_DEAL)) == TWO_DEAL


def test_a_seed_is_written_in_decimal_up_to_2000_bits():
    seeds = [-7, 2**2000 - 1, 2**2000]
    assert [seed_text(seed) for seed in seeds] == ["-7", str(2**2000 - 1), "0x1" + "0" * 500]


def test_a_game_without_a_seed_draws_128_bits(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 2**bits - 1)
    assert FOUR.new_game() == FOUR.new_game(seed=2**128 - 1)


def test_a_deal_is_shown_as_the_text_of_its_cards():
    assert repr(TWO_DEAL).startswith("Deal(hands=[parse_cards('JD JH KH AH AS'), parse_cards(")
