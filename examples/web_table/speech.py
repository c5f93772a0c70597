"""What the table says to a seat: the library's wording, and what the eye would otherwise notice."""

from collections.abc import Iterator, Sequence
from random import Random

from euchre import Call, Card, Event, Pass, Played, PublicView, Rank, View, bots, narration

from . import choices
from .talk import Kind

WATCHING = "You are watching until the next deal."
_QUESTIONS = {
    "turn": narration.whose_turn,
    "trump": narration.upcard_or_trump,
    "trick": narration.this_trick,
    "last": narration.last_trick,
    "bids": narration.bids,
    "score": narration.score,
    "needed": narration.points_needed,
}


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def is_trump(card: Card, view: PublicView) -> bool:
    if not (view.contract and view.trump):
        return False
    return view.variant.card_order(view.contract).suit_of(card) is view.trump


def is_left_bower(card: Card, view: PublicView) -> bool:
    return card.rank is Rank.JACK and card.suit is not view.trump and is_trump(card, view)


def answers(view: PublicView, names: Sequence[str], *, over: bool) -> dict[str, str]:
    found = {key: ask(view, names) for key, ask in _QUESTIONS.items()}
    if view.tricks and not view.result:
        found["score"] += f" {narration.tricks_won(view, names)}"
    if view.result and not over:
        found["turn"] = "The hand is over. The next will be dealt in a moment."
    if not isinstance(view, View):
        return found | dict.fromkeys(["hand", "hint"], WATCHING)
    if _sits_out(view) and not view.result and not view.legal_actions:
        found["turn"] += " You sit out."
    found["turn"] = " ".join([found["turn"], *_options(view)])
    found["hand"] = " ".join([narration.hand(view), *_left_bower(view)])
    return found | {
        "hint": _hint(view) if view.legal_actions and not view.result else found["turn"]
    }


def _hint(view: View) -> str:
    """What a club player would do, and why."""
    action = bots.level("club")(view, Random(0))
    reason = bots.explain(view, action)
    return f"Hint: {action.describe()}. {reason.message if reason else ''}".strip()


def news(
    events: Sequence[Event], before: PublicView | None, view: PublicView, names: Sequence[str]
) -> Iterator[tuple[Kind, str]]:
    """All that a player is told after a move. `before` is `None` at the start of a game."""
    for event in events:
        bower = isinstance(event, Played) and is_left_bower(event.card, view)
        yield "event", narration.describe(event, names) + " That is the left bower." * bower
    if view.result:
        return
    known = [*_notes(before, names)] if before and not before.result else []
    for note in _notes(view, names):
        if note not in known:
            yield "note", note
    if isinstance(view, View) and view.legal_actions:
        yield "turn", narration.whose_turn(view, names)
        for options in _options(view):
            yield "choices", options


def _sits_out(view: View) -> bool:
    return view.contract is not None and view.seat in view.contract.sitting_out


def _notes(view: PublicView, names: Sequence[str]) -> Iterator[str]:
    """What holds now. Each is said when it first becomes true."""
    if (contract := view.contract) is None and view.bidding_round == 2:
        yield "Round two of the bidding begins."
    for seat in contract.sitting_out if contract else ():
        yield "You sit out." if names[seat] == "You" else f"{names[seat]} sits out."
    if isinstance(view, View) and not _sits_out(view):
        if contract and view.seat in contract.undeclared and contract.called in view.hand:
            yield "You hold the called card, so you are the secret partner."
        yield from _left_bower(view)


def _left_bower(view: View) -> list[str]:
    held = {card.name for card in view.hand if is_left_bower(card, view)}
    return [f"Your {name} is the left bower." for name in held]


def _options(view: View) -> list[str]:
    """The choices in a sentence, unless they are only the passes and calls that all know."""
    actions = choices.buttons(view)
    if all(isinstance(action, Pass | Call) for action in actions):
        return []
    offers = [choices.offer(action, view) for action in actions if not isinstance(action, Call)]
    words = [(offer["group"] or offer["label"]).lower() for offer in offers]
    words += ["call trump"] * (len(offers) < len(actions))
    return [f"You may {listed([*dict.fromkeys(words)], 'or')}."]
