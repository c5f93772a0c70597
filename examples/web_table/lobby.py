"""All the tables, and what each connected client may ask of them."""

import time
from collections.abc import Callable

import attrs

from euchre import EuchreError, IllegalActionError

from . import computers, house_rules, messages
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
        self._forms = {game: house_rules.form(game, {}) for game in house_rules.GAMES}
        self._listed: list[Message] = []

    def arrive(self, send: Callable[[Message], None]) -> Client:
        client = Client(send, allowance=self.settings.message_burst)
        self.clients.add(client)
        send({"type": "welcome", "forms": self._forms, "levels": computers.LEVELS})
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
            case "form":
                game, chosen = field(message, "game", str), field(message, "options", dict)
                client.send({"type": "form", "game": game, "rules": house_rules.form(game, chosen)})
                return
            case "join":
                if (table_id := field(message, "table", str)) not in self.tables:
                    raise Refusal("That table has closed.")
                table = self.tables[table_id]
                seat = field(message, "seat", int) if "seat" in message else None
                # Only its token shows whose seat it was, since anyone can type a name.
                own = [p for p in table.players if p.replaced and p.token == message.get("token")]
                if own and seat in (None, own[0].seat):
                    player = own[0]
                else:
                    player = table.join(self._name(message, "player", "Your name"), seat, *own)
            case "resume":
                told = field(message, "told", int) if "told" in message else None
                token = field(message, "token", str)
                seats = {p.token: (t, p) for t in self.tables.values() for p in t.players}
                if token not in seats:
                    former = dict(pair for t in self.tables.values() for pair in t.former)
                    self._unseat(client, former.get(token, "Your table has closed."))
                    return
                table, player = seats[token]
            case _:
                raise Refusal("Create or join a table first.")
        for other in self.clients:
            if other.place == (table, player):
                why = "Your seat was opened in another window. Play there, or take it back here."
                self._unseat(other, why, gone=False, kept=True)
        client.place, table.last_used = (table, player), time.monotonic()
        lapsed = message.get("token") in [old for old, _ in table.former]
        client.send({"type": "seated", "token": player.token, "lapsed": lapsed})
        table.connect(player, client.send, told)
        for other in self.clients:  # Someone may have been waiting for that seat.
            if other.place and other.place[0] is table and other.place[1] not in table.players:
                self._unseat(other, dict(table.former)[other.place[1].token])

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
                table.act(player, None)
            case "act":
                table.act(player, table.variant.parse_action(field(message, "action", str)))
            case "chat":
                self._chat(client, table, player, message)
            case "start":
                table.start()
            case "partners":
                table.change_partners(player, 1 if field(message, "step", int) > 0 else -1)
            case "level":
                table.set_level(player, field(message, "seat", int), field(message, "level", str))
            case "leave":
                client.place = None
                table.leave(player)
                if all(other.left for other in table.players):
                    self._close(table)
                kept = player in table.players and table.id in self.tables
                self._unseat(client, "You left the table.", kept=kept)
            case "create" | "join" | "resume":
                raise Refusal("You are already at a table.")
            case "form":
                return  # The answer is no longer wanted.
            case _:
                raise Refusal("That is no kind of message for a table.")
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

    def _unseat(self, client: Client, why: str, *, gone: bool = True, kept: bool = False) -> None:
        """`gone` is false if the browser still has the seat, and `kept` if it can be taken back."""
        client.place = None
        client.send({"type": "unseated", "message": why, "gone": gone, "kept": kept})
        client.send({"type": "tables", "tables": self._listed})

    def _close(self, table: Table) -> None:
        table.cancel_move()
        del self.tables[table.id]
        self._list_tables()
        for client in self.clients:
            if client.place and client.place[0] is table:
                self._unseat(client, "The table was closed for being idle.")

    def _list_tables(self) -> None:
        listed: list[Message] = [
            {
                "id": t.id,
                "name": t.name,
                "rules": t.rules,
                "seats": [{"seat": seat, "label": t.seat_label(seat)} for seat in t.free_seats],
                "playing": t.playing,
                "players": [p.name + " (away)" * (not p.send) for p in t.players if not p.replaced],
            }
            for t in self.tables.values()
            if any(player.send for player in t.players)
        ]
        if listed != self._listed:
            self._listed = listed
            for client in self.clients:
                if client.place is None:
                    client.send({"type": "tables", "tables": listed})
