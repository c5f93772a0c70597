"""Drawing the deals that a view makes likely, and trying actions in them."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations
from math import comb, fsum
from random import Random
from typing import NamedTuple

from euchre._support.checks import check_int, check_type
from euchre.actions import PASS, Action, Call, Discard, IllegalActionError, Play
from euchre.bots._bid_model import CallingTurn, Namer
from euchre.bots._fitted import fitted_for
from euchre.bots._model import HistoryNode, Model, result_with
from euchre.bots._reading import Reader
from euchre.bots.values import Ending, Forecast, Stakes, WeightedEndings, value
from euchre.cards import Pile, in_pack_order
from euchre.contracts import Contract
from euchre.core import Phase, State, View, cards_played, held, usual_play
from euchre.core.blanks import BlankError
from euchre.search.lanes import tricks_left
from euchre.search.sampling import sampler_for

# Per sample wanted: the most candidate deals to weigh, and the target effective sample size.
_CANDIDATES, _ENOUGH = 16, 0.6
_FEWEST = 5  # A world or two would always look like enough.
_USUAL_CARDS = 21  # In the hands of four players, with the upcard.
_MOST_SETS = 56  # TwoMan's dealer chooses three of eight.
_CALLS_TRIED = 2  # To judge a bid by. The call itself is later chosen from them all.


def likely_states(view: View, rng: Random, count: int) -> list[State]:
    """Some states with this view, each as likely as it makes the other seats' choices.

    It goes by `SearchBot`'s model of how people bid and play. A likely deal may come up many times.
    """
    guesser = Guesser(check_type("view", view, View), check_type("rng", rng, Random))
    states: list[State] = []
    while (short := check_int("count", count, 0) - len(states)) > 0:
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

    def __init__(self, view: View, rng: Random) -> None:
        self.view, self.rng, self.sampler = view, rng, sampler_for(view)
        self.model = Model(view.variant, *fitted_for(view.variant), rng)
        self.state = self.sampler.sample(rng)  # Any will do, to ask the variant what is public.
        self.reader = Reader(view, self.sampler, self.state, self.model)

    def worlds(self, samples: int) -> list[World]:
        candidates: list[list[int]] = []
        weights: list[float] = []
        squares = 0.0
        # The more that the others' choices tell, the fewer worlds fit them. So draw on until the
        # weighted worlds are as good as enough even ones: their effective sample size.
        for _ in range(_CANDIDATES):
            more = self.reader.weighed(samples, candidates)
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
        drawn = [
            (world, self.sampler.state(world.cards, self.rng)) for world in self.worlds(samples)
        ]
        kept = [(world, state) for world, state in drawn if state is not None]
        total = sum(world.times for world, _ in kept)
        if total == samples:
            return kept
        kept = [(world._replace(share=world.times / total), state) for world, state in kept]
        return kept or [(World(0, [], 1, 1.0), self.sampler.sample(self.rng))]


class _Trial(NamedTuple):
    """One world, part of the way through the hand."""

    world: World
    state: State
    line: HistoryNode


class Evaluator(Guesser):
    """Tries actions in likely worlds, for one decision."""

    def __init__(self, stakes: Stakes, rng: Random) -> None:
        super().__init__(stakes.view, check_type("rng", rng, Random))
        self.stakes, view = stakes, self.view
        # Cards are played on the model's board, unless the rules turn out to need the real ones.
        self.on_the_board = usual_play(view)
        # The solver's weight in the blend. With one hidden hand, real play is nearer to it.
        self.face_up = 0.85 if view.variant.players == 2 else 0.55
        self._tricks: dict[object, tuple[int, int]] = {}

    def _affordable(self, samples: int) -> int:
        """The deals that take about as long here as so many samples do in `FourHanded`."""
        view = self.view
        cards = max(_USUAL_CARDS, sum(view.hand_sizes) + len(view.plays))
        samples = samples * _USUAL_CARDS**2 // cards**2  # More cards, and more to each choice.
        if not self.on_the_board:  # Each card goes through the variant, and dummies may be played.
            extra = sum(view.variant.dummy_sizes)
            samples = samples * _USUAL_CARDS // (_USUAL_CARDS + 2 * extra) // 3
        return max(1, samples)

    def model_choice(self) -> Action | None:
        """What the model would do in this seat, and so what a partner will expect."""
        view, line = self.view, self.reader.line
        if view.phase is Phase.PLAYING and not (view.contract and view.contract.undeclared):
            choice: Action = self.model.choose(self.state, line, view.legal_actions)
            return choice
        turn = self.model.choice(self.state, line, view.legal_actions) if view.hand else None
        if isinstance(turn, CallingTurn):
            odds = turn.odds(held(self.state, view.seat))
            likeliest: Action = turn.actions[odds.index(max(odds))]
            return likeliest
        return None

    def _worth_trying(self, trial: _Trial, calls: Sequence[Action]) -> Sequence[Action]:
        """These calls, less those that least suit the hand."""
        namer = self.model.choice(trial.state, trial.line, calls) if self.view.hand else None
        if not isinstance(namer, Namer):
            return calls
        hand = held(trial.state, trial.state.to_act)
        chances = {
            call: namer.chance(hand, n) for n, call in enumerate(namer.actions) if call != PASS
        }
        least = sorted(chances.values())[-_CALLS_TRIED:][0] * (1 - 1e-9)  # Equals stay together.
        return [call for call in calls if chances.get(call, 1) >= least]

    def look(self, effort: int, actions: Sequence[Action]) -> tuple[dict[Action, Forecast], int]:
        """Try these actions in fresh samples, and say how many the `effort` allowed."""
        try:
            return self._look(samples := self._affordable(effort), actions), samples
        except BlankError:  # Every action is tried again, so that all are judged the same way.
            self.on_the_board = False
        return self._look(samples := self._affordable(effort), actions), samples

    def _look(self, samples: int, actions: Sequence[Action]) -> dict[Action, Forecast]:
        view = self.view
        if result := view.result:
            # The points are already in the score, so there is nothing more to gain.
            over = self.stakes.ending(result.points, result.outcome, view.contract)
            return {action: {0: ((1.0, over._replace(worth=0.0)),)} for action in actions}
        plays = [action for action in actions if isinstance(action, Play)]
        if len(plays) == len(actions) and self.on_the_board and self.reader.follows_the_play:
            return self._plays(self.worlds(samples), plays)
        self._tricks.clear()
        trials = [_Trial(world, state, self.reader.line) for world, state in self.states(samples)]
        if all(isinstance(action, Discard) for action in actions):
            return self._discards(trials, actions)
        return {action: self._forecast(self._after(trials, action)) for action in actions}

    def _plays(self, worlds: list[World], plays: list[Play]) -> dict[Action, Forecast]:
        reader, forecasts = self.reader, [Forecast() for _ in plays]
        for number, cards, _, share in worlds:
            teams = reader.teams(cards)
            setup, contract = reader.setups[teams], reader.contracts[teams]
            assert setup is not None
            now, bits = reader.board(setup, cards), setup.lanes.bits
            endings = reader.line.endings.setdefault(contract, {})
            for forecast, play in zip(forecasts, plays, strict=True):
                board = now.copy()
                board.play(board.held(bits[play.card]))
                forecast[number] = self._blend(
                    board.play_out(), share, endings, self.state, contract
                )
        return dict(zip(plays, forecasts, strict=True))

    def _discards(self, trials: list[_Trial], actions: Sequence[Action]) -> dict[Action, Forecast]:
        """Each discard leads to the best set of discards that includes it."""
        due = len(self.view.hand) - self.view.variant.hand_size
        sets: dict[tuple[Action, ...], Forecast] = {}
        # Where there are too many sets to try, the rest of each is left to the model.
        for chosen in combinations(
            actions, due if due > 0 and 0 < comb(len(actions), due) <= _MOST_SETS else 1
        ):
            try:
                sets[chosen] = self._forecast(self._after(trials, *chosen))
            except IllegalActionError:
                sets |= {(one,): self._forecast(self._after(trials, one)) for one in chosen}
        best_last = sorted(sets, key=lambda chosen: value(sets[chosen]))
        return {discard: sets[chosen] for chosen in best_last for discard in chosen}

    def _after(self, trials: Iterable[_Trial], *actions: Action) -> list[_Trial]:
        apply, moved_on = self.view.variant.apply, []
        for world, state, line in trials:
            for action in actions:
                state, line = apply(state, action), line.after(action)
            moved_on.append(_Trial(world, state, line))
        return moved_on

    def _forecast(self, trials: list[_Trial]) -> Forecast:
        """Play each trial on, with every other seat judging by its own cards."""
        seat, forecast = self.view.seat, Forecast()
        hand = in_pack_order(self.view.hand)
        ours: dict[tuple[Action, ...], list[_Trial]] = {}
        for world, start, at_start in trials:
            # If the seat's cards have changed, each world would tell it what to call.
            unchanged = start.cards_in(Pile.hand(seat)) == hand
            state, line = self.model.to_the_play(
                start, at_start, seat, held(start, seat) if unchanged else -1
            )
            if state.result is None and state.phase is not Phase.PLAYING:
                ours.setdefault(state.variant.legal_actions(state), []).append(
                    _Trial(world, state, line)
                )
            else:
                forecast[world.number] = self._ending(state, line, world.share)
        for legal, alike in ours.items():
            # One call must serve in all the worlds that come this far: we cannot tell them apart.
            calls = [action for action in legal if action == PASS or isinstance(action, Call)]
            tried = self._worth_trying(alike[0], calls)
            forecast |= max((self._forecast(self._after(alike, call)) for call in tried), key=value)
        return forecast

    def _ending(self, state: State, line: HistoryNode, share: float) -> WeightedEndings:
        contract, model = state.true_contract, self.model
        setup = (
            model.setup(state, line, contract) if self.on_the_board and not state.result else None
        )
        if setup is None or contract is None or tricks_left(state, contract) < 0:
            end = model.to_the_end(state, line)
            assert end.result is not None
            return (
                (share, self.stakes.ending(end.result.points, end.result.outcome, end.contract)),
            )
        # Many lines lead to the same cards and teams, as do bids that differ only in tricks.
        teams, hands = (contract.maker, contract.makers), [held(state, s) for s in setup.seats]
        known = (setup.lanes, *teams, contract.defenders, state.to_act, cards_played(state), *hands)
        if (tricks := self._tricks.get(known)) is None:
            tricks = self._tricks[known] = setup.board_of(state).play_out()
        return self._blend(tricks, share, line.endings.setdefault(contract, {}), state, contract)

    def _blend(
        self,
        tricks: tuple[int, int],
        share: float,
        endings: dict[int, Ending],
        state: State,
        contract: Contract,
    ) -> WeightedEndings:
        """The solver knows too much and the model too little, so blend them."""
        solved, played = tricks
        if solved not in endings or played not in endings:
            for won in {solved, played} - {*endings}:
                result = result_with(state, contract, won)
                endings[won] = self.stakes.ending(result.points, result.outcome, contract)
        if solved == played:
            return ((share, endings[solved]),)
        part = share * self.face_up
        return (part, endings[solved]), (share - part, endings[played])
