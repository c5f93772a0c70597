"""All the tables, and what each connected client may ask of them."""

import time
from collections.abc import Callable

import attrs

from euchre import EuchreError, IllegalActionError

from . import house_rules, messages
from .messages import Message, Refusal, field, line, plain
from .settings import Settings
from .table import Player, Table


@attrs.define(eq=False)
class Client:
    """One connection. The seat that it acts for is kept here, and never read from a message."""

    send: Callable[[Message], None]
    allowance: float
    last_heard: float = attrs.field(factory=time.monotonic)
    place: tuple[Table, Player] | None = None


class Lobby:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.tables: dict[str, Table] = {}
        self.clients: set[Client] = set()
        self._forms = {game: house_rules.form(kind) for game, kind in house_rules.GAMES.items()}
        self._listed: list[Message] = []

    def arrive(self, send: Callable[[Message], None]) -> Client:
        client = Client(send, allowance=self.settings.message_burst)
        self.clients.add(client)
        send({"type": "welcome", "forms": self._forms})
        send({"type": "tables", "tables": self._listed})
        return client

    def depart(self, client: Client) -> None:
        self.clients.discard(client)
        if client.place:
            table, player = client.place
            table.disconnect(player)

    def receive(self, client: Client, data: object) -> None:
        message: Message = {}
        try:
            try:
                message = messages.read(data, self.settings.message_size)
            finally:  # Read first, so that a line of chat can be given back by its id.
                self._check_rate(client)
            if message.get("type") == "ping":
                self._ping(client, message)
            elif client.place:
                self._at_table(client, *client.place, message)
            else:
                self._in_lobby(client, message)
        except (Refusal, EuchreError) as error:
            words = error.reason.message if isinstance(error, IllegalActionError) else str(error)
            about = {"rule": error.rule} if isinstance(error, house_rules.BadRule) else {}
            if isinstance(message.get("id"), str):
                about["id"] = message["id"]
            client.send({"type": "error", "message": words, **about})

    def _ping(self, client: Client, message: Message) -> None:
        """A page asks whether the connection is alive. It does not count as using the table."""
        if client.place and "told" in message:
            client.place[1].talk.heard = field(message, "told", int)
        client.send({"type": "pong"})

    def clear_idle_tables(self) -> None:
        for table in list(self.tables.values()):
            if time.monotonic() - table.last_used > self.settings.idle_after:
                self._close(table)
            else:
                table.free_abandoned_seats()

    def _check_rate(self, client: Client) -> None:
        now = time.monotonic()
        earned = (now - client.last_heard) * self.settings.messages_a_second
        client.allowance = min(client.allowance + earned, self.settings.message_burst)
        client.last_heard = now
        if client.allowance < 1:
            raise Refusal("That was too fast: wait a moment.")
        client.allowance -= 1

    def _in_lobby(self, client: Client, message: Message) -> None:
        told = None
        match message.get("type"):
            case "create":
                table = self._new_table(message)
                player = table.join(self._name(message, "player", "Your name"))
                self.tables[table.id] = table
            case "join":
                if (table_id := field(message, "table", str)) not in self.tables:
                    raise Refusal("That table has closed.")
                table = self.tables[table_id]
                seat = field(message, "seat", int) if "seat" in message else None
                player = table.join(self._name(message, "player", "Your name"), seat)
            case "resume":
                told = field(message, "told", int) if "told" in message else None
                token = field(message, "token", str)
                seats = {p.token: (t, p) for t in self.tables.values() for p in t.players}
                if token not in seats:
                    former = dict(pair for t in self.tables.values() for pair in t.former)
                    self._unseat(client, former.get(token, "Your table has closed."), gone=True)
                    return
                table, player = seats[token]
                for other in self.clients:
                    if other.place == (table, player):
                        self._unseat(other, "Your seat was opened in another window.", gone=False)
            case _:
                raise Refusal("Create or join a table first.")
        client.place, table.last_used = (table, player), time.monotonic()
        client.send({"type": "seated", "token": player.token})
        table.connect(player, client.send, told)

    def _new_table(self, message: Message) -> Table:
        if len(self.tables) >= self.settings.tables:
            raise Refusal(f"All {self.settings.tables} tables are in use: join one, or try later.")
        variant = house_rules.build(field(message, "game", str), field(message, "options", dict))
        name = self._name(message, "name", "The table's name")
        taken = {plain(table.name) for table in self.tables.values()}
        names = [name, *(f"{name} {number}" for number in range(2, len(taken) + 2))]
        unique = next(name for name in names if plain(name) not in taken)
        return Table(unique, variant, self.settings, self._list_tables)

    def _name(self, message: Message, key: str, what: str) -> str:
        return line(message, key, what, self.settings.name_length)

    def _at_table(self, client: Client, table: Table, player: Player, message: Message) -> None:
        match message.get("type"):
            case "act" | "claim" if message.get("moves", table.moves) != table.moves:
                raise Refusal("The table had moved on, so nothing was done.")
            case "claim":
                table.claim(player)
            case "act":
                table.act(player, table.variant.parse_action(field(message, "action", str)))
            case "chat":
                self._chat(client, table, player, message)
            case "start":
                table.start()
            case "partners":
                table.change_partners(player, 1 if field(message, "step", int) > 0 else -1)
            case "leave":
                self._unseat(client, "You left the table.", gone=True)
                table.leave(player)
                if not table.players:
                    self._close(table)
            case "create" | "join" | "resume":
                raise Refusal("You are already at a table.")
            case _:
                raise Refusal(
                    "At a table, a message's type is act, claim, chat, start, partners or leave."
                )
        table.last_used = time.monotonic()

    def _chat(self, client: Client, table: Table, player: Player, message: Message) -> None:
        """A page sends a line again until it is acknowledged, so its id keeps it from doubling."""
        text = line(message, "text", "A line of chat", self.settings.chat_length)
        line_id = line(message, "id", "An id", 40) if "id" in message else None
        if line_id not in player.chat_ids:
            table.chat(player, text)
        if line_id:
            player.chat_ids.append(line_id)
            client.send({"type": "said", "id": line_id})

    def _unseat(self, client: Client, why: str, *, gone: bool) -> None:
        client.place = None
        client.send({"type": "unseated", "message": why, "gone": gone})
        client.send({"type": "tables", "tables": self._listed})

    def _close(self, table: Table) -> None:
        table.close()
        del self.tables[table.id]
        self._list_tables()
        for client in self.clients:
            if client.place and client.place[0] is table:
                self._unseat(client, "The table was closed for being idle.", gone=True)

    def _list_tables(self) -> None:
        listed: list[Message] = [
            {
                "id": t.id,
                "name": t.name,
                "rules": t.rules,
                "seats": [{"seat": seat, "label": t.seat_label(seat)} for seat in t.free_seats],
                "playing": t.playing,
                "players": [p.name if p.send else f"{p.name} (away)" for p in t.players],
            }
            for t in self.tables.values()
        ]
        if listed != self._listed:
            self._listed = listed
            for client in self.clients:
                if client.place is None:
                    client.send({"type": "tables", "tables": listed})
