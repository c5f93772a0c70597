"""A club player's maxims. This folder uses only public names, so copy it to start your own bot."""

from random import Random

import attrs

from euchre import Action, EuchreError, Pass, Reason, View
from euchre.stages import suggestion

from .auction import auction
from .calling import calling
from .maxims import Maxim
from .play import playing
from .player import Choices, Player


@attrs.frozen
class HeuristicBot:
    """Counts points to bid, and plays by the maxims: quick, sound and predictable."""

    def __call__(self, view: View, rng: Random) -> Action:
        return decide(Player(view))[1]


def explain(view: View, action: Action) -> Reason | None:
    """The maxim that recommends this action, or `None` if `HeuristicBot` would take another."""
    if not isinstance(action, Action):
        raise TypeError(f"action must be an Action, not {type(action).__name__}")
    maxim, choice = decide(Player(view))
    return Reason(maxim.name.lower(), maxim.value) if choice == action else None


def decide(player: Player) -> tuple[Maxim, Action]:
    """The first maxim that the player knows and may follow, and its action."""
    if not (legal := player.view.legal_actions):
        raise EuchreError(f"seat {player.view.seat} has nothing to decide: it is not its turn")
    if len(legal) == 1:
        return Maxim.ONLY_CHOICE, legal[0]
    for maxim, action in choices_of(player):
        if action in legal and maxim not in player.unknown:
            return maxim, action
    return Maxim.NO_ADVICE, Pass() if Pass() in legal else legal[0]


def choices_of(player: Player) -> Choices:
    view = player.view
    if suggested := suggestion(view):
        yield Maxim.SUGGESTED, suggested
    if view.contract:
        yield from playing(player, view.contract)
    yield from calling(player) if view.upcard else auction(player)
