"""Drawing the deals that a view makes likely."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate, takewhile
from math import fsum
from random import Random
from typing import NamedTuple

from euchre._support.checks import brief, check_int, check_items, check_type
from euchre.actions import Action, Discard
from euchre.bots._fitted import fitted_for
from euchre.bots._model import Model
from euchre.bots._reading import Reader
from euchre.bots.base import Bot, check_callable
from euchre.core import HOUSE_RULE, State, View
from euchre.errors import EuchreError
from euchre.reasons import IllegalActionError
from euchre.search.sampling import sampler_for

# Per sample wanted: the most candidate deals to weigh, and the target effective sample size.
_CANDIDATES, _ENOUGH = 16, 0.6
_FEWEST = 5  # A world or two would always look like enough.
_TRIES, _TRIES_EACH = 50_000, 100  # Deals to put to the known players: in all, and per sample.


def likely_states(
    view: View, rng: Random, count: int, players: Sequence[Bot | None] | None = None
) -> list[State]:
    """Some states with this view, each as likely as it makes the other seats' choices.

    `players` is by seat: the bot that is known to play there, or `None` to go by `SearchBot`'s
    model of how people bid and play. A likely deal may come up many times.
    """
    seats = check_type("view", view, View).variant.players
    bots = [None] * seats if players is None else check_items("players", players, "bots by seat")
    if len(bots) != seats:
        raise EuchreError(f"players needs a bot or None for each of {seats} seats, not {len(bots)}")
    known = {seat: check_callable(bot) for seat, bot in enumerate(bots) if bot is not None}
    known.pop(view.seat, None)
    check_int("count", count, 0)
    guesser = _KnownPlayers(view, rng, known) if known else Guesser(view, rng)
    states: list[State] = []
    while (short := count - len(states)) > 0:
        states += [state for world, state in guesser.states(short) for _ in range(world.times)]
    rng.shuffle(states)
    return states


class World(NamedTuple):
    """Where the cards may be, as in `search.hidden`, with its share of the probability."""

    number: int
    cards: list[int]
    times: int
    share: float


class Guesser:
    """Draws the worlds that fit a view, as often as the other seats' choices make them likely."""

    def __init__(self, view: View, rng: Random, known: Iterable[int] = ()) -> None:
        self.view, self.rng, self.sampler = view, check_type("rng", rng, Random), sampler_for(view)
        self.model = Model(view.variant, *fitted_for(view.variant), rng)
        self.state = self.sampler.sample(rng)  # Any will do, to ask the variant what is public.
        self.reader = Reader(view, self.sampler, self.state, self.model, {view.seat, *known})

    def weighed(self, many: int, worlds: list[list[int]]) -> list[float]:
        """Add some `worlds`, and give their likelihoods."""
        return self.reader.weighed(many, worlds)

    def game_in(self, world: list[int]) -> State | None:
        """The world as a game, if the rules allow it."""
        return self.sampler.state(world, self.rng)

    def worlds(self, samples: int) -> list[World]:
        candidates: list[list[int]] = []
        weights: list[float] = []
        squares = 0.0
        # The more that the others' choices tell, the fewer worlds fit them. So draw on until the
        # weighted worlds are as good as enough even ones: their effective sample size.
        for _ in range(_CANDIDATES):
            more = self.weighed(samples, candidates)
            weights += more
            squares += fsum([weight * weight for weight in more])
            if fsum(weights) ** 2 >= max(_ENOUGH * samples, _FEWEST) * squares:
                break
        totals = list(accumulate(weights))
        # Evenly spaced picks along the running total are less noisy than independent ones.
        worlds: list[World] = []
        offset, picked = self.rng.random(), 0
        for cards, total in zip(candidates, totals, strict=True):
            if (reached := min(samples, int(total / totals[-1] * samples + offset))) > picked:
                times, picked = reached - picked, reached
                worlds.append(World(len(worlds), cards, times, times / samples))
        return worlds

    def states(self, samples: int) -> list[tuple[World, State]]:
        """The worlds that the rules allow, as games. There is always at least one."""
        drawn = [(world, self.game_in(world.cards)) for world in self.worlds(samples)]
        kept = [(world, state) for world, state in drawn if state is not None]
        total = sum(world.times for world, _ in kept)
        if total == samples:
            return kept
        kept = [(world._replace(share=world.times / total), state) for world, state in kept]
        return kept or [(World(0, [], 1, 1.0), self.sampler.sample(self.rng))]


class _KnownPlayers(Guesser):
    """Keeps only the worlds in which some seats' bots, asked again, choose just as they did."""

    def __init__(self, view: View, rng: Random, bots: dict[int, Bot]) -> None:
        super().__init__(view, rng, known=bots)
        self.bots, self.tries = bots, 0
        self.fitting: dict[int, State] = {}  # By the world's identity.
        self.furthest = 0  # The latest turn at which a bot chose otherwise.

    def weighed(self, many: int, worlds: list[list[int]]) -> list[float]:
        start = len(worlds)
        while len(worlds) < start + many and self.tries < _TRIES + _TRIES_EACH * many:
            self.tries += 1
            world = self.sampler.worlds.draw(self.rng.random)
            if state := self.sampler.state(world, self.rng, partial(self._as_its_bot_would, world)):
                worlds.append(world)
                self.fitting[id(world)] = state
        if not worlds:
            seat, action = self.view.turns[self.furthest]
            raise EuchreError(
                f"in each of {self.tries:,} deals, a known bot chose otherwise at or before seat "
                f"{seat}'s {action or 'face-down action'}: it did not sit there, or the deals "
                "that fit are too rare, so give None for some of the players"
            )
        return [self.reader.likelihood(world) for world in worlds[start:]]

    def game_in(self, world: list[int]) -> State:
        return self.fitting[id(world)]

    def _as_its_bot_would(self, world: list[int], state: State, action: Action) -> State:
        seat, variant = state.to_act, state.variant
        if seat not in self.bots or len(legal := variant.legal_actions(state)) == 1:
            return variant.apply(state, action)
        if (choice := self.bots[seat](variant.view(state, seat), self.rng)) not in legal:
            raise EuchreError(f"players[{seat}] gave {brief(choice)}, which is not a legal action")
        if choice != action and not self._put_first(world, len(state.turns), choice, action):
            self.furthest = max(self.furthest, len(state.turns))
            raise IllegalActionError(action, HOUSE_RULE)
        return variant.apply(state, choice)

    def _put_first(self, world: list[int], turn: int, choice: Action, action: Action) -> bool:
        """Reorder a run of discards to suit the bot. Few worlds have its order by chance."""
        if isinstance(choice, Discard) and isinstance(action, Discard):
            turns, parted_with = self.view.turns, self.sampler.parted_with
            run = takewhile(lambda later: turns[later] == turns[turn], range(turn, len(turns)))
            now, *places = [place for later in run for place in parted_with[later]]
            for place in places:
                if world[place] & self.sampler.pack.copies[choice.card]:
                    world[now], world[place] = world[place], world[now]
                    return True
        return False
