"""Asking the stages for their advice."""

from euchre.actions import Action
from euchre.core import View, advisers


def suggestion(view: View) -> Action | None:
    """The legal action that the running stage's `suggest` gives, or that of one `during` it."""
    for stage in advisers(view):
        offered = any(isinstance(action, tuple(stage.actions)) for action in view.legal_actions)
        if offered and (suggested := stage.suggest(view)) in view.legal_actions:
            action: Action = suggested
            return action
    return None
