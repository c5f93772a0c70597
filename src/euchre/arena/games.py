"""Playing one game between bots."""

from collections.abc import Iterator, Sequence
from random import Random

from euchre._support.checks import check_int, check_items, check_type
from euchre._support.seeds import condensed, draw, seed_text
from euchre.actions import Action
from euchre.bots.base import Bot, check_callable
from euchre.core import Phase, State, View
from euchre.errors import EuchreError
from euchre.hosting import computer_move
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
    return play_on(check_type("variant", variant, Variant).new_game(seed=seed), bots)


def play_on(state: State, bots: Sequence[Bot], seed: int | None = None) -> State:
    """Finish a game from any position with one bot for each seat, and give its last state.

    The seed fixes every bot's `rng`, and is by default the game's own. The deals are the game's.

    >>> from euchre import TwoMan
    >>> from euchre.bots import RandomBot
    >>> play_on(TwoMan().new_game(score=(9, 9)), [RandomBot(), RandomBot()]).hands_played
    1
    """
    players = check_type("state", state, State).variant.players
    bots = check_items("bots", bots, "bots by seat")
    if len(bots) != players:
        raise EuchreError(f"this variant needs {players} bots, not {len(bots)}")
    for bot in bots:
        check_callable(bot)
    *_, last = positions(state, bots, state.start.seed if seed is None else check_int("seed", seed))
    return last


def positions(state: State, bots: Sequence[Bot], seed: int) -> Iterator[State]:
    """This state and each later one, until the game is over."""
    key, thrown_in, scoreless = condensed(seed), 0, 0
    # The generators come through a hash, so no bot can work out the deals.
    rngs = [Random(draw(key, f"bot {seat}")) for seat in range(len(bots))]
    yield state
    while state.phase is not Phase.GAME_OVER:
        if state.result:
            thrown_in = thrown_in + 1 if state.result.outcome is Outcome.THROWN_IN else 0
            if thrown_in == MAX_THROWN_IN:
                names = " and ".join(dict.fromkeys(map(bot_name, bots)))
                raise BotError(f"{names} threw in {thrown_in} hands in a row ({_seed(state)})")
            scoreless = 0 if any(state.result.points) or state.variant.hand_limit else scoreless + 1
            if scoreless == MAX_THROWN_IN:
                raise BotError(
                    f"nobody scored in {scoreless} hands of {type(state.variant).__name__} in a "
                    f"row, so the game may never end ({_seed(state)})"
                )
        state = take_turn(state, bots[state.to_act], rngs[state.to_act])
        yield state


def take_turn(state: State, bot: Bot, rng: Random) -> State:
    """`computer_move`, with any failure blamed on the bot or on the rules."""
    legal = state.result is not None

    def watched(view: View, rng: Random) -> Action:
        nonlocal legal
        legal = (action := bot(view, rng)) in view.legal_actions
        return action

    try:
        return computer_move(state, (watched,) * state.variant.players, rng) or state
    except Exception as error:
        if not legal:
            raise BotError(failure(state, bot, error)) from error
        raise BotError(
            f"the rules of {type(state.variant).__name__} failed on a legal action with "
            f"{type(error).__name__}: {error} ({_seed(state)}): try testing.check_variant"
        ) from error


def failure(state: State, bot: Bot, error: BaseException) -> str:
    view = state.variant.view(state, state.to_act)
    place = f"{_seed(state)}, after {len(state.history)} actions"
    return f"{bot_name(bot)} failed with {type(error).__name__}: {error} ({place}, at {view!r})"


def bot_name(bot: Bot) -> str:
    return getattr(bot, "__name__", type(bot).__name__)


def _seed(state: State) -> str:
    return f"seed {seed_text(state.start.seed)}"
