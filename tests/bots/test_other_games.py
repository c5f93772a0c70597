"""The bots, and duels between them, in ThreeHanded, SixHanded and BidEuchre."""

from collections import Counter
from random import Random

import pytest

from euchre import (
    BidEuchre,
    Deal,
    FiveHanded,
    Rank,
    SixHanded,
    ThreeHanded,
    parse_cards,
)
from euchre.arena import duel
from euchre.bots import HeuristicBot, RandomBot, SearchBot, explain
from euchre.knowledge import is_boss
from euchre.ranking import CardOrder
from euchre.search import view_from
from tests.helpers import after, make_deal, position


@pytest.mark.parametrize(
    "variant",
    [ThreeHanded(), ThreeHanded(dummy=True), SixHanded(), BidEuchre(), BidEuchre(packs=2)],
    ids=["three", "dummy", "six", "bid", "double pack"],
)
def test_heuristic_bot_beats_random_play(variant):
    assert duel(variant, HeuristicBot(), RandomBot(), hands=25, seed=1).interval[0] > 0


@pytest.mark.parametrize(
    "bot", [HeuristicBot(), SearchBot(samples=20)], ids=["heuristic", "search"]
)
@pytest.mark.parametrize(
    ("hand", "bid", "calls"),
    [
        ("JH JD AH KH QH TH", "bid alone", ["call H"]),
        ("9C TC 9D TD 9H 9S", "bid alone", ["call low"]),
    ],
)
def test_a_bot_goes_alone_on_a_sure_hand(bot, hand, bid, calls):
    mine = parse_cards(hand)
    rest = [card for card in BidEuchre().pack if card not in mine]
    state = position(BidEuchre(), deal=Deal(hands=[mine, rest[::3], rest[1::3], rest[2::3]]))
    assert str(bot(state.variant.view(state, 0), Random(0))) == bid
    assert str(bot(state.variant.view(after(state, bid), 0), Random(0))) in calls


def test_in_a_duel_of_three_the_first_bot_takes_each_seat_in_turn():
    seats = []

    def watched(view, rng):
        seats.append(view.seat)
        return HeuristicBot()(view, rng)

    result = duel(ThreeHanded(target=3), watched, HeuristicBot(), games=2, seed=1)
    assert [*dict.fromkeys(seats)] == [0, 1, 2]
    assert (result.points_per_hand, result.games, result.win_rate) == (0, 6, pytest.approx(1 / 3))


def test_with_three_sides_a_duel_counts_points_against_the_mean_of_the_others():
    class FirstSeatScores(ThreeHanded):
        def points(self, table, contract):
            return [4 * (seat == contract.maker) + (seat == 0) for seat in range(3)]

    def eager(view, rng):
        return view.legal_actions[-1]

    def shy(view, rng):
        return view.legal_actions[0]

    result = duel(FirstSeatScores(), eager, shy, hands=3, seed=1)
    assert (result.points_per_hand, result.hands) == (4, 9)


@pytest.mark.parametrize(
    "hand", ["JH JD AH KH AS AC", "JH JD AH AS KS QS", "JH JH JD JD AH AH KH KH AS AS AC AC"]
)
def test_heuristic_bot_counts_its_aces_once_it_can_draw_trumps(hand):
    mine = parse_cards(hand)
    variant = BidEuchre(packs=len(mine) // 6)
    rest = [*(Counter(variant.pack) - Counter(mine)).elements()]
    state = position(variant, deal=Deal(hands=[mine, rest[::3], rest[1::3], rest[2::3]]))
    assert str(HeuristicBot()(variant.view(state, 0), Random(0))) == "bid alone"


def test_at_low_heuristic_bot_keeps_its_sevens():
    hands = [
        "7H 8H 9H TH JH QH KH AH",
        "7S 9S 9C TS JS QS KS AS",
        "8S 7C 8C TC JC QC KC AC",
        "7D 8D 9D TD JD QD KD AD",
    ]
    state = position(
        BidEuchre(lowest_rank=Rank.SEVEN),
        "bid 4, pass, pass, pass, call low",
        make_deal(hands, None),
    )
    state = play_on(state, tricks=7)
    assert state.hands[1] == parse_cards("7S")


def play_on(state, tricks):
    while len(state.tricks) < tricks:
        state = state.variant.apply(
            state, HeuristicBot()(state.variant.view(state, state.to_act), Random(0))
        )
    return state


class Tens(BidEuchre):
    """The usual order, in numbers that are nothing like the ranks."""

    def card_order(self, contract):
        usual = super().card_order(contract)
        return CardOrder(contract.trump, usual.suit_of, lambda card: usual.strength(card) - 50)


@pytest.mark.parametrize("call", ["call low", "call notrump", "call H"])
@pytest.mark.parametrize(
    "variant",
    [
        *(BidEuchre(packs=2, lowest_rank=rank) for rank in (Rank.JACK, Rank.TEN)),
        BidEuchre(),
        Tens(),
    ],
    ids=["jack", "ten", "usual", "own order"],
)
def test_heuristic_bot_throws_no_top_card_while_it_has_a_loser(variant, call):
    throws = 0
    for seed in range(12):
        state = after(variant.new_game(seed=seed), f"bid 6, pass, pass, pass, {call}")
        order = variant.card_order(state.contract)
        tops = [c for c in variant.pack if is_top(c, variant.pack, order)]
        while not state.result:
            view = variant.view(state, state.to_act)
            action = HeuristicBot()(view, Random(0))
            if action.card in tops and explain(view, action).code == "cannot_win":
                side = [
                    a.card for a in view.legal_actions if order.suit_of(a.card) is not view.trump
                ]
                assert all(is_boss(view, card) for card in side)
            throws += explain(view, action).code == "cannot_win"
            state = state.after(action)
    assert throws > 20


def is_top(card, pack, order):
    return not any(order.suit_of(c) is order.suit_of(card) and order.beats(c, card) for c in pack)


def test_search_bot_names_a_good_card_for_its_partner_however_the_samples_fall():
    told = {"seat": 0, "dealer": 4, "hand": "AS KS 8S AH 9H", "upcard": "9S", "actions": "call S"}
    view = view_from(FiveHanded(), **told)
    named = {str(SearchBot(samples=60)(view, Random(seed))) for seed in range(8)}
    assert named == {str(HeuristicBot()(view, Random(0)))} == {"partner AC"}
