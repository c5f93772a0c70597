"""Going alone and defending alone."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

import attrs

from euchre._support.caching import memoized
from euchre._support.checks import check_choice, check_int, check_items, check_type
from euchre.actions import Bid, BidAlone
from euchre.contracts import Contract
from euchre.dealing import from_left_of, left_of

__all__ = ["asked_to_defend", "defend_alone", "go_alone", "opening_lead"]

LonerLead: TypeAlias = Literal["left_of_dealer", "left_of_loner"]
LoneDefence: TypeAlias = Literal["never", "against_loner", "always"]
LONER_LEADS = get_args(LonerLead)
LONE_DEFENCES = get_args(LoneDefence)


def orders_up_partner(
    seat: int, dealer: int, bidding_round: int, sides: Sequence[Sequence[int]]
) -> bool:
    """Whether a call hands the upcard to the caller's partner: the Canadian loner's case."""
    return bidding_round == 1 and dealer in partners(seat, sides)


def partners(seat: int, sides: Sequence[Sequence[int]]) -> set[int]:
    return {other for side in sides if seat in side for other in side} - {seat}


def go_alone(contract: Contract) -> Contract:
    """The contract once the maker's partner sits out."""
    check_type("contract", contract, Contract)
    return attrs.evolve(
        contract,
        alone=True,
        makers=(contract.maker,),
        sitting_out=_sit_out(contract, set(contract.makers) - {contract.maker}),
    )


def defend_alone(
    contract: Contract, seat: int, sides: Sequence[Sequence[int]] | None = None
) -> Contract:
    """The contract once this defender's partners sit out.

    They are the other defenders on its side or, with no `sides`, all the other defenders.
    """
    check_type("contract", contract, Contract)
    check_choice("the lone defender", check_int("the lone defender", seat), contract.defenders)
    teams = [contract.defenders] if sides is None else check_items("sides", sides, "sides")
    leaving = partners(seat, teams).intersection(contract.defenders)
    return attrs.evolve(
        contract,
        lone_defender=seat,
        defenders=tuple(other for other in contract.defenders if other not in leaving),
        sitting_out=_sit_out(contract, leaving),
    )


def giver(contract: Contract, sides: Sequence[Sequence[int]]) -> int | None:
    """The seat that gives a lone maker its best: the maker's first partner to the left."""
    later = sorted(partners(contract.maker, sides), key=lambda seat: (seat < contract.maker, seat))
    return later[0] if contract.alone and later else None


def _sit_out(contract: Contract, leaving: set[int]) -> tuple[int, ...]:
    return tuple(sorted(leaving.union(contract.sitting_out)))


def _check_table(contract: Contract, dealer: int, players: int) -> None:
    check_type("contract", contract, Contract)
    check_int("dealer", dealer, 0, check_int("players", players, 2) - 1)


@memoized
def asked_to_defend(
    contract: Contract, dealer: int, players: int, when: LoneDefence
) -> tuple[int, ...]:
    """The seats that are asked in turn whether they will defend alone."""
    _check_table(contract, dealer, players)
    if when == "always" or (when == "against_loner" and contract.alone):
        return tuple(seat for seat in from_left_of(dealer, players) if seat in contract.defenders)
    check_choice("when", when, LONE_DEFENCES)
    return ()


@memoized
def opening_lead(
    contract: Contract, dealer: int, players: int, loner_lead: LonerLead = "left_of_dealer"
) -> int:
    """The seat that leads to the first trick."""
    _check_table(contract, dealer, players)
    check_choice("loner_lead", loner_lead, LONER_LEADS)
    after = contract.maker if contract.alone and loner_lead == "left_of_loner" else dealer
    return left_of(after, players, contract.sitting_out)


@memoized
def under_bid(contract: Contract, bid: Bid | BidAlone, hand_size: int) -> Contract:
    """The contract of a maker who won an auction with this bid."""
    if isinstance(bid, Bid):
        return attrs.evolve(contract, tricks_needed=bid.tricks)
    return attrs.evolve(go_alone(contract), tricks_needed=hand_size)
