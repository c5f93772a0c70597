"""Scoring a hand that was played with real cards.

The variant's rules are asked with the caller's facts alone. Where they read one that was left out
and has few values, such as the dealer, each value is tried, and they must all agree.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any, TypeVar

import attrs

from euchre._support.checks import (
    brief,
    check_flags,
    check_int,
    check_items,
    check_type,
    has_own_hook,
)
from euchre._support.words import listed
from euchre.actions import ALL_ACTIONS, Action, Bid, BidAlone, Call
from euchre.alone import defend_alone, under_bid
from euchre.cards import Suit
from euchre.contracts import Contract, declare, for_hand_of, undeclare
from euchre.core import Phase, check_seat, has_own_stages, rulebook_of, unfiltered
from euchre.core.blanks import CARDS_OF, BlankError, Facts, ask, result_if
from euchre.errors import EuchreError
from euchre.results import Result
from euchre.stages import Auction, Partnering
from euchre.variants import Variant

T = TypeVar("T")

_CALLS = [action for action in ALL_ACTIONS if isinstance(action, Call)]
_BIDDING: Facts = {"contract": None, "trump": None, "phase": Phase.BIDDING}
_ARGUMENTS = {"score": "score", "hands_played": "hands_played", "tricks_won": "each seat's tricks"}
_ARGUMENTS["points_needed"] = "both score and hands_played"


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
    stuck: bool | None = None,
    score: Sequence[int] | None = None,
    hands_played: int | None = None,
) -> Result:
    """The result of a hand played with real cards, in which the makers took `tricks`.

    Give the rest only where the points depend on it: the error says when they do. `tricks` may be
    by seat. `bid` is the tricks that the makers needed. `trump` may be `"notrump"` or `"low"`.
    `sitting_out` is for seats that dropped out. A maker whose called card was buried is `alone`.
    `partner=maker` says that a maker who did not go alone had no partner.

    >>> from euchre import BidEuchre
    >>> score_hand(BidEuchre(), maker=1, bid=4, tricks=3).points
    (3, -4)
    """
    check_type("variant", variant, Variant)
    check_flags(alone=alone, stuck=stuck is not None and stuck)
    seats = {"maker": maker, "partner": partner, "lone_defender": lone_defender, "dealer": dealer}
    for name, seat in seats.items():
        if seat is not None or name == "maker":
            check_int(name, seat, 0, variant.players - 1)
    if isinstance(trump, Suit):
        trump = trump.value
    try:
        call = None if trump is None else Action.parse(f"call {check_type('trump', trump, str)}")
    except EuchreError:
        raise EuchreError(f"trump must be a suit, notrump or low, not {brief(trump)}") from None
    out = {check_seat(variant, seat) for seat in check_items("sitting_out", sitting_out, "seats")}
    if bid is not None:
        check_int("bid", bid, 1)
    if bidding_round is not None:
        check_int("bidding_round", bidding_round, 1, 1 + variant.has_upcard)
    start = variant.new_game(seed=0, score=score, hands_played=hands_played or 0)
    given: Facts = {"dealer": dealer, "bidding_round": bidding_round, "hands_played": hands_played}
    given |= {"variant": variant, "score": score and start.score, "stuck": stuck}
    known = {name: value for name, value in given.items() if value is not None}
    if known.keys() >= {"score", "hands_played"}:
        known["points_needed"] = start.points_needed
    hand = _Hand(variant, known, maker, alone, bid, call, partner, lone_defender, out)
    tricks = _checked_tricks(variant, tricks)
    try:
        found = [*hand.results(tricks)]
    except BlankError as blank:
        raise _refusal(variant, blank) from blank.__cause__
    if not found:
        told: Facts = {**seats, "alone": alone, "bid": bid, "trump": trump, "score": score}
        told |= {"sitting_out": [*out] or None, "bidding_round": bidding_round, "stuck": stuck}
        said = ", ".join(f"{name}={value}" for name, value in told.items() if value is not None)
        raise EuchreError(f"{type(variant).__name__} allows no hand with {said}")
    if any(result != found[0][1] for _, result in found):
        raise EuchreError(f"in {type(variant).__name__} the points depend on {_culprit(found)}")
    return found[0][1]


def _checked_tricks(variant: Variant, tricks: Any) -> int | list[int]:
    game, stated = type(variant).__name__, variant.tricks_per_hand
    if not (stated or rulebook_of(variant).steps[-1].usual_tricks):
        raise EuchreError(f"{game} has its own way to play the tricks: set its tricks_per_hand")
    if isinstance(tricks, Sequence) and not isinstance(tricks, str):
        if len(tricks) != variant.players:
            raise EuchreError(f"tricks must be the makers', or list {variant.players} seats")
        by_seat = [check_int("each seat's tricks", won, 0) for won in tricks]
        check_int("the total of tricks", sum(by_seat), 1, len(variant.pack))
        return by_seat
    if has_own_stages(variant) and not stated:
        raise EuchreError(
            f"the stages of {game} may change the number of tricks: give each seat's tricks, or "
            "set its tricks_per_hand"
        )
    return check_int("tricks", tricks, 0)


def _refusal(variant: Variant, blank: BlankError) -> EuchreError:
    game, fact = type(variant).__name__, blank.fact
    if fact in _ARGUMENTS:
        return EuchreError(f"in {game} the points depend on {_ARGUMENTS[fact]}: give it")
    if fact:
        return EuchreError(
            f"in {game} the points depend on the cards or the other bids: its rules read "
            f"table.{fact}, which a score sheet does not have"
        )
    return EuchreError(
        f"the rules of {game} failed with {blank.__cause__!r}: give trump and bid, if it may be a "
        "contract that they never have to score"
    )


def _culprit(found: list[tuple[Facts, Result]]) -> str:
    """The argument that would settle the result, or all that might."""
    varying = []
    for name in ("bid", "partner", "trump", "dealer", "bidding_round", "stuck"):
        values = {facts.get(name) for facts, _ in found}
        if len({(facts.get(name), result) for facts, result in found}) == len(values):
            return f"{name}: give it" + ", or the maker's own seat for none" * (name == "partner")
        varying += [name] * (len(values) > 1)
    others = f", or on more than one of {listed(varying)}: give those that you know"
    return "the cards" + others * (len(varying) > 1)


@attrs.frozen
class _Hand:
    """What the caller said of it."""

    variant: Variant
    known: Facts
    maker: int
    alone: bool
    bid: int | None
    call: Action | None
    partner: int | None
    lone_defender: int | None
    out: set[int]

    def results(self, tricks: int | list[int]) -> Iterator[tuple[Facts, Result]]:
        """The result under each contract that fits, with the facts that led to it."""
        variant, own = self.variant, has_own_stages(self.variant)
        total = variant.tricks_per_hand or variant.hand_size
        if own and not variant.tricks_per_hand and isinstance(tricks, list):
            total = sum(tricks)
        # A rule may make a maker of another seat than the one that called.
        calls = [call for seat in range(variant.players) for call in self._calls(own, seat)]
        for facts, called in calls:
            for contract in self._as_told(called, total) if own else self._as_built_in(called):
                if self._fits(contract):
                    shares = _shares(tricks, contract, total)
                    score = partial(result_if, contract=contract, tricks=shares)
                    about: Facts = {"bid": contract.tricks_needed, "partner": contract.makers}
                    about["trump"] = contract.trump, contract.low
                    for more, result in self._tried(score, facts):
                        if self._stuck_fits(more):
                            yield more | about, result

    def _stuck_fits(self, facts: Facts) -> bool:
        """Whether `may_pass` allows what these facts say of that. If in doubt, it does."""
        if "stuck" not in facts or self.variant._has_own("make_contract"):
            return True
        turn = _BIDDING | {"to_act": self.maker}
        try:
            answers = self._tried(lambda more: ask(self.variant.may_pass, more | turn), facts)
            return any(facts["stuck"] != bool(may_pass) for _, may_pass in answers)
        except BlankError:
            return True

    def _tried(self, question: Callable[[Facts], T], facts: Facts) -> Iterator[tuple[Facts, T]]:
        """The answer for each value of any blank that it reads."""
        variant = self.variant
        few: dict[str, Iterable[object]] = {"upcard": [None], "bidding_round": [1]}
        if variant.has_upcard:
            few = {"upcard": variant.pack, "bidding_round": [1, 2]}
        few |= {"dealer": range(variant.players), "stuck": [False, True]}
        try:
            yield facts, question(facts)
        except BlankError as blank:
            if blank.fact not in few:
                raise
            for value in few[blank.fact]:
                yield from self._tried(question, facts | {blank.fact: value})

    def _offered(
        self, rule: Callable[[Any], Iterable[T]], anything: Iterable[T], at: Facts, *hooks: str
    ) -> list[T]:
        """All that a rule, with its `hooks`, may offer. If in doubt, the caller is believed."""
        if not unfiltered(self.variant):  # Its `legal_actions` may add anything.
            return [*anything]
        if hooks and not has_own_hook(self.variant, *hooks):
            # The library's own rules offer the most to a first bidder who holds every card.
            at = at | {"bids": (), CARDS_OF: lambda _: self.variant.pack}
        try:
            answers = self._tried(lambda facts: ask(rule, facts | at), self.known)
            return [*dict.fromkeys(choice for _, choices in answers for choice in choices)]
        except BlankError:
            return [*anything]

    def _calls_as_built_in(self, turn: Facts) -> Iterator[tuple[Facts, Contract]]:
        """The contract that each call on offer would make."""
        variant = self.variant
        calls = self._offered(variant.legal_calls, _CALLS, turn, "legal_calls", "may_pass")
        if BidAlone in rulebook_of(variant).kinds and unfiltered(variant):
            calls = [call for call in calls if not call.alone]  # Going alone is a bid.
        for call in calls:
            yield from self._tried(partial(_made, call, turn), self.known)

    def _calls_as_told(self, turn: Facts) -> Iterator[tuple[Facts, Contract]]:
        """A stage of the variant's own may allow any call, or make any trump of it."""
        for plain in _CALLS:
            if not plain.alone and self.call in (None, plain):
                call = attrs.evolve(plain, alone=self.alone)
                for facts, made in self._tried(partial(_made, call, turn), self.known):
                    yield facts, attrs.evolve(made, trump=call.suit, low=call.low)

    def _calls(self, own: bool, seat: int) -> Iterator[tuple[Facts, Contract]]:
        """The contracts that a seat could make, with the caller's maker and trump."""
        turn = _BIDDING | {"to_act": seat}
        for facts, contract in self._calls_as_told(turn) if own else self._calls_as_built_in(turn):
            named = Call(contract.trump, low=contract.low)
            if contract.maker == self.maker and self.call in (None, named):
                yield facts, for_hand_of(self.variant.hand_size, contract)

    def _as_built_in(self, called: Contract) -> Iterator[Contract]:
        """What the library's stages can make of a call."""
        variant, contracts = self.variant, [called]
        for stage in rulebook_of(variant).stages:
            if isinstance(stage, Auction):
                turn = _BIDDING | {"to_act": self.maker}
                bids = self._offered(stage.legal, stage.every_action(variant), turn, "may_pass")
                won = [bid for bid in bids if isinstance(bid, Bid | BidAlone)]
                contracts = [*dict.fromkeys(under_bid(called, b, variant.hand_size) for b in won)]
            elif isinstance(stage, Partnering):
                named = product(contracts, variant.pack, [None, *range(variant.players)])
                contracts = [
                    c if c.alone else declare(undeclare(c, card), seat) for c, card, seat in named
                ]
        for contract in dict.fromkeys(contracts):
            if self.lone_defender in (None, contract.lone_defender):
                yield contract
            elif self.lone_defender in self._offered(
                lambda table: variant.asked_to_defend(table, contract) or (),  # noqa: B023
                contract.defenders,
                {},
            ):
                yield defend_alone(contract, self.lone_defender, variant.sides)

    def _as_told(self, called: Contract, total: int) -> Iterator[Contract]:
        """A stage of the variant's own may agree any contract, so the teams are the caller's."""
        out = (self.out | {*called.sitting_out}) - {self.maker, self.partner}
        seats, teams = {*range(self.variant.players)} - out, [{*called.makers} - out]
        if self.partner is None and not self.alone:
            teams += [team for seat in seats if (team := {self.maker, seat}) != seats]
        elif self.partner is not None and self.partner not in teams[0] - {self.maker}:
            teams = [{self.maker, self.partner}]
        bids, cards = [self.bid] if self.bid else range(1, total + 1), [None, *self.variant.pack]
        for team in teams:
            contract = attrs.evolve(
                called,
                makers=sorted(team),
                defenders=sorted(seats - team),
                sitting_out=sorted(out),
                undeclared=(),
            )
            if self.lone_defender in contract.defenders:
                contract = defend_alone(contract, self.lone_defender, self.variant.sides)
            for needed, card in product(bids, cards):
                yield attrs.evolve(contract, tricks_needed=needed, called=card)

    def _fits(self, contract: Contract) -> bool:
        return (
            (contract.alone, contract.lone_defender) == (self.alone, self.lone_defender)
            and self.bid in (None, contract.tricks_needed)
            and self.partner in (None, *({*contract.makers} - {self.maker} or {self.maker}))
            and self.out <= set(contract.sitting_out)
        )


def _made(call: Call, turn: Facts, facts: Facts) -> Contract:
    variant: Variant = facts["variant"]
    return ask(lambda table: variant.make_contract(table, call), facts | turn)


def _shares(tricks: int | list[int], contract: Contract, total: int) -> dict[tuple[int, ...], int]:
    if isinstance(tricks, int):
        check_int("tricks", tricks, 0 if contract.defenders else total, total)
        return {contract.makers: tricks, contract.defenders: total - tricks}
    if sum(tricks) != total or any(tricks[seat] for seat in contract.sitting_out):
        raise EuchreError(f"tricks must share {total} among the seats that played")
    return {(seat,): won for seat, won in enumerate(tricks)}
