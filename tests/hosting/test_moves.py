"""Computer moves, claims, rulings, resignations and undo."""

import json
import pickle
from random import Random

import attrs
import pytest

from euchre import (
    Action,
    BidEuchre,
    EuchreError,
    FiveHanded,
    FourHanded,
    IllegalActionError,
    Outcome,
    Phase,
    Play,
    Rank,
    Result,
    Stage,
    ThreeHanded,
    hosting,
    knowledge,
    narration,
    records,
)
from euchre.bots import HeuristicBot, SearchBot
from euchre.core import take_off_turn
from euchre.records import RecordError, egn, from_jsonable, to_jsonable
from euchre.review import review
from euchre.search import sample_state, solve
from examples.variants.buck_euchre import BuckEuchre
from examples.variants.twelve_cards import TwelveCards
from tests.helpers import four, make_deal, position
from tests.search.rules import BUILT_IN, SUBCLASSES, each, random_hand

NAMES = ["Ann", "Bo", "Cy", "Di"]
TOP_FIVE = make_deal(["9C TC QC KC AC", "JH JD AH KH QH", "9D TD QD KD AD", "9S TS JS QS KS"], "9H")
LONER = position(FourHanded(), "pass, call H alone, discard 9S", TOP_FIVE)
RENEGE = Result((0, 2), Outcome.OTHER, "Ann reneged, so: 2 and 3")
OFF_TURN = {
    "claim": hosting.claim(LONER, 1),
    "claim in a trick": hosting.claim(LONER.after("play AC"), 1),
    "ruling": hosting.adjudicate(LONER.after("play AC"), RENEGE),
    "misdeal": hosting.adjudicate(four(), Result((0, 0), Outcome.THROWN_IN)),
    "resignation": hosting.resign(LONER, 3),
    "resignation after a claim": hosting.resign(hosting.claim(LONER, 1), 0),
}


def code_of(attempt, *args):
    with pytest.raises(IllegalActionError) as refused:
        attempt(*args)
    return refused.value.reason.code


def told(state, since):
    return [narration.describe(event, NAMES) for event in state.variant.events(state, None, since)]


def test_the_computer_moves_for_bots_and_deals_and_stops_for_people():
    bots, rng = [None, HeuristicBot(), HeuristicBot(), HeuristicBot()], Random(0)
    state = FourHanded(target=3).new_game(seed=1)
    while state.phase is not Phase.GAME_OVER:
        moved = hosting.computer_move(state, bots, rng)
        assert (moved is None) == (state.to_act == 0 and not state.result)
        assert moved is None or moved.previous is state
        state = moved or state.after(state.variant.legal_actions(state)[0])
    assert hosting.computer_move(state, bots, rng) is None
    with pytest.raises(EuchreError, match="bots must list 4 seats, not 3"):
        hosting.computer_move(four(), bots[1:], rng)


def test_a_loner_with_the_top_five_claims_off_lead():
    end = OFF_TURN["claim"]
    assert (LONER.to_act, end.result, end.tricks_won) == (0, Result((0, 4), Outcome.MARCH), (0, 5))
    assert (end.history[-1], end.plays, solve(end)) == ((1, hosting.Claim(1, 5)), (), 5)
    claimed, showed, ended = told(end, len(LONER.variant.events(LONER, None)))
    assert claimed == "Bo claimed the last five tricks."
    assert showed.startswith("Bo showed the jack of diamonds")
    assert ended.startswith("Bo took all five tricks alone: 4 points to Bo and Di.")


