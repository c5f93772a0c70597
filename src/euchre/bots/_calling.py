"""SearchBot's view of the bidding in a game with an upcard: its turns, and where each bid leads."""

from functools import lru_cache
from math import fsum, inf
from random import Random
from typing import NamedTuple

import attrs

from euchre.actions import PASS, Action, Call, GoUnder, Pass, ThrowIn
from euchre.bidding import holds_suit
from euchre.bots import _fitted, _plans
from euchre.bots._bidders import Choice, Offer, Turn, strength
from euchre.bots._forecast import Forecast, value
from euchre.bots._games import game_of
from euchre.bots._plans import Trial, Worlds, certain
from euchre.bots._stakes import Stakes
from euchre.cards import JOKER, Suit
from euchre.contracts import Contract
from euchre.core.phase import Phase
from euchre.core.rulebook import rulebook
from euchre.core.table import Table
from euchre.core.view import View
from euchre.piles import Pile
from euchre.ranking import ORDERS
from euchre.scoring import ending, side_points
from euchre.search._hidden import PACK_BITS, Hidden, pack_mask
from euchre.variants import Variant


class Speaker(NamedTuple):
    """A turn to bid: the position if all before it pass, its model, and the bid at each index."""

    table: Table
    turn: Turn
    bids: list[Action]
    legal: tuple[Action, ...]


class Calling:
    """The model of a game with an upcard, for one decision."""

    def __init__(self, stakes: Stakes, hidden: Hidden, rng: Random) -> None:
        self.view, self.stakes, self.hidden, self.rng = stakes.view, stakes, hidden, rng
        self.speakers = speakers(self.view)

    def choices(self) -> list[tuple[Choice, int]]:
        """What has been said, each with its place among the odds of its choice."""
        if self.view.variant.blind_joker and self.view.upcard is JOKER:
            return []  # That call tells nothing.
        said = zip(self.speakers, self.view.bids, strict=False)
        return [(speaker.turn, speaker.bids.index(bid)) for speaker, (_, bid) in said]

    def trial(self, contract: Contract, table: Table | None = None) -> Trial:
        """A contract made at `table`."""
        variant, size = self.view.variant, self.view.variant.hand_size
        endings = [
            self.stakes.ending(
                side_points(variant.sides, contract, won, size, variant.scoring),
                ending(won, contract.tricks_needed, size),
                contract,
            )
            for won in range(size + 1)
        ]
        return Trial(_plans.plan(self.view, table or self.view, contract, self.hidden), endings)

    def forecasts(self, worlds: Worlds) -> dict[Action, Forecast]:
        """For each bid, for throwing the hand in, and for each way to go under."""
        view, speakers = self.view, self.speakers[len(self.view.bids) :]
        found, kitty = self._bids(speakers, worlds), self.hidden.piles[Pile.kitty()]
        for action in view.legal_actions:
            if isinstance(action, ThrowIn):
                found[action] = certain(self.stakes.thrown_in(), worlds)
            elif isinstance(action, GoUnder):
                swapped = [world._replace(cards=world.cards.copy()) for world in worlds]
                for _, cards, _ in swapped:
                    cards[view.seat] ^= pack_mask(action.cards) | cards[kitty]
                found[action] = self._after_passing(speakers, swapped, same_hand=False)
        return found

    def _bids(self, speakers: list[Speaker], worlds: Worlds) -> dict[Action, Forecast]:
        """For each bid at the first of these turns, which is ours."""
        view, (ours, *later) = self.view, speakers
        found: dict[Action, Forecast] = {}
        for bid in ours.legal:
            if not isinstance(bid, Call):
                found[bid] = self._after_passing(later, worlds)
            elif view.variant._holds_enough(ours.table, view.hand, bid.suit):
                found[bid] = self._after_calling(ours, bid, worlds)
        return found

    def _after_passing(
        self, speakers: list[Speaker], worlds: Worlds, *, same_hand: bool = True
    ) -> Forecast:
        """Play the bidding on, with each seat judging by its own five cards."""
        forecast: Forecast = {}
        for turn, speaker in enumerate(speakers):
            seat = speaker.table.to_act
            if seat == self.view.seat and same_hand:
                # One bid must serve in all the worlds that come this far: we can't tell them apart.
                return forecast | max(self._bids(speakers[turn:], worlds).values(), key=value)
            chosen: list[Worlds] = [[] for _ in speaker.bids]
            for world in worlds:
                chosen[speaker.turn.choice(world.cards[seat], self.rng.random())].append(world)
            for bid, where in zip(speaker.bids, chosen, strict=True):
                if not isinstance(bid, Call):
                    worlds = where
                elif where:
                    forecast |= self._after_calling(speaker, bid, where)
        return forecast | certain(self.stakes.thrown_in(), worlds)

    def _after_calling(self, speaker: Speaker, call: Call, worlds: Worlds) -> Forecast:
        trial = self.trial(self.view.variant.make_contract(speaker.table, call), speaker.table)
        return trial.forecast(worlds, trial.plan.board_if_called)


