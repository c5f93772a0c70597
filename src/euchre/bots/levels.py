"""Computer players from a beginner up."""

from random import Random

import attrs

from euchre._support.checks import check_choice, check_type
from euchre.actions import Action
from euchre.bots._heuristic import HeuristicBot, decide
from euchre.bots._heuristic.maxims import Maxim
from euchre.bots._heuristic.player import Player
from euchre.bots.base import Bot
from euchre.bots.search_bot import SearchBot
from euchre.core import View


@attrs.frozen(repr=False)
class WeakerBot:
    """Knows only some of `HeuristicBot`'s maxims, forgets cards, and misjudges its hand."""

    name: str
    unknown: frozenset[Maxim]
    memory: int
    optimism: tuple[float, float]  # Its least and its most.

    def __call__(self, view: View, rng: Random) -> Action:
        optimism = check_type("rng", rng, Random).uniform(*self.optimism)
        return decide(Player(view, self.unknown, optimism, self.memory))[1]

    def __repr__(self) -> str:
        return f"level({self.name!r})"


# What a casual player has yet to learn, and what else a beginner has.
_FINE_POINTS = frozenset(
    {Maxim.BLOCK, Maxim.WAIT_FOR_NEXT, Maxim.CALL_NEXT, Maxim.COUNT_ON_THE_DUMMY}
    | {Maxim.NOTHING_TO_LOSE, Maxim.ALONE_OR_LOSE, Maxim.OVERBID, Maxim.LEAD_A_TRUMP}
    | {Maxim.KEEP_DRAWING, Maxim.DUCK, Maxim.TRUMP_HIGH, Maxim.TRUMP_TO_BE_SAFE}
)
_BASICS = frozenset(
    {Maxim.GO_ALONE, Maxim.BID_ALONE, Maxim.DEFEND_ALONE, Maxim.RAISE_PARTNER}
    | {Maxim.DRAW_TRUMPS, Maxim.TRUMP_LOW, Maxim.LEAD_A_WINNER, Maxim.TRY_TO_WIN}
)
LEVELS: dict[str, Bot] = {
    "beginner": WeakerBot("beginner", _FINE_POINTS | _BASICS, memory=0, optimism=(0.35, 1.45)),
    "casual": WeakerBot("casual", _FINE_POINTS, memory=1, optimism=(0.48, 1.4)),
    "club": HeuristicBot(),
    "expert": SearchBot(),
}


def level(name: str) -> Bot:
    """The bot for `"beginner"`, `"casual"`, `"club"` or `"expert"`.

    >>> level("club")
    HeuristicBot()
    """
    check_choice("level", check_type("level", name, str), tuple(LEVELS))
    return LEVELS[name]
