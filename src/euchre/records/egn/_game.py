"""A recorded game, with what the record says about it: players, comments and unknown keys."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from difflib import get_close_matches
from itertools import zip_longest
from typing import Any, NamedTuple, TypeAlias

import attrs
from attrs.validators import optional

from euchre._support.checks import at_least, brief, check_int, check_items, check_type, is_a
from euchre.actions import Discard, NextHand
from euchre.cards import Card
from euchre.core import State
from euchre.dealing import MadeUp
from euchre.errors import RecordError
from euchre.records.egn._ruleset import KEYS_READ, is_a_rule
from euchre.records.egn.fields import BIDDING, OLD_KEYS, PLAY, Fields, plain, read_text
from euchre.records.reading import at

# From the top of a game: keys, places in lists, and for a phase its type.
Path: TypeAlias = tuple[str | int, ...]

# By the key that holds each kind of object, or a list of them. A phase goes by its type.
_KEYS = {
    "": "fileType version metadata deals",
    "metadata": "players initialScore finalScore teamNames gameId title description date ruleset",
    "ruleset": " ".join(KEYS_READ),
    "players": "name id playerIds",
    "playerIds": "id source",
    "deals": "dealNumber initialState phases alternativeLines",
    "initialState": "dealer upCard playerCards kitty",
    "alternativeLines": "branchIndex phases",
    "phases": "",
    BIDDING: "type phaseNumber isAlone cardExchanges calls aloneDefender discard callAnnotations",
    PLAY: "type phaseNumber isAlone cardExchanges tricks playAnnotations initialLead",
    "a match": "fileType version metadata games",
    "a match's metadata": "players matchId title description date teams matchFormat result",
    "a match's game": "gameIndex playersOverride gameData",
}
_KNOWN = {
    kind: {plain(name): key for key in keys.split() for name in (key, OLD_KEYS.get(key, key))}
    for kind, keys in _KEYS.items()
}
_PHASES = {plain(kind): kind for kind in (BIDDING, PLAY)}
_HOMES = {  # Of the keys that change the game.
    plain(key): home
    for home, keys in {
        "a game's metadata": "initialScore finalScore",
        "a deal": "alternativeLines",
        "initialState": "dealer upCard playerCards",
        "the bidding phase": "calls isAlone aloneDefender discard callAnnotations",
        "the play phase": "tricks playAnnotations",
    }.items()
    for key in keys.split()
}


class Extra(NamedTuple):
    path: Path
    key: str
    value: str  # As JSON, which cannot change.


def _objects(data: object, kind: str = "", path: Path = ()) -> Iterator[tuple[Path, str, Any]]:
    """Each of the format's objects in a game that has been read, with its place and kind."""
    if isinstance(data, list):
        for place, item in enumerate(data):
            phase = _PHASES[plain(Fields(item).need("type", str))] if kind == "phases" else None
            yield from _objects(item, phase or kind, (*path, phase or place))
    elif isinstance(data, dict):
        yield path, kind, data
        for key, value in data.items():
            if (known := _KNOWN[kind].get(plain(key))) and known in _KEYS:
                yield from _objects(value, known, (*path, known))


def find_extras(game: Fields) -> tuple[Extra, ...]:
    return tuple(
        Extra(path, key, json.dumps(value))
        for path, kind, data in _objects(game.written)
        for key, value in data.items()
        if plain(key) not in _KNOWN[kind]
    )


def put_back(game: dict[str, Any], extras: list[Extra]) -> None:
    players, paths = game["metadata"]["players"], {extra.path for extra in extras}
    for seat, player in enumerate(players):
        if isinstance(player, str) and ("metadata", "players", seat) in paths:
            players[seat] = {"name": player}
    places = {path: data for path, _, data in _objects(game)}
    for path, key, value in extras:
        places.get(path, {}).setdefault(key, json.loads(value))


def doubts_about_game(game: Fields) -> Iterator[str]:
    """A warning for each unknown key that was probably meant to have an effect."""
    for _, kind, data in _objects(game.written):
        if kind not in ("ruleset", "players", "playerIds"):  # A ruleset refuses what it lacks.
            yield from doubts_about(Fields(data), kind)


def doubts_about(holder: Fields, kind: str) -> Iterator[str]:
    for key, value in holder.given.items():
        if plain(key) not in _KNOWN[kind] and (advice := _advice(key, value, _KNOWN[kind])):
            yield f"{brief(key)} is ignored: {advice}"


def _advice(key: str, value: object, known: dict[str, str]) -> str | None:
    holds_rules = isinstance(value, dict) and any(is_a_rule(inner, ours=False) for inner in value)
    if holds_rules or is_a_rule(key, ours=True) or re.search("(?<![a-z])rule|Rule|RULE", key):
        return "rules belong in the ruleset of a game's metadata"
    if home := _HOMES.get(plain(key)):
        return f"it belongs in {home}"
    meant = get_close_matches(plain(key), known, 1, cutoff=0.82)
    return f"did you mean {known[meant[0]]}?" if meant else None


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
    date: str = ""
    # Hand numbers and seats with no cards given.
    unlisted: frozenset[tuple[int, int]] = frozenset()


