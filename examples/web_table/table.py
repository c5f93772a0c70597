"""One table: its seats and its game.

A newcomer may choose any seat that a computer plays, and gets it at the next deal. Until then it is
kept for whoever had it. Only `_computer_move` ever waits, so requests never interleave.
"""

import asyncio
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable, Sequence

import attrs

from euchre import Action, PublicView, State, Variant, bots, hosting

from . import computers, display, house_rules, speech
from .messages import Message, Refusal, plain
from .settings import Settings
from .talk import Kind, Talk


@attrs.define(eq=False)
class Player:
    name: str
    seat: int
    watching: bool = False  # They get the seat at the next deal.
    replaced: bool = False  # A computer plays it, until they come back.
    left: bool = False
    token: str = attrs.field(factory=lambda: secrets.token_urlsafe(32), repr=False)
    send: Callable[[Message], None] | None = None
    takeover: asyncio.TimerHandle | None = None
    talk: Talk = attrs.field(factory=Talk)
    chat_ids: deque[str] = attrs.field(factory=lambda: deque(maxlen=100))


def _names(seats: Sequence[Player | None], listener: Player | None) -> list[str]:
    return [
        computers.NAMES[seat] if player is None else "You" if player is listener else player.name
        for seat, player in enumerate(seats)
    ]