def test_each_refusal_has_its_code():
    over = OFF_TURN["resignation"]
    assert code_of(hosting.claim, LONER, 0) == "claim_not_sure"
    assert code_of(hosting.claim, LONER, 3) == "sitting_out"
    assert code_of(hosting.claim, four(), 0) == "too_early_to_claim"
    assert code_of(hosting.claim, OFF_TURN["claim"], 1) == "hand_over"
    assert code_of(hosting.adjudicate, OFF_TURN["claim"], RENEGE) == "hand_over"
    assert code_of(hosting.resign, over, 0) == code_of(hosting.claim, over, 1) == "game_over"
    assert code_of(hosting.undo, LONER, 2) == "nothing_to_undo"
    with pytest.raises(EuchreError, match="not a number for each side"):
        hosting.adjudicate(LONER, Result((1,), Outcome.OTHER))
    with pytest.raises(TypeError, match="each of the points must be an int"):
        hosting.adjudicate(LONER, Result((0.5, 0), Outcome.OTHER))


def can_lose_a_trick(state, seat, left):
    """By plain search, with every other seat against this one."""
    if state.tricks[left:] and state.tricks[-1].winner != seat:
        return True
    if state.result:
        return False
    plays = [a for a in state.variant.legal_actions(state) if isinstance(a, Play)]
    lines = (can_lose_a_trick(state.after(play), seat, left) for play in plays)
    return all(lines) if state.to_act == seat else any(lines)


def test_no_claim_stands_where_a_stage_may_yet_do_anything():
    *_, before_the_last_card, _ = random_hand(TwelveCards().new_game(seed=0), Random(0))
    unbeatable = position(Boasts(), "pass, call H alone, discard 9S", TOP_FIVE)
    for state in (before_the_last_card, unbeatable):
        for seat in (0, 1):
            with pytest.raises(IllegalActionError, match="cannot be sure"):
                hosting.claim(state, seat)


@each(BUILT_IN | SUBCLASSES)
def test_a_claim_that_stands_loses_no_trick_in_any_deal_that_fits(variant):
    rng, stood = Random(0), 0
    for seed in range(200):
        for state in random_hand(variant.new_game(seed=seed), rng)[-11:-1]:
            for seat in range(variant.players):
                if knowledge.has_the_rest(view := variant.view(state, seat)):
                    stood += 1
                    claimed = hosting.claim(state, seat)
                    assert sum(claimed.tricks_won) >= variant.hand_size
                    for deal in (state, sample_state(view, rng), sample_state(view, rng)):
                        assert not can_lose_a_trick(deal, seat, len(state.tricks))
        if stood >= 25:
            return
    assert stood


@pytest.mark.parametrize("variant", [BidEuchre(), FiveHanded(), BuckEuchre()], ids=repr)
def test_a_claim_scores_as_playing_on_would(variant):
    rng, stood = Random(0), 0
    for seed in range(30):
        *states, end = random_hand(variant.new_game(seed=seed), rng)
        for state in states[-variant.players :]:
            if knowledge.has_the_rest(variant.view(state, state.to_act)) and len(state.tricks) > 3:
                claimed, stood = hosting.claim(state, state.to_act), stood + 1
                assert (claimed.result, claimed.contract) == (end.result, end.contract)
    assert stood


def test_a_claim_is_refused_while_the_cards_to_come_can_change_the_points():
    class LastBower(FourHanded):
        def points(self, table, contract):
            bonus = table.plays[-1][1].rank is table.plays[-2][1].rank
            return [n + bonus for n in super().points(table, contract)]

    state = position(LastBower(), "pass, call H alone, discard 9S", TOP_FIVE)
    assert knowledge.has_the_rest(state.variant.view(state, 1))
    assert code_of(hosting.claim, state, 1) == "claim_not_sure"


def called(card):
    hands = [
        "JH JD AH KH QH",
        "8C 9C TC JC QC",
        "8D 9D TD QD KD",
        "8S 9S TS JS AS",
        "KC AC AD QS KS",
    ]
    game = FiveHanded(lowest_rank=Rank.SEVEN)
    state = game.new_game(dealer=4, deals=[make_deal(hands, "9H")])
    return state.after("call H", "discard AD", f"partner {card}")


