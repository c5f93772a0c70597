"""SearchBot's view of the bidding in a game with an upcard: its turns, and where each bid leads."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import attrs

from euchre._support.caching import per_variant
from euchre.actions import PASS, Action, Call, GoUnder, Pass, ThrowIn
from euchre.bidding import holds_suit
from euchre.bots import _callers, _plans
from euchre.bots._bidders import Choice
from euchre.bots._callers import Offer, Turn
from euchre.bots._fitted import fitted_for
from euchre.bots._forecast import Forecast, value
from euchre.bots._plans import Trial, Worlds, certain
from euchre.bots._stakes import Stakes
from euchre.cards import JOKER, Card, Pile, Rank, Suit
from euchre.contracts import Contract
from euchre.core import Phase, Table, rulebook_of
from euchre.ranking import ORDERS, is_trump
from euchre.scoring import outcome, side_points
from euchre.search._hidden import Hidden
from euchre.variants import UpcardGame, Variant

_SHARPNESS = 0.65  # Others are taken to be less steady than the tables.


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
        assert self.view.upcard is not None
        self.speakers = speakers(self.view.variant, self.view.dealer, self.view.upcard)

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
                outcome(won, out_of=size, needed=contract.tricks_needed),
                contract,
            )
            for won in range(size + 1)
        ]
        return Trial(_plans.plan(self.view, table or self.view, contract, self.hidden), endings)

    def forecasts(self, worlds: Worlds, actions: Sequence[Action]) -> dict[Action, Forecast]:
        """For each bid, for throwing the hand in, and for each way to go under."""
        view, speakers = self.view, self.speakers[len(self.view.bids) :]
        found, kitty = self._bids(speakers, worlds, actions), self.hidden.piles[Pile.kitty()]
        for action in actions:
            if isinstance(action, ThrowIn):
                found[action] = certain(self.stakes.thrown_in(), worlds)
            elif isinstance(action, GoUnder):
                swapped = [world._replace(cards=world.cards.copy()) for world in worlds]
                for _, cards, _ in swapped:
                    cards[view.seat] ^= (
                        rulebook_of(view.variant).pack.pick(action.cards, -1) | cards[kitty]
                    )
                found[action] = self._after_passing(speakers, swapped, same_hand=False)
        return found

    def _bids(
        self, speakers: list[Speaker], worlds: Worlds, actions: Sequence[Action]
    ) -> dict[Action, Forecast]:
        """For each bid at the first of these turns, which is ours."""
        view, (ours, *later) = self.view, speakers
        found: dict[Action, Forecast] = {}
        for bid in [bid for bid in ours.legal if bid in actions]:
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
                return forecast | max(
                    self._bids(speakers[turn:], worlds, speaker.legal).values(), key=value
                )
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


@per_variant(256)
def speakers(rules: Variant, dealer: int, upcard: Card) -> list[Speaker]:
    """Every turn that a hand's bidding has or could have, as the variant itself tells them."""
    # Any deal with this upcard will do, once the calls no longer depend on the cards held.
    variant = rules
    if isinstance(rules, UpcardGame) and rules.must_hold_trump:
        variant = attrs.evolve(rules, must_hold_trump=False)
    deal = rulebook_of(variant).layout.any_deal(upcard)
    state = variant.new_game(seed=0, dealer=dealer, deals=[deal])
    found = []
    while state.phase is Phase.BIDDING:
        legal = tuple(bid for bid in variant.legal_actions(state) if isinstance(bid, Pass | Call))
        found.append(_speaker(rules, state, legal))
        if PASS not in legal:
            break
        state = variant.apply(state, PASS)
    return found


def _speaker(variant: Variant, table: Table, legal: tuple[Action, ...]) -> Speaker:
    suits = list(dict.fromkeys(call.suit for call in legal if isinstance(call, Call)))
    offers = [_offer(variant, table, suit, legal) for suit in suits]
    turn = Turn(table.to_act, offers, PASS in legal, fitted_for(variant).calls, _SHARPNESS)
    bids: list[Action] = [Call(suit, lone) for suit in suits for lone in (False, True)]
    return Speaker(table, turn, [*bids, PASS], legal)


def _offer(variant: Variant, table: Table, suit: Suit | None, legal: tuple[Action, ...]) -> Offer:
    upcard, first_round = table.upcard, table.bidding_round == 1
    assert upcard is not None
    bits = rulebook_of(variant).pack
    if suit is None:
        kind = _callers.NO_TRUMP
    elif upcard is JOKER or (suit is upcard.suit and not first_round):
        kind = _callers.UPCARDS_SUIT
    else:
        kind = _callers.NEXT if suit is upcard.suit.next else _callers.PLAIN_SUIT
    turn = (table.to_act - table.dealer - 1) % variant.players + variant.players * (not first_round)
    cards, takes_it = _plans.layout(variant, ORDERS[suit]), table.to_act == table.dealer
    offer = Offer(cards, turn, kind, bits.copies[upcard], first_round and takes_it)
    offer.with_partner, offer.alone = (Call(suit, lone) in legal for lone in (False, True))
    if suit:
        pack, mask = variant.pack, cards.lanes.mask
        offer.next_suit = mask([card for card in pack if is_trump(card, suit.next)])
        jacks = [card for card in pack if card.rank is Rank.JACK]
        offer.jacks = mask([jack for jack in jacks if not is_trump(jack, suit)])
        if variant.must_hold_trump and PASS in legal:
            offer.needs = bits.pick([card for card in pack if holds_suit([card], suit)], -1)
    return offer
