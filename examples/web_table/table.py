"""One table: its seats, its game, its talk and its computer players.

Only `_computer_move` ever waits, so no request can interleave with another, or hold one up.
"""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import Callable, Sequence
from random import Random

import attrs

from euchre import Action, NextHand, Phase, State, Variant, narration

from . import display, house_rules
from .messages import Message, Refusal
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
    """Something said at the table, with the words for each seat. An empty string is silence."""

    number: int
    kind: str
    words: Sequence[str]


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

    @property
    def players(self) -> list[Player]:
        return [player for player in self.seats if player]

    @property
    def playing(self) -> bool:
        return self.state is not None and self.state.phase is not Phase.GAME_OVER

    @property
    def open(self) -> bool:
        return self.state is None and None in self.seats

    def names(self, listener: int | None = None) -> list[str]:
        return [
            "You" if seat == listener else player.name if player else f"Computer {seat + 1}"
            for seat, player in enumerate(self.seats)
        ]

    def join(self, name: str) -> Player:
        if not self.open:
            raise Refusal("That table is full, or its game has begun.")
        if name.casefold() in [taken.casefold() for taken in (*self.names(), "You")]:
            raise Refusal("That name is taken at this table.")
        if name.casefold().startswith("computer "):
            raise Refusal("That name is kept for the computer players.")
        player = self.seats[self.seats.index(None)] = Player(name, told=self._count())
        self._say(
            "notice", lambda seat: f"{name} joined." if self.seats[seat] is not player else ""
        )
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
        wait = f" A computer will stand in after {self.settings.takeover_after:.0f} seconds."
        self._notice(f"{player.name} is away.{wait if self.playing else ''}", but=player)
        self._changed()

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
        self._events_told = 0
        self._say("notice", lambda seat: f"The game begins. {self.teams(seat)}")
        self._advance(self.settings.new_game(self.variant))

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

    def _advance(self, state: State) -> None:
        self.state, since = state, self._events_told
        seen = [self.variant.events(state, seat, since) for seat in range(self.variant.players)]
        self._events_told += len(seen[0])
        for event in zip(*seen, strict=True):
            self._add("event", [narration.describe(e, self.names(s)) for s, e in enumerate(event)])
        if state.result is None:
            seat = state.to_act
            prompt = narration.whose_turn(self.variant.view(state, seat), self.names(seat))
            self._say("turn", lambda listener: prompt if listener == seat else "")
        self._changed()

    def _changed(self) -> None:
        self._broadcast()
        self.close()
        # With nobody watching, the game waits.
        if self.state and self.playing and any(player.send for player in self.players):
            self._next_move = asyncio.create_task(self._computer_move(self.state))

    async def _computer_move(self, state: State) -> None:
        """Move if no person is going to. Any change at the table cancels this and starts afresh."""
        action: Action = NextHand()
        if state.phase is Phase.HAND_OVER:
            await asyncio.sleep(3 * self.settings.pace)
        else:
            if player := self.seats[state.to_act]:
                if player.send:
                    return
                await asyncio.sleep(
                    player.away_since + self.settings.takeover_after - time.monotonic()
                )
            await asyncio.sleep(self.settings.pace)
            # In a thread, so that a bot's thinking holds up no other table.
            view = self.variant.view(state, state.to_act)
            action = await asyncio.to_thread(self.settings.bot, view, Random())
        self._advance(self.variant.apply(state, action))

    def _count(self) -> int:
        return self._lines[-1].number if self._lines else 0

    def _add(self, kind: str, words: Sequence[str]) -> None:
        self._lines.append(Line(self._count() + 1, kind, words))

    def _say(self, kind: str, words_for: Callable[[int], str]) -> None:
        self._add(kind, [words_for(seat) for seat in range(self.variant.players)])

    def _notice(self, text: str, but: Player | None = None) -> None:
        self._say("notice", lambda seat: "" if but and self.seats[seat] is but else text)

    def _broadcast(self) -> None:
        for seat, player in enumerate(self.seats):
            if player and player.send:
                player.send(self._page(seat, player.told))
                player.told = self._count()

    def _page(self, seat: int, told: int) -> Message:
        news = [line for line in self._lines if line.number > told and line.words[seat]]
        return {
            "type": "table",
            "name": self.name,
            "rules": self.rules,
            "teams": self.teams(seat),
            "seat": seat,
            "sides": self.variant.sides,
            "names": self.names(seat),
            "away": [bool(player and not player.send) for player in self.seats],
            "news": [{"kind": line.kind, "text": line.words[seat]} for line in news],
            "told": self._count(),
            "game": self.state
            and display.game(self.variant.view(self.state, seat), self.names(seat)),
        }
