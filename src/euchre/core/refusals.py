"""Why an action is illegal.

Nothing here decides what is legal. It works from the player's view, so it gives away no card.
"""

from euchre.actions import Action, NextHand, named_cards, verb
from euchre.core.rulebook import rulebook_of
from euchre.core.state import State
from euchre.core.table import Table
from euchre.core.view import View, seat_view
from euchre.errors import bad_hook
from euchre.reasons import Reason

GAME_OVER = Reason("game_over", "The game is over.")
NOT_YOUR_TURN = Reason("not_your_turn", "It is not your turn.")
HOUSE_RULE = Reason("house_rule", "This table's rules do not allow that now.")
_TIME_TO_DEAL = Reason(
    "wrong_phase", "The hand is over: it is time to deal the next.", due=["next hand"]
)


def explain(state: State, legal: tuple[Action, ...], action: Action) -> Reason:
    """Why the seat to act may not take an action that is not among its legal ones."""
    rules = state._cards.hand.rules
    if not isinstance(action, rules.kinds):
        return Reason("not_in_this_game", f'There is no "{verb(type(action))}" in this game.')
    if state.result:
        return HOUSE_RULE if isinstance(action, NextHand) else _TIME_TO_DEAL
    view, step = seat_view(state, state.to_act, legal), state._cards.step
    if stage := step.handler(action):
        reason = stage.why_illegal(view, action)
        if not isinstance(reason, Reason | None):
            raise bad_hook(stage, "why_illegal", f"must give a Reason, not {type(reason).__name__}")
        alike = [other for other in legal if type(other) is type(action)]
        from_hand = alike and not any(not_in_hand(view, other) for other in alike)
        return reason or (from_hand and not_in_hand(view, action)) or HOUSE_RULE
    reminder = step.stage._reminder or f"You must {step.stage.task(view)} first."
    return Reason("wrong_phase", reminder, due=[*dict.fromkeys(map(verb, map(type, legal)))])


def not_in_hand(view: View, action: Action) -> Reason | None:
    """The reason for an action that names a card which the seat does not hold."""
    for card in named_cards(action):
        if card not in view.hand:
            return Reason("not_in_hand", f"You do not hold the {card.name}.", cards=[card])
    return None


def task_of(table: Table) -> str:
    """What the seat to act must do."""
    if table.result:
        return "deal"
    words: str = rulebook_of(table.variant).steps[table._public.stage].stage.task(table)
    return words
