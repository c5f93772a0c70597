"""What one player's page shows. It is made from that player's view and nothing else."""

from collections.abc import Sequence

from euchre import (
    Call,
    HandEnded,
    Pass,
    Pile,
    Play,
    PublicView,
    View,
    hosting,
    knowledge,
    narration,
)
from euchre.records import to_jsonable

from . import choices, speech
from .messages import Message


def game(view: PublicView, names: Sequence[str], over: bool = False) -> Message:
    claim = view.turns[-1][1] if view.turns else None
    shown = view.moves[-1].cards or () if isinstance(claim, hosting.Claim) else ()
    held = view.hand if isinstance(view, View) else ()
    on_show = filter(None, {view.upcard, *held, *shown, *(card for _, card in view.plays)})
    return {
        "view": to_jsonable(view),
        "over": over,
        "claim": {"who": names[view.turns[-1][0]], "cards": [*map(str, shown)]} if shown else None,
        "aside": "" if shown else _aside(view, names),
        "prompt": narration.whose_turn(view, names),
        "result": _result(view, names),
        "trump": view.contract and str(view.trump or ("low" if view.contract.low else "no trump")),
        "answers": speech.answers(view, names, over=over),
        "cardNames": {
            str(card): card.name + ", left bower" * speech.is_left_bower(card, view)
            for card in on_show
        },
        "said": [_said(view, seat) for seat in range(len(names))],
        "dummies": [
            size - sum(move.count for move in view.moves if move.source == Pile.dummy(number))
            for number, size in enumerate(view.variant.dummy_sizes)
        ],
    } | (_own(view) if isinstance(view, View) else {"hand": [], "bids": []})


def _own(view: View) -> Message:
    """What a player who is only watching does not have."""
    uses = choices.uses(view)
    return {
        "mayClaim": knowledge.has_the_rest(view),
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
    }


def _said(view: PublicView, seat: int) -> list[str]:
    """A seat's last two bids of this round, in order. After the call, only the winning bid."""
    this_round = view.bids[(view.bidding_round - 1) * view.variant.players :]
    bids = [bid for who, bid in this_round if who == seat and not isinstance(bid, Call)]
    if contract := view.contract:
        won = contract.maker == seat and not contract.alone
        bids = [bid for bid in bids if won and not isinstance(bid, Pass)][-1:]
    return ["Passed" if isinstance(bid, Pass) else bid.describe().capitalize() for bid in bids[-2:]]


def _aside(view: PublicView, names: Sequence[str]) -> str:
    """Cards that other seats have shown or given since the last was played."""
    played = [turn for turn, (_, action) in enumerate(view.turns, 1) if isinstance(action, Play)]
    return " ".join(
        narration.describe(move, names)
        for move in view.moves
        if move.turn > max(played, default=0)
        and move.source.name == "hand"
        and move.source.seat != getattr(view, "seat", None)
        and (move.face_up or move.target.name == "hand")
    )


def _result(view: PublicView, names: Sequence[str]) -> str | None:
    """How the hand ended, without the score, which is on show anyway."""
    if view.result is None:
        return None
    ended = HandEnded(view.result, view.contract, view.score, view.variant.sides)
    return narration.describe(ended, names).removesuffix(narration.score(view, names)).strip()