@lru_cache(maxsize=8)
def _any_hand_may_call(variant: Variant) -> Variant:
    return attrs.evolve(variant, must_hold_trump=False)


def speakers(view: View) -> list[Speaker]:
    """Every turn that this hand's bidding has or could have, as the variant itself tells them."""
    # Any deal with this upcard will do, once the calls no longer depend on the cards held.
    variant = _any_hand_may_call(view.variant) if view.variant.must_hold_trump else view.variant
    deal = rulebook(variant).layout.any_deal(view.upcard)
    state = variant.new_game(seed=0, dealer=view.dealer, deals=[deal])
    found = []
    while state.phase is Phase.BIDDING:
        legal = tuple(bid for bid in variant.legal_actions(state) if isinstance(bid, Pass | Call))
        found.append(_speaker(view.variant, state, legal))
        if PASS not in legal:
            break
        state = variant.apply(state, PASS)
    return found


def _speaker(variant: Variant, table: Table, legal: tuple[Action, ...]) -> Speaker:
    calls = [action for action in legal if isinstance(action, Call)]
    suits = list(dict.fromkeys(call.suit for call in calls))
    weights = [weight * telling(table) for weight in _fitted.WEIGHTS[game_of(variant)]]
    solo = _fitted.ALONE[game_of(variant)]
    if len({call.alone for call in calls}) == 1:
        solo = -inf if calls[0].alone else 50.0
    offers = [_offer(variant, table, suit, PASS in legal, solo < 0) for suit in suits]
    bids: list[Action] = [Call(suit, lone) for suit in suits for lone in (False, True)]
    return Speaker(
        table, Turn(table.to_act, offers, PASS in legal, weights, solo), [*bids, PASS], legal
    )


def telling(table: Table) -> bool:
    """Whether a bid goes by the hand's strength.

    TwoMan's first does not: weak hands call to keep the dummy from the dealer, and strong ones may
    pass in the hope of a euchre.
    """
    return not (
        table.variant.dummy_size and table.bidding_round == 1 and table.to_act != table.dealer
    )


def circumstances(table: Table, suit: Suit | None) -> tuple[int, list[float]]:
    """A call's place in `_fitted.TURNS`, and how much of each of `_fitted.EXTRAS` applies."""
    variant, seat, dealer = table.variant, table.to_act, table.dealer
    turn = (seat - dealer - 1) % variant.players + variant.players * (table.bidding_round - 1)
    if table.bidding_round == 2:
        is_next = suit is table.upcard.suit.next
        # Next favours the side that did not turn the upcard down.
        return turn, [0.0, 0.0, is_next * (1.0 if (seat - dealer) % 2 else -1.0)]
    cards = _plans.layout(variant, ORDERS[suit])
    gift = strength(cards.lanes.mask([table.upcard]), cards, _fitted.WEIGHTS[game_of(variant)])
    partner = variant.side_of(seat) == variant.side_of(dealer)
    return turn, [gift * (partner and seat != dealer), gift * (not partner) * telling(table), 0.0]


def _offer(
    variant: Variant, table: Table, suit: Suit | None, may_pass: bool, only_alone: bool
) -> Offer:
    turn, extras = circumstances(table, suit)
    fitted = zip(extras, _fitted.EXTRAS[game_of(variant)], strict=True)
    bias = _fitted.TURNS[game_of(variant)][turn] + fsum(
        amount * weight for amount, weight in fitted
    )
    needs = variant.pack
    if variant.must_hold_trump and may_pass and suit:
        needs = tuple(card for card in needs if holds_suit([card], suit))
    picks_up = table.bidding_round == 1 and table.to_act == table.dealer
    return Offer(
        _plans.layout(variant, ORDERS[suit]),
        pack_mask(needs),
        PACK_BITS[table.upcard] if picks_up else 0,
        # One who must go alone calls only on a hand that is nearly worth it.
        (bias - _fitted.ALONE[game_of(variant)]) / 2 if only_alone else bias,
    )
