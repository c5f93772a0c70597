"""Tables, deals and tricks as HTML, for notebooks.

Every style is inline, since notebooks strip style sheets, and everything lies on a cloth of its own
colour, so the theme does not matter. A table is read only through its public properties.
"""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any, TypeAlias

from euchre._support import words

_CLOTH = (
    "display:inline-block;max-width:100%;box-sizing:border-box;padding:8px;border-radius:14px;"
    "background-color:#14532d;color:#ffffff;font-family:sans-serif;font-size:13px;"
    "line-height:18px;text-align:center;white-space:normal"
)
_ROW = "display:flex;flex-wrap:wrap;justify-content:center;align-items:center"
_CARD = (
    "display:inline-block;box-sizing:border-box;width:28px;height:42px;margin:1px;padding-top:3px;"
    "border-radius:4px;border:1px solid #ffffff;font-size:16px;line-height:17px;font-weight:bold;"
    "vertical-align:top"
)
_MIDDLE = "flex:0 0 auto;margin:6px 12px;padding:6px;border-radius:12px;background-color:#052e16"
_MARKED = "#fde047"

Card: TypeAlias = Any  # This module lies below the cards.


def table_html(shown: Any) -> str:
    """A state with every hand face up, a view with its own, or a spectator's view with none."""
    viewer = getattr(shown, "seat", None)
    hands = dict(enumerate(getattr(shown, "hands", ())))
    if shown.contract:
        order = shown.variant.card_order(shown.contract)
        hands = {seat: order.sort_hand(hand) for seat, hand in hands.items()}
    if viewer is not None:
        hands[viewer] = shown.hand
    seats = [
        _place(
            f"Seat {seat}{' (you)' * (seat == viewer)}",
            _faces(hands[seat]) if hands.get(seat) else _backs(size),
            _notes(shown, seat),
            marked=seat == shown.to_act and not shown.result,
        )
        for seat, size in enumerate(shown.hand_sizes)
    ]
    sides = [
        f"{'seat' if len(side) == 1 else 'seats'} {'+'.join(map(str, side))}: {points}"
        for side, points in zip(shown.variant.sides, shown.score, strict=True)
    ]
    heading = _line(f"{type(shown.variant).__name__} · {_status(shown)}", "font-weight:bold")
    return _box(
        _CLOTH,
        heading,
        _line(" · ".join(["Score", *sides])),
        _round(seats, _middle(shown), viewer or 0),
    )


def deal_html(
    hands: Sequence[Sequence[Card]], upcard: Card | None, dummies: Sequence[Sequence[Card]]
) -> str:
    seats = [_place(f"Seat {seat}", _faces(hand)) for seat, hand in enumerate(hands)]
    middle = _place("Upcard", _faces([upcard])) if upcard else ""
    spare = [_place(f"Dummy {number}", _faces(dummy)) for number, dummy in enumerate(dummies)]
    return _box(_CLOTH, _round(seats, middle, 0), _box(_ROW, *spare))


def trick_html(plays: Iterable[tuple[int, Card]], winner: int) -> str:
    return _box(_CLOTH, _plays(plays, winner))


def _status(shown: Any) -> str:
    parts = [shown.phase.value.replace("_", " ")]
    if contract := shown.contract:
        parts.append(words.trump(contract.trump, contract.low))
    if shown.result:
        parts.append(shown.result.outcome.value.replace("_", " "))
    return " · ".join([part.capitalize() for part in parts])


def _notes(shown: Any, seat: int) -> list[str]:
    notes = ["dealer"] * (seat == shown.dealer)
    if not (contract := shown.contract):
        notes += [action.describe() for who, action in shown.bids if who == seat][-1:]
    elif seat in contract.sitting_out:
        notes.append("sits out")
    else:
        if seat == contract.maker:
            notes.append(f"maker{' alone' * contract.alone}, needs {contract.tricks_needed}")
            notes += [f"calls the {contract.called.name}"] if contract.called else []
        elif contract.called and seat in contract.makers:
            notes.append("partner")
        notes += ["defends alone"] * (seat == contract.lone_defender)
        if won := sum([each.winner == seat for each in shown.tricks]):
            notes.append(words.count(won, "trick"))
    return notes + ["to act"] * (seat == shown.to_act and not shown.result)


def _middle(shown: Any) -> str:
    if shown.trick:
        return _plays(shown.trick, None)
    if last := shown.last_trick:
        return _line("Last trick") + _plays(last.plays, last.winner)
    if not shown.upcard:
        return ""
    taken = any(move.source.name == "upcard" for move in shown.moves)
    label = "Picked up" if taken else "Turned down" if shown.bidding_round == 2 else "Upcard"
    return _place(label, _faces([shown.upcard]))


def _round(seats: list[str], middle: str, nearest: int) -> str:
    """The seats clockwise round the middle, with the nearest at the bottom."""
    near, *others = seats[nearest:] + seats[:nearest] or [""]
    flank = len(others) // 2
    left, far = others[:flank][::-1], others[flank : len(others) - flank]
    right = others[len(others) - flank :]
    beside = "flex:1 1 auto"
    across = _box(
        "display:flex;justify-content:center;align-items:center",
        _box(beside, *left),
        _box(_MIDDLE if middle else "width:24px", middle),
        _box(beside, *right),
    )
    return _box(_ROW, *far) + across + _box(_ROW, near)


def _plays(plays: Iterable[tuple[int, Card]], winner: int | None) -> str:
    cards = [
        _place(f"Seat {seat}", _faces([card]), ["won"] * (seat == winner), marked=seat == winner)
        for seat, card in plays
    ]
    return _box(f"{_ROW};align-items:flex-start", *cards)


def _place(name: str, cards: str, notes: Sequence[str] = (), *, marked: bool = False) -> str:
    edge = _MARKED if marked else "transparent"
    return _box(
        f"padding:2px 4px;border-radius:8px;border:2px solid {edge}",
        _line(name, "font-weight:bold;white-space:nowrap"),
        _box(_ROW, cards),
        _line(", ".join(notes), f"color:{_MARKED}"),
    )


def _faces(cards: Iterable[Card]) -> str:
    return "".join(map(_face, cards))


def _face(card: Card) -> str:
    rank = str(card)[0].replace("T", "10")
    # The selector keeps a phone from drawing the suit as an emoji.
    text = "Jo<br>★" if card.name == "joker" else f"{rank}<br>{card.suit.symbol}\ufe0e"
    ink = "#b91c1c" if card.suit.symbol in "♦♥" else "#111111"
    style = f"{_CARD};background-color:#ffffff;color:{ink}"
    return f'<span title="{card.name}" style="{style}">{text}</span>'


def _backs(count: int) -> str:
    return (
        f'<span title="face down" style="{_CARD};width:14px;background-color:#1e40af"></span>'
        * count
    )


def _line(text: str, style: str = "") -> str:
    """All text but a card's comes through here, since a variant may have written it."""
    return _box(style, escape(text)) if text else ""


def _box(style: str, *parts: str) -> str:
    return f'<div style="{style}">{"".join(parts)}</div>'
