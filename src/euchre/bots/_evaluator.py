"""Trying actions in the deals that a view makes likely."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb
from random import Random
from typing import NamedTuple

from euchre._support.clock import check_time, time_left
from euchre.actions import PASS, Action, Call, Discard, Play
from euchre.bots._bid_model import CallingTurn, Namer
from euchre.bots._board import Board
from euchre.bots._guessing import Guesser, World
from euchre.bots._model import HistoryNode, result_with
from euchre.bots.values import Ending, Forecast, Stakes, WeightedEndings, value
from euchre.cards import Pile, in_pack_order
from euchre.contracts import Contract
from euchre.core import Phase, State, cards_played, held, usual_play
from euchre.core.blanks import BlankError
from euchre.reasons import IllegalActionError
from euchre.search import COMPILED
from euchre.search.lanes import tricks_left
from euchre.stages import suggestion

_USUAL_CARDS = 21  # In the hands of four players, with the upcard.
_MOST_SETS = 56  # TwoMan's dealer chooses three of eight.
_CALLS_TRIED = 2  # To judge a bid by. The call itself is later chosen from them all.
# The cards left when the solver takes over from the model. A solve cannot be cut short, so an
# interpreted one takes fewer if it has only so many seconds.
_TO_SOLVE, _TO_SOLVE_IN_A_HURRY, _HURRY = 20, 12, 1.0


class _Trial(NamedTuple):
    """One world, part of the way through the hand."""

    world: World
    state: State
    line: HistoryNode


class Evaluator(Guesser):
    """Tries actions in likely worlds, for one decision."""

    def __init__(self, stakes: Stakes, rng: Random) -> None:
        super().__init__(stakes.view, rng)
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
        if suggested := suggestion(view):
            return suggested
        teams_known = not (view.contract and view.contract.undeclared)
        if view.phase is Phase.PARTNERING or (view.phase is Phase.PLAYING and teams_known):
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
                    _played_out(board), share, endings, self.state, contract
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
            check_time()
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
            check_time()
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
            tricks = self._tricks[known] = _played_out(setup.board_of(state))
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


def _played_out(board: Board) -> tuple[int, int]:
    check_time()
    return board.play_out(_TO_SOLVE if COMPILED or time_left() > _HURRY else _TO_SOLVE_IN_A_HURRY)
