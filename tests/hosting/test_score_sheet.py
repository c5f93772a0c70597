"""`hosting.score_hand`."""

from random import Random

import attrs
import pytest

from euchre import (
    Bid,
    BidEuchre,
    Call,
    Card,
    EuchreError,
    FiveHanded,
    FourHanded,
    Outcome,
    Stage,
    Suit,
    alone,
)
from euchre.hosting import score_hand
from examples.variants.buck_euchre import BuckEuchre
from examples.variants.hasenpfeffer import Hasenpfeffer
from examples.variants.twelve_cards import TwelveCards
from tests.search.rules import BUILT_IN, each, random_hand


@each(BUILT_IN | {"hasenpfeffer": Hasenpfeffer(), "twelve": TwelveCards()})
def test_it_agrees_with_hands_that_were_played(variant):
    for seed in range(8):
        end = random_hand(variant.new_game(seed=seed), Random(seed))[-1]
        if (contract := end.contract) and end.tricks:
            others = [seat for seat in contract.makers if seat != contract.maker]
            told = {
                "maker": contract.maker,
                "tricks": sum(trick.winner in contract.makers for trick in end.tricks),
                "alone": contract.alone,
                "bid": contract.tricks_needed,
                "partner": [*others, contract.maker][0],
                "lone_defender": contract.lone_defender,
            }
            assert score_hand(variant, **told) == end.result


def test_seats_that_play_for_themselves_give_their_own_tricks():
    told = {"maker": 1, "trump": Suit.HEARTS, "sitting_out": [3], "bid": 3, "partner": 1}
    assert score_hand(BuckEuchre(), tricks=[2, 3, 0, 0], **told).points == (2, 3, -5, 0)
    with pytest.raises(EuchreError, match="give each seat's tricks"):
        score_hand(BuckEuchre(), tricks=3, **told)


def paying_double(when):
    def points(self, table, contract):
        return [n * (1 + when(table)) for n in FourHanded.points(self, table, contract)]

    return type("Doubles", (FourHanded,), {"points": points})()


def stuck(table):
    return table.bidding_round == 2 and table.dealer == table.contract.maker


def test_a_variants_own_points_are_asked_for():
    game = paying_double(lambda table: table.trump is Suit.SPADES)
    assert score_hand(game, maker=1, tricks=3, trump="spades").points == (0, 2)
    game = paying_double(stuck)
    assert score_hand(game, maker=1, tricks=3, dealer=1, bidding_round=2).points == (0, 2)
    assert score_hand(game, maker=1, tricks=3, dealer=0).points == (0, 1)


@pytest.mark.parametrize("base", [FourHanded, FiveHanded])
def test_with_a_stage_of_ones_own_the_teams_are_never_guessed(base):
    idle = type("Idle", (Stage,), {"begin": lambda self, draft: None})
    game = type("Staged", (base,), {"stages": (idle(), *base().stages)})()
    told = {"maker": 0, "tricks": [1, 1, 3, 0, 0][: base.players], "bid": 3}
    with pytest.raises(EuchreError, match="depend on partner: give it"):
        score_hand(game, **told)
    assert score_hand(game, partner=2, **told) == score_hand(base(), partner=2, **told)
    assert score_hand(game, partner=0, **told).outcome is Outcome.EUCHRE


def test_with_two_seats_there_is_no_partner_to_give():
    assert score_hand(TwelveCards(), maker=0, tricks=7, bid=7).points == (1, 0)


def test_the_maker_need_not_be_the_seat_that_called():
    class OrderedUp(FourHanded):
        def make_contract(self, table, call):
            contract = super().make_contract(table, call)
            if table.bidding_round == 1 and table.to_act == (table.dealer + 2) % 4:
                return attrs.evolve(contract, maker=table.dealer, tricks_needed=4)
            return contract

    told = {"maker": 0, "tricks": 3, "dealer": 0, "bidding_round": 1}
    with pytest.raises(EuchreError, match="depend on bid: give it"):
        score_hand(OrderedUp(), **told)
    assert [score_hand(OrderedUp(), bid=bid, **told).points for bid in (3, 4)] == [(1, 0), (0, 2)]


@pytest.mark.parametrize(
    "offered", [lambda state, usual: not usual, lambda state, usual: len(state.bids) == 3]
)
def test_a_call_that_is_only_sometimes_on_offer_still_counts(offered):
    class LastResort(FourHanded):
        def legal_calls(self, state):
            usual = super().legal_calls(state)
            return [*usual, Call(None)] if offered(state, usual) else usual

        def points(self, table, contract):
            return [n * (1 if contract.trump else 3) for n in super().points(table, contract)]

    game = LastResort(must_hold_trump=True)
    assert score_hand(game, maker=0, tricks=3, trump="notrump").points == (3, 0)
    with pytest.raises(EuchreError, match="depend on trump"):
        score_hand(game, maker=0, tricks=3)


