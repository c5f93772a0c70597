"""Keys that the format does not have: kept for writing back, and questioned if they look meant."""

import json
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, NamedTuple, TypeAlias

from euchre._checks import brief
from euchre.records.egn._fields import BIDDING, OLD_KEYS, PLAY, Fields, plain
from euchre.records.egn._ruleset import KEYS_READ, is_a_rule

# From the top of a game: keys, places in lists, and for a phase its type.
Path: TypeAlias = tuple[str | int, ...]

# By the key that holds each kind of object, or a list of them.
_KEYS = {
    "": "fileType version metadata deals",
    "metadata": "players initialScore finalScore teamNames gameId title description date ruleset",
    "ruleset": " ".join(KEYS_READ),
    "players": "name id playerIds",
    "playerIds": "id source",
    "deals": "dealNumber initialState phases alternativeLines",
    "initialState": "dealer upCard playerCards kitty",
    "alternativeLines": "branchIndex phases",
    "phases": "type phaseNumber calls isAlone aloneDefender discard cardExchanges callAnnotations "
    "tricks playAnnotations initialLead",
}
_KNOWN = {
    kind: {plain(name): key for key in keys.split() for name in (key, OLD_KEYS.get(key, key))}
    for kind, keys in _KEYS.items()
}
_PHASES = {plain(kind): kind for kind in (BIDDING, PLAY)}


class Extra(NamedTuple):
    path: Path
    key: str
    value: str  # As JSON, which cannot change.


def _objects(data: object, kind: str = "", path: Path = ()) -> Iterator[tuple[Path, str, Any]]:
    """Each of the format's objects in a game that has been read, with its place and kind."""
    if isinstance(data, list):
        for place, item in enumerate(data):
            name = _PHASES[plain(Fields(item).need("type", str))] if kind == "phases" else place
            yield from _objects(item, kind, (*path, name))
    elif isinstance(data, dict):
        yield path, kind, data
        for key, value in data.items():
            if (known := _KNOWN[kind].get(plain(key))) and known in _KEYS:
                yield from _objects(value, known, (*path, known))


def find(game: Fields) -> tuple[Extra, ...]:
    return tuple(
        Extra(path, key, json.dumps(value))
        for path, kind, data in _objects(game.written)
        for key, value in data.items()
        if plain(key) not in _KNOWN[kind]
    )


def put_back(game: dict[str, Any], extras: tuple[Extra, ...]) -> None:
    players, paths = game["metadata"]["players"], {extra.path for extra in extras}
    for seat, player in enumerate(players):
        if isinstance(player, str) and ("metadata", "players", seat) in paths:
            players[seat] = {"name": player}
    places = {path: data for path, _, data in _objects(game)}
    for path, key, value in extras:
        places.get(path, {}).setdefault(key, json.loads(value))


def doubts(game: Fields) -> Iterator[str]:
    """A warning for each unknown key that was probably meant to have an effect."""
    for _, kind, data in _objects(game.written):
        if kind != "ruleset":  # It refuses what it does not know.
            unknown = {key: data[key] for key in data if plain(key) not in _KNOWN[kind]}
            yield from stray_rules(unknown)
            for key in unknown:
                for meant in get_close_matches(plain(key), _KNOWN[kind], 1, cutoff=0.85):
                    if meant != "ruleset":
                        yield f"{brief(key)} is ignored: did you mean {_KNOWN[kind][meant]}?"


def stray_rules(data: dict[str, Any]) -> Iterator[str]:
    for key, value in data.items():
        keys = [key, *value] if isinstance(value, dict) else [key]
        if value is not None and ("rule" in plain(key) or any(map(is_a_rule, keys))):
            yield f"{brief(key)} is ignored: rules belong in the ruleset of a game's metadata"
