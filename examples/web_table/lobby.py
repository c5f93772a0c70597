"""All the tables, and what each connected client may ask of them."""

import time
from collections.abc import Callable

import attrs

from euchre import Action, EuchreError, IllegalActionError

from . import house_rules, messages
from .messages import Message, Refusal, field, line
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
        try:
            self._check_rate(client)
            message = messages.read(data, self.settings.message_size)
            if client.place:
                self._at_table(client, *client.place, message)
            else:
                self._in_lobby(client, message)
        except IllegalActionError as error:
            client.send({"type": "error", "message": error.reason.message})
        except (Refusal, EuchreError) as error:
            client.send({"type": "error", "message": str(error)})
        self._list_tables()

    def clear_idle_tables(self) -> None:
        for table in list(self.tables.values()):
            if time.monotonic() - table.last_used > self.settings.idle_after:
                self._close(table)
            else:
                table.free_abandoned_seats()
        self._list_tables()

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
                player = table.join(self._name(message, "player", "Your name"))
            case "resume":
                told = field(message, "told", int) if "told" in message else None
                token = field(message, "token", str)
                seats = {p.token: (t, p) for t in self.tables.values() for p in t.players}
                if token not in seats:
                    client.send(
                        {"type": "unseated", "message": "Your table has closed.", "gone": True}
                    )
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
        return Table(self._name(message, "name", "The table's name"), variant, self.settings)

    def _name(self, message: Message, key: str, what: str) -> str:
        return line(message, key, what, self.settings.name_length)

    def _at_table(self, client: Client, table: Table, player: Player, message: Message) -> None:
        match message.get("type"):
            case "act":
                table.act(player, Action.parse(field(message, "action", str)))
            case "chat":
                table.chat(
                    player, line(message, "text", "A line of chat", self.settings.chat_length)
                )
            case "start":
                table.start()
            case "partners":
                table.change_partners(player, 1 if field(message, "step", int) > 0 else -1)
            case "leave":
                self._unseat(client, "You left the table.", gone=True)
                table.leave(player)
                if not table.players:
                    self._close(table)
            case _:
                raise Refusal(
                    "At a table, a message's type is act, chat, start, partners or leave."
                )
        table.last_used = time.monotonic()

    def _unseat(self, client: Client, why: str, *, gone: bool) -> None:
        client.place = None
        client.send({"type": "unseated", "message": why, "gone": gone})
        client.send({"type": "tables", "tables": self._listed})

    def _close(self, table: Table) -> None:
        table.close()
        del self.tables[table.id]
        for client in self.clients:
            if client.place and client.place[0] is table:
                self._unseat(client, "The table was closed for being idle.", gone=True)

    def _list_tables(self) -> None:
        listed: list[Message] = [
            {"id": t.id, "name": t.name, "rules": t.rules, "open": t.open}
            | {"players": [player.name for player in t.players]}
            for t in self.tables.values()
        ]
        if listed != self._listed:
            self._listed = listed
            for client in self.clients:
                if client.place is None:
                    client.send({"type": "tables", "tables": listed})
