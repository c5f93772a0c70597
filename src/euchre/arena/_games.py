"""Playing one game between bots."""

from collections.abc import Iterator, Sequence
from random import Random

from euchre._checks import check_items, check_type, wrong_type
from euchre._seeds import condensed, draw, seed_text
from euchre.actions import NEXT_HAND
from euchre.bots import Bot
from euchre.core.phase import Phase
from euchre.core.state import State
from euchre.errors import EuchreError
from euchre.results import Outcome
from euchre.variants import Variant

MAX_THROWN_IN = 1000


class BotError(EuchreError):
    """A bot raised, acted illegally or would not finish. The message tells how to repeat it."""


def play_game(variant: Variant, bots: Sequence[Bot], seed: int | None = None) -> State:
    """Play a game with one bot for each seat, and give its last state.

    The seed fixes the deals and every bot's `rng`.

    >>> from euchre import TwoMan
    >>> from euchre.bots import RandomBot
    >>> play_game(TwoMan(), [RandomBot(), RandomBot()], seed=1).phase
    Phase.GAME_OVER
    """
    state = check_type("variant", variant, Variant).new_game(seed=seed)
    bots = check_items("bots", bots, "bots by seat")
    if len(bots) != variant.players:
        raise EuchreError(f"this variant needs {variant.players} bots, not {len(bots)}")
    for bot in bots:
        check_callable(bot)
    *_, last = play_on(state, bots)
    return last


def check_callable(bot: Bot) -> None:
    if isinstance(bot, type):
        raise TypeError(f"a bot must be an instance: write {bot.__name__}(), not {bot.__name__}")
    if not callable(bot):
        raise wrong_type("a bot", "a callable that takes (view, rng)", bot)


def bot_rngs(state: State) -> list[Random]:
    """A generator for each seat. They come through a hash, so no bot can work out the deals."""
    key = condensed(state.start.seed)
    return [Random(draw(key, f"bot {seat}")) for seat in range(state.variant.players)]


def play_on(state: State, bots: Sequence[Bot]) -> Iterator[State]:
    """Each later state, until the game is over."""
    rngs, thrown_in = bot_rngs(state), 0
    while state.phase is not Phase.GAME_OVER:
        if state.result:
            thrown_in = thrown_in + 1 if state.result.outcome is Outcome.THROWN_IN else 0
            if thrown_in == MAX_THROWN_IN:
                names = " and ".join(dict.fromkeys(map(bot_name, bots)))
                raise BotError(f"{names} threw in {thrown_in} hands in a row ({_seed(state)})")
            state = state.variant.apply(state, NEXT_HAND)
        else:
            state = take_turn(state, bots[state.to_act], rngs[state.to_act])
        yield state


def take_turn(state: State, bot: Bot, rng: Random) -> State:
    view = state.variant.view(state, state.to_act)
    try:
        return state.variant.apply(state, bot(view, rng))
    except Exception as error:
        place = f"{_seed(state)}, after {len(state.history)} actions"
        raise BotError(
            f"{bot_name(bot)} failed with {type(error).__name__}: {error} ({place}, at {view!r})"
        ) from error


def bot_name(bot: Bot) -> str:
    return getattr(bot, "__name__", type(bot).__name__)


def _seed(state: State) -> str:
    return f"seed {seed_text(state.start.seed)}"
