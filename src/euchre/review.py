"""Find the decisions of a game that cost most, each judged on what its player could see."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Final

import attrs

from euchre._support.checks import check_int, check_items, wrong_type
from euchre._support.seeds import condensed, draw
from euchre.actions import Action, Bid, Discard, NextHand
from euchre.bots import SearchBot, explain
from euchre.bots.search_bot import search
from euchre.core import Phase, State, View, rulebook_of, unfinished
from euchre.narration import describe_action
from euchre.reasons import Reason
from euchre.records.egn import Comment, Game
from euchre.rulings import OffTurn

__all__ = ["Mark", "Review", "review"]

SAMPLES: Final = 300
_FLOOR: Final = 0.15  # Of a blunder's size. A smaller loss is never marked, however sure it is.
_TRIALS: Final = 8
_ERRORS: Final = 4  # In eight trials, an equal action is this many ahead about once in 400.

# Only a whole match counts, so that a mark which someone has added to is kept as their comment.
_MARK = re.compile(
    r"(Then seat (?P<seat>\d{1,9}) chose whether to defend alone\. )?"
    r"\[\?[!?]?\] ?SearchBot would [a-z, -]+: ("
    r"[\d.]+ points (more|fewer), give or take [\d.]+, and a chance of winning of "
    r"[\d.]+% instead of [\d.]+%"
    r"|better by [\d.]+ points, give or take [\d.]+)\."
    r'( Rule of thumb: "[^"]*")?'
)


@attrs.frozen(kw_only=True)
class Mark:
    """A costly decision: `state.history[index]`, where `seat` took `action` and not `better`.

    `loss` is in the points of `SearchBot.evaluate`, and `standard_error` is that of its sampling.
    The fields after those are for showing people.
    """

    index: int
    seat: int
    action: Action
    better: Action
    loss: float
    standard_error: float
    points_lost: float
    """In plain points. It is negative where `better` gives up points to win more often."""
    points_standard_error: float
    """That of `points_lost`."""
    win_chance: float
    """The side's chance of winning the game after `action`, from 0 to 1."""
    win_chance_lost: float
    """What `better` would have added to that chance."""
    blunder: float = 1.0
    """The least `loss` that is rated `"??"`: 2 with an auction, where a trick swings 2 points."""
    reason: Reason | None = None
    """The maxim that recommends `better`, if one does."""

    @property
    def rating(self) -> str:
        """`"??"` for a loss of `blunder` or more, `"?"` for half of that, or else `"?!"`."""
        size = round(self.loss / self.blunder, 2)
        return "??" if size >= 1 else "?" if size >= 0.5 else "?!"

    def __str__(self) -> str:
        advice = f"[{self.rating}] SearchBot would {describe_action(self.better)}"
        more = "fewer" if round(self.points_lost, 2) < 0 else "more"
        return (
            f"{advice}: {abs(self.points_lost):.2f} points {more}, "
            f"{_doubt(self.points_standard_error)}, and a chance of winning of "
            f"{self.win_chance + self.win_chance_lost:z.1%} instead of {self.win_chance:.1%}."
        ) + (f' Rule of thumb: "{self.reason.message}"' if self.reason else "")


def _doubt(standard_error: float) -> str:
    return f"give or take {max(standard_error, 0.01):.2f}"


@attrs.frozen(kw_only=True)
class Review:
    """A game's `marks` in order of play, and how many moves were `judged`.

    The other moves were `forced`, or `unknown`: they rest on cards that the record does not give.
    A review that was limited to some `seats` or one `hand` counts only their moves.
    """

    game: Game = attrs.field(repr=False)
    marks: tuple[Mark, ...]
    judged: int
    forced: int
    unknown: int
    seats: tuple[int, ...] | None = None
    hand: int | None = None

    def annotated(self) -> Game:
        """The game with each mark as a comment, in place of earlier marks on the moves reviewed."""
        states = self.game.state.variant.replay(self.game.state)
        marks = [_as_comment(mark, states) for mark in self.marks]
        return attrs.evolve(self.game, comments=kept_comments(self) + marks)


