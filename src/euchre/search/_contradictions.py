"""Whether some deal allows a story, and if none does, which action is at fault and why."""

from bisect import bisect
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from euchre._support.words import listed
from euchre.actions import Action, Play, named_cards
from euchre.cards import Card, Pile
from euchre.core import PublicView, State, View, rulebook_of, view_of
from euchre.errors import EuchreError
from euchre.events import Moved
from euchre.reasons import IllegalActionError, Reason
from euchre.search._replay import Sampler
from euchre.search.sampling import sampler_for
from euchre.search.voids import voids_in

# Among the built-in rules only `must_hold_trump` rejects deals, and at worst about 29 in 30.
_TRIES = 600


class ToldAction(NamedTuple):
    """An action of a story, or its deal. `place` is where the teller gave it."""

    place: str
    before: State
    action: Action | None
    after: State


def possible(steps: Sequence[ToldAction], seat: int | None) -> PublicView:
    """The view after these steps, once a deal is found that gives it under all the rules."""
    view, rng = view_of(steps[-1].after, seat), Random(0)
    if (sampler := _sampler(view)) is None:
        # The cards do not add up, and so they would not after any later step either.
        first = bisect(steps, False, key=lambda step: not _sampler(view_of(step.after, seat)))
        if first:
            possible(steps[:first], seat)
        raise refusal(steps[first], seat)
    refused: dict[int, Reason] = {}

    def apply(state: State, action: Action) -> State:
        try:
            return view.variant.apply(state, action)
        except IllegalActionError as error:
            refused[len(state.turns) + 1] = error.reason
            raise

    for _ in range(_TRIES):
        if sampler.state(sampler.worlds.draw(rng.random), rng, apply):
            return view
    furthest = max(refused, default=-1)
    raise refusal(steps[furthest], seat, refused.get(furthest))


def _sampler(view: PublicView) -> Sampler | None:
    plays, copies = view.plays, rulebook_of(view.variant).pack.copies
    with suppress(EuchreError):
        if not any(
            seat == void.seat and copies[card] & void.cards
            for void in voids_in(view)
            for seat, card in plays[void.turn :]
        ):
            return sampler_for(view)
    return None


def refusal(step: ToldAction, seat: int | None, cause: Reason | Card | None = None) -> EuchreError:
    """The error for a step, given the rule that it breaks or the card at fault if that is known."""
    action, actor, view = step.action, step.before.to_act, view_of(step.before, seat)
    who = "you" if actor == seat else f"seat {actor}"
    if isinstance(cause, Reason):
        deed = action.describe() if action else "act"
        why = f". {cause.message}" if actor == seat else f', and would be told: "{cause.message}"'
        return EuchreError(f"{step.place}: {who} cannot {deed}{why}")
    named = named_cards(action) if action and actor != seat else ()
    for card in [cause] if cause else named:
        deed = "played" if isinstance(action, Play) else "showed"
        if why := whereabouts(card, view, actor) or _shown_out(card, view):
            return EuchreError(f"{step.place}: {who} {deed} the {card.name}{why}")
    for move in view_of(step.after, seat).moves[len(view.moves) :]:
        for card in {*(move.cards or ())} - {*named} if move.source != Pile.upcard() else ():
            if move.source != Pile("hand", seat) and (why := whereabouts(card, view)):
                return EuchreError(f"{step.place}: you cannot then have seen the {card.name}{why}")
    if action is None:
        return EuchreError(f"{step.place}: no deal gives you the cards that you then saw")
    return EuchreError(
        f"{step.place}: {who} cannot {action.describe()}: no deal of the unseen cards allows it, "
        "given who has failed to follow suit"
    )


def whereabouts(card: Card, view: PublicView, holder: int | None = None) -> str:
    """A clause that says where each copy of a card is, if none of them can be with the `holder`."""
    if card not in view.variant.pack:
        return ", which is not in this game's pack"
    own = view if isinstance(view, View) else None
    places = ["you hold"] * (own.hand.count(card) if own else 0)
    places += ["you discarded"] * (own.own_discards.count(card) if own else 0)
    for seat, played in view.plays:
        if played is card:
            places.append(f"{'you' if own and own.seat == seat else f'seat {seat}'} played before")
    moves = [move for move in view.moves if card in (move.cards or ())]
    if not places and moves and moves[-1].target != Pile("hand", holder):
        places.append(_went(moves[-1]))
    if not places and not moves and card is view.upcard:
        places.append("was turned down" if view.bidding_round == 2 else "is the upcard")
    if len(places) < view.variant.pack.count(card):
        return ""
    if len(places) == 1:
        return f", which {places[0]}"
    return ", and no copy is left: " + listed(f"one {place}" for place in places)


def _went(move: Moved) -> str:
    name, seat = move.target
    if name == "hand":
        return f"seat {seat} {'picked up' if move.source == Pile.upcard() else 'was given'}"
    return f"went to the {name}"


def _shown_out(card: Card, view: PublicView) -> str:
    copies = rulebook_of(view.variant).pack.every([card])
    for void in voids_in(view):
        if void.seat == view.to_act and copies & void.cards and view.contract:
            suit = view.variant.card_order(view.contract).suit_of(card)
            return f", but played the {view.plays[void.turn][1].name} when {suit} were led"
    return ""