def test_a_resignation_keeps_the_partner_secret():
    states = [called(card) for card in ("AS", "AC", "7S")]
    for state in states:
        end = hosting.resign(state, 1)
        for seat in (None, *range(5)):
            update = hosting.catch_up(end, seat, hosting.catch_up(state, seat).cursor)
            assert update.view.contract == state.contract
            assert [event.type for event in update.events] == ["Resigned", "GameEnded"]
        assert end.true_contract == state.true_contract
        assert hosting.undo(end, 1) is state


def test_a_partner_who_was_shown_is_not_made_secret_again():
    state = called("AS")
    claimed = hosting.claim(state, 0)
    for end in (claimed, hosting.adjudicate(state, Result((0,) * 5, Outcome.THROWN_IN))):
        assert code_of(hosting.undo, end, 0) == "partner_shown"
    assert hosting.undo(hosting.resign(claimed, 1), 1) is claimed
    assert hosting.undo(state, 0) is state.previous
    trick = called("AC").after("play JH", "play 8C", "play 8D", "play 8S", "play 9H", "play JD")
    shown = trick.after("play 9C", "play 9D", "play 9S", "play AC")
    assert {code_of(hosting.undo, shown, seat) for seat in range(5)} == {"partner_shown"}
    assert hosting.undo(shown.after("play AH"), 0) is shown


@pytest.mark.parametrize(
    ("given", "sent", "narrated"),
    [
        ("{makers} {was} late", "The makers were late", "Bo was late"),
        ("Oops. {makers} fell", "Oops. The makers fell", "Oops. Bo fell"),
        ("We were sorry for {makers}", "We were sorry for the makers", "We were sorry for Bo"),
        ("The makers were {0} {x}", "The makers were {0} {x}", "The makers were {0} {x}"),
    ],
)
def test_a_description_is_sent_finished_and_narrated_with_names(given, sent, narrated):
    state = hosting.adjudicate(LONER, Result((0, 0), Outcome.OTHER, given))
    for copy in (state, records.loads(records.dumps(state)), pickle.loads(pickle.dumps(state))):
        text = json.dumps(to_jsonable(hosting.catch_up(copy, 0)))
        assert "{makers}" not in text
        update = from_jsonable(json.loads(text))
        assert copy.result.description == update.view.result.description == sent
        assert update.events[-1].describe(NAMES).startswith(f"{narrated}: no points")


def test_new_words_for_a_result_do_not_inherit_its_mentions():
    result = Result((0, 0), Outcome.OTHER, "{makers} {was} late")
    assert attrs.evolve(result, points=(1, 0)).mentions == result.mentions == (0, 11)
    assert attrs.evolve(result, description="Nobody came").mentions == ()


@pytest.mark.parametrize("game", [BidEuchre, BuckEuchre])
def test_no_game_sends_a_blank(game):
    ends = [random_hand(game().new_game(seed=seed), Random(seed))[-1] for seed in range(60)]
    assert any(end.result.mentions for end in ends)
    for end in ends:
        assert "{makers}" not in json.dumps(to_jsonable(hosting.catch_up(end, 0)))


@pytest.mark.parametrize("card", ["AS", "AC", "AD", "7S"])
def test_a_view_is_read_back_when_the_end_shows_the_partner(card):
    state = called(card)
    misdeal = hosting.adjudicate(state, Result((0,) * 5, Outcome.THROWN_IN))
    for end in (hosting.claim(state, 0), misdeal, hosting.resign(state, 1)):
        for seat in (None, *range(5)):
            view = hosting.catch_up(end, seat).view
            assert from_jsonable(to_jsonable(view)) == view


