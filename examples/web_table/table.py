"""One table: its seats and its game.

Only `_computer_move` ever waits, so no request can interleave with another, or hold one up.
"""

import asyncio
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable, Sequence

import attrs

from euchre import Action, State, Variant, hosting
from euchre.bots import RandomBot

from . import computers, display, house_rules, speech
from .messages import Message, Refusal, plain
from .settings import Settings
from .talk import Kind, Talk


@attrs.define(eq=False)
class Player:
    name: str
    token: str = attrs.field(factory=lambda: secrets.token_urlsafe(32), repr=False)
    send: Callable[[Message], None] | None = None
    away_since: float = 0.0
    stood_in_for: bool = False
    talk: Talk = attrs.field(factory=Talk)
    chat_ids: deque[str] = attrs.field(factory=lambda: deque(maxlen=100))


def _names(seats: Sequence[Player | None], listener: int | None) -> list[str]:
    return [
        "You" if seat == listener else player.name if player else computers.NAMES[seat]
        for seat, player in enumerate(seats)
    ]


class Table:
    def __init__(
        self,
        name: str,
        variant: Variant,
        settings: Settings,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        self.id = secrets.token_hex(6)
        self.name, self.variant, self.settings = name, variant, settings
        self.rules = house_rules.describe(variant)
        self.seats: list[Player | None] = [None] * variant.players
        self.state: State | None = None
        self.moves = 0
        self.last_used = time.monotonic()
        self.former: deque[tuple[str, str]] = deque(maxlen=100)  # Tokens, and why they lapsed.
        self._on_change = on_change
        self._finishers = self.seats.copy()  # Who sat where for the latest move.
        self._cursors: list[str | None] = [None] * variant.players
        self._left: dict[str, int] = {}  # The seats of those who have left this game, by name.
        self._vacated: set[int] = set()  # The seats that were left in this hand.
        self._next_move: asyncio.Task[None] | None = None
        self._planned_for: object = None

    @property
    def players(self) -> list[Player]:
        return [player for player in self.seats if player]

    @property
    def playing(self) -> bool:
        return self.state is not None and bool(self.variant.legal_actions(self.state))

    @property
    def free_seats(self) -> list[int]:
        """Someone who has seen a hand and left must not come back to another, under any name."""
        free = [seat for seat, player in enumerate(self.seats) if player is None]
        return [seat for seat in free if seat in self._vacated] if self._vacated else free

    def seat_label(self, seat: int) -> str:
        """A free seat, by who is on its side."""
        names, side = self.names(), self.variant.sides[self.variant.side_of(seat)]
        partners = [names[other] for other in side if other != seat]
        return f"In place of {names[seat]}" + f", with {speech.listed(partners)}" * bool(partners)

    def names(self, listener: int | None = None) -> list[str]:
        return _names(self.seats, listener)

    def join(self, name: str, seat: int | None = None) -> Player:
        if not (free := self.free_seats):
            later = " Try again when this hand is over." * (None in self.seats)
            raise Refusal(f"That table is full.{later}")
        if plain(name).startswith(("computer ", "robot ")):
            raise Refusal("That name is kept for the computer players.")
        if plain(name) in [plain(taken) for taken in (*self.names(), "You")]:
            raise Refusal("That name is taken at this table.")
        if (own := self._left.get(plain(name))) is not None:
            if own not in free or seat not in (None, own):
                raise Refusal("In this game you can come back only to your own seat.")
            seat = own
        elif seat is None:  # A newcomer most likely comes in place of someone.
            seat = min(free, key=lambda seat: seat not in self._left.values())
        elif seat not in free:
            raise Refusal("That seat is not free.")
        heir = f", and takes over from {self.names()[seat]}" if self.playing else ""
        self._tell_all("notice", f"{name} joined{heir}.")
        player = self.seats[seat] = Player(name)
        if self.playing:
            player.talk.add("notice", f"You take over a game under way. {self.teams(seat)}")
        return player

    def connect(self, player: Player, send: Callable[[Message], None], told: int | None) -> None:
        """Send a player the table from now on, from the line after `told`, or with a recap."""
        if player.away_since:
            self._tell_all("notice", f"{player.name} is back.", but=player)
        if player.stood_in_for:
            player.talk.add("notice", "A computer played for you while you were away.")
        player.send, player.away_since, player.stood_in_for = send, 0.0, False
        player.talk.told = told or 0
        self._changed(recap=player if told is None else None)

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
                    self.leave(player, f"Your seat at {self.name} was freed while you were away.")

    def leave(self, player: Player, why: str = "You left the table.") -> None:
        seat = self.seats.index(player)
        self.seats[seat] = None
        self.former.append((player.token, why))
        if self.state and self.playing:
            self._left[plain(player.name)] = seat
            if not self.state.result:
                self._vacated.add(seat)
        heir = f" {self.names()[seat]} takes the seat." if self.playing else ""
        self._tell_all("notice", f"{player.name} left.{heir}")
        self._changed()

    def change_partners(self, player: Player, step: int) -> None:
        """Move everyone else one seat round, which gives this player the next partner."""
        if self.playing:
            raise Refusal("Partners can be changed only before the start of a game.")
        if len(self.variant.sides) == self.variant.players:
            raise Refusal("There are no partners in this game.")
        others = [seat for seat in range(self.variant.players) if self.seats[seat] is not player]
        moving = deque(self.seats[seat] for seat in others)
        moving.rotate(step)
        for seat, other in zip(others, moving, strict=True):
            self.seats[seat] = other
        self.state = None  # The last game was played in other seats.
        self._tell_teams()
        self._changed()

    def teams(self, listener: int) -> str:
        names, own = self.names(), self.variant.sides[self.variant.side_of(listener)]
        partners = [names[seat] for seat in own if seat != listener]
        others = speech.listed([name for seat, name in enumerate(names) if seat not in own])
        ours = (
            f"Your {'partners are' if partners[1:] else 'partner is'} {speech.listed(partners)}. "
        )
        return f"{ours if partners else ''}You play against {others}."

    def start(self) -> None:
        if self.playing:
            raise Refusal("The game has already begun.")
        self.free_abandoned_seats()
        self.state = state = self.settings.new_game(self.variant)
        self._cursors = [None] * len(self.seats)
        self._tell_teams("The game begins. ")
        for player in self.players:
            if not player.send:
                self._say_away(player)
        self._advance(None, state)

    def act(self, player: Player, action: Action) -> None:
        if self.state is None:
            raise Refusal("The game has not begun.")
        seat = self.seats.index(player)
        self._advance(self.state, self.variant.apply(self.state, action, seat=seat))

    def claim(self, player: Player) -> None:
        if self.state is None:
            raise Refusal("The game has not begun.")
        self._advance(self.state, hosting.claim(self.state, self.seats.index(player)))

    def chat(self, player: Player, text: str) -> None:
        self._tell_all("chat", f"{player.name} says: {text}")
        self._changed()

    def close(self) -> None:
        self._cancel_move()

    def _cancel_move(self) -> None:
        if self._next_move:
            self._next_move.cancel()

    def _advance(self, before: State | None, state: State) -> None:
        self.state, self.moves, self._finishers = state, self.moves + 1, self.seats.copy()
        for seat, player in enumerate(self.seats):
            update = hosting.catch_up(state, seat, self._cursors[seat])
            self._cursors[seat] = update.cursor
            if player:
                views = before and self.variant.view(before, seat), self.variant.view(state, seat)
                for line in speech.news(update.events, *views, self.names(seat)):
                    player.talk.add(*line)
        if state.result:
            self._vacated.clear()
        if not self.playing:
            self._left.clear()
        self._changed()
        self.free_abandoned_seats()

    def _changed(self, recap: Player | None = None) -> None:
        for player in self.players:
            if player.send:
                player.send(self._page(player, recap=player is recap))
        self._on_change()
        state, due = self.state, self._computer_due()
        if self._planned_for == (self.moves, due):
            return  # Other players' comings and goings must not put the move off.
        self._planned_for = (self.moves, due)
        self._cancel_move()
        if state and due is not None:
            self._next_move = asyncio.create_task(self._computer_move(state, due))

    def _computer_due(self) -> float | None:
        """The time from which the next move is the computer's, or None if it is not."""
        if not (self.state and self.playing and any(player.send for player in self.players)):
            return None  # With nobody watching, the game waits.
        player = None if self.state.result else self.seats[self.state.to_act]
        if player is None:
            return 0.0
        return None if player.send else player.away_since + self.settings.takeover_after

    async def _computer_move(self, state: State, due: float) -> None:
        await asyncio.sleep(max(0, due - time.monotonic()))
        await asyncio.sleep(self.settings.pace * (3 if state.result else 1))
        try:
            after = await computers.move(state, self.settings.bot)
        except Exception:
            # The error could name the bot's cards, so it goes only to the log.
            logging.getLogger(__name__).exception("The bot failed at table %s", self.id)
            self._tell_all("notice", "The computer player failed, so its move is made at random.")
            after = await computers.move(state, RandomBot())
        absent = None if state.result else self.seats[state.to_act]
        if absent and not absent.stood_in_for:
            absent.stood_in_for = True
            self._tell_all("notice", f"A computer now plays for {absent.name}.", but=absent)
        self._advance(state, after)

    def _tell_all(self, kind: Kind, text: str, but: Player | None = None) -> None:
        for player in self.players:
            if player is not but:
                player.talk.add(kind, text)

    def _tell_teams(self, opening: str = "") -> None:
        for player in self.players:
            player.talk.add("notice", opening + self.teams(self.seats.index(player)))

    def _say_away(self, player: Player) -> None:
        wait = f" A computer will stand in after {self.settings.takeover_after:.0f} seconds."
        self._tell_all(
            "notice", f"{player.name} is away.{wait if self.playing else ''}", but=player
        )

    def _page(self, player: Player, *, recap: bool) -> Message:
        # A finished game stays on show to those who finished it, told with the names it had.
        over = not self.playing and player in self._finishers
        state = self.state if self.playing or over else None
        seat = self.seats.index(player)
        names = _names(self._finishers if over else self.seats, seat)
        return {
            "type": "table",
            "name": self.name,
            "rules": self.rules,
            "teams": self.teams(seat),
            "seat": seat,
            "sides": self.variant.sides,
            "names": self.names(seat),
            "away": [bool(other and not other.send) for other in self.seats],
            "news": [{"kind": n.kind, "text": n.text} for n in player.talk.news(recap=recap)],
            "told": player.talk.count,
            "moves": self.moves,
            "game": state and display.game(self.variant.view(state, seat), names, over),
        }
