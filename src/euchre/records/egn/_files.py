"""Reading game files and match files."""

import re
import warnings
from collections.abc import Iterator
from itertools import product

import attrs

from euchre._support.checks import brief, check_flags
from euchre.contracts import HAND_SIZE
from euchre.core import Phase, State
from euchre.errors import RecordError
from euchre.records._reading import at, expect, read_json
from euchre.records.egn import _extras
from euchre.records.egn._deals import read_deals
from euchre.records.egn._fields import GAME_TYPE, MATCH_TYPE, Fields, plain, whole
from euchre.records.egn._game import Game
from euchre.records.egn._metadata import read_metadata
from euchre.records.egn._ruleset import check_no_ruleset, read_ruleset
from euchre.scoring import hand_points
from euchre.variants import FourHanded

_MOST_DEALS = 100
# A marker byte and a protobuf tag, or an old file's first field. UTF-16 would have a second zero.
_BINARY = re.compile(r'[\x01\x02]|\x00[\n\x12\x1a"][^\x00]|\n[\x14\x15]Euchre')


def loads(text: str | bytes, *, four_to_a_trick: bool = False) -> Game:
    """The game in an `.egn` file, or in a match of one game. A fault raises `RecordError`.

    With `four_to_a_trick`, comments on a lone hand are numbered as the format's replayer does.
    """
    games = _with_warnings(text, four_to_a_trick)
    if len(games) != 1:
        raise RecordError(f"this match has {len(games)} games, not one: read it with loads_all")
    return games[0]


def loads_all(text: str | bytes, *, four_to_a_trick: bool = False) -> tuple[Game, ...]:
    """Every game in an `.emn` match file, or the one in an `.egn` file."""
    return _with_warnings(text, four_to_a_trick)


def _with_warnings(text: str | bytes, four_to_a_trick: bool) -> tuple[Game, ...]:
    check_flags(four_to_a_trick=four_to_a_trick)
    head = text[:16].decode("latin-1") if isinstance(text, bytes | bytearray) else text
    if isinstance(head, str) and _BINARY.match(head):
        raise RecordError("binary .egnb and .emnb files are not supported: convert this to JSON")
    file, doubts = Fields(read_json(text)), list[str]()
    if file_type(file) == plain(MATCH_TYPE):
        games = _read_match(file, four_to_a_trick, doubts)
    else:
        games = (read_game(file, four_to_a_trick),)
        doubts += _extras.doubts(file)
    for doubt in dict.fromkeys(doubts):
        warnings.warn(doubt, stacklevel=3)
    return games


def file_type(file: Fields) -> str:
    """What a file says it is, in plain form. Empty if it does not say."""
    return plain(file.get("fileType", ""))


def _check_version(file: Fields, newest: int) -> None:
    version = file.raw("version")
    if version is None:
        raise RecordError("version is missing")
    if not re.fullmatch(rf"1\.[0-{newest}](\.[0-9]+)?", str(version).strip()):
        raise RecordError(f"version: only 1.0 to 1.{newest} can be read, not {brief(version)}")


def _read_match(file: Fields, four_to_a_trick: bool, doubts: list[str]) -> tuple[Game, ...]:
    _check_version(file, 2)
    metadata = Fields(file.need("metadata", dict))
    check_no_ruleset(file, metadata)
    doubts += _extras.doubts_about(file, "a match")
    doubts += _extras.doubts_about(metadata, "a match's metadata")
    listed = metadata.items("players")
    with at("players"):
        players = {Fields(player).need("id", str): player for player in listed}
        if len(players) < len(listed):
            raise RecordError("two players have the same id")
    games = []
    for number, data in enumerate(file.need("games", list), 1):
        with at(f"game {number}"):
            game = Fields(data)
            check_no_ruleset(game)
            ids = game.items("playersOverride")
            with at("playersOverride"):
                for known in ids:
                    if expect(known, str) not in players:
                        raise RecordError(f"{brief(known)} is not among the match's players")
                if ids and not len(ids) == len(set(ids)) == 4:
                    raise RecordError("there must be four different players")
            seated = [players[known] for known in ids]
            record = Fields(game.need("gameData", dict))
            games.append(read_game(record, four_to_a_trick, seated))
            doubts += [*_extras.doubts_about(game, "a match's game"), *_extras.doubts(record)]
    return tuple(games)


def read_game(file: Fields, four_to_a_trick: bool, seated: list[object] | None = None) -> Game:
    if file_type(file) != plain(GAME_TYPE):
        raise RecordError(f'fileType: this is not a record with "fileType": "{GAME_TYPE}"')
    _check_version(file, 6)
    check_no_ruleset(file)
    metadata = Fields(file.need("metadata", dict))
    about = read_metadata(metadata, seated or metadata.items("players", 10))
    rules = Fields(metadata.maybe("ruleset", dict) or {})
    with at("ruleset"):
        variant = read_ruleset(rules)
    score = _read_score(metadata, "initialScore")
    with at("initialScore"):
        opening = variant.new_game(seed=0, dealer=0, score=score)
    file.need("deals", list)
    game = read_deals(opening, file.items("deals", _MOST_DEALS), about["players"], four_to_a_trick)
    claimed = _claimed(_read_score(metadata, "finalScore"), game, variant)
    # A match's players stand in for the game's own, so what was said of those does not apply.
    extras = [x for x in _extras.find(file) if not (seated and "players" in x.path)]
    source = game._source._replace(
        extras=tuple(extras), players=tuple(about["players"]), lines=game.lines
    )
    return attrs.evolve(game, **about, claimed_score=claimed, _source=source)


def _read_score(metadata: Fields, key: str) -> tuple[int, ...] | None:
    score = metadata.items(key)
    if len(score) not in (0, 2):
        raise RecordError(f"{key}: there must be 2 scores, not {len(score)}")
    with at(key):
        return tuple(map(whole, score)) or None


def _claimed(
    final: tuple[int, ...] | None, game: Game, variant: FourHanded
) -> tuple[int, ...] | None:
    state = game.state
    if final is None or final == state.score:
        return None
    gain = tuple(after - before for after, before in zip(final, state.score, strict=True))
    if game._has_no_deals and min(gain) >= 0:
        return final  # The record is a bare result.
    fault = f"finalScore is {list(final)}, but the play gives {list(state.score)}"
    if state.result:
        raise RecordError(fault)
    # A hand that was claimed or conceded stops short, yet was scored at the table.
    if gain not in set(_possible_points(state, variant)):
        raise RecordError(f"{fault}, and the unfinished hand could not make up the difference")
    return final


def _possible_points(state: State, variant: FourHanded) -> Iterator[tuple[int, int]]:
    """The points by side for each way that the open bids and the tricks left could go."""
    contract = state.contract
    sides = [variant.side_of(contract.maker)] if contract else [0, 1]
    for side, alone in product(sides, [contract.alone] if contract else [False, True]):
        defences = {False, alone and variant.defend_alone != "never"}
        if contract and state.phase is Phase.PLAYING:
            defences = {contract.lone_defender is not None}
        won, lost = state.tricks_won[side], state.tricks_won[1 - side]
        for tricks, lone in product(range(won, HAND_SIZE - lost + 1), defences):
            ours, theirs = hand_points(tricks, variant.scoring, alone=alone, defended_alone=lone)
            yield (theirs, ours) if side else (ours, theirs)
