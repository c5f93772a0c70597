"""Views, events and variants as plain data, and read back from it."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from typing import Any, Final, TypeAlias

import attrs

from euchre import events
from euchre._support.checks import brief, check_items, wrong_type
from euchre.actions import Action, built_in
from euchre.cards import Card, Pile
from euchre.contracts import Contract
from euchre.core import CURSOR, PublicView, Update, rulebook_of
from euchre.dealing import Deal
from euchre.errors import RecordError
from euchre.events import Event, GameEnded, HandEnded, Moved
from euchre.reasons import Reason
from euchre.records.options import known_variants, read_variant, write_variant
from euchre.records.reading import at, check_plain, expect, field, public_fields, read
from euchre.results import Outcome, Result
from euchre.rulings import Ruling, saved_text
from euchre.scoring import leader
from euchre.search.reconstruction import Reconstruction
from euchre.variants import Variant
from euchre.variants.action_fields import read_action

Sendable: TypeAlias = PublicView | Event | Update | Variant | Reason | Deal
_MOST_EVENTS = 100_000  # In an update. Each has the usual limits on its size.


def to_jsonable(view_or_event: Sendable) -> dict[str, Any]:
    """A view, an event, an update, a variant, a reason or a deal as data for `json.dumps`.

    It has its class as `type` (for any variant, `"Variant"`), and then each attribute. Cards and
    actions become their text, and enums their values. A `State` is refused.

    >>> from euchre import Played
    >>> to_jsonable(Played(2, Card.parse("JH")))
    {'type': 'Played', 'seat': 2, 'card': 'JH'}
    """
    if not isinstance(view_or_event, Sendable):
        raise wrong_type("what is sent to a client", "a view or an event", view_or_event)
    kind = Variant if isinstance(view_or_event, Variant) else type(view_or_event)
    return {"type": kind.__name__, **plain(view_or_event)}


def plain(value: object) -> Any:
    kind: Any = type(value)
    match value:
        case None | bool() | float() | str():
            return value
        case int():
            return int(value)
        case Card() | Action():
            return str(value)
        case Enum():
            return value.value
        case tuple():
            return [plain(item) for item in value]
        case Variant():
            return write_variant(value) | {"sides": plain(value.sides)}
        case Update(view=view, start=start, events=told, cursor=cursor):
            news = [*map(to_jsonable, told)]
            return {"view": to_jsonable(view), "start": start, "events": news, "cursor": cursor}
        case PublicView():
            return {name: plain(getattr(value, name)) for name in _attributes(kind)}
        case _ if attrs.has(kind) and not is_dataclass(kind):
            return {f.name: plain(getattr(value, f.name)) for f in public_fields(kind)}
    raise RecordError(f"JSON cannot hold a {kind.__name__}: use tuples and @attrs.frozen classes")


@cache
def _attributes(kind: type[Any]) -> list[str]:
    return [name for name in dir(kind) if not name.startswith("_")]


EVENTS: Final = tuple(
    kind for kind in vars(events).values() if isinstance(kind, type) and Event in kind.__bases__
)


def from_jsonable(
    data: object, variants: Iterable[type[Variant] | type[Event] | type[Action]] = ()
) -> Any:
    """The view, event, update, variant, reason or deal that `to_jsonable` wrote.

    Data that is wrong, inconsistent or oversized raises `RecordError`. Only the library's classes
    and those in `variants` are built, so list your own variants there, and any events of your own.

    >>> from_jsonable({"name": "FourHanded", "options": {"target": 5}}).target
    5
    """
    own = OwnClasses(variants)
    if isinstance(data, dict) and data.get("type") == "Update":
        with at("Update"):
            return _update(data, own)
    return _read(data, own)


def _read(data: object, own: "OwnClasses") -> Any:
    check_plain(data)
    if isinstance(data, str):
        raise RecordError("expected an object, found a string: pass it through json.loads first")
    given = expect(data, dict)
    untyped = "type" not in given and given.keys() & {"name", "options"}
    name = "Variant" if untyped else field(given, "type", str)
    if name == "Variant":
        with at(name):
            return _variant(given, own)
    if name in ("View", "PublicView"):
        with at(name):
            return _view(given, own)
    if name not in own.records:
        raise RecordError(f"type: {brief(name)} is not built in: pass its class in `variants`")
    with at(name):
        value = read(own.records[name], given, own.parse_action)
        if type(value) in EVENTS:
            _check_event(value)
        return value


class OwnClasses:
    """The classes that may be built."""

    def __init__(self, classes: Iterable[Any]) -> None:
        given = check_items("variants", classes, "Variant subclasses")
        told = [k for k in given if isinstance(k, type) and issubclass(k, Event)]
        self.actions = [k for k in given if isinstance(k, type) and issubclass(k, Action)]
        self.games = [kind for kind in given if kind not in (*told, *self.actions)]
        self.variants = known_variants(self.games)
        self.records = {kind.__name__: kind for kind in (Reason, Deal, *EVENTS, *told)}

    def parse_action(self, text: str) -> Action:
        """An event does not say which game it is from, so each is asked for its actions."""
        kinds = self.actions.copy()
        for game in self.games:
            with suppress(TypeError):  # It may have an option with no default.
                kinds += rulebook_of(game()).kinds
        own = read_action(text, [kind for kind in kinds if not built_in(kind)])
        return Action.parse(text) if own is None else own


def _update(data: dict[str, Any], own: OwnClasses) -> Update:
    def part(place: str, given: object, kind: type) -> Any:
        with at(place):
            if not isinstance(value := _read(given, own), kind):
                raise RecordError(f"expected {kind.__name__}, found {type(value).__name__}")
            return value

    check_plain(data | {"events": []} if type(data.get("events")) is list else data)
    start, cursor = field(data, "start", int), field(data, "cursor", str)
    if len(told := field(data, "events", list)) > _MOST_EVENTS:
        raise RecordError(f"there are more than {_MOST_EVENTS:,} events")
    if not (found := CURSOR.fullmatch(cursor)) or not 0 <= start == int(found[1]) - len(told):
        raise RecordError(f"{brief(cursor)} is not the cursor after these events")
    view = part("view", field(data, "view", dict), PublicView)
    news = tuple(part(f"events: item {n}", event, Event) for n, event in enumerate(told))
    return Update(view=view, start=start, events=news, cursor=cursor)


def _variant(data: dict[str, Any], own: OwnClasses) -> Variant:
    # Elsewhere a later release's keys are ignored, but here a misspelt one would lose house rules.
    for key in data.keys() - {"type", "name", "options", "sides"}:
        raise RecordError(f"there is no key {brief(key)}: a variant has a name and options")
    variant = read_variant({"options": {}} | data, own.variants)
    if "sides" in data:
        _compare("sides", data["sides"], plain(variant.sides))
    return variant


def _view(data: dict[str, Any], own: OwnClasses) -> PublicView:
    """Follow the view's logs under the rules, and see that they give all the rest of it."""
    described = field(data, "variant", dict)
    with at("variant"):
        variant = _variant(described, own)
    seat = field(data, "seat", int) if data["type"] == "View" else None
    score, hands_played = field(data, "score", tuple[int, ...]), field(data, "hands_played", int)
    if result := field(data, "result", Result | None):
        score = [total - gained for total, gained in zip(score, result.points, strict=False)]
        hands_played -= result.outcome is not Outcome.THROWN_IN
    moves = field(data, "moves", tuple[Moved, ...])
    turns = field(data, "turns", tuple[tuple[int, str | None], ...])
    if result and result.mentions:  # A ruling's text is sent finished, though not by 0.3.0.
        rulings = [Ruling(result, dealer) for dealer in (None, *range(variant.players))]
        saved: dict[str | None, str] = {str(ruling): saved_text(ruling) for ruling in rulings}
        sent: dict[str | None, str] = {saved_text(ruling): str(ruling) for ruling in rulings}
        data = data | {"turns": [[who, sent.get(text, text)] for who, text in turns]}
        turns = [(who, saved.get(text, text)) for who, text in turns]
    hand = () if seat is None else _as_dealt(data, seat, moves)
    upcard, dealer = field(data, "upcard", Card | None), field(data, "dealer", int)
    field(data, "points_needed", tuple[int, ...] | None)
    story = Reconstruction(variant, seat, dealer, hand, upcard, score, hands_played)
    contract = field(data, "contract", Contract | None)
    makers = contract.makers if contract and not contract.undeclared else ()
    view = story.logged([action for _, action in turns], moves, makers)
    # Either may leave out fields that are at their defaults.
    data = data | {"result": plain(result), "contract": plain(contract)}
    # Earlier releases worked the points needed out from the target, whatever ends the game.
    data["points_needed"] = plain(view.points_needed)
    data.setdefault("stuck", view.stuck)  # Nor did they send this.
    _compare("", data, plain(view) | {"type": data["type"], "variant": described})
    return view


