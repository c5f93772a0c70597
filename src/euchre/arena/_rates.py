"""What a survey counts."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from euchre.arena._series import lead, win
from euchre.core import State
from euchre.results import Outcome

_PLACES = ("first", "second", "third", "fourth", "fifth")
# These are means. Every other rate is a share, from 0 to 1.
MEANS = _EDGE, _POINTS, _LENGTH = "dealer's edge", "points a hand", "hands a game"


class _Hand(NamedTuple):
    maker: int | None  # By place, from 0 on the dealer's left.
    alone: bool
    outcome: Outcome
    dealers_lead: int
    points: int


class Summary(NamedTuple):
    """All that a survey needs of one hand or game."""

    hands: tuple[_Hand, ...]
    first_dealers_win: int | None


_DEEDS: dict[str, Callable[[_Hand], bool]] = {
    "calls": lambda hand: True,
    "goes alone": lambda hand: hand.alone,
    "marches": lambda hand: hand.outcome is Outcome.MARCH,
    "is euchred": lambda hand: hand.outcome is Outcome.EUCHRE,
}


def summary(ends: Sequence[State], whole_game: bool) -> Summary:
    won = win(ends[-1], ends[0].variant.side_of(ends[0].dealer)) if whole_game else None
    return Summary(tuple(map(_hand, ends)), won)


def _hand(end: State) -> _Hand:
    contract, result = end.contract, end.result
    assert result is not None
    return _Hand(
        maker=(contract.maker - end.dealer - 1) % end.variant.players if contract else None,
        alone=bool(contract and contract.alone),
        outcome=result.outcome,
        dealers_lead=lead(result.points, end.variant.side_of(end.dealer)),
        points=sum(result.points),
    )


def counts(played: Summary, players: int, sides: int) -> Iterator[tuple[str, int, int]]:
    """Each rate's name, with what this hand or game adds above its line and below."""
    hands, dealt = played.hands, len(played.hands)
    places = [_PLACES[n] if n < len(_PLACES) else f"place {n + 1}" for n in range(players - 1)]
    for deed, did in _DEEDS.items():
        makers = [hand.maker for hand in hands if hand.maker is not None and did(hand)]
        for number, place in enumerate([*places, "dealer"]):
            yield f"{place} {deed}", makers.count(number), dealt
        yield f"anyone {deed}", len(makers), dealt
    yield "thrown in", sum(hand.outcome is Outcome.THROWN_IN for hand in hands), dealt
    yield _EDGE, sum(hand.dealers_lead for hand in hands), dealt * (sides - 1)
    yield _POINTS, sum(hand.points for hand in hands), dealt
    if played.first_dealers_win is not None:
        yield _LENGTH, dealt, 1
        yield "first dealer wins", played.first_dealers_win, sides
