"""A recorded game, with what the record says about it."""

from collections.abc import Iterable
from typing import NamedTuple

import attrs
from attrs.validators import optional

from euchre._support.checks import at_least, check_int, check_items, check_type, is_a
from euchre.cards import Card
from euchre.core import State
from euchre.records.egn._extras import Extra


@attrs.frozen
class Comment:
    """A remark on the action at `state.history[index]`."""

    index: int = attrs.field(validator=at_least(0))
    text: str = attrs.field(validator=is_a(str))


@attrs.frozen
class PlayerId:
    """A seat's `id` on the service named by `source` or, with no source, in the record itself."""

    seat: int = attrs.field(validator=at_least(0))
    id: str = attrs.field(validator=is_a(str))
    source: str | None = attrs.field(default=None, validator=optional(is_a(str)))


# Converters sort as a file does, so that a game equals the one read back from it.
def _comments(given: Iterable[Comment]) -> tuple[Comment, ...]:
    items = [check_type("a comment", c, Comment) for c in check_items("comments", given, "Comment")]
    return tuple(sorted(items, key=lambda comment: comment.index))


def _ids(given: Iterable[PlayerId]) -> tuple[PlayerId, ...]:
    items = [check_type("an id", i, PlayerId) for i in check_items("player_ids", given, "PlayerId")]
    return tuple(sorted(items, key=lambda item: (item.seat, item.source is not None)))


def _indexes(given: Iterable[int]) -> frozenset[int]:
    indexes = check_items("filled_discards", given, "indexes")
    return frozenset(check_int("an index", index, 0) for index in indexes)


def _names(given: Iterable[str]) -> tuple[str, ...]:
    return tuple(check_type("a name", n, str) for n in check_items("names", given, "strings"))


def _cards_by_hand(given: Iterable[Iterable[Card]]) -> tuple[frozenset[Card], ...]:
    return tuple(
        frozenset(check_type("a filled-in card", card, Card) for card in cards)
        for cards in check_items("filled_in", given, "cards for each hand")
    )


@attrs.frozen(kw_only=True)
class Line:
    """Another way that one hand might have gone."""

    state: State = attrs.field(validator=is_a(State))
    """The whole game, up to the end of the line. Its filled-in cards may lie otherwise."""
    branch: int = attrs.field(validator=at_least(0))
    """How many actions of the game's history stand: the index of the line's first own action."""
    comments: tuple[Comment, ...] = attrs.field(default=(), converter=_comments)
    """Remarks on the line's own actions, indexed into its own `state.history`."""
    filled_discards: frozenset[int] = attrs.field(default=frozenset(), converter=_indexes)
    """The index of the line's own discard, if that was made up."""


def _lines(given: Iterable[Line]) -> tuple[Line, ...]:
    items = [check_type("a line", line, Line) for line in check_items("lines", given, "Line")]
    return tuple(sorted(items, key=lambda line: line.state.hand_number))


class Source(NamedTuple):
    """What a file had that is no part of the game, so that a copy can be like it."""

    extras: tuple[Extra, ...] = ()
    # Those whom the extras are about, since a game may be given others.
    players: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()
    # Hand numbers and seats with no cards given.
    unlisted: frozenset[tuple[int, int]] = frozenset()


@attrs.frozen(kw_only=True)
class Game:
    """A game and its notes. Build one as `Game(state=state)`, and change it with `attrs.evolve`."""

    state: State = attrs.field(validator=is_a(State))
    """The game as far as the record goes."""
    players: tuple[str, ...] = attrs.field(default=(), converter=_names)
    """Names by seat. A record may give fewer than four."""
    player_ids: tuple[PlayerId, ...] = attrs.field(default=(), converter=_ids)
    """Who the players are elsewhere."""
    team_names: tuple[str, ...] = attrs.field(default=(), converter=_names)
    """Names by side: two, or none."""
    title: str = attrs.field(default="", validator=is_a(str))
    description: str = attrs.field(default="", validator=is_a(str))
    date: str = attrs.field(default="", validator=is_a(str))
    """As written, such as `"2026-03-14T19:30"`."""
    game_id: str = attrs.field(default="", validator=is_a(str))
    claimed_score: tuple[int, ...] | None = attrs.field(
        default=None, validator=optional(is_a(tuple))
    )
    """The closing score of a record that stops within a hand, if it is not `state.score`."""
    comments: tuple[Comment, ...] = attrs.field(default=(), converter=_comments)
    """Remarks, in the order of the actions."""
    lines: tuple[Line, ...] = attrs.field(default=(), converter=_lines)
    """Alternative lines, in the order of the hands."""
    filled_in: tuple[frozenset[Card], ...] = attrs.field(default=(), converter=_cards_by_hand)
    """For each hand, the cards whose place in the deal was made up. Omitted sets are empty."""
    filled_discards: frozenset[int] = attrs.field(default=frozenset(), converter=_indexes)
    """The indexes in `state.history` of discards that the record neither gives nor implies."""
    _source: Source = attrs.field(default=Source(), alias="_source", eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        hands = self.state.hand_number + 1
        filled_in = self.filled_in + (frozenset[Card](),) * (hands - len(self.filled_in))
        if not any(filled_in[hands:]):
            filled_in = filled_in[:hands]
        object.__setattr__(self, "filled_in", filled_in)

    @property
    def _has_no_deals(self) -> bool:
        """Whether even the first upcard is made up, and nothing has been built on it."""
        return not (self.state.history or self.lines) and self.state.upcard in self.filled_in[0]