def review(
    game: Game | State,
    *,
    seats: Iterable[int] | None = None,
    hand: int | None = None,
    viewer: int | None = None,
    seed: int = 0,
    samples: int = SAMPLES,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge every decision of a game, finished or not. The same arguments give the same marks.

    `seats` and `hand`, a `hand_number`, limit the review without changing any verdict.
    A mark gives its seat's cards away. So in a `State`'s unfinished hand, only the
    `viewer` is judged, if there is one. An `egn.Game` with no `viewer` is judged to its end.
    `samples` is the effort, as for `SearchBot`. `progress(done, total)` is called after each
    decision that is judged.
    """
    secret = isinstance(game, State) or viewer is not None
    if isinstance(game, State):
        game = Game(state=game)
    if not isinstance(game, Game):
        raise wrong_type("game", "a State or an egn.Game", game)
    if seats is not None:
        last, given = game.state.variant.players - 1, check_items("seats", seats, "seats")
        seats = tuple(sorted({check_int("each seat", seat, 0, last) for seat in given}))
    if hand is not None:
        check_int("hand", hand, 0, game.state.hand_number)
    if viewer is not None:
        check_int("viewer", viewer, 0, game.state.variant.players - 1)
    key = condensed(check_int("seed", seed))
    check_int("samples", samples, 1)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "callable", progress)
    moves = list(_moves(game, seats, hand))
    if secret and unfinished(game.state):
        dealt = len(game.state.history) - len(game.state.turns)
        moves = [move for move in moves if move[0] < dealt or (move[1] and move[1].seat == viewer)]
    known = [(index, view, action) for index, view, action in moves if view]
    choices = [(index, view, action) for index, view, action in known if view.legal_actions[1:]]
    marks = []
    for done, (index, view, action) in enumerate(choices, start=1):
        # A generator to each decision, so that its verdict does not hang on the others'.
        if mark := _judge(index, view, action, samples, Random(draw(key, f"review {index}"))):
            marks.append(mark)
        if progress is not None:
            progress(done, len(choices))
    return Review(
        game=game,
        marks=tuple(marks),
        judged=len(choices),
        forced=len(known) - len(choices),
        unknown=len(moves) - len(known),
        seats=seats,
        hand=hand,
    )


def _as_comment(mark: Mark, states: Sequence[State]) -> Comment:
    if states[mark.index].phase is not Phase.DEFENDING:
        return Comment(mark.index, str(mark))
    # EGN has no place for this choice, so it goes on the call. A rating in front would blame that.
    call = max(index for index in range(mark.index) if states[index].phase is Phase.BIDDING)
    return Comment(call, f"Then seat {mark.seat} chose whether to defend alone. {mark}")


def kept_comments(found: Review) -> list[Comment]:
    """The game's comments, but for earlier marks on the moves that this review covered."""
    states = found.game.state.variant.replay(found.game.state)

    def replaced(comment: Comment) -> bool:
        mark, before = _MARK.fullmatch(comment.text), states[comment.index]
        if mark is None:
            return False
        seat = int(mark["seat"] or before.to_act)
        return _covers(found.seats, found.hand, seat, before)

    return [comment for comment in found.game.comments if not replaced(comment)]


def _covers(seats: Sequence[int] | None, hand: int | None, seat: int, state: State) -> bool:
    return (seats is None or seat in seats) and hand in (None, state.hand_number)


def _moves(
    game: Game, seats: Sequence[int] | None, hand: int | None
) -> Iterator[tuple[int, View | None, Action]]:
    """Each move to review, with its player's view, or `None` if some of that was made up."""
    variant, hands = game.state.variant, iter(game.filled_in)
    made_up = next(hands)
    steps = zip(variant.replay(game.state), game.state.history, strict=False)
    for index, (before, (seat, action)) in enumerate(steps):
        if isinstance(action, NextHand):
            made_up = next(hands)
            continue
        if isinstance(action, OffTurn):
            continue
        if isinstance(action, Discard) and index in game.filled_discards:
            # Even if the cards dealt are known, from here on the cards kept are a guess.
            made_up |= {action.card}
        if not _covers(seats, hand, seat, before):
            continue
        view = variant.view(before, seat)
        yield index, view if made_up.isdisjoint(view.hand + view.own_discards) else None, action


def _judge(index: int, view: View, action: Action, samples: int, rng: Random) -> Mark | None:
    blunder = 2.0 if Bid in rulebook_of(view.variant).kinds else 1.0
    glance = SearchBot(samples=max(1, samples // 3)).evaluate(view, rng)
    if max(glance.values()) - glance[action] < blunder * _FLOOR / 3:
        return None
    better = SearchBot(samples=2 * samples)(view, rng)
    if better == action:
        return None
    # The best of several noisy values is too high, so the loss is measured on fresh deals.
    trials = [search(view, rng, samples) for _ in range(_TRIALS)]
    values = [trial.values() for trial in trials]
    loss, error = _with_error([value[better] - value[action] for value in values])
    if loss < max(blunder * _FLOOR, _ERRORS * error):
        return None
    pairs = [(trial.analysis(action), trial.analysis(better)) for trial in trials]
    points, points_error = _with_error([best.points - taken.points for taken, best in pairs])
    return Mark(
        index=index,
        seat=view.seat,
        action=action,
        better=better,
        loss=loss,
        standard_error=error,
        points_lost=points,
        points_standard_error=points_error,
        win_chance=fmean(taken.win_chance for taken, _ in pairs),
        win_chance_lost=fmean(best.win_chance - taken.win_chance for taken, best in pairs),
        blunder=blunder,
        reason=explain(view, better),
    )


def _with_error(trials: Sequence[float]) -> tuple[float, float]:
    """The mean, and its standard error."""
    return fmean(trials), stdev(trials) / sqrt(len(trials))
