"""A variant's pack and stages, checked and laid out when the variant is made."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from euchre._support.checks import check_int
from euchre.actions import ALL_ACTIONS, Action, NextHand, Pass
from euchre.core.pack import Pack, Ranks, pack_of
from euchre.core.phase import Phase
from euchre.core.stage import Stage
from euchre.core.table import Table
from euchre.dealing import Layout
from euchre.errors import EuchreError, bad_hook

if TYPE_CHECKING:
    from euchre.core.table import Variant


_PLAYING: Final = Phase.PLAYING
_HAND_OVER: Final = Phase.HAND_OVER
_GAME_OVER: Final = Phase.GAME_OVER
_NO_SUGGESTION: Final[Any] = vars(Stage)["suggest"]
_BUILT_IN: Final = {type(action) for action in ALL_ACTIONS}


@final
class _Usual:
    """The library's own methods that give the usual play of a card, as they were written."""

    def __init__(self) -> None:
        self.list_plays: object = None
        self.play: object = None
        self.legal_plays: object = None
        self.legal_actions: object = None
        self.apply: object = None


_USUAL: Final = _Usual()


def note_usual_play(game: Any, stage: Any) -> None:
    """Keep the methods of `Variant` and `Playing` that `usual_play` looks for."""
    _USUAL.list_plays, _USUAL.play = stage.legal, stage.apply
    _USUAL.legal_plays, _USUAL.legal_actions = game.legal_plays, game.legal_actions
    _USUAL.apply = game.apply


def unfiltered(variant: Variant) -> bool:
    game: Any = type(variant)
    return game.legal_actions is _USUAL.legal_actions


@final
class Step:
    """A stage of the hand, with the `extras` that add their actions to it."""

    def __init__(self, variant: Variant, stage: Any, extras: list[Any]) -> None:
        self.stage = stage
        self.extras = extras
        self.phase: Phase = stage.phase
        self.has_passes: bool = Pass in stage.actions
        made: Any = type(stage)
        self.built_in: bool = made.__module__.startswith("euchre.")
        self.only_plays_cards: bool = made.apply is _USUAL.play and made.legal is _USUAL.list_plays
        self.usual_tricks: bool = made.apply is _USUAL.play and type(variant).apply is _USUAL.apply
        """Whether playing a card does nothing else, and `result` scores the last trick."""
        # An extra with no `actions` can only be offering more cards.
        self._lists_plays = made.legal is _USUAL.list_plays and all(e.actions for e in extras)
        self.handlers: dict[type, Any] = {}
        for each in [stage, *extras]:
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

    def usual_play(self, variant: Variant) -> bool:
        """Whether this stage's card play is the usual one: follow suit, and play round the table.

        If so, the engine, the solver and the sampler may play cards without asking the variant.
        """
        return self.usual_tricks and unfiltered(variant) and self.must_follow_suit(variant)

    def must_follow_suit(self, variant: Variant) -> bool:
        """Whether it offers just the cards that follow suit, to a seat that has any."""
        game: Any = type(variant)
        return self._lists_plays and game.legal_plays is _USUAL.legal_plays


@final
class Rulebook:
    """What is fixed for all of a variant's games. Views can reach it, so it holds no game data."""

    def __init__(self, variant: Variant) -> None:
        self.layout: Layout = layout_of(variant)
        self.players: int = self.layout.players
        self.hand_size: int = self.layout.hand_size
        self.pack: Pack = pack_of(self.layout)
        self.house_rules: list[object] = []
        self.reads: set[str] = set()
        kinds: list[type[Action]] = [NextHand]
        self.stages: tuple[Any, ...] = tuple(variant.stages)
        for stage in self.stages:
            _check(variant, stage)
            kinds.extend(stage.actions)
            self.reads.update(stage.reads)
            self.house_rules.extend(stage._house_rules())
        self.kinds: tuple[Any, ...] = tuple(kinds)
        self.steps: list[Step] = []
        extras = [stage for stage in self.stages if stage.during is not None]
        for stage in [stage for stage in self.stages if stage.during is None]:
            if self.steps and self.steps[-1].only_plays_cards:
                fault = f"lists {type(stage).__name__} after the play, which ends the hand"
                raise bad_hook(variant, "stages", fault)
            self.steps.append(Step(variant, stage, [e for e in extras if e.during is stage.phase]))
        for extra in extras:
            if extra.during not in [step.stage.phase for step in self.steps]:
                raise bad_hook(extra, "during", f"is {extra.during!r}, and no stage has that phase")


