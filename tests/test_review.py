from itertools import cycle, product
from pathlib import Path

import attrs
import pytest

from euchre import Action, BidEuchre, Card, EuchreError, FourHanded, hosting
from euchre.bots import SearchBot
from euchre.bots._heuristic.maxims import Maxim
from euchre.bots.search_bot import Findings
from euchre.records import egn
from euchre.review import Mark, Review, review
from tests.bots.test_bots import TOP_FIVE
from tests.helpers import LONE_MARCH, TWO_MAN_MARCH, after, four, make_deal, position, two

PASS, CALL = Action.parse("pass"), Action.parse("call H")
# With both bowers, the ace and king of trump and a side ace, seat 0 should go alone.
TIMID = four("call H")


def cards(text):
    return frozenset(map(Card.parse, text.split()))


def test_a_blunder_is_marked_with_the_better_action():
    [mark] = review(TIMID, viewer=0, samples=10).marks
    assert (mark.index, mark.seat, mark.action) == (0, 0, CALL)
    assert (str(mark.better), mark.rating) == ("call H alone", "??")
    assert mark.loss == pytest.approx(1.8, abs=0.4)  # Four points for two, nearly always.
    assert mark.standard_error < 0.2


def test_a_hand_in_play_is_judged_only_for_its_viewer():
    state = four("call H, discard 9S")

    def judged(game, **options):
        found = review(game, samples=1, **options)
        return found.judged + found.forced + found.unknown, {mark.seat for mark in found.marks}

    assert judged(state) == judged(state, seats=[0, 3]) == judged(state, viewer=1) == (0, set())
    assert judged(state, viewer=0) == judged(egn.Game(state=state), viewer=0) == (1, {0})
    assert judged(egn.Game(state=state))[0] == 2
    assert judged(hosting.resign(state, 1)) == (0, set())
    earlier = four(LONE_MARCH)
    assert judged(hosting.resign(earlier, 1)) == judged(earlier) != (0, set())
    assert judged(after(earlier, "next hand, pass")) == judged(earlier)


def test_a_mark_tells_plain_points_and_the_chance_of_winning():
    state = position(FourHanded(), "call H", TOP_FIVE, score=(6, 9))
    [mark] = review(state, viewer=0, samples=3).marks
    assert mark.loss > 5  # Still in the points of `evaluate`.
    assert (mark.points_lost, mark.win_chance + mark.win_chance_lost) == pytest.approx((2, 1))
    assert str(mark) == (
        "[??] SearchBot would call hearts alone: 2.00 points more, give or take 0.01, "
        f"and a chance of winning of 100.0% instead of {mark.win_chance:.1%}. "
        f'Rule of thumb: "{Maxim.GO_ALONE.value}"'
    )
    assert (mark.reason.code, str(attrs.evolve(mark, reason=None))[-2:]) == ("go_alone", "%.")
    assert "0.25 points fewer" in str(attrs.evolve(mark, points_lost=-0.25))


def test_a_blunder_in_bid_euchre_is_a_whole_trick():
    variant = BidEuchre()
    state = variant.new_game(seed=0)
    bid = variant.apply(state, variant.legal_actions(state)[-1])
    [mark] = review(bid, viewer=state.to_act, samples=2).marks
    assert mark.points_lost == pytest.approx(mark.loss)
    assert [attrs.evolve(mark, loss=loss).rating for loss in (0.9, 1.9, 2)] == ["?!", "?", "??"]


def test_the_first_releases_marks_are_replaced():
    game = egn.loads((Path(__file__).parent / "golden/0.1.0/reviewed.egn").read_bytes())
    own = tuple(comment for comment in game.comments if "SearchBot" not in comment.text)
    assert len(game.comments) - len(own) == 6
    assert Review(game=game, marks=(), judged=0, forced=0, unknown=0).annotated().comments == own


def test_points_that_cannot_help_to_win_are_no_loss():
    assert review(position(FourHanded(), "call H", score=(9, 0)), viewer=0, samples=10).marks == ()


