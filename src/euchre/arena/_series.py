"""What duels, surveys and tournaments share: numbered deals that any worker can play."""

import pickle
import secrets
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent import futures
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import closing
from typing import Self, TypeVar

import attrs

from euchre._support.checks import check_int, check_type, wrong_type
from euchre._support.seeds import condensed, draw, seed_text
from euchre.arena.chunks import in_order
from euchre.arena.games import BotError, bot_name, failure, positions
from euchre.bots.base import Bot, check_callable
from euchre.core import State
from euchre.errors import EuchreError
from euchre.search import COMPILED
from euchre.variants import Variant

T = TypeVar("T")


@attrs.frozen
class Series:
    """`count` hands or games between some named bots. Each one's cards come from its number."""

    name: str
    unit: str  # What an error calls one of them.
    bots: Mapping[str, Bot]
    count: int
    whole_games: bool
    seed: int

    @classmethod
    def of(
        cls,
        name: str,
        unit: str,
        bots: Mapping[str, Bot],
        hands: int | None,
        games: int | None,
        seed: int | None,
    ) -> Self:
        """A series from a caller's arguments, which may be wrong."""
        if (hands is None) == (games is None):
            raise TypeError(f"{name} needs either hands= or games=, and not both")
        count = check_int("hands", hands, 1) if games is None else check_int("games", games, 1)
        seed = secrets.randbits(128) if seed is None else check_int("seed", seed)
        for bot in bots.values():
            check_callable(bot)
        return cls(name, unit, dict(bots), count, games is not None, seed)

    def start(self, variant: Variant, number: int, score: Sequence[int] | None = None) -> State:
        seed = draw(condensed(self.seed), f"pair {number}") % 2**128
        return variant.new_game(seed=seed, dealer=number % variant.players, score=score)

    def play(self, start: State, seated: Sequence[str], number: int) -> list[State]:
        """The end of each hand, with the bots of these names in the seats."""
        bots, ends, state = [self.bots[name] for name in seated], [], start
        try:
            # A seat has the same rng in every playing, so the bots' luck cancels like the cards'.
            for state in positions(start, bots, start.start.seed):
                if state.result:
                    ends.append(state)
                    if not self.whole_games:
                        break
        except BotError as error:
            raise BotError(f"{self._blame(state, seated, number)}: {error}") from error.__cause__
        except SystemExit as error:  # It would end the program, or a worker, as if all were well.
            cause = failure(state, bots[state.to_act], error)
            raise BotError(f"{self._blame(state, seated, number)}: {cause}") from error
        return ends

    def _blame(self, state: State, seated: Sequence[str], number: int) -> str:
        names = sorted(set(seated)) if state.result else [seated[state.to_act]]
        start = state.start
        return (
            f"bot{'s' * (len(names) > 1)} {' and '.join(names)}, in {self.unit} {number + 1} "
            f"of the {self.name} with seed {seed_text(self.seed)}, in a game first dealt by "
            f"seat {start.dealer}{f' at a score of {start.score}' * any(start.score)}"
        )

    def results(
        self,
        task: Callable[[int], T],
        variants: Sequence[Variant],
        executor: Executor | None,
        progress: Callable[[int, int], object] | None,
    ) -> "closing[Generator[T, None, None]]":
        """What `task` gives for each number, in order. Leaving the block cancels the rest."""
        if executor is not None:
            check_type("executor", executor, Executor)
        if progress is not None and not callable(progress):
            raise wrong_type("progress", "a callable that takes (done, total)", progress)
        interpreters = isinstance(executor, getattr(futures, "InterpreterPoolExecutor", ()))
        if interpreters and COMPILED:
            raise EuchreError(
                "euchre is compiled here, and its compiled code cannot load in the interpreters of "
                "an InterpreterPoolExecutor: use a ProcessPoolExecutor"
            )
        # Other executors pickle more, or need not at all.
        if interpreters or isinstance(executor, ProcessPoolExecutor):
            for name, bot in self.bots.items():
                _check_pickles(f"bot {name} ({bot_name(bot)})", bot)
            for variant in variants:
                _check_pickles(f"the variant ({type(variant).__name__})", variant)

        def reported() -> Generator[T, None, None]:
            with closing(in_order(task, self.count, executor)) as results:
                for done, result in enumerate(results, start=1):
                    yield result
                    if progress is not None:
                        progress(done, self.count)

        return closing(reported())


def lead(points: Sequence[int], side: int) -> int:
    """A side's points less each other side's, added up."""
    return len(points) * points[side] - sum(points)


def win(end: State, side: int) -> int:
    """A side's part of a game's win, out of the number of sides. A tie is shared."""
    return 1 if end.winner is None else len(end.score) * (end.winner == side)


def _check_pickles(name: str, value: object) -> None:
    try:
        pickle.dumps(value)
    except Exception as error:
        raise EuchreError(
            f"{name} cannot be pickled, so it cannot go to a worker: {error}. "
            "Define it, or its class, at the top level of a module, with only picklable attributes"
        ) from error