@each(OFF_TURN)
def test_it_is_saved_pickled_sent_and_sampled(variant):
    state, game = variant, variant.variant
    on = state if state.phase is Phase.GAME_OVER else state.after("next hand", "pass")
    for copy in (records.loads(records.dumps(on)), pickle.loads(pickle.dumps(on))):
        assert (copy, told(copy, 0)) == (on, told(on, 0))
    assert json.loads(records.dumps(on))["version"] == 2
    for view in [game.public_view(state), *(game.view(state, seat) for seat in range(4))]:
        assert from_jsonable(json.loads(json.dumps(to_jsonable(view)))) == view
        assert pickle.loads(pickle.dumps(view)) == view
        assert sample_state(view, Random(0)).turns[-1] == state.turns[-1]
    for event in game.events(state, 0):
        assert from_jsonable(to_jsonable(event)) == event
    if view := state.phase is Phase.HAND_OVER and game.view(state, state.to_act):
        assert SearchBot(samples=2).analyse(view, Random(0))
    moves = [a for _, a in state.history if not isinstance(a, hosting.Claim | hosting.Ruling)]
    found = review(egn.Game(state=state), samples=1)
    assert found.judged + found.forced == sum(not isinstance(a, hosting.Resign) for a in moves)
    with pytest.raises(RecordError, match=r"no place for a (claim|ruling|resignation)"):
        egn.dumps(state)


@each(OFF_TURN)
def test_no_player_can_take_one_as_an_action(variant):
    before, (_, action) = variant.previous, variant.history[-1]
    assert code_of(before.variant.apply, before, action) == "not_in_this_game"
    with pytest.raises(EuchreError, match="cannot read"):
        before.variant.parse_action(str(action))


@attrs.frozen
class Boast(Action):
    def __str__(self):
        return str(hosting.Claim(1, 5))


class Boasting(Stage):
    actions, during = (Boast,), Phase.PLAYING

    def legal(self, state):
        return [Boast()] * (not state.plays and len(state.turns) < 4)

    def apply(self, draft, action):
        pass


class Boasts(FourHanded):
    stages = (Boasting(), *FourHanded().stages)


def test_an_action_of_ones_own_with_the_same_text_keeps_its_meaning():
    boasted = position(Boasts(), "pass, call H alone, discard 9S", TOP_FIVE).after(Boast())
    assert json.loads(records.dumps(boasted))["version"] == 1
    for state in (boasted, take_off_turn(boasted, hosting.Claim(1, 5))):
        assert records.loads(records.dumps(state), [Boasts]) == state
        view = state.variant.view(state, 0)
        assert from_jsonable(to_jsonable(view), [Boasts]) == view


def test_a_ruling_is_scored_and_narrated_and_a_misdeal_does_not_count():
    ruled, misdeal = OFF_TURN["ruling"], OFF_TURN["misdeal"]
    assert (ruled.score, ruled.hands_played, misdeal.hands_played) == ((0, 2), 1, 0)
    assert told(ruled, 0)[-1].startswith("Ann reneged, so: 2 and 3: 2 points to Bo and Di.")
    assert told(misdeal, 1)[0] == "A ruling ended the hand."
    assert told(misdeal, 2)[0].startswith("The hand was thrown in.")
    assert hosting.adjudicate(LONER, Result((10, 0), Outcome.OTHER)).winner == 0


@pytest.mark.parametrize(("score", "winner"), [((9, 2, 3), 2), ((9, 3, 2), 1), ((9, 2, 2), None)])
def test_the_best_placed_of_the_others_wins_a_resigned_game(score, winner):
    end = hosting.resign(ThreeHanded().new_game(seed=0, score=score), 0)
    assert (end.phase, end.winner, end.score) == (Phase.GAME_OVER, winner, score)
    assert end.variant.legal_actions(end) == ()
    last = "The game ended in a tie: Bo tied with Cy." if winner is None else "won the game."
    resigned, ended = told(end, 1)
    assert (resigned, ended.endswith(last)) == ("Ann resigned.", True)


def test_undo_goes_back_to_the_seats_last_decision_in_this_hand():
    assert hosting.undo(LONER, 1) == position(FourHanded(), "pass", TOP_FIVE)
    assert hosting.undo(OFF_TURN["claim"], 1) is LONER
    assert hosting.undo(OFF_TURN["ruling"], 0) is LONER
    assert code_of(hosting.undo, OFF_TURN["claim"].after("next hand"), 0) == "nothing_to_undo"