class Table:
    def __init__(
        self, name: str, variant: Variant, settings: Settings, on_change: Callable[[], None]
    ) -> None:
        self.id = secrets.token_hex(6)
        self.name, self.variant, self.settings = name, variant, settings
        self.rules = house_rules.summary(variant)
        self.players: list[Player] = []
        self.levels = ["expert"] * variant.players
        self.state: State | None = None
        self.moves = 0
        self.last_used = time.monotonic()
        self.former: deque[tuple[str, str]] = deque(maxlen=100)  # Tokens, and why they lapsed.
        self._on_change = on_change
        self._finishers = self.seats  # Who sat where for the latest move,
        self._audience: list[Player] = []  # and everyone who was told of it.
        self._events = 0  # How many have been told.
        self._next_move: asyncio.Task[None] | None = None
        self._planned_for: int | None = None

    @property
    def seats(self) -> list[Player | None]:
        """Who plays each seat now, with `None` for a computer."""
        seated = {p.seat: p for p in self.players if not (p.watching or p.replaced)}
        return [seated.get(seat) for seat in range(self.variant.players)]

    @property
    def playing(self) -> bool:
        return self.state is not None and bool(self.variant.legal_actions(self.state))

    @property
    def free_seats(self) -> list[int]:
        taken = {player.seat for player in self.players if not player.replaced}
        return [seat for seat in range(self.variant.players) if seat not in taken]

    def seat_label(self, seat: int) -> str:
        """A free seat, by who is on its side."""
        names, side = _names(self.seats, None), self.variant.sides[self.variant.side_of(seat)]
        partners = [names[other] for other in side if other != seat]
        return f"In place of {names[seat]}" + f", with {speech.listed(partners)}" * bool(partners)

    def join(self, name: str, seat: int | None = None, former: Player | None = None) -> Player:
        """Add a newcomer. `former` is who they were here, if they now want another seat."""
        if not (free := self.free_seats):
            raise Refusal("That table is full.")
        if plain(name).startswith(("computer ", "robot ")):
            raise Refusal("That name is kept for the computer players.")
        # The name of someone who may come back goes only with their seat.
        alike = [p for p in self.players if plain(p.name) == plain(name) and p is not former]
        if plain(name) == "you" or any(not p.replaced or seat not in (None, p.seat) for p in alike):
            raise Refusal("That name is taken at this table.")
        if seat is None:  # Best is one that nobody may come back to.
            kept = [player.seat for player in self.players]
            seat = alike[0].seat if alike else min(free, key=kept.__contains__)
        if seat not in free:
            raise Refusal("That seat is not free.")
        if former:
            self._drop(former, "You chose another seat.")
        heir = f", and takes over from {computers.NAMES[seat]} at the next deal" * self.playing
        self._tell_all("notice", f"{name} joined{heir}.")
        self.players.append(player := Player(name, seat, watching=self.playing))
        if not self.playing:
            self._seat(player)
        return player

    def _seat(self, player: Player) -> None:
        """Give a player their seat. Anyone else who hoped for it must go."""
        player.watching = player.replaced = player.left = False
        for other in [p for p in self.players if p.seat == player.seat and p is not player]:
            if other.watching:
                self._drop(other, f"{player.name} came back, so please choose again.")
                self._tell_all("notice", f"{other.name} no longer waits for that seat.")
            else:
                self._drop(other, "Your seat was taken while you were away.")

    def _drop(self, player: Player, why: str) -> None:
        self.players.remove(player)
        self.former.append((player.token, why))

    def connect(self, player: Player, send: Callable[[Message], None], told: int | None) -> None:
        """Send a player the table from now on, from the line after `told`, or with a recap."""
        if player.takeover:
            player.takeover.cancel()
        if player.takeover or player.replaced:
            self._tell_all("notice", f"{player.name} is back.", but=player)
        if player.replaced:
            player.talk.add("notice", "A computer had your seat while you were away.")
            self._seat(player)
        player.send, player.takeover, player.talk.told = send, None, told or 0
        self._changed(recap=player if told is None else None)

    def disconnect(self, player: Player) -> None:
        wait, player.send = self.settings.takeover_after, None
        player.takeover = asyncio.get_running_loop().call_later(wait, self.leave, player, False)
        soon = f" A computer will stand in after {wait:.0f} seconds." * (player in self.seats)
        self._tell_all("notice", f"{player.name} is away.{soon * self.playing}", but=player)
        self._changed()

    def leave(self, player: Player, on_purpose: bool = True) -> None:
        """A player has left, or else has been away too long."""
        if player not in self.players:
            return
        player.left, player.send = on_purpose, None
        if player.watching or (player.left and not self.playing):
            self._drop(player, "You left the table." if on_purpose else "You were away too long.")
        else:
            player.replaced = True
        heir = f" {computers.NAMES[player.seat]} takes the seat." * player.replaced
        gone = "left" if player.left else "has not come back"
        self._tell_all("notice", f"{player.name} {gone}.{heir}", but=player)
        self._changed()

    def change_partners(self, player: Player, step: int) -> None:
        """Move everyone else one seat round, which gives this player the next partner."""
        if self.playing:
            raise Refusal("Partners can be changed only before the start of a game.")
        if len(self.variant.sides) == self.variant.players:
            raise Refusal("There are no partners in this game.")
        others = [seat for seat in range(self.variant.players) if seat != player.seat]
        for other in self.players:
            if other is not player:
                other.seat = others[(others.index(other.seat) + step) % len(others)]
        self.state = None  # The last game was played in other seats.
        self._tell_teams()
        self._changed()

    def set_level(self, player: Player, seat: int, level: str) -> None:
        self._check_seated(player)
        if level not in computers.LEVELS or seat not in self._computer_seats():
            raise Refusal(f"A computer's seat may be {speech.listed(computers.LEVELS, 'or')}.")
        self.levels[seat] = level
        self._tell_all("notice", f"{player.name} set {computers.NAMES[seat]} to {level}.")
        self._changed()

    def _computer_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.seats) if player is None]

    def teams(self, listener: int) -> str:
        names, own = _names(self.seats, None), self.variant.sides[self.variant.side_of(listener)]
        partners = [names[seat] for seat in own if seat != listener]
        others = speech.listed([name for seat, name in enumerate(names) if seat not in own])
        ours = (
            f"Your {'partners are' if partners[1:] else 'partner is'} {speech.listed(partners)}. "
        )
        return f"{ours if partners else ''}You play against {others}."

    def start(self) -> None:
        if self.playing:
            raise Refusal("The game has already begun.")
        for away in [player for player in self.players if not player.send]:
            self._drop(away, "A game began while you were away.")
        self._events = 0
        self._tell_teams("The game begins. ")
        self._advance(None, self.settings.new_game(self.variant))

    def act(self, player: Player, action: Action | None) -> None:
        """Take an action, or with `None` claim the rest."""
        self._check_seated(player)
        if (state := self.state) is None:
            raise Refusal("The game has not begun.")
        if action is None:
            self._advance(state, hosting.claim(state, player.seat))
        else:
            self._advance(state, self.variant.apply(state, action, seat=player.seat))

    def _check_seated(self, player: Player) -> None:
        if player.watching:
            raise Refusal(speech.WATCHING)

    def chat(self, player: Player, text: str) -> None:
        self._tell_all("chat", f"{player.name} says: {text}")
        self._changed()

    def cancel_move(self) -> None:
        if self._next_move:
            self._next_move.cancel()

    def _advance(self, before: State | None, state: State) -> None:
        self.state, self.moves = state, self.moves + 1
        if before and state.hand_number > before.hand_number:
            self._seat_newcomers()
        self._finishers, self._audience = self.seats, [*self.players]
        for player in self.players:
            events = self.variant.events(
                state, None if player.watching else player.seat, self._events
            )
            views = before and self._view(before, player), self._view(state, player)
            names = _names(self.seats, None)
            if not player.watching:  # Even while a computer plays for them.
                names[player.seat] = "You"
            for line in speech.news(events, *views, names):
                player.talk.add(*line)
        self._events += len(self.variant.events(state, None, self._events))
        if not self.playing:
            self._seat_newcomers()
        self._changed()

    def _seat_newcomers(self) -> None:
        for player in [player for player in self.players if player.watching]:
            self._seat(player)
            self._tell_all("notice", f"{player.name} sits down.", but=player)
            player.talk.add("notice", f"You sit down. {self.teams(player.seat)}")

    def _view(self, state: State, player: Player) -> PublicView:
        if player.watching or not (self.playing or player in self._finishers):
            return self.variant.public_view(state)
        return self.variant.view(state, player.seat)

    def _changed(self, recap: Player | None = None) -> None:
        for player in self.players:
            if player.send:
                player.send(self._page(player, recap=player is recap))
        self._on_change()
        # With nobody there, the game waits.
        state = self.state if self.playing and any(p.send for p in self.players) else None
        due = self.moves if state and (state.result or not self.seats[state.to_act]) else None
        if due != self._planned_for:  # Other players' comings and goings must not put the move off.
            self._planned_for = due
            self.cancel_move()
            if state and due:
                self._next_move = asyncio.create_task(self._computer_move(state))

    async def _computer_move(self, state: State) -> None:
        await asyncio.sleep(self.settings.pace * (3 if state.result else 1))
        level = self.levels[state.to_act]
        try:
            after = await computers.move(
                state, self.settings.bot if level == "expert" else bots.level(level)
            )
        except Exception:
            # The error could name the bot's cards, so it goes only to the log.
            logging.getLogger(__name__).exception("The bot failed at table %s", self.id)
            self._tell_all("notice", "The computer player failed, so its move is made at random.")
            after = await computers.move(state, bots.RandomBot())
        self._advance(state, after)

    def _tell_all(self, kind: Kind, text: str, but: Player | None = None) -> None:
        for player in self.players:
            if player is not but:
                player.talk.add(kind, text)

    def _tell_teams(self, opening: str = "") -> None:
        for player in self.players:
            player.talk.add("notice", opening + self.teams(player.seat))

    def _page(self, player: Player, *, recap: bool) -> Message:
        # A finished game stays on show to those who saw it end, told with the names it had.
        over = not self.playing and player in self._audience
        state = self.state if self.playing or over else None
        names = _names(self._finishers if over else self.seats, player)
        return {
            "type": "table",
            "name": self.name,
            "rules": self.rules,
            "teams": self.teams(player.seat),
            "seat": player.seat,
            "watching": player.watching and speech.WATCHING,
            "sides": self.variant.sides,
            "names": _names(self.seats, player),
            "away": [bool(other and not other.send) for other in self.seats],
            "levels": {seat: self.levels[seat] for seat in self._computer_seats()},
            "news": [{"kind": n.kind, "text": n.text} for n in player.talk.news(recap=recap)],
            "told": player.talk.count,
            "moves": self.moves,
            "game": state and display.game(self._view(state, player), names, over),
        }
