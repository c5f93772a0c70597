"""Players, titles and the like."""

import re
from contextlib import suppress
from datetime import date
from typing import Any

from euchre._support.checks import brief
from euchre.errors import RecordError
from euchre.records._reading import at
from euchre.records.egn._fields import Fields, read_text
from euchre.records.egn._game import Game, PlayerId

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


def write_metadata(game: Game) -> dict[str, object]:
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
    texts["date"] = game.date and _write_date(game.date)
    return {
        **{key: value for key, value in {**texts, "teamNames": game.team_names}.items() if value},
        "players": [player if len(player) > 1 else player["name"] for player in players],
    }


def _write_date(text: str) -> str:
    with suppress(ValueError):
        date.fromisoformat(text[:10])
        if found := _DATE.fullmatch(text.upper()):
            return found[0].replace(" ", "T") if found["zone"] else found[0]
    raise RecordError(f"date: write a real one, like 2026-03-14T19:30, not {brief(text)}")


def version_for(game: Game) -> str:
    """1.4, which most programs accept, unless the game has something that only 1.6 admits."""
    return "1.6" if game.team_names or (game.date and ":" not in game.date) else "1.4"
