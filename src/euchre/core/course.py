"""A variant's stages, checked and arranged into the steps of a hand."""

from __future__ import annotations

from typing import Any, final

from euchre.actions import Action, built_in
from euchre.core.phase import Phase
from euchre.core.stage import Stage
from euchre.errors import EuchreError, bad_hook


@final
class Step:
    """A stage of the hand, with the stages that add their actions to it."""

    def __init__(self, variant: object, stage: Any, stages: list[Any], own_plays: bool) -> None:
        self.stage = stage
        self.phase, self.begin, self.legal = stage.phase, stage.begin, stage.legal
        self.extras = [extra for extra in stages if extra.during is stage.phase]
        # Whether cards can be played with no call to the stage, and listed with none to a hook.
        self.quick = _only_plays_cards(stage) and not self.extras
        self.quick_list = self.quick and not own_plays
        self.handlers: dict[type, Any] = {}
        for each in (stage, *self.extras):
            for kind in each.actions:
                if self.handlers.setdefault(kind, each) is not each:
                    names = f"{type(self.handlers[kind]).__name__} and {type(each).__name__}"
                    raise bad_hook(variant, "stages", f"has {names} both handle {kind.__name__}")

    def handler(self, action: Action) -> Any:
        """The stage whose action this is, or `None`."""
        for kind in type(action).__mro__:
            if kind in self.handlers:
                return self.handlers[kind]
        return None


def _only_plays_cards(stage: object) -> bool:
    """Whether a stage has the `legal` and `apply` of the built-in play of the cards."""
    bases = [vars(base) for base in type(stage).__mro__]
    return "_only_plays_cards" in next(own for own in bases if "legal" in own or "apply" in own)


def steps_of(variant: object, stages: list[Any], own_plays: bool) -> list[Step]:
    for stage in stages:
        if not issubclass(type(stage), Stage):
            raise bad_hook(variant, "stages", f"must list Stage objects, not {stage!r}")
        _check(stage)
    turns = [stage for stage in stages if not (stage.during or stage._at_the_deal)]
    for place in range(1, len(turns)):
        if _only_plays_cards(turns[place - 1]):
            late = type(turns[place]).__name__
            raise bad_hook(variant, "stages", f"lists {late} after the play, which ends the hand")
    for stage in stages:
        if stage.during and stage.during not in [turn.phase for turn in turns]:
            raise bad_hook(stage, "during", f"is {stage.during!r}, and no stage has that phase")
    return [Step(variant, stage, stages, own_plays) for stage in turns]


def _check(stage: Any) -> None:
    if not isinstance(stage.phase, Phase):
        raise bad_hook(stage, "phase", f"must be a Phase, not {stage.phase!r}")
    if stage.phase in (Phase.HAND_OVER, Phase.GAME_OVER):
        raise bad_hook(stage, "phase", f"is {stage.phase!r}, which is no part of a hand")
    if not isinstance(stage.actions, tuple | list):
        raise bad_hook(stage, "actions", "must be a tuple of Action classes")
    for kind in stage.actions:
        if not (isinstance(kind, type) and issubclass(kind, Action)):
            raise bad_hook(stage, "actions", f"must list Action classes, not {kind!r}")
        by_value = kind.__eq__ is not object.__eq__ and kind.__hash__ is not None
        if not (by_value or built_in(kind)):
            raise EuchreError(f"{kind.__name__} must be a value: decorate it with @attrs.frozen")
