"""What one player's page shows. It is made from that seat's view and nothing else."""

from collections.abc import Sequence

from euchre import Call, HandEnded, Pass, Pile, Play, View, knowledge, narration
from euchre.records import to_jsonable

from . import choices, speech
from .messages import Message


def game(view: View, names: Sequence[str], over: bool = False) -> Message:
    on_show = filter(None, {view.upcard, *view.hand, *(card for _, card in view.plays)})
    said = dict(view.bids[(view.bidding_round - 1) * len(names) :])
    uses = choices.uses(view)
    return {
        "view": to_jsonable(view),
        "over": over,
        "mayClaim": knowledge.has_the_rest(view),
        "aside": _aside(view, names),
        "prompt": narration.whose_turn(view, names),
        "result": _result(view, names),
        "trump": view.contract and str(view.trump or ("low" if view.contract.low else "no trump")),
        "answers": speech.answers(view, names, over=over),
        "cardNames": {
            str(card): card.name + ", left bower" * speech.is_left_bower(card, view)
            for card in on_show
        },
        "hand": [
            {
                "card": str(card),
                "action": choices.attempt(card, uses),
                "uses": [choices.offer(action, view) for action in uses.get(card, ())],
                "legal": card in uses,
                "trump": speech.is_trump(card, view),
            }
            for card in view.hand
        ],
        "bids": [choices.offer(action, view) for action in choices.buttons(view)],
        "calls": [choices.offer(action, view) for action in choices.calls(view, alone=False)],
        "loneCalls": [choices.offer(action, view) for action in choices.calls(view, alone=True)],
        "passed": [seat for seat, bid in said.items() if isinstance(bid, Pass)],
        "bidden": {
            seat: narration.describe_action(bid).capitalize()
            for seat, bid in view.bids
            if not isinstance(bid, Pass | Call)
        },
        "dummies": [
            size - sum(move.count for move in view.moves if move.source == Pile.dummy(number))
            for number, size in enumerate(view.variant.dummy_sizes)
        ],
    }


def _aside(view: View, names: Sequence[str]) -> str:
    """Cards that other seats have shown or given since the last was played."""
    played = [turn for turn, (_, action) in enumerate(view.turns, 1) if isinstance(action, Play)]
    return " ".join(
        narration.describe(move, names)
        for move in view.moves
        if move.turn > max(played, default=0)
        and move.source.name == "hand"
        and move.source.seat != view.seat
        and (move.face_up or move.target.name == "hand")
    )


def _result(view: View, names: Sequence[str]) -> str | None:
    """How the hand ended, without the score, which is on show anyway."""
    if view.result is None:
        return None
    ended = HandEnded(view.result, view.contract, view.score, view.variant.sides)
    return narration.describe(ended, names).removesuffix(narration.score(view, names)).strip()
