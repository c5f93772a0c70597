"""How SearchBot chooses among values that are level, or nearly so."""

from random import Random

import attrs
import pytest

from euchre import Action, FourHanded, Outcome
from euchre.bots import SearchBot
from euchre.bots._evaluator import Evaluator
from euchre.bots._guessing import Guesser
from euchre.bots._race import Race
from euchre.bots.values import Ending
from euchre.search import view_from

NOISE = [1.0, -1.0] * 50  # Its mean has a standard error of 0.1.


def seat_1(hand, actions="", **more):
    known = {"seat": 1, "dealer": 3, "upcard": "9H"} | more
    return view_from(FourHanded(), hand=hand, actions=actions, **known)


def race_of(view, worths, usual=None, model_choice=None):
    worths = {Action.parse(text): values for text, values in worths.items()}
    usual = Action.parse(usual) if usual else next(iter(worths))
    race = Race(view, worths, usual)
    race.model_choice = model_choice and Action.parse(model_choice)
    forecasts = {
        action: {n: ((0.01, Ending((), Outcome.MADE, True, v)),) for n, v in enumerate(values)}
        for action, values in worths.items()
    }
    race.add(forecasts, 100)
    return race


def ahead(gap):
    return [gap + noise for noise in NOISE]


LEVEL = [0.0] * 100
THROWING = seat_1("AS TS KD QC 9C", "call H, play JH")
LAST = seat_1("AS KS 9S QC 9C", "call H, discard 9C, play TS, play JS, play QS", dealer=1)


@pytest.mark.parametrize(("gap", "chosen"), [(0.3, "play TS"), (0.4, "play AS")])
def test_a_higher_loser_is_thrown_only_if_it_is_shown_to_gain(gap, chosen):
    assert str(race_of(THROWING, {"play AS": ahead(gap), "play TS": LEVEL}).winner()) == chosen


def test_the_last_to_play_wins_as_cheaply_as_it_can():
    race = race_of(LAST, {"play AS": ahead(0.2), "play KS": LEVEL, "play 9S": ahead(0.1)})
    assert str(race.winner()) == "play KS"


@pytest.mark.parametrize(("gap", "chosen"), [(0.05, "play 9C"), (0.15, "play KD")])
def test_it_does_what_a_partner_expects_unless_something_else_is_likely_better(gap, chosen):
    race = race_of(THROWING, {"play KD": ahead(gap), "play 9C": LEVEL}, model_choice="play 9C")
    assert str(race.winner()) == chosen


def test_a_tie_that_the_maxims_do_not_settle_goes_to_the_habit():
    worths = {"play JD": LEVEL, "play JH": LEVEL, "play AH": LEVEL, "play 9C": [-1.0] * 100}
    view = seat_1("JH JD AH 9C TS", "pass, call H, play KD")
    assert str(race_of(view, worths, usual="play 9C", model_choice="play AH").winner()) == "play AH"


@pytest.mark.parametrize(("gap", "chosen"), [(0.3, "play QC"), (0.4, "play TH")])
def test_a_partners_ace_is_trumped_only_if_that_is_shown_to_gain(gap, chosen):
    view = seat_1("TH QH KD QC 9D", "call H, play AS, play 9S", seat=2)
    worths = {"play TH": ahead(gap), "play KD": [-0.01] * 100, "play QC": LEVEL}
    assert str(race_of(view, worths).winner()) == chosen


@attrs.frozen(kw_only=True)
class Listed(FourHanded):
    names: list = attrs.field(factory=list)


class Hooked(Listed):
    def legal_plays(self, state):
        return super().legal_plays(state)


@pytest.mark.parametrize("variant", [Listed(), Hooked()], ids=["usual play", "played out"])
def test_no_race_ends_on_one_deal_and_an_option_need_not_hash(variant, monkeypatch):
    drawn, add = [], Race.add
    monkeypatch.setattr(Race, "add", lambda race, found, n: add(race, found, drawn.append(n) or n))
    view = view_from(variant, seat=0, dealer=3, hand="JH AH KH AS 9C", upcard="9H")
    SearchBot(samples=30)(view, Random(0))
    assert drawn[:2] == ([5, 5] if type(variant) is Listed else [1, 1])


def test_no_habit_gives_up_a_sure_thing():
    view = seat_1("JH JD AH AD QS", "pass")
    for passing in ([1.0] * 100, [-1.0] + [1.0] * 99):
        race = race_of(view, {"pass": passing, "call H": [1.0] * 100}, model_choice="pass")
        assert str(race.winner()) == "call H"


def test_rounding_breaks_no_tie():
    worths = {"play KD": [1.0000000000000002] * 100, "play 9C": [1.0] * 100}
    assert str(race_of(THROWING, worths, usual="play 9C").winner()) == "play 9C"


def test_only_close_actions_are_sampled_again():
    race = race_of(THROWING, {"play KD": LEVEL, "play 9C": ahead(-0.1), "play TS": ahead(-0.5)})
    assert (race.narrow(), [*map(str, race.actions)]) == (True, ["play KD", "play 9C"])
    assert not race_of(THROWING, {"play KD": LEVEL * 2, "play 9C": LEVEL * 2}).narrow()


@pytest.mark.parametrize(("stake", "chosen"), [(1.0, "play AS"), (50.0, "play TS")])
def test_a_higher_loser_must_gain_a_fair_share_of_what_is_at_stake(stake, chosen):
    either_way = [stake * noise for noise in NOISE]
    worths = {"play AS": [worth + 0.1 for worth in either_way], "play TS": either_way}
    assert str(race_of(THROWING, worths).winner()) == chosen


def test_more_worlds_are_weighed_when_few_of_them_fit():
    class Counted(Random):
        draws = 0

        def random(self):
            self.draws += 1
            return super().random()

    counts = []
    for story in ("pass", "call H, play JH"):
        Guesser(seat_1("AS TS KD QC 9D", story), rng := Counted(0)).worlds(50)
        counts.append(rng.draws)
    assert 1.5 * counts[0] < counts[1] < 20 * counts[0]


def test_a_plain_choice_stops_early(monkeypatch):
    drawn, look = [], Evaluator.look
    monkeypatch.setattr(
        Evaluator,
        "look",
        lambda self, n, actions: look(self, drawn.append(n) or n, actions),
    )
    SearchBot(samples=90)(seat_1("JH JD AH KH QH", "pass"), Random(0))
    assert drawn == [15]


@pytest.mark.parametrize("seed", range(8))
def test_a_sure_win_is_taken_and_the_lowest_of_a_suit_is_discarded(seed):
    bot, rng = SearchBot(samples=30), Random(seed)
    for seat in range(4):
        sure = seat_1("JH JD AH AD QS", "pass," * seat, seat=seat, score=[(9, 5), (5, 9)][seat % 2])
        assert str(bot(sure, rng)) == "call H"
    assert (
        str(bot(seat_1("JH QH AS KS 9S", "pass, pass, pass, call H", seat=3), rng)) == "discard 9S"
    )


def test_a_single_sample_still_heeds_the_bidding():
    view = view_from(
        FourHanded(must_hold_trump=True),
        seat=1,
        dealer=3,
        hand="JH AH KH AS 9C",
        upcard="9H",
        actions="call H",
    )
    guesser = Guesser(view, Random(0))
    for _ in range(40):
        ((_, state),) = guesser.states(1)
        assert any(card.suit is view.trump for card in state.hands[0])


def test_one_deal_drops_no_action_however_far_behind():
    race = race_of(THROWING, {"play KD": [25.0], "play 9C": [-10.0]})
    assert (race.narrow(), len(race.actions)) == (True, 2)
