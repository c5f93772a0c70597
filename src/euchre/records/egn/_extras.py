"""Keys that the format does not have: kept for writing back, and questioned if they look meant."""

import json
import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, NamedTuple, TypeAlias

from euchre._support.checks import brief
from euchre.records.egn._fields import BIDDING, OLD_KEYS, PLAY, Fields, plain
from euchre.records.egn._ruleset import KEYS_READ, is_a_rule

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


def find(game: Fields) -> tuple[Extra, ...]:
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


def doubts(game: Fields) -> Iterator[str]:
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
