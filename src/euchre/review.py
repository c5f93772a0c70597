"""Find the decisions of a game that cost most, each judged on what its player could see."""

import re
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Final

import attrs

from euchre._checks import check_int, wrong_type
from euchre._seeds import condensed, draw
from euchre.actions import Action, Discard, NextHand
from euchre.bots import SearchBot
from euchre.core.phase import Phase
from euchre.core.state import State
from euchre.core.view import View
from euchre.narration import describe_action
from euchre.records.egn import Comment, Game

__all__ = ["Mark", "Review", "review"]

_SAMPLES: Final = 300
_FLOOR: Final = 0.15  # A smaller loss is not worth a player's attention, however sure it is.
_TRIALS: Final = 8
_ERRORS: Final = 4  # In eight trials, an equal action is this many ahead about once in 400.

# Only a whole match counts, so that a mark which someone has added to is kept as their comment.
_MARK = re.compile(
    r"(Then seat \d+ chose whether to defend alone\. )?"
    r"\[\?[!?]?\] ?SearchBot would [a-z, -]+: better by [\d.]+ points, give or take [\d.]+\."
)


@attrs.frozen(kw_only=True)
class Mark:
    """A costly decision: `state.history[index]`, where `seat` took `action` and not `better`.

    `loss` is in the points of `SearchBot.evaluate`, and `standard_error` is that of its sampling.
    """

    index: int
    seat: int
    action: Action
    better: Action
    loss: float
    standard_error: float

    @property
    def rating(self) -> str:
        """`"??"` for a loss of a point or more, `"?"` for half a point, or else `"?!"`."""
        shown = round(self.loss, 2)
        return "??" if shown >= 1 else "?" if shown >= 0.5 else "?!"

    def __str__(self) -> str:
        return (
            f"[{self.rating}] SearchBot would {describe_action(self.better)}: "
            f"better by {self.loss:.2f} points, "
            f"give or take {max(self.standard_error, 0.01):.2f}."
        )


@attrs.frozen(kw_only=True)
class Review:
    """A game's `marks` in order of play, and how many moves were `judged`.

    The other moves were `forced`, or `unknown`: they rest on cards that the record does not give.
    """

    game: Game = attrs.field(repr=False)
    marks: tuple[Mark, ...]
    judged: int
    forced: int
    unknown: int

    def annotated(self) -> Game:
        """The game with each mark as a comment. Only an earlier review's comments are dropped."""
        states = self.game.state.variant.replay(self.game.state)
        marks = [_as_comment(mark, states) for mark in self.marks]
        return attrs.evolve(self.game, comments=_own_comments(self.game) + marks)


def review(
    game: Game | State,
    *,
    seed: int = 0,
    samples: int = _SAMPLES,
    progress: Callable[[int, int], object] | None = None,
) -> Review:
    """Judge every decision of a game, finished or not. The same arguments give the same marks.

    `samples` is the effort, as for `SearchBot`. `progress(done, total)` is called after each
    decision that is judged.

    For a loaded record, pass the `Game`. Its `state` alone does not say which cards were filled
    in, so they would be judged as fact.
    """
    if isinstance(game, State):
        game = Game(state=game)
    if not isinstance(game, Game):
        raise wrong_type("game", "a State or an egn.Game", game)
    key = condensed(check_int("seed", seed))
    check_int("samples", samples, 1)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "callable", progress)
    moves = list(_moves(game))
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
    )


def _as_comment(mark: Mark, states: Sequence[State]) -> Comment:
    if states[mark.index].phase is not Phase.DEFENDING:
        return Comment(mark.index, str(mark))
    # EGN has no place for this choice, so it goes on the call. A rating in front would blame that.
    call = max(index for index in range(mark.index) if states[index].phase is Phase.BIDDING)
    return Comment(call, f"Then seat {mark.seat} chose whether to defend alone. {mark}")


def _own_comments(game: Game) -> list[Comment]:
    """The comments that no review wrote."""
    return [comment for comment in game.comments if not _MARK.fullmatch(comment.text)]


def _moves(game: Game) -> Iterator[tuple[int, View | None, Action]]:
    """Each move but the deals, with its player's view, or `None` if some of that was made up."""
    variant, hands = game.state.variant, iter(game.filled_in)
    made_up = next(hands)
    steps = zip(variant.replay(game.state), game.state.history, strict=False)
    for index, (before, (seat, action)) in enumerate(steps):
        if isinstance(action, NextHand):
            made_up = next(hands)
            continue
        if isinstance(action, Discard) and index in game.filled_discards:
            # Even if the cards dealt are known, from here on the cards kept are a guess.
            made_up |= {action.card}
        view = variant.view(before, seat)
        yield index, view if made_up.isdisjoint(view.hand + view.own_discards) else None, action


def _judge(index: int, view: View, action: Action, samples: int, rng: Random) -> Mark | None:
    glance = SearchBot(samples=max(1, samples // 3)).evaluate(view, rng)
    if max(glance.values()) - glance[action] < _FLOOR / 3:
        return None
    better = SearchBot(samples=2 * samples)(view, rng)
    if better == action:
        return None
    # The best of several noisy values is too high, so the loss is measured on fresh deals.
    trials = [SearchBot(samples=samples).evaluate(view, rng) for _ in range(_TRIALS)]
    losses = [values[better] - values[action] for values in trials]
    loss, error = fmean(losses), stdev(losses) / sqrt(_TRIALS)
    if loss < max(_FLOOR, _ERRORS * error):
        return None
    return Mark(
        index=index, seat=view.seat, action=action, better=better, loss=loss, standard_error=error
    )
