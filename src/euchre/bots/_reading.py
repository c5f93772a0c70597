"""Reading the other seats: how likely each world makes what they bid, discarded and played.

Worlds are those of `search.hidden`. mypyc compiles this module where there is a C compiler.
"""

from __future__ import annotations

import math
from typing import Any, Final, final

from euchre._support.clock import check_time
from euchre._support.compiler import i64
from euchre.actions import DISCARDS, Discard, Give
from euchre.bots._bid_model import Choice
from euchre.bots._board import Board, Setup
from euchre.bots._model import HistoryNode, Model
from euchre.bots._play_model import best_card
from euchre.cards import Pile
from euchre.contracts import declare
from euchre.core import State, View, play_turns, rulebook_of, this_hand
from euchre.search.alpha_beta import count
from euchre.search.hidden import Hidden
from euchre.search.lanes import tricks_left
from euchre.search.random_deals import Worlds
from euchre.stages import suggestion

# Nobody is so predictable that a surprise should rule a world out.
_SURPRISE: Final = 0.02
_ODD_DISCARD: Final = 0.06
# Others are taken to be less steady than the tables. These best predict three other bots.
_BY_THE_BOOK: Final = 0.93
_SHARPNESS: Final = 0.45


@final
class Observation:
    """Another seat's bid, gift or discards. `held` indexes the masks that XOR to its hand."""

    def __init__(self, seat: int, held: list[int]) -> None:
        self.seat, self.held = seat, held
        self.choice: Choice | None = None  # For a bid or a call,
        self.index = 0  # and the one that it made.
        self.parted_with: list[int] = []  # For a gift, or a run of discards.
        self.gift = False
        self.had_to_keep = 0

    def hand(self, world: list[int]) -> int:
        cards = 0
        for place in self.held:
            cards ^= world[place]
        return cards


