"""What one player's page shows and says. It is made from that seat's view and nothing else."""

from collections.abc import Sequence

from euchre import Action, Call, DefendAlone, Discard, Give, NextHand, Phase, Play, View, narration
from euchre.ranking import is_trump
from euchre.records import to_jsonable

from .messages import Message

_QUESTIONS = {
    "turn": narration.whose_turn,
    "trump": narration.upcard_or_trump,
    "trick": narration.this_trick,
    "last": narration.last_trick,
    "bids": narration.bids,
    "score": narration.score,
    "needed": narration.points_needed,
}


def game(view: View, names: Sequence[str]) -> Message:
    # A card in the hand stands for whatever is done with cards now; any other action is a button.
    use = next((kind for kind in (Discard, Give) if kind in map(type, view.legal_actions)), Play)
    on_show = {view.upcard, *view.hand, *(card for _, card in view.plays)}
    answers = {key: ask(view, names) for key, ask in _QUESTIONS.items()}
    answers["hand"] = narration.hand(view)
    if view.tricks and not view.result:
        answers["score"] += f" {narration.tricks_won(view, names)}"
    return {
        "view": to_jsonable(view),
        "trump": view.contract and str(view.trump or "no trump"),
        "answers": answers,
        "cardNames": {str(card): card.name for card in on_show},
        "hand": [
            {
                "card": str(card),
                "action": str(use(card)),
                "legal": use(card) in view.legal_actions,
                "trump": view.trump is not None and is_trump(card, view.trump),
            }
            for card in view.hand
        ],
        "bids": [_button(a) for a in view.legal_actions if not isinstance(a, use | NextHand)],
        "passed": [seat for seat, _ in view.bids[(view.bidding_round - 1) * len(names) :]],
        "calls": [_button(action) for action in _calls(view, alone=False)],
        "loneCalls": [_button(action) for action in _calls(view, alone=True)],
    }


def _calls(view: View, *, alone: bool) -> list[Action]:
    """What a call key does. If no such call is legal it tries one, so that the refusal says why."""
    if alone and view.phase is Phase.DEFENDING:
        return [DefendAlone()]
    calls = [action for action in view.legal_actions if isinstance(action, Call)]
    attempt = Call(calls[0].suit if calls else view.upcard.suit, alone)
    return [call for call in calls if call.alone == alone] or [attempt]


def _button(action: Action) -> Message:
    return {"action": str(action), "label": narration.describe_action(action).capitalize()}