def _is_all_made_up(state: State) -> bool:
    made_up = state.deal._made_up
    return state.previous is None and made_up is not None and state.upcard in made_up.cards


def _recorded_part(state: State) -> object:
    return (state.variant, state.score) if _is_all_made_up(state) else state


@attrs.frozen(kw_only=True)
class Game:
    """A game and its notes. Build one as `Game(state=state)`, and change it with `attrs.evolve`."""

    state: State = attrs.field(validator=is_a(State), eq=_recorded_part)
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
    """For each hand, the cards whose place in the deal was made up. The `state` supplies them."""
    filled_discards: frozenset[int] = attrs.field(default=frozenset(), converter=_indexes)
    """The indexes in `state.history` of discards that the record neither gives nor implies."""
    _source: Source = attrs.field(default=Source(), alias="_source", eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        hands, nothing = self.state.hand_number + 1, MadeUp(frozenset(), frozenset())
        marks = [deal._made_up or nothing for deal in self.state.start.deals[:hands]]
        marks += [nothing] * (hands - len(marks))
        pairs = zip_longest(self.filled_in, [mark.cards for mark in marks], fillvalue=nothing.cards)
        filled_in = tuple(given | marked for given, marked in pairs)
        discards, hand = {*self.filled_discards}, 0
        for index, (_, action) in enumerate(self.state.history):
            hand += isinstance(action, NextHand)
            if isinstance(action, Discard) and action.card in marks[hand].discards:
                discards.add(index)
        object.__setattr__(
            self, "filled_in", filled_in if any(filled_in[hands:]) else filled_in[:hands]
        )
        object.__setattr__(self, "filled_discards", frozenset(discards))

    @property
    def _has_no_deals(self) -> bool:
        """Whether even the first upcard is made up, and nothing has been built on it."""
        return not (self.state.history or self.lines) and self.state.upcard in self.filled_in[0]


_NAME = 64
_TEXTS = {
    "gameId": ("game_id", 64),
    "title": ("title", 128),
    "description": ("description", 1024),
    "date": ("date", 64),
}
_CLOCK = r"([01]\d|2[0-3]):[0-5]\d"
_DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d([T ]{_CLOCK}(:[0-5]\d(\.\d+)?(?P<zone>Z|[+-]{_CLOCK})?)?"
    r"|T23:59:60(\.\d+)?Z)?",  # A leap second comes only at midnight.
    re.ASCII,
)


def read_metadata(metadata: Fields, players: list[object]) -> dict[str, Any]:
    """Arguments for `Game`."""
    names, ids = [], []
    for seat, player in enumerate(players):
        with at(f"players, seat {seat}"):
            fields = Fields(player if isinstance(player, dict) else {"name": player})
            names.append(fields.text("name", _NAME))
            if fields.raw("id") is not None:
                ids.append(PlayerId(seat, fields.text("id", _NAME)))
            for known in map(Fields, fields.items("playerIds", 10)):
                ids.append(PlayerId(seat, known.text("id", _NAME), known.text("source", _NAME)))
    teams = metadata.items("teamNames")
    with at("teamNames"):
        if len(teams) not in (0, 2):
            raise RecordError(f"there must be 2, not {len(teams)}")
        teams = [read_text(team, _NAME) for team in teams]
    texts = {name: metadata.text(key, most) for key, (name, most) in _TEXTS.items()}
    return {"players": names, "player_ids": ids, "team_names": teams, **texts}


def write_metadata(game: Game, keep_unknown: bool) -> dict[str, object]:
    players: list[dict[str, Any]] = [{"name": name} for name in game.players]
    for known in game.player_ids:
        if known.seat >= len(players):
            raise RecordError(f"player_ids: seat {known.seat} has no name in players")
        player = players[known.seat]
        if known.source is not None:
            player.setdefault("playerIds", []).append({"id": known.id, "source": known.source})
        elif player.setdefault("id", known.id) != known.id:
            raise RecordError(f"player_ids: seat {known.seat} has two ids without a source")
    texts = {key: getattr(game, name) for key, (name, _) in _TEXTS.items()}
    if standard := _standard_date(game.date):
        texts["date"] = standard
    elif game.date and game.date != game._source.date:
        raise RecordError(f"date: write a real one, like 2026-03-14T19:30, not {brief(game.date)}")
    elif game.date and not keep_unknown:  # Which of 3/4 is the month cannot be told.
        texts |= {"date": "", "description": f"{game.description} Date: {game.date}".lstrip()}
    return {
        **{key: value for key, value in {**texts, "teamNames": game.team_names}.items() if value},
        "players": [player if len(player) > 1 else player["name"] for player in players],
    }


def _standard_date(text: str) -> str | None:
    """A date as the format's validator needs it, if it is written in the format's way."""
    with suppress(ValueError):
        date.fromisoformat(text[:10])
        if found := _DATE.fullmatch(text.upper()):
            return found[0].replace(" ", "T") if found["zone"] else found[0]
    return None


def version_for(game: Game) -> str:
    """1.4, which most programs accept, unless the game has something that only 1.6 admits."""
    return (
        "1.6" if game.team_names or (_standard_date(game.date) and ":" not in game.date) else "1.4"
    )
