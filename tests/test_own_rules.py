"""What a user writes is what runs, and the tools are right about it."""

from random import Random
from statistics import mean, stdev

import pytest

from euchre import (
    Action,
    Card,
    Contract,
    EuchreError,
    FourHanded,
    Phase,
    Play,
    Rank,
    Scoring,
    Suit,
    ThreeHanded,
    alone,
    bidding,
    narration,
    ranking,
    scoring,
)
from euchre.bots import SearchBot
from euchre.knowledge import is_boss
from euchre.ranking import CardOrder
from euchre.review import review
from tests.helpers import FOUR_HANDS, make_deal, position, python
from tests.search.rules import random_hand
from tests.stages.manual import PartnersSwap


def to_act(state):
    return state.variant.view(state, state.to_act)


class LastTrick(FourHanded):
    def points(self, table, contract):
        last = self.side_of(table.tricks[-1].winner)
        return [n + (side == last) for side, n in enumerate(super().points(table, contract))]


def test_a_game_in_which_both_sides_score_can_be_searched_and_reviewed():
    start = LastTrick().new_game(seed=1)
    assert SearchBot(samples=20)(to_act(start), Random(1)) in to_act(start).legal_actions
    assert review(random_hand(start, Random(1))[-1], samples=4)


def test_advice_does_not_depend_on_earlier_questions():
    def short_game():
        ends = {"ends_the_game": lambda self, score, hands: hands >= 8 or max(score) >= 10}
        return type("Short", (FourHanded,), ends)()

    def advice(variant, **start):
        view = to_act(variant.new_game(seed=7, dealer=0, **start))
        return SearchBot(samples=20).analyse(view, Random(1))

    late, used = {"score": (6, 3), "hands_played": 7}, short_game()
    advice(used)
    assert advice(used, **late) == advice(short_game(), **late)


def test_advice_follows_a_number_that_is_changed_on_the_class():
    def game(goal):
        ends = {"ends_the_game": lambda self, score, hands: max(score) >= self.goal, "goal": goal}
        return type("Goal", (FourHanded,), ends)

    def advice(kind):
        view = to_act(kind().new_game(seed=1, score=(4, 0)))
        return SearchBot(samples=4).analyse(view, Random(1))

    before = advice(swept := game(10))
    swept.goal = 5
    assert before != advice(swept) == advice(game(5))


def test_a_hand_limit_does_not_hide_the_variants_own_ending():
    def needed(ends, **start):
        variant = type("Own", (FourHanded,), {"ends_the_game": ends})(hand_limit=4)
        view = to_act(variant.new_game(**start))
        return view.points_needed, narration.points_needed(view, [*"SWNE"])

    either = needed(lambda self, score, hands: hands >= 4 or max(score) >= 10, score=(9, 3))
    assert either[0] == (1, 7)

    def no_tie(self, score, hands):
        return hands >= 4 and len({*score}) > 1

    assert needed(no_tie, hands_played=6)[0] == (1, 1)
    assert needed(no_tie) == (
        None,
        "Under this game's own ending, the points needed are not known.",
    )
    late = needed(lambda self, score, hands: hands >= 2 and max(score) >= 10, hands_played=2)
    assert late[0] == (10, 10)


def test_a_far_ending_of_ones_own_is_not_guessed():
    def ends(self, score, hands_played):
        return 1500 in score or max(score) >= self.target

    variant = type("Exact", (FourHanded,), {"ends_the_game": ends})(target=2000)
    assert to_act(variant.new_game()).points_needed is None
    assert to_act(variant.new_game(score=(600, 700))).points_needed == (900, 800)


def test_no_card_is_a_boss_while_a_stage_of_ones_own_may_bring_in_a_higher():
    def boss(variant):
        deal = make_deal(["JD AH KH AS KS", *FOUR_HANDS[1:]], "JH")  # The dealer will sit out.
        state = position(variant, "pass, call H alone", deal)
        return is_boss(variant.view(state, 0), Card.parse("JD"))

    assert (boss(FourHanded()), boss(PartnersSwap())) == (True, False)


class BothBowers(FourHanded):
    def points(self, table, contract):
        bowers = {Card(Rank.JACK, suit) for suit in (contract.trump, contract.trump.next)}
        holders = [seat for seat, card in table.plays if card in bowers]
        return [
            n + 2 * any(holders == [seat, seat] for seat in side)
            for side, n in zip(self.sides, super().points(table, contract), strict=True)
        ]


def test_the_stated_error_covers_the_spread_under_a_bonus_for_cards():
    deal = make_deal(["JH JD AH KH 9D", "AS KS 9C TC AD", "9S TS JS QS TD", "JC QC KC QD KD"], "9H")
    state = BothBowers(target=21).new_game(dealer=0, deals=[deal])
    view = to_act(state.after("pass", "pass", "pass", "call H", "discard 9D"))
    bot, lead = SearchBot(samples=90), Action.parse("play AS")
    found = [bot.analyse(view, Random(seed))[lead] for seed in range(12)]
    spread = stdev(each.points for each in found)
    assert spread < 2 * mean(each.points_standard_error for each in found)


def test_a_card_order_is_asked_only_about_the_pack():
    asked = set()

    class AceLow(FourHanded):
        def card_order(self, contract):
            def strength(card):
                asked.add(card)
                return card.rank.value % Rank.ACE.value

            return CardOrder(contract.trump, lambda card: card.suit, strength)

    *_, last, _ = random_hand(AceLow().new_game(seed=7), Random(7))
    SearchBot(samples=2).analyse(to_act(last), Random(0))
    assert asked == {*AceLow().pack}


def test_values_that_behave_differently_are_unequal():
    assert Scoring() != Scoring(march=2) == Scoring(march=2)
    assert ThreeHanded(scoring=Scoring()) != ThreeHanded(scoring=Scoring(march=2))
    assert FourHanded(scoring=Scoring()) == FourHanded(scoring=Scoring(march=2))
    teams = {"maker": 0, "trump": Suit.CLUBS, "alone": False, "makers": [0], "defenders": [1]}
    assert Contract(**teams) == Contract(**teams) != Contract(**teams, tricks_needed=3)


def test_legal_actions_may_take_cards_away_but_not_add_them():
    class Anything(FourHanded):
        def legal_actions(self, state):
            if state.phase is Phase.PLAYING:
                return tuple(map(Play, state.hands[state.to_act]))
            return super().legal_actions(state)

    with pytest.raises(EuchreError, match="legal_plays"):
        position(Anything(), "call H, discard 9S, play JH, play 9C, play 9D, play TS")


RULES_THAT_RAN = """
import random, sys

ran = set()
sys.setprofile(lambda at, *_: ran.add(f"{at.f_globals.get('__name__')}.{at.f_code.co_qualname}"))
from euchre import BidEuchre, FourHanded

rng = random.Random(0)
for variant in FourHanded(defend_alone="always"), BidEuchre():
    state = variant.new_game(seed=0)
    while legal := variant.legal_actions(state):
        state = variant.apply(state, rng.choice(legal))
    variant.events(state, 0)
print(*ran.copy())
"""


def test_the_engine_runs_every_public_rule():
    public = {
        f"{module.__name__}.{name}"
        for module in (ranking, bidding, alone, scoring)
        for name in module.__all__
        if name.islower()
    }
    assert public - {*python("-c", RULES_THAT_RAN).stdout.split()} == set()