@pytest.mark.parametrize("state", [four(LONE_MARCH), two(TWO_MAN_MARCH)])
def test_every_move_is_counted_and_cards_that_change_nothing_are_not_marked(state):
    seen = []
    found = review(state, samples=3, progress=lambda *counts: seen.append(counts))
    forced = sum(len(s.variant.legal_actions(s)) == 1 for s in state.variant.replay(state)[:-1])
    assert (found.judged, found.forced, found.unknown) == (len(state.history) - forced, forced, 0)
    assert seen == [(done + 1, found.judged) for done in range(found.judged)]
    assert [mark for mark in found.marks if mark.index > 3] == []


def test_a_seed_repeats_a_verdict_whatever_follows_it_or_is_hidden():
    state = four("pass, call H alone")  # On five clubs.
    marks = review(egn.Game(state=state), samples=6, seed=1).marks
    assert marks[-1].index == 1
    later = egn.Game(state=after(state, "discard 9S"))
    assert review(later, samples=6, seed=1).marks[: len(marks)] == marks
    assert review(egn.Game(state=state), samples=6, seed=2).marks != marks
    hands = ["9D TD QD KD AD", "9C TC QC KC AC", "JH JD AH KH AS", "9S TS JS QS 9H"]
    other = position(FourHanded(), "pass, call H alone", make_deal(hands, "QH"))
    assert review(egn.Game(state=other), samples=6, seed=1).marks[-1] == marks[-1]


@pytest.mark.parametrize(
    ("leads", "verdict"),
    [
        ([0.3, 0.5] * 4, (0.4, 0.0378)),
        ([0.0] * 8, None),  # The first look and the choice were luck.
        ([0.14] * 8, None),  # Sure, but small.
        ([2.0, -1.0] * 4, None),  # Large, but unsure.
    ],
)
def test_the_loss_comes_from_fresh_trials_alone(monkeypatch, leads, verdict):
    lead = cycle([9.0, *leads])

    def values(self):
        return dict.fromkeys(self.forecasts, 0.0) | {CALL: next(lead)}

    monkeypatch.setattr(Findings, "values", values)
    monkeypatch.setattr(SearchBot, "__call__", lambda *_: CALL)
    found = [
        (mark.loss, mark.standard_error) for mark in review(four("pass"), viewer=0, samples=1).marks
    ]
    assert found == ([pytest.approx(verdict, abs=1e-4)] if verdict else [])


@pytest.fixture
def judged(monkeypatch):
    """The seats whose decisions a review looks at, in order."""

    def seats(state, **record):
        seen = []

        def evaluate(self, view, rng):
            seen.append(view.seat)
            return dict.fromkeys(view.legal_actions, 0.0)

        monkeypatch.setattr(SearchBot, "evaluate", evaluate)
        found = review(egn.Game(state=state, **record))
        return seen, found.unknown

    return seats


def test_only_the_holder_of_a_filled_in_card_is_skipped(judged):
    state = four("pass, pass, call H, discard 9S, play JH")
    assert judged(state) == ([0, 1, 2, 3, 0], 0)
    assert judged(state, filled_in=(cards("9C"),)) == ([0, 2, 3, 0], 1)


@pytest.mark.parametrize("record", [{"filled_in": (cards("9S"),)}, {"filled_discards": {1}}])
def test_a_made_up_discard_spoils_the_rest_of_that_players_hand(judged, record):
    state = four("call H, discard 9S, play JH, play 9C, play 9D, play 9H")
    assert judged(state, **record) == ([0, 0, 1, 2], 2)


def test_filled_in_cards_belong_to_their_own_hand_thrown_in_ones_included(judged):
    state = four("pass," * 8 + "next hand, pass, pass", stick_the_dealer=False)
    filled_in = (cards("JH"), frozenset(state.hands[2][:1]))
    assert judged(state, filled_in=filled_in) == ([1, 2, 3, 1, 2, 3, 1], 3)


FIGURES = {
    "standard_error": 0.02,
    "points_lost": 0.4,
    "points_standard_error": 0.031,
    "win_chance": 0.5,
    "win_chance_lost": 0.05,
}


@pytest.mark.parametrize(
    ("loss", "rating"), [(0.15, "?!"), (0.49, "?!"), (0.5, "?"), (0.99, "?"), (0.999, "??")]
)
def test_a_mark_reads_as_a_rated_comment(loss, rating):
    assert str(Mark(index=0, seat=0, action=PASS, better=CALL, loss=loss, **FIGURES)) == (
        f"[{rating}] SearchBot would call hearts: 0.40 points more, give or take 0.03, "
        "and a chance of winning of 55.0% instead of 50.0%."
    )


