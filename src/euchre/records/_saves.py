"""The save format. docs/saves.md describes it; every released version must load for good."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Final

from euchre._checks import brief, check_type
from euchre._seeds import seed_text
from euchre.actions import Action, NextHand, built_in
from euchre.cards import Card, format_cards, parse_cards
from euchre.core.state import State
from euchre.dealing import Deal
from euchre.errors import EuchreError, RecordError
from euchre.records._options import known_variants, read_variant, write_variant
from euchre.records._reading import at, check_size, expect, field, read_json
from euchre.variants import Variant

FORMAT: Final = "euchre"
VERSION: Final = 1

_SEED = re.compile(r"-?(?:0|[1-9][0-9]{0,639}|0x[0-9a-f]+)")


def dumps(state: State) -> str:
    """A whole game as JSON text. It holds every hand and the seed."""
    variant, start = check_type("state", state, State).variant, state.start
    played = [hand[0].deal for hand in variant.replay_hands(state)]
    history = state.history
    text = json.dumps(
        {
            "format": FORMAT,
            "version": VERSION,
            "variant": write_variant(variant),
            "seed": seed_text(start.seed),
            "dealer": start.dealer,
            "score": start.score,
            "hands_played": start.hands_played,
            "deals": [_write_deal(deal) for deal in (*played, *start.deals[len(played) :])],
            "actions": [str(action) for _, action in history],
        }
    )
    # Better to refuse now than to hand over a save that will not load.
    check_size(len(text))
    with at("this variant cannot be saved"):
        if read_variant(read_json(text)["variant"], known_variants([type(variant)])) != variant:
            raise RecordError("its fields do not build an equal variant")
        for action in dict.fromkeys([a for _, a in history if not built_in(type(a))]):
            _check_reads_back(variant, action)
    return text


def _check_reads_back(variant: Variant, action: Action) -> None:
    with suppress(EuchreError):
        if variant.parse_action(str(action)) == action:
            return
    raise RecordError(
        f"parse_action does not read the text of a {type(action).__name__} back: "
        "write each field in it, or override parse_action"
    )


def _write_deal(deal: Deal) -> dict[str, object]:
    return {
        "hands": [format_cards(hand) for hand in deal.hands],
        "upcard": deal.upcard and str(deal.upcard),
        "dummies": [format_cards(dummy) for dummy in deal.dummies],
    }


def loads(text: str | bytes, variants: Iterable[type[Variant]] = ()) -> State:
    """The game in a save, replayed through `apply`. Anything wrong raises `RecordError`.

    Only the built-in variants and the classes in `variants` are built, matched by name.
    """
    known = known_variants(variants)
    data = read_json(text)
    _check_version(data)
    described = field(data, "variant", dict)
    with at("variant"):
        variant = read_variant(described, known)
    seed = field(data, "seed", str)
    if not _SEED.fullmatch(seed):
        raise RecordError(f"seed: {brief(seed)} is not a whole number in hex or up to 640 digits")
    deals = [_read_deal(deal, n) for n, deal in enumerate(field(data, "deals", list))]
    dealer, score = field(data, "dealer", int), field(data, "score", list)
    hands_played = field(data, "hands_played", int)
    with at("the start of the game"):
        state = variant.new_game(
            seed=int(seed, 0), dealer=dealer, score=score, hands_played=hands_played, deals=deals
        )
    hands = 1
    for number, written in enumerate(field(data, "actions", list)):
        try:
            action = variant.parse_action(expect(written, str))
            state = variant.apply(state, action)
        except ValueError as error:
            place = f"actions[{number}] (hand {hands}, seat {state.to_act})"
            raise RecordError(f"{place}: {error}") from None
        hands += isinstance(action, NextHand)
    if hands > len(deals):
        raise RecordError(f"deals: hand {len(deals) + 1} was dealt, but its cards are missing")
    return state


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


def _read_deal(data: object, number: int) -> Deal:
    with at(f"deals[{number}]"):
        deal = expect(data, dict)
        hands, dummies = (
            [parse_cards(expect(cards, str)) for cards in field(deal, key, list)]
            for key in ("hands", "dummies")
        )
        upcard = None if deal.get("upcard", "") is None else Card.parse(field(deal, "upcard", str))
        return Deal(hands=hands, upcard=upcard, dummies=dummies)