def doubled(game, when, **hooks):
    def points(self, table, contract):
        return [n * (1 + when(contract)) for n in game.points(self, table, contract)]

    return type("Own", (game,), {"points": points, **hooks})()


def test_a_call_that_legal_actions_adds_counts_too():
    def legal_actions(self, state):
        usual = FourHanded.legal_actions(self, state)
        return usual if state.contract else (*usual, Call(None))

    game = doubled(FourHanded, lambda contract: not contract.trump, legal_actions=legal_actions)
    assert score_hand(game, maker=0, tricks=3, trump="notrump").points == (2, 0)
    with pytest.raises(EuchreError, match="depend on trump"):
        score_hand(game, maker=0, tricks=3)


def test_trump_is_what_was_played_and_not_what_was_called():
    def make_contract(self, table, call):
        return attrs.evolve(FourHanded.make_contract(self, table, call), trump=call.suit.next)

    game = doubled(FourHanded, lambda c: c.trump is Suit.HEARTS, make_contract=make_contract)
    assert [score_hand(game, maker=0, tricks=3, trump=suit).points[0] for suit in "HD"] == [2, 1]


def test_a_contract_may_come_with_its_lone_defender():
    class Duel(FourHanded):
        def make_contract(self, table, call):
            contract = super().make_contract(table, call)
            return alone.defend_alone(contract, (contract.maker + 1) % 4)

    assert score_hand(Duel(), maker=0, tricks=2, lone_defender=1).points == (0, 4)


def test_a_hook_that_reads_the_cards_leaves_the_other_rules_in_force():
    class Held(BidEuchre):
        def legal_calls(self, state):
            suits = {card.suit for card in state.hands[state.to_act]}
            return [call for call in super().legal_calls(state) if call.suit in suits]

    assert score_hand(Held(), maker=1, alone=True, tricks=5).points == (1, -12)
    for told in ({"alone": True, "bid": 4}, {"bid": 1}):
        with pytest.raises(EuchreError, match="allows no hand"):
            score_hand(Held(), maker=1, tricks=5, **told)


def test_points_that_depend_on_the_losing_bids_are_refused():
    class Contested(BidEuchre):
        def points(self, table, contract):
            bids = sum(isinstance(action, Bid) for _, action in table.bids)
            return [n * bids for n in super().points(table, contract)]

    with pytest.raises(EuchreError, match="the other bids"):
        score_hand(Contested(), maker=0, tricks=5, bid=5)


@pytest.mark.parametrize(
    ("variant", "cause"),
    [
        (BidEuchre(), "depend on bid: give it"),
        (FiveHanded(), "depend on partner: give it"),
        (paying_double(lambda table: table.trump is Suit.SPADES), "depend on trump: give it"),
        (paying_double(lambda table: table.dealer == 0), "depend on dealer: give it"),
        (paying_double(lambda table: table.score[0] > 5), "depend on score: give it"),
        (paying_double(lambda table: (0, Card.parse("AS")) in table.plays), "on the cards"),
        (paying_double(lambda table: table.score[0] == table.score[1] > 0), "on score: give it"),
        (paying_double(lambda table: table.hands_played == 4), "on hands_played: give it"),
        (paying_double(lambda table: table.bidding_round == 2), "on bidding_round: give it"),
        (paying_double(stuck), "depend on dealer: give it"),
        (
            paying_double(lambda table: len(table.bids) == 8),
            "the other bids: its rules read table.bids",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else type(value).__name__,
)
def test_what_the_points_depend_on_is_named(variant, cause):
    with pytest.raises(EuchreError, match=cause):
        score_hand(variant, maker=0, tricks=3)


@pytest.mark.parametrize(
    ("told", "cause"),
    [
        ({"maker": 4}, "maker must be"),
        ({"tricks": 6}, "tricks must be"),
        ({"tricks": [1, 1, 1, 1]}, "tricks must share 5"),
        ({"tricks": [0, 0, 0, 0]}, "the total of tricks"),
        ({"partner": 0}, "allows no hand"),
        ({"bid": 4}, "allows no hand with maker=0, alone=False, bid=4"),
        ({"lone_defender": 1}, "allows no hand"),
    ],
)
def test_a_hand_that_cannot_have_happened_is_refused(told, cause):
    with pytest.raises(EuchreError, match=cause):
        score_hand(FourHanded(), **{"maker": 0, "tricks": 3} | told)
