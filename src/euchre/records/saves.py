"""The save format. docs/formats.md describes it; every released version must load for good."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from typing import Any, Final

from euchre._support.checks import brief, check_type
from euchre._support.seeds import seed_text
from euchre.actions import Action, NextHand, built_in
from euchre.cards import Card, format_cards, in_pack_order, parse_cards
from euchre.core import State, advance, last_action
from euchre.dealing import Deal, MadeUp
from euchre.errors import RecordError, UnreadOptionError
from euchre.records.options import known_variants, read_variant, write_variant
from euchre.records.reading import LONGEST_TEXT, at, check_size, expect, field, read_json
from euchre.rulings import OffTurn, Ruling, read_off_turn, saved_text
from euchre.variants import BUILT_IN, Variant

FORMAT: Final = "euchre"
VERSION: Final = 3
"""Format 2 added what happens off turn, and 3 a ruling's next dealer. A game is written in the
oldest format that can hold it, so that older releases can read it."""

_UNFIT: Final = "this variant cannot be saved"
_MADE_UP: Final = ("filled_in", "filled_discards")
_OFF_TURN: Final = "off_turn"
_MOST_PILES: Final = 200
_SEED = re.compile(r"-?(?:0|[1-9][0-9]{0,639}|0x[0-9a-f]+)")


def dumps(state: State) -> str:
    """A whole game as JSON text. It holds every hand and the seed."""
    return Writer(check_type("state", state, State)).text(state)


class Writer:
    """Writes one game again and again as it goes on, working only on what is new each time."""

    def __init__(self, state: State) -> None:
        variant, start = state.variant, state.start
        head = json.dumps(
            {
                "variant": write_variant(variant),
                "seed": seed_text(start.seed),
                "dealer": start.dealer,
                "score": start.score,
                "hands_played": start.hands_played,
            }
        )
        # Better to refuse now than to hand over a save that will not load.
        check_size(len(head))
        with at(_UNFIT):
            name = type(variant).__name__
            if BUILT_IN.get(name) in type(variant).__mro__[1:]:  # It would load as ours.
                raise RecordError(f"two variants are named {name}: rename one")
            if read_variant(read_json(head)["variant"], known_variants([type(variant)])) != variant:
                raise RecordError("its fields do not build an equal variant")
        self._head, self._version = head[1:-1], 1
        self._deals = [*map(_write_deal, start.deals)]
        self._actions = ""
        self._last: State | None = None

    def text(self, state: State) -> str:
        """The save of a state, which must be the last one written or have come from it."""
        news: list[State] = []
        step: State | None = state
        while step is not None and step is not self._last:
            news.append(step)
            step = step.previous
        news.reverse()
        actions = [last_action(new) for new in news if new.previous is not None]
        for action in dict.fromkeys([a for a in actions if not built_in(type(a))]):
            if isinstance(action, OffTurn):
                names_dealer = isinstance(action, Ruling) and action.next_dealer is not None
                self._version = max(self._version, 3 if names_dealer else 2)
            else:
                _check_reads_back(state.variant, action)
        # As objects, these cannot be taken for a variant's own action with the same text.
        texts = [{_OFF_TURN: saved_text(a)} if isinstance(a, OffTurn) else str(a) for a in actions]
        added = json.dumps(texts)[1:-1]
        self._actions += f", {added}" if self._actions and added else added
        for number, new in {new.hand_number: new for new in news}.items():
            self._deals[number : number + 1] = [_write_deal(new.deal)]
        self._last = state
        text = (
            f'{{"format": "{FORMAT}", "version": {self._version}, {self._head}, '
            f'"deals": [{", ".join(self._deals)}], "actions": [{self._actions}]}}'
        )
        check_size(len(text))
        return text


def _check_reads_back(variant: Variant, action: Action) -> None:
    with suppress(ValueError, TypeError):
        if variant.parse_action(str(action)) == action:
            return
    raise RecordError(
        f"{_UNFIT}: parse_action does not read the text of a {type(action).__name__} back: "
        "write each field in it, or override parse_action"
    )


def _write_deal(deal: Deal) -> str:
    written = {
        "hands": [format_cards(hand) for hand in deal.hands],
        "upcard": deal.upcard and str(deal.upcard),
        "dummies": [format_cards(dummy) for dummy in deal.dummies],
    }
    for key, cards in zip(_MADE_UP, deal._made_up or (), strict=False):
        written[key] = format_cards(in_pack_order(cards))
    return json.dumps(written)


def loads(text: str | bytes, variants: Iterable[type[Variant]] = ()) -> State:
    """The game in a save, replayed through `apply`. Anything wrong raises `RecordError`.

    Only the built-in variants and the classes in `variants` are built, matched by name.
    """
    return read(text, variants, at)


def read(
    text: str | bytes,
    variants: Iterable[type[Variant]],
    at_secret: Callable[[str], AbstractContextManager[None]],
) -> State:
    """`loads`, with `at_secret` to report each fault whose cause may name a card or the seed."""
    known = known_variants(variants)
    data = read_json(text)
    _check_version(data)
    described = field(data, "variant", dict)
    with at("variant"):
        variant = _read_variant(described, known)
    seed = field(data, "seed", str)
    with at_secret("seed"):
        if not _SEED.fullmatch(seed):
            raise RecordError(f"{brief(seed)} is not a whole number in hex or up to 640 digits")
    dealer, score = field(data, "dealer", int), field(data, "score", list)
    hands_played = field(data, "hands_played", int)
    with at_secret("the start of the game"):  # Before the deals, which may be many.
        variant.new_game(seed=0, dealer=dealer, score=score, hands_played=hands_played)
    deals = []
    for number, written in enumerate(field(data, "deals", list)):
        with at_secret(f"deals[{number}]"):
            deals.append(_read_deal(written))
    with at_secret("the start of the game"):
        state = variant.new_game(
            seed=int(seed, 0), dealer=dealer, score=score, hands_played=hands_played, deals=deals
        )
    hands = 1
    for number, written in enumerate(field(data, "actions", list)):
        if hands > len(deals):
            break
        try:
            if isinstance(written, dict) and data["version"] > 1:
                action: Action = read_off_turn(_short(field(written, _OFF_TURN, str)))
            else:
                action = variant.parse_action(_short(written))
            state = advance(state, action)
        except ValueError:
            with at_secret(f"actions[{number}] (hand {hands}, seat {state.to_act})"):
                raise
        hands += isinstance(action, NextHand)
    if hands > len(deals):
        raise RecordError(f"deals: hand {len(deals) + 1} was dealt, but its cards are missing")
    return state


def _read_variant(described: dict[str, Any], known: dict[str, type[Variant]]) -> Variant:
    try:
        return read_variant(described, known)
    except UnreadOptionError as error:  # Saves of 0.2.0 may have an option that had no effect.
        if error.idle not in described["options"]:
            raise
        options = {name: v for name, v in described["options"].items() if name != error.idle}
        return _read_variant(described | {"options": options}, known)


def _check_version(data: dict[str, Any]) -> None:
    if data.get("format") != FORMAT:
        raise RecordError(f'format: this is not a save, which has "format": "{FORMAT}"')
    version = field(data, "version", int)
    if version > VERSION:
        raise RecordError(
            f"version: this save is in format {version}, newer than the {VERSION} "
            "that this release reads: upgrade euchre"
        )
    if version < 1:
        raise RecordError(f"version: there is no format {version}")


def _read_deal(data: object) -> Deal:
    deal = expect(data, dict)
    hands, dummies = (
        [parse_cards(_short(cards)) for cards in _few(field(deal, key, list))]
        for key in ("hands", "dummies")
    )
    upcard = (
        None if deal.get("upcard", "") is None else Card.parse(_short(field(deal, "upcard", str)))
    )
    made_up = None
    if any(key in deal for key in _MADE_UP):
        made_up = MadeUp(
            *(frozenset(parse_cards(_short(field(deal, key, str)))) for key in _MADE_UP)
        )
    return Deal(hands=hands, upcard=upcard, dummies=dummies, _made_up=made_up)


def _short(data: object) -> str:
    if len(text := expect(data, str)) > LONGEST_TEXT:
        raise RecordError(f"it has more than {LONGEST_TEXT:,} characters")
    return text


def _few(piles: list[object]) -> list[object]:
    if len(piles) > _MOST_PILES:
        raise RecordError(f"it has more than {_MOST_PILES} hands or dummies")
    return piles