@final
class Reader:
    """It learns what each seat had to choose from by following one state that gives the view."""

    def __init__(
        self, view: View, sampler: Any, state: State, model: Model, known: set[int]
    ) -> None:
        self.view, self.model, self.players = view, model, len(view.hand_sizes)
        self.known: int = sum([1 << seat for seat in known])  # The seats that it need not read.
        self.worlds: Worlds = sampler.worlds
        self.line = HistoryNode()
        self.observations: list[Observation] = []
        self.lead: State = state  # Once cards are being played, the state at the opening lead.
        states: list[State] = this_hand(state)
        plays = play_turns(view)
        for turn in range(plays[0] if plays else len(states) - 1):
            seat, action = state.turns[turn]
            if seat not in known:
                theirs = view.variant.view(states[turn], seat)
                # A stage that has a suggestion of its own is not one that the model knows.
                if theirs.hand and suggestion(theirs) is None:
                    self._note(states[turn], action, turn + 1, sampler.hidden)
            self.line = self.line.after(action)
        if plays:
            self.lead = states[plays[0]]
        contract = view.contract
        # By the seat that holds the called card, and last for nobody.
        self.called = 0
        self.contracts: list[Any] = [contract]
        if contract is not None and contract.undeclared and contract.called is not None:
            self.called = rulebook_of(view.variant).pack.copies[contract.called]
            self.contracts = [declare(contract, seat) for seat in [*range(self.players), None]]
        self.setups = [model.setup(view, self.line, each) for each in self.contracts]
        self.plays: list[int] = []  # As the solver has them.
        self.follows_the_play = self._follows_the_play(plays)

    def _note(self, before: State, action: Any, turn: int, hidden: Hidden) -> None:
        seat, moves = before.to_act, self.view.moves
        hand, legal = Pile.hand(seat), before.variant.legal_actions(before)
        changes = [
            n for n, move in enumerate(moves) if (move.source == hand) != (move.target == hand)
        ]
        observed = Observation(
            seat, [hidden.dealt(hand), *[hidden.moved(n) for n in changes if moves[n].turn < turn]]
        )
        if isinstance(action, (Discard, Give)):
            observed.parted_with = [
                hidden.moved(n)
                for n in changes
                if moves[n].turn == turn and moves[n].source == hand
            ]
            observed.gift, upcard = isinstance(action, Give), before.upcard
            if (
                not observed.gift
                and upcard in before.hands[seat]
                and upcard
                and DISCARDS[upcard] not in legal
            ):
                observed.had_to_keep = rulebook_of(before.variant).pack.copies[upcard]
            last = self.observations[-1] if self.observations else None
            if (
                last is not None
                and last.seat == seat
                and last.parted_with
                and not (last.gift or observed.gift)
            ):
                last.parted_with += observed.parted_with  # Discards are judged together.
            else:
                self.observations.append(observed)
        else:
            observed.choice = self.model.choice(before, self.line, legal)
            if observed.choice is not None and action in observed.choice.actions:
                observed.index = observed.choice.actions.index(action)
                self.observations.append(observed)

    def _follows_the_play(self, plays: list[int]) -> bool:
        """Whether the model's board goes through the play so far just as the game did."""
        setup, view = self.setups[0], self.view
        if setup is None or (plays and any(move.turn > plays[0] for move in view.moves)):
            return False
        if tricks_left(self.lead, self.contracts[0]) < 0 or self.lead.to_act not in setup.seats:
            return False
        self.plays = [setup.lanes.bits[card] for _, card in view.plays]
        board = setup.board_of(self.lead)
        for turn, (seat, _) in enumerate(view.plays):
            if board.position.place.seat != seat:
                return False
            board.play(board.held(self.plays[turn]))
        return not plays or view.result is not None or board.position.place.seat == view.to_act

    def teams(self, world: list[int]) -> int:
        """Which of the `contracts` and `setups` is the true one in a world."""
        if not self.called:
            return 0
        for seat in range(self.players):
            if world[seat] & self.called:
                return seat
        return self.players

    def _opening(self, setup: Setup, world: list[int]) -> Board:
        played = 3 * self.players
        for place in setup.ring.places:
            place.cards = setup.lanes.of(world[place.seat] + world[played + place.seat])
        return setup.opening(self.lead.to_act)

    def board(self, setup: Setup, world: list[int]) -> Board:
        """The play so far."""
        board = self._opening(setup, world)
        for card in self.plays:
            board.play(board.held(card))
        return board

    def weighed(self, many: int, worlds: list[list[int]]) -> list[float]:
        """Add some `worlds`, and give their likelihoods."""
        weights = []
        for _ in range(many):
            check_time()
            worlds.append(self.worlds.draw(self.model.random))
            weights.append(self.likelihood(worlds[-1]))
        return weights

    def likelihood(self, world: list[int]) -> float:
        setup, chance = self.setups[self.teams(world)], 1.0
        for observed in self.observations:
            if observed.choice is not None:
                chance *= observed.choice.chance(observed.hand(world), observed.index) + _SURPRISE
            elif setup is not None:
                chance *= self._parting(setup, observed, world)
        if setup is not None and self.follows_the_play and self.plays:
            chance *= self._played(setup, world)
        return chance

    def _parting(self, setup: Setup, observed: Observation, world: list[int]) -> float:
        lanes = setup.lanes
        hand, keep = lanes.of(observed.hand(world)), lanes.of(observed.had_to_keep)
        gone: i64 = 0
        for place in observed.parted_with:
            gone |= lanes.of(world[place])
        if observed.gift:
            return 1.0 if best_card(hand, lanes) == gone else _ODD_DISCARD
        if gone & keep:
            return 1e-30  # Not 0, in case a handful of samples holds no other world.
        for _ in observed.parted_with:
            hand ^= setup.discarding(observed.seat, hand, hand & ~keep).choice()
        odd = hand & gone
        # Hardly anyone throws a trump away by choice.
        return math.pow(_ODD_DISCARD, float(count(odd) + count(odd & lanes.trumps)))

    def _played(self, setup: Setup, world: list[int]) -> float:
        board, chance = self._opening(setup, world), 1.0
        for played in self.plays:
            card = board.held(played)
            if not self.known >> board.position.place.seat & 1:
                any_card = (1.0 - _BY_THE_BOOK) / float(count(board.legal()))
                chance *= any_card + _BY_THE_BOOK * board.chance(card, _SHARPNESS)
            board.play(card)
        return chance
