"""Asking the stages for their advice."""

from euchre._support.checks import check_type
from euchre.actions import Action
from euchre.core import View, advisers
from euchre.errors import bad_hook


def suggestion(view: View) -> Action | None:
    """The legal action that the running stage's `suggest` gives, or that of one `during` it."""
    for stage in advisers(check_type("view", view, View)):
        if any(isinstance(action, tuple(stage.actions)) for action in view.legal_actions):
            if not isinstance(action := stage.suggest(view), Action | None):
                raise bad_hook(
                    stage, "suggest", f"must give an Action, not {type(action).__name__}"
                )
            if action in view.legal_actions:
                return action
    return None