def test_annotating_keeps_comments_and_replaces_an_earlier_reviews_marks():
    stale = (
        "[?!] SearchBot would pass: better by 0.20 points, give or take 0.01."  # As 0.1.0 wrote.
    )
    kept = (egn.Comment(0, "[?] Too timid."), egn.Comment(0, f"{stale} I disagree."))
    first = review(egn.Game(state=TIMID, comments=(egn.Comment(0, stale), *kept)), samples=6)
    assert first.annotated().comments == (*kept, egn.Comment(0, str(first.marks[0])))
    second = review(egn.loads(egn.dumps(first.annotated())), samples=6, seed=1)
    assert second.annotated().comments == (*kept, egn.Comment(0, str(second.marks[0])))
    assert attrs.evolve(first, marks=()).annotated().comments == kept


def test_a_mark_on_defending_alone_is_written_on_the_call():
    state = four("call H alone, discard 9S, defend alone", defend_alone="against_loner")
    action = Action.parse("defend alone")
    mark = Mark(index=2, seat=1, action=action, better=PASS, loss=0.3, **FIGURES)
    found = Review(game=egn.Game(state=state), marks=(mark,), judged=3, forced=0, unknown=0)
    written = egn.loads(egn.dumps(found.annotated()))
    assert written.comments == (
        egn.Comment(0, f"Then seat 1 chose whether to defend alone. {mark}"),
    )
    assert attrs.evolve(found, game=written).annotated() == written
    unmarked = attrs.evolve(found, game=written, marks=())
    assert attrs.evolve(unmarked, seats=(0,)).annotated() == written  # The caller's review.
    assert attrs.evolve(unmarked, seats=(1,)).annotated().comments == ()


def test_limited_reviews_add_up_to_the_whole_and_keep_each_others_marks():
    variant = FourHanded()
    state = variant.new_game(seed=0)
    while not (state.hand_number and state.contract):  # Each dealer's left goes alone, on anything.
        state = variant.apply(state, variant.legal_actions(state)[-1])
    whole = review(egn.Game(state=state), samples=12)
    assert len({mark.seat for mark in whole.marks}) > 1
    hands = [step.hand_number for step in variant.replay(state)]
    assert {hands[mark.index] for mark in whole.marks} == {0, 1}
    game, judged = whole.game, 0
    for hand, seats in product((0, 1), ((0, 2), (1, 3))):
        part = review(game, seats=iter(seats), hand=hand, samples=12)
        covered = [m for m in whole.marks if m.seat in seats and hands[m.index] == hand]
        assert list(part.marks) == covered
        game, judged = part.annotated(), judged + part.judged
        assert attrs.evolve(part, game=game).annotated() == game
    assert (game, judged) == (whole.annotated(), whole.judged)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"game": "game.egn"}, TypeError, "game must be a State or an egn.Game, not str"),
        ({"samples": 0}, EuchreError, "samples must be at least 1"),
        ({"seats": 1}, TypeError, "seats must be a sequence"),
        ({"seats": [4]}, EuchreError, "each seat must be from 0 to 3"),
        ({"hand": 1}, EuchreError, "hand must be from 0 to 0"),
        ({"seed": None}, TypeError, "seed must be an int"),
        ({"progress": True}, TypeError, "progress must be callable"),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        review(**{"game": four()} | arguments)


def test_marks_and_reviews_take_keywords_only():
    with pytest.raises(TypeError, match="positional"):
        Mark(0, 0, PASS, CALL, 0.2, 0.01)
    with pytest.raises(TypeError, match="positional"):
        Review(egn.Game(state=TIMID), (), 0, 0, 0)


def test_a_mark_is_replaced_whatever_its_maxim_says_but_not_once_it_is_added_to():
    found = review(TIMID, viewer=0, samples=10)
    [comment] = found.annotated().comments
    reworded = attrs.evolve(comment, text=comment.text.replace("strong enough", "fit"))
    added = attrs.evolve(comment, text=f"{comment.text} I agree.")
    again = attrs.evolve(found, game=attrs.evolve(found.game, comments=[reworded, added]))
    assert reworded != comment
    assert [*again.annotated().comments] == [added, comment]
