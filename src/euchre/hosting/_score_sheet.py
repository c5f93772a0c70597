"""Scoring a hand that was played with real cards.

Only the variant knows its points. So the hand is acted out in many deals, with whatever the caller
left out chosen at random, and they must all agree.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import Any

import attrs

from euchre._support.checks import check_flags, check_int, check_items, check_type
from euchre.actions import PASS, Action, Bid, BidAlone, Call, CallPartner, DefendAlone, Pass, Play
from euchre.cards import Suit
from euchre.contracts import Contract
from euchre.core import Phase, State, check_seat
from euchre.core.what_if import result_after
from euchre.errors import EuchreError
from euchre.results import Result
from euchre.variants import Variant

_HANDS, _TRIES, _LONGEST = 200, 2000, 200
_OTHER_BIDS = 0.25  # How often a seat makes the lowest bid, whoever is to win the auction.


def score_hand(
    variant: Variant,
    *,
    maker: int,
    tricks: int | Sequence[int],
    alone: bool = False,
    bid: int | None = None,
    trump: Suit | str | None = None,
    partner: int | None = None,
    lone_defender: int | None = None,
    sitting_out: Sequence[int] = (),
    dealer: int | None = None,
    bidding_round: int | None = None,
    score: Sequence[int] | None = None,
    hands_played: int | None = None,
) -> Result:
    """The result of a hand played with real cards, in which the makers took `tricks`.

    Give the rest only where the points depend on it: the error says when they do. `tricks` may be
    by seat. `trump` may be `"notrump"` or `"low"`. `sitting_out` is for seats that dropped out.
    A maker whose called card was buried is `alone`.

    >>> from euchre import BidEuchre
    >>> score_hand(BidEuchre(), maker=1, bid=4, tricks=3).points
    (3, -4)
    """
    check_type("variant", variant, Variant)
    check_flags(alone=alone)
    seats = {"maker": maker, "partner": partner, "lone_defender": lone_defender, "dealer": dealer}
    for name, seat in seats.items():
        if seat is not None or name == "maker":
            check_int(name, seat, 0, variant.players - 1)
    if isinstance(trump, Suit):
        trump = trump.value
    call = None if trump is None else Action.parse(f"call {check_type('trump', trump, str)}")
    told = _Hand(
        maker=maker,
        tricks=_checked_tricks(variant, tricks),
        alone=alone,
        bid=bid if bid is None else check_int("bid", bid, 1),
        call=call,
        bidding_round=None if bidding_round is None else check_int("bidding_round", bidding_round),
        partner=partner,
        lone_defender=lone_defender,
        out={
            check_seat(variant, seat) for seat in check_items("sitting_out", sitting_out, "seats")
        },
    )
    trials = [*_trials(variant, told, dealer, score, hands_played)]
    if not trials:
        given = {
            **seats,
            "alone": alone,
            "bid": bid,
            "trump": trump,
            "bidding_round": bidding_round,
            "sitting_out": sorted(told.out) or None,
        }
        said = ", ".join(f"{name}={value}" for name, value in given.items() if value is not None)
        raise EuchreError(f"{type(variant).__name__} allows no hand with {said}")
    results = {result for result, _ in trials}
    if len(results) == 1:
        return trials[0][0]
    for name in trials[0][1]:
        if len({(facts[name], result) for result, facts in trials}) == len(
            {facts[name] for _, facts in trials}
        ):
            raise EuchreError(f"in {type(variant).__name__} the points depend on {name}: give it")
    unknown = [name for name in trials[0][1] if len({facts[name] for _, facts in trials}) > 1]
    raise EuchreError(
        f"in {type(variant).__name__} the points depend on the cards or the other bids, or on "
        f"more than one of {', '.join(unknown)}: give those that you know"
    )


def _checked_tricks(variant: Variant, tricks: Any) -> int | list[int]:
    if not isinstance(tricks, Sequence) or isinstance(tricks, str):
        return check_int("tricks", tricks, 0)
    if len(tricks) != variant.players:
        raise EuchreError(f"tricks must be the makers', or list {variant.players} seats")
    return [check_int("each seat's tricks", taken, 0) for taken in tricks]


@attrs.frozen(kw_only=True)
class _Hand:
    """What the caller said of it."""

    maker: int
    tricks: int | list[int]
    alone: bool
    bid: int | None
    call: Action | None
    bidding_round: int | None
    partner: int | None
    lone_defender: int | None
    out: set[int]

    def step(self, state: State, rng: Random) -> State:
        """Take one of the actions that best fit, or now and then reach the contract another way."""
        legal = [*state.variant.legal_actions(state)]
        rng.shuffle(legal)
        if state.contract is None:
            bids = [action for action in legal if isinstance(action, Bid)]
            if PASS in legal and state.bidding_round < (
                self.bidding_round or rng.choice((1, 1, 2))
            ):
                legal = [PASS]
            elif bids and rng.random() < _OTHER_BIDS:
                legal = [min(bids, key=lambda bid: bid.tricks)]
        return state.variant.apply(state, max(legal, key=lambda action: self._fit(state, action)))

    def _fit(self, state: State, action: Action) -> int:
        seat = state.to_act
        if isinstance(action, Pass):
            return 1
        if isinstance(action, Bid | BidAlone):
            tricks = self.bid in (None, getattr(action, "tricks", state.variant.hand_size))
            named = action.call is None or self.call in (None, action.call)
            alone = isinstance(action, BidAlone) == self.alone
            return 2 * (seat == self.maker and tricks and named and alone)
        if isinstance(action, Call):
            named = self.call in (None, attrs.evolve(action, alone=False))
            alone = action.alone == self.alone or state.upcard is None
            return 2 * (seat == self.maker and named and alone)
        if isinstance(action, DefendAlone):
            return 2 * (seat == self.lone_defender)
        if isinstance(action, CallPartner):
            holders = [seat for seat, hand in enumerate(state.hands) if action.card in hand]
            return (
                holders == [self.partner]
                if self.partner is not None
                else holders not in ([], [seat])
            )
        if action.face_down:
            return 0
        contract = state.variant.apply(state, action).contract  # It is the variant's own.
        return 1 if contract and (seat in contract.sitting_out) == (seat in self.out) else 0

    def matches(self, contract: Contract) -> bool:
        call = Call(contract.trump, low=contract.low)
        return (
            (contract.maker, contract.alone) == (self.maker, self.alone)
            and contract.lone_defender == self.lone_defender
            and self.bid in (None, contract.tricks_needed)
            and self.call in (None, call)
            and self.partner in (None, *set(contract.makers) - {self.maker})
            and self.out <= set(contract.sitting_out)
        )

    def winners(self, contract: Contract, total: int, rng: Random) -> list[int]:
        """A winner for each trick."""
        if isinstance(self.tricks, int):
            taken = check_int("tricks", self.tricks, 0 if contract.defenders else total, total)
            winners = rng.choices(contract.makers, k=taken)
            winners += rng.choices(contract.defenders, k=total - taken)
        else:
            winners = [
                seat for seat, taken in enumerate(self.tricks) for _ in range(min(taken, 999))
            ]
            if len(winners) != total or set(winners) & set(contract.sitting_out):
                raise EuchreError(f"tricks must share {total} among the seats that played")
        rng.shuffle(winners)
        return winners


def _trials(
    variant: Variant, told: _Hand, dealer: int | None, score: Any, hands_played: Any
) -> Iterator[tuple[Result, dict[str, object]]]:
    """Each result, with what may explain it, by the name of the argument that would settle that."""
    rng, found, sides = Random(0), 0, range(len(variant.sides))
    levels = (0, variant.target // 2, variant.target - 1)
    scores = [
        tuple(ours if side == one else theirs for side in sides)
        for one, ours, theirs in product(sides, levels, levels)
    ]
    for seed in range(_TRIES):
        state = start = variant.new_game(
            seed=seed,
            dealer=rng.randrange(variant.players) if dealer is None else dealer,
            score=rng.choice(scores) if score is None else score,
            hands_played=(
                rng.randrange(variant.hand_limit or 12) if hands_played is None else hands_played
            ),
        )
        while not (state.result or state.phase is Phase.PLAYING or len(state.turns) > _LONGEST):
            state = told.step(state, rng)
        if not ((contract := state.true_contract) and told.matches(contract)):
            continue
        if told.bidding_round not in (None, state.bidding_round):
            continue
        winners = [] if state.result else told.winners(contract, _tricks_in(state), rng)
        yield (
            state.result or result_after(state, contract, winners),
            {
                "bid": contract.tricks_needed,
                "partner": contract.makers,
                "trump": (contract.trump, contract.low),
                "dealer": start.dealer,
                "bidding_round": state.bidding_round,
                "score": start.score,
                "hands_played": start.hands_played,
                "each seat's tricks": tuple(sorted(winners)),
            },
        )
        if (found := found + 1) == _HANDS:
            return


def _tricks_in(state: State) -> int:
    """By playing them, since a seat may draw more cards."""
    while plays := [a for a in state.variant.legal_actions(state) if isinstance(a, Play)]:
        state = state.variant.apply(state, plays[0])
    return len(state.tricks)