def layout_of(variant: Variant) -> Layout:
    hand_size = check_int("hand_size", variant.hand_size, 1)
    dummy_sizes = tuple(variant.dummy_sizes)
    return Layout(tuple(variant.pack), variant.players, hand_size, dummy_sizes, variant.has_upcard)


def rulebook_of(variant: Variant) -> Rulebook:
    book: Rulebook | None = getattr(variant, "_rulebook", None)
    return variant._lay_out() if book is None else book


def ranks_of(variant: Variant, contract: Any) -> Ranks:
    return rulebook_of(variant).pack.ranks(variant, contract)


def play_step(table: Table) -> Step:
    """The stage that plays this hand's cards."""
    public = table._public
    return rulebook_of(public.variant).steps[public.stage if public.phase is _PLAYING else -1]


def advisers(table: Table) -> list[Any]:
    """The stages now in progress that have a `suggest`. Those that only add actions come first."""
    if table._public.result is not None:
        return []
    step = rulebook_of(table._public.variant).steps[table._public.stage]
    stages = [*step.extras, step.stage]
    return [stage for stage in stages if stage.__class__.suggest is not _NO_SUGGESTION]


def usual_play(table: Table) -> bool:
    return play_step(table).usual_play(table._public.variant)


def has_own_stages(variant: Variant) -> bool:
    """Whether any turn is a user's code, which may move any card and agree any contract."""
    game: Any = type(variant)
    return game.apply is not _USUAL.apply or any(
        name in ("begin", "legal", "apply") and not kind.__module__.startswith("euchre.")
        for stage in rulebook_of(variant).stages
        for kind in type(stage).__mro__
        for name in vars(kind)
    )


def cards_may_move(table: Table) -> bool:
    """Whether a user's code may yet move any card in this hand."""
    step, before_the_play = play_step(table), table._public.phase is not _PLAYING
    own_play = bool(step.extras) or not step.usual_tricks
    return own_play or (before_the_play and has_own_stages(table._public.variant))


def _check(variant: Variant, given: object) -> None:
    if not isinstance(given, Stage):
        raise bad_hook(variant, "stages", f"must list Stage objects, not {given!r}")
    stage: Any = given
    phase, actions = stage.phase, stage.actions
    if needed := stage._unmet_requirement(variant):
        raise bad_hook(variant, "stages", f"lists {type(stage).__name__}, which needs {needed}")
    if type(phase) is not Phase:
        raise bad_hook(stage, "phase", f"must be a Phase, not {phase!r}")
    if phase is _HAND_OVER or phase is _GAME_OVER:
        raise bad_hook(stage, "phase", f"is {phase!r}, which is no part of a hand")
    if not isinstance(actions, (tuple, list)):
        raise bad_hook(stage, "actions", "must be a tuple of Action classes")
    for kind in actions:
        if isinstance(kind, type) and kind in _BUILT_IN:
            continue
        if not (isinstance(kind, type) and issubclass(kind, Action)):
            raise bad_hook(stage, "actions", f"must list Action classes, not {kind!r}")
        by_value: Any = kind
        if by_value.__eq__ is object.__eq__ or by_value.__hash__ is None:
            raise EuchreError(f"{kind.__name__} must be a value: decorate it with @attrs.frozen")
    if not isinstance(stage.reads, (tuple, list)):
        raise bad_hook(stage, "reads", "must be a tuple of names")