def _as_dealt(data: dict[str, Any], seat: int, moves: Iterable[Moved]) -> list[Card]:
    hand = Counter(field(data, "hand", tuple[Card, ...]))
    plays = field(data, "plays", tuple[tuple[int, Card], ...])
    hand.update(card for player, card in plays if player == seat)
    for move in moves:
        if move.source == Pile("hand", seat):
            hand.update(move.cards or ())
        if move.target == Pile("hand", seat):
            hand.subtract(move.cards or ())
    return list(hand.elements())


def _compare(place: str, given: Any, due: Any) -> None:
    if isinstance(due, dict) and isinstance(given, dict):
        for key in due:
            inner = f"{place}.{key}".lstrip(".")
            if key not in given:
                raise RecordError(f"{inner} is missing")
            _compare(inner, given[key], due[key])
    elif isinstance(due, list) and isinstance(given, list) and len(given) == len(due):
        for number, pair in enumerate(zip(given, due, strict=True)):
            _compare(f"{place}[{number}]", *pair)
    elif type(given) is not type(due) or given != due:
        raise RecordError(f"{place} is {brief(given)}, but the rest makes it {brief(due)}")


def _check_event(event: Event) -> None:
    """An event has no game to be checked against, but it must agree with itself."""
    for name, value in attrs.asdict(event, recurse=False).items():
        if type(value) is int and value < 0:
            raise RecordError(f"{name} is negative")
    if getattr(event, "low", False) and getattr(event, "trump", None):
        raise RecordError("low has no trump")
    if isinstance(event, Moved):
        if event.cards is not None and len(event.cards) != event.count:
            raise RecordError("count is not the number of cards")
        if any((pile.seat or 0) < 0 for pile in (event.source, event.target)):
            raise RecordError("a pile's seat is negative")
    if isinstance(event, HandEnded | GameEnded):
        _check_sides(event)


def _check_sides(event: HandEnded | GameEnded) -> None:
    sides, seats = len(event.sides), sorted(seat for side in event.sides for seat in side)
    if sides < 2 or not all(event.sides) or seats != [*range(len(seats))]:
        raise RecordError("sides must share out the seats from 0 up among two or more")
    if len(event.score) != sides:
        raise RecordError("score is not one number for each side")
    if isinstance(event, GameEnded):
        if event.sunk is not None and event.sunk != event.score.index(min(event.score)):
            raise RecordError("sunk is not the side with the lowest score")
        if event.resigned is not None and event.resigned >= sides:
            raise RecordError("resigned is not a side")
        if event.winner != leader(event.score, event.resigned):
            raise RecordError("winner is not the side with the highest score")
    elif len(event.result.points) != sides:
        raise RecordError("result: points is not one number for each side")
    elif contract := event.contract:
        seated = sorted(
            contract.makers + contract.defenders + contract.sitting_out + contract.undeclared
        )
        defends = contract.lone_defender in (None, *contract.defenders)
        if seated != seats or contract.maker not in contract.makers or not defends:
            raise RecordError("contract does not give each seat its one part")
