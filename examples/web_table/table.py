"""One table: its seats, its game, its talk and its computer players.

Only `_computer_move` ever waits, so no request can interleave with another, or hold one up.
"""

import asyncio
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from random import Random

import attrs

from euchre import Action, NextHand, Phase, State, Variant, narration

from . import display, house_rules
from .messages import Message, Refusal, plain
from .settings import Settings

_RECAP = 12  # Lines told again after a reload: enough to pick up the thread, and quick to hear.


@attrs.define(eq=False)
class Player:
    name: str
    token: str = attrs.field(factory=lambda: secrets.token_urlsafe(32), repr=False)
    send: Callable[[Message], None] | None = None
    away_since: float = 0.0
    told: int = 0


@attrs.frozen
class Line:
    """Something said at the table, in the words for each player. An empty string is silence."""

    number: int
    kind: str
    words: Mapping[Player, str]


class Table:
    def __init__(self, name: str, variant: Variant, settings: Settings) -> None:
        self.id = secrets.token_hex(6)
        self.name, self.variant, self.settings = name, variant, settings
        self.rules = house_rules.describe(variant)
        self.seats: list[Player | None] = [None] * variant.players
        self.state: State | None = None
        self.last_used = time.monotonic()
        self._lines: deque[Line] = deque(maxlen=500)
        self._events_told = 0
        self._next_move: asyncio.Task[None] | None = None
        self._planned_for: object = None
        # Not asyncio's shared pool, which a few slow bots could fill.
        self._thinker = ThreadPoolExecutor(1)

    @property
    def players(self) -> list[Player]:
        return [player for player in self.seats if player]

    @property
    def playing(self) -> bool:
        return self.state is not None and self.state.phase is not Phase.GAME_OVER

    @property
    def open(self) -> bool:
        return not self.playing and None in self.seats

    def names(self, listener: int | None = None) -> list[str]:
        return [
            "You" if seat == listener else player.name if player else f"Computer {seat + 1}"
            for seat, player in enumerate(self.seats)
        ]

    def join(self, name: str) -> Player:
        if not self.open:
            raise Refusal("That table is full, or its game has begun.")
        if plain(name) in [plain(taken) for taken in (*self.names(), "You")]:
            raise Refusal("That name is taken at this table.")
        if plain(name).startswith("computer "):
            raise Refusal("That name is kept for the computer players.")
        player = self.seats[self.seats.index(None)] = Player(name)
        self._notice(f"{name} joined.", but=player)
        return player

    def connect(self, player: Player, send: Callable[[Message], None], told: int | None) -> None:
        """Send a player the table from now on, starting after the line numbered `told`."""
        if player.away_since:
            self._notice(f"{player.name} is back.", but=player)
        if told is not None:
            player.told = told
        elif player.away_since or player.send:
            player.told = self._count() - _RECAP
        player.send, player.away_since = send, 0.0
        self._changed()

    def disconnect(self, player: Player) -> None:
        player.send, player.away_since = None, time.monotonic()
        self._say_away(player)
        self._changed()

    def free_abandoned_seats(self) -> None:
        """Between games, a player who has stayed away must not keep a seat from those waiting."""
        if not self.playing and any(player.send for player in self.players):
            for player in self.players:
                away = time.monotonic() - player.away_since
                if not player.send and away > self.settings.takeover_after:
                    self.leave(player)

    def _say_away(self, player: Player) -> None:
        wait = f" A computer will stand in after {self.settings.takeover_after:.0f} seconds."
        self._notice(f"{player.name} is away.{wait if self.playing else ''}", but=player)

    def leave(self, player: Player) -> None:
        seat = self.seats.index(player)
        self.seats[seat] = None
        heir = f" {self.names()[seat]} takes the seat." if self.playing else ""
        self._notice(f"{player.name} left.{heir}")
        self._changed()

    def change_partners(self, player: Player, step: int) -> None:
        """Move everyone else one seat round, which gives this player the next partner."""
        if self.state is not None:
            raise Refusal("Partners can be changed only before the start.")
        if len(self.variant.sides) == self.variant.players:
            raise Refusal("There are no partners in this game.")
        others = [seat for seat in range(self.variant.players) if self.seats[seat] is not player]
        moving = deque(self.seats[seat] for seat in others)
        moving.rotate(step)
        for seat, other in zip(others, moving, strict=True):
            self.seats[seat] = other
        self._say("notice", self.teams)
        self._changed()

    def teams(self, listener: int) -> str:
        names, own = self.names(), self.variant.sides[self.variant.side_of(listener)]
        partners = " and ".join(names[seat] for seat in own if seat != listener)
        others = " and ".join(name for seat, name in enumerate(names) if seat not in own)
        return f"{f'Your partner is {partners}. ' if partners else ''}You play against {others}."

    def start(self) -> None:
        if self.playing:
            raise Refusal("The game has already begun.")
        self.state, self._events_told = self.settings.new_game(self.variant), 0
        self._say("notice", lambda seat: f"The game begins. {self.teams(seat)}")
        for player in self.players:
            if not player.send:
                self._say_away(player)
        self._advance(self.state)

    def act(self, player: Player, action: Action) -> None:
        if self.state is None:
            raise Refusal("The game has not begun.")
        self._advance(self.variant.apply(self.state, action, seat=self.seats.index(player)))

    def chat(self, player: Player, text: str) -> None:
        self._say("chat", lambda _: f"{player.name} says: {text}")
        self._broadcast()

    def close(self) -> None:
        if self._next_move:
            self._next_move.cancel()
        self._thinker.shutdown(wait=False, cancel_futures=True)

    def _advance(self, state: State) -> None:
        self.state, since = state, self._events_told
        seen = [self.variant.events(state, seat, since) for seat in range(self.variant.players)]
        self._events_told += len(seen[0])
        for event in zip(*seen, strict=True):
            words = [narration.describe(e, self.names(seat)) for seat, e in enumerate(event)]
            self._add("event", words)
        if state.result is None:
            seat = state.to_act
            prompt = narration.whose_turn(self.variant.view(state, seat), self.names(seat))
            self._say("turn", lambda listener: prompt if listener == seat else "")
        self._changed()

    def _changed(self) -> None:
        self._broadcast()
        state, due = self.state, self._computer_due()
        if self._planned_for == (state, due):
            return  # Other players' comings and goings must not put the move off.
        self._planned_for = (state, due)
        if self._next_move:
            self._next_move.cancel()
        if state and due is not None:
            self._next_move = asyncio.create_task(self._computer_move(state, due))

    def _computer_due(self) -> float | None:
        """The time from which the next move is the computer's, or None if it is not."""
        if not (self.state and self.playing and any(player.send for player in self.players)):
            return None  # With nobody watching, the game waits.
        player = None if self.state.phase is Phase.HAND_OVER else self.seats[self.state.to_act]
        if player is None:
            return 0.0
        return None if player.send else player.away_since + self.settings.takeover_after

    async def _computer_move(self, state: State, due: float) -> None:
        await asyncio.sleep(max(0, due - time.monotonic()))
        if state.phase is Phase.HAND_OVER:
            await asyncio.sleep(3 * self.settings.pace)
            self._advance(self.variant.apply(state, NextHand()))
            return
        await asyncio.sleep(self.settings.pace)
        view, rng = self.variant.view(state, state.to_act), Random()
        try:
            thinking = self._thinker.submit(self.settings.bot, view, rng)
            state = self.variant.apply(state, await asyncio.wrap_future(thinking))
        except Exception:
            # The error could name the bot's cards, so it goes only to the log.
            logging.getLogger(__name__).exception("The bot failed at table %s", self.id)
            self._notice("The computer player failed, so its move is made at random.")
            state = self.variant.apply(state, rng.choice(view.legal_actions))
        self._advance(state)

    def _count(self) -> int:
        return self._lines[-1].number if self._lines else 0

    def _add(self, kind: str, words: list[str]) -> None:
        # By player, since players change seats and seats change hands.
        heard = {player: text for player, text in zip(self.seats, words, strict=True) if player}
        self._lines.append(Line(self._count() + 1, kind, heard))

    def _say(self, kind: str, words_for: Callable[[int], str]) -> None:
        self._add(kind, [words_for(seat) for seat in range(self.variant.players)])

    def _notice(self, text: str, but: Player | None = None) -> None:
        self._say("notice", lambda seat: "" if but and self.seats[seat] is but else text)

    def _broadcast(self) -> None:
        for seat, player in enumerate(self.seats):
            if player and player.send:
                player.send(self._page(seat, player))
                player.told = self._count()

    def _page(self, seat: int, player: Player) -> Message:
        news = [n for n in self._lines if n.number > player.told and n.words.get(player)]
        # A prompt that events have overtaken would mislead a player who is catching up.
        latest = max((line.number for line in news if line.kind == "event"), default=0)
        news = [line for line in news if line.kind != "turn" or line.number > latest]
        return {
            "type": "table",
            "name": self.name,
            "rules": self.rules,
            "teams": self.teams(seat),
            "seat": seat,
            "sides": self.variant.sides,
            "names": self.names(seat),
            "away": [bool(player and not player.send) for player in self.seats],
            "news": [{"kind": line.kind, "text": line.words[player]} for line in news],
            "told": self._count(),
            "game": self.state
            and display.game(self.variant.view(self.state, seat), self.names(seat)),
        }
