"""Reading game files and match files."""

import re

import attrs

from euchre._checks import brief
from euchre.errors import RecordError
from euchre.records._reading import at, expect, read_json
from euchre.records.egn._deals import read_deals
from euchre.records.egn._fields import GAME_TYPE, MATCH_TYPE, Fields, plain, whole
from euchre.records.egn._game import Game
from euchre.records.egn._metadata import read_metadata
from euchre.records.egn._ruleset import read_ruleset
from euchre.state import State

_MOST_DEALS = 100
# A marker byte and a protobuf tag, or an old file's first field. UTF-16 would have a second zero.
_BINARY = re.compile(r'[\x01\x02]|\x00[\n\x12\x1a"][^\x00]|\n[\x14\x15]Euchre')


def loads(text: str | bytes) -> Game:
    """The game in an `.egn` file, or in a match of one game. A fault raises `RecordError`."""
    games = loads_all(text)
    if len(games) != 1:
        raise RecordError(f"this match has {len(games)} games, not one: read it with loads_all")
    return games[0]


def loads_all(text: str | bytes) -> tuple[Game, ...]:
    """Every game in an `.emn` match file, or the one in an `.egn` file."""
    head = text[:16].decode("latin-1") if isinstance(text, bytes | bytearray) else text
    if isinstance(head, str) and _BINARY.match(head):
        raise RecordError("binary .egnb and .emnb files are not supported: convert this to JSON")
    file = Fields(read_json(text))
    if plain(file.get("fileType", "")) == plain(MATCH_TYPE):
        return _read_match(file)
    return (_read_game(file),)


def _check_version(file: Fields, newest: int) -> None:
    version = file.raw("version")
    if version is None:
        raise RecordError("version is missing")
    if not re.fullmatch(rf"1\.[0-{newest}](\.[0-9]+)?", str(version).strip()):
        raise RecordError(f"version: only 1.0 to 1.{newest} can be read, not {brief(version)}")


def _read_match(file: Fields) -> tuple[Game, ...]:
    _check_version(file, 2)
    metadata = Fields(file.need("metadata", dict))
    listed = metadata.items("players")
    with at("players"):
        players = {Fields(player).need("id", str): player for player in listed}
        if len(players) < len(listed):
            raise RecordError("two players have the same id")
    games = []
    for number, data in enumerate(file.need("games", list), 1):
        with at(f"game {number}"):
            game = Fields(data)
            ids = game.items("playersOverride")
            with at("playersOverride"):
                for known in ids:
                    if expect(known, str) not in players:
                        raise RecordError(f"{brief(known)} is not among the match's players")
                if ids and not len(ids) == len(set(ids)) == 4:
                    raise RecordError("there must be four different players")
            seated = [players[known] for known in ids]
            games.append(_read_game(Fields(game.need("gameData", dict)), seated))
    return tuple(games)


def _read_game(file: Fields, seated: list[object] | None = None) -> Game:
    if plain(file.get("fileType", "")) != plain(GAME_TYPE):
        raise RecordError(f'fileType: this is not a record with "fileType": "{GAME_TYPE}"')
    _check_version(file, 6)
    metadata = Fields(file.need("metadata", dict))
    about = read_metadata(metadata, seated or metadata.items("players", 10))
    rules = Fields(metadata.maybe("ruleset", dict) or {})
    with at("ruleset"):
        variant = read_ruleset(rules)
    score = _read_score(metadata, "initialScore")
    with at("initialScore"):
        opening = variant.new_game(seed=0, dealer=0, score=score)
    file.need("deals", list)
    game = read_deals(opening, file.items("deals", _MOST_DEALS), about["players"])
    claimed = _claimed(_read_score(metadata, "finalScore"), game.state)
    return attrs.evolve(game, **about, claimed_score=claimed)


def _read_score(metadata: Fields, key: str) -> tuple[int, ...] | None:
    score = metadata.items(key)
    if len(score) not in (0, 2):
        raise RecordError(f"{key}: there must be 2 scores, not {len(score)}")
    with at(key):
        return tuple(map(whole, score)) or None


def _claimed(final: tuple[int, ...] | None, state: State) -> tuple[int, ...] | None:
    if final is None or final == state.score:
        return None
    # A hand that was claimed or conceded stops short, yet was scored at the table.
    if state.result is None and all(a >= b for a, b in zip(final, state.score, strict=True)):
        return final
    raise RecordError(f"finalScore is {list(final)}, but the play gives {list(state.score)}")
