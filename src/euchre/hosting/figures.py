"""Each player's figures, for a career page or a club's table."""

from typing import Self

import attrs

from euchre._support.checks import check_type
from euchre.core import Phase, State, tricks_taken
from euchre.results import Outcome


@attrs.frozen(kw_only=True)
class Stats:
    """One player's figures. They add with `+`, and `Stats()` is all zeros."""

    games: int = 0
    """The games finished."""
    wins: int = 0
    """The games that the player's side won."""
    hands: int = 0
    """The hands finished, even sitting out. One that was thrown in counts for nothing."""
    calls: int = 0
    """The hands in which the player was the maker. The next four are counted among these."""
    euchred: int = 0
    """The calls that were euchred, or set."""
    marches: int = 0
    """The calls that took every trick, alone or not."""
    loners: int = 0
    """The calls on which the player chose to go alone."""
    lone_marches: int = 0
    """The loners that took every trick."""
    tricks: int = 0
    """The tricks that the player's own cards won, and any that they claimed."""

    def __add__(self, other: Self) -> Self:
        if not isinstance(other, Stats):
            return NotImplemented
        ours = attrs.asdict(self)
        return type(self)(**{name: ours[name] + getattr(other, name) for name in ours})


def stats(state: State) -> tuple[Stats, ...]:
    """Each seat's figures for a game so far. A hand counts once it is over."""
    variant = check_type("state", state, State).variant
    ends = [end for *_, end in variant.replay_hands(state) if _counts(end)]

    def of(seat: int) -> Stats:
        taken = Stats(
            games=int(state.phase is Phase.GAME_OVER),
            wins=int(state.winner == variant.side_of(seat)),
            hands=len(ends),
            tricks=sum(tricks_taken(end, (seat,)) for end in ends),
        )
        called = [end for end in ends if end.contract and end.contract.maker == seat]
        return sum(map(makers_stats, called), taken)

    return tuple(map(of, range(variant.players)))


def _counts(end: State) -> bool:
    return end.result is not None and end.result.outcome is not Outcome.THROWN_IN


def makers_stats(end: State) -> Stats:
    """What a finished hand adds to its maker's figures, as a call."""
    if not (end.contract and end.result and _counts(end)):
        return Stats()
    # A maker whose called card was buried is alone, but did not choose to be.
    alone = end.contract.alone and not end.contract.called
    march = end.result.outcome is Outcome.MARCH
    return Stats(
        calls=1,
        euchred=int(end.result.outcome is Outcome.EUCHRE),
        marches=int(march),
        loners=int(alone),
        lone_marches=int(alone and march),
    )
