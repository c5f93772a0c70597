"""The laws that the library's tools work with a variant, and agree with playing it."""

from contextlib import suppress
from random import Random
from typing import Any

from euchre import hosting
from euchre._support.caching import per_variant
from euchre.actions import Play
from euchre.bots import HeuristicBot, SearchBot
from euchre.cards import format_cards
from euchre.core import Phase, State, held, rulebook_of, this_hand, view_of
from euchre.errors import EuchreError
from euchre.reasons import IllegalActionError
from euchre.search import sample_state, solve
from euchre.search.voids import voids_in
from euchre.testing._faults import Fault, Law, require
from euchre.variants import Variant
from euchre.variants.action_numbers import LIST_THEM, every_action

_every_action = per_variant(1)(every_action)


def _views_can_be_sampled(variant: Variant, state: State, rng: Random) -> None:
    # A sample has no earlier hands, and a sound rule may look at those.
    if state.hand_number or rng.randrange(4):
        return
    seat = rng.choice([*range(variant.players), None])
    view = view_of(state, seat)
    for void in voids_in(view):
        cards = rulebook_of(variant).pack.cards_in(void.cards & held(state, void.seat))
        require(not cards, f"no sample would let seat {void.seat} hold {format_cards(cards)}")
    require(view_of(sample_state(view, rng), seat) == view, "a sample gave another view")


def _forced_endings_are_solved(variant: Variant, state: State, rng: Random) -> None:
    end = state
    with suppress(Exception):  # That is for another law to show, when the game gets there.
        while end.phase is Phase.PLAYING and len(legal := variant.legal_actions(end)) == 1:
            if not isinstance(legal[0], Play):
                return
            end = variant.apply(end, legal[0])
    if end is state or not end.result or not (contract := end.true_contract):
        return
    taken = sum(trick.winner in contract.makers for trick in end.tricks)
    with suppress(EuchreError):  # A refusal misleads nobody.
        solved = solve(state)
        require(solved == taken, f"solve gives the makers {solved} tricks, but they take {taken}")


def _bots_can_play(variant: Variant, state: State, rng: Random) -> None:
    if not (state.result or state.hand_number):
        view = variant.view(state, state.to_act)
        for bot in (HeuristicBot(), SearchBot(samples=1)):
            action = bot(view, rng)
            require(action in view.legal_actions, f"{bot} chose {action}, which is not legal")


def _claims_agree(variant: Variant, state: State, rng: Random) -> None:
    for earlier in reversed(this_hand(state)[:-1] if state.result and state.tricks else ()):
        seat = state.tricks[-1].winner
        if any(trick.winner != seat for trick in state.tricks[len(earlier.tricks) :]):
            return
        with suppress(IllegalActionError):
            claimed = hosting.claim(earlier, seat).result
            require(
                claimed == state.result,
                f"after {len(earlier.plays)} cards, seat {seat} could claim {claimed}, "
                f"but playing on gives {state.result}",
            )


def _score_sheets_agree(variant: Variant, state: State, rng: Random) -> None:
    contract, first = state.contract, this_hand(state)[0]
    if not (state.result and state.tricks and contract):
        return
    partners = [seat for seat in contract.makers if seat != contract.maker]
    cut_short = any(state.hand_sizes[seat] for seat in contract.makers + contract.defenders)
    if cut_short or (partners[1:] and contract.makers not in variant.sides):  # No sheet says so.
        return
    winners = [trick.winner for trick in state.tricks]
    least: dict[str, Any] = {
        "maker": contract.maker,
        "tricks": sum(winner in contract.makers for winner in winners),
        "alone": contract.alone,
        "lone_defender": contract.lone_defender,
        "sitting_out": contract.sitting_out,
    }
    more = {
        "tricks": [*map(winners.count, range(variant.players))],
        "partner": [*partners, contract.maker][0],
        "bid": contract.tricks_needed,
        "trump": contract.trump or ("low" if contract.low else "notrump"),
        **{name: getattr(first, name) for name in ("dealer", "score", "hands_played")},
        **{name: getattr(state, name) for name in ("bidding_round", "stuck")},
    }
    for told in (least | more, least | dict(rng.sample([*more.items()], rng.randrange(len(more))))):
        with suppress(EuchreError):
            sheet = hosting.score_hand(variant, **told)
            require(sheet == state.result, f"with {told} it gives {sheet}, not {state.result}")


def _actions_have_numbers(variant: Variant, state: State, rng: Random) -> None:
    if not state.result:
        listed, spare = _every_action(variant)
        for action in [a for a in variant.legal_actions(state) if a not in listed][spare:]:
            raise Fault(f"no number is left for {action}: {LIST_THEM}")


TOOL_LAWS: dict[str, Law] = {
    "a view can be sampled": _views_can_be_sampled,
    "solve gives the real result of a forced ending": _forced_endings_are_solved,
    "a claim agrees with play, or is refused": _claims_agree,
    "a score sheet agrees with play, or is refused": _score_sheets_agree,
    "every legal action has a number": _actions_have_numbers,
}
BOT_LAWS: dict[str, Law] = {"the bots can play it": _bots_can_play}
