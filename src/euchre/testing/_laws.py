"""The laws that every variant must keep. Each looks at one state, reached by legal play."""

import io
import pickle
from collections import Counter, defaultdict
from random import Random

from euchre import records
from euchre.actions import Action, Call, CallPartner, built_in, named_cards
from euchre.cards import Card, Pile, format_cards
from euchre.core import Phase, State, Table, rulebook_of, seat_view
from euchre.errors import DeadEndError
from euchre.reasons import IllegalActionError
from euchre.testing._faults import (
    SAME_ANSWER,
    Fault,
    Law,
    asking,
    observed,
    parsing,
    probes,
    require,
    same_answer,
)
from euchre.testing._leaks import unseen_cards_change_nothing
from euchre.testing._rare_games import LONGEST_HAND
from euchre.testing._tool_laws import TOOL_LAWS
from euchre.variants import Variant

_PUBLIC = [name for name in vars(Table) if name[0] != "_" and name not in ("moves", "turns")]
_LONG_HAND = 32  # actions


def _some_action_is_legal(variant: Variant, state: State, rng: Random) -> None:
    with asking("legal_actions", "variant.legal_actions(state)", but=DeadEndError):
        legal = variant.legal_actions(state)
    require(
        isinstance(legal, tuple),
        f"legal_actions must return a tuple, not {type(legal).__name__}: wrap it in tuple(...)",
    )
    if state.phase is Phase.BIDDING and not all(isinstance(a, Action) for a in legal):
        for call in variant.legal_calls(state):
            require(isinstance(call, Call), f"legal_calls gave {call!r}, which is not a Call")
    for action in legal:
        if not isinstance(action, Action):
            raise Fault(f"legal_actions gave {action!r}, which is not an Action")
    require(len(set(legal)) == len(legal), "an action is listed twice")
    if state.phase is Phase.GAME_OVER:
        require(not legal, "the game is over, but an action is legal")
    else:
        require(legal, f"seat {state.to_act} has no legal action")


def _hands_end(variant: Variant, state: State, rng: Random) -> None:
    # Checking every law at each step of an endless hand would be slow, so this one looks ahead.
    if len(state.turns) != _LONG_HAND:
        return
    taken = {type(action) for _, action in state.turns}
    for _ in range(LONGEST_HAND):
        if state.result:
            return
        legal = variant.legal_actions(state)
        action = next((action for action in legal if type(action) in taken), legal[0])
        taken.add(type(action))
        state = variant.apply(state, action)
    raise Fault(f"the seats can keep it going for {LONGEST_HAND:,} more actions")


def _seats_take_turns(variant: Variant, state: State, rng: Random) -> None:
    seats = list(range(variant.players))
    require(state.to_act in seats, f"there is no seat {state.to_act}")
    if contract := state.contract:
        seated = sorted(
            contract.makers + contract.defenders + contract.sitting_out + contract.undeclared
        )
        require(seated == seats, f"{contract} must list each seat once")
        require(contract.maker in contract.makers, f"the maker is not among the makers: {contract}")
        idle = state.phase is Phase.PLAYING and state.to_act in contract.sitting_out
        require(not idle, f"seat {state.to_act} sits out, but must play")


def _cards_are_conserved(variant: Variant, state: State, rng: Random) -> None:
    layout, piles = rulebook_of(variant).layout, defaultdict[Pile, Counter[Card]](Counter)
    for pile, cards in layout.piles(state.deal).items():
        piles[pile].update(cards)
    for move in state.moves:
        piles[move.source].subtract(move.cards)
        piles[move.target].update(move.cards)
    for seat, card in state.plays:
        piles[Pile.hand(seat)][card] -= 1
    everything = Counter(card for _, card in state.plays)
    for pile, logged in piles.items():
        held = Counter(state.cards_in(pile))
        require(held <= logged, f"from nowhere in {pile}: {format_cards(held - logged)}")
        require(held >= logged, f"lost from {pile}: {format_cards(logged - held)}")
        everything += held
    require(everything == Counter(layout.pack), "the cards are not the pack")
    for action in variant.legal_actions(state):
        if built_in(type(action)) and not isinstance(action, CallPartner):
            in_hand = set(named_cards(action)) <= set(state.hands[state.to_act])
            require(in_hand, f"{action} is legal, but that card is not in the hand")


def _exactly_the_legal_actions(variant: Variant, state: State, rng: Random) -> None:
    legal = variant.legal_actions(state)
    tries: list[tuple[Action, int | None]] = [(a, None) for a in (*legal, *probes(state, rng))]
    if legal:
        tries += [(legal[0], state.to_act), (legal[0], rng.randrange(variant.players))]
    for action, seat in dict.fromkeys(tries):
        allowed = action in legal and seat in (None, state.to_act)
        attempt = f"{action}" if seat is None else f"{action} by seat {seat}"
        arguments = f"state, {parsing(action)}" + ("" if seat is None else f", seat={seat}")
        with asking(f"why_illegal for {attempt}", f"variant.why_illegal({arguments})"):
            reason = variant.why_illegal(state, action, seat=seat)
        try:
            with asking(attempt, f"variant.apply({arguments})", but=IllegalActionError):
                after = variant.apply(state, action, seat=seat)
        except IllegalActionError as error:
            require(not allowed, f"apply refused {attempt}, which is legal")
            require(reason == error.reason, f"apply refused {attempt}; why_illegal gave {reason}")
        else:
            require(allowed, f"apply accepted {attempt}, which is not legal")
            require(after.previous is state, f"{attempt} did not move the game on by one step")
            require(reason is None, f"{attempt} is legal, but why_illegal gave {reason}")


def _views_are_true(variant: Variant, state: State, rng: Random) -> None:
    views = [variant.view(state, seat) for seat in range(variant.players)]
    for seat, view in enumerate(views):
        legal = variant.legal_actions(state) if seat == state.to_act else ()
        require(view.seat == seat, f"seat {seat} was given seat {view.seat}'s view")
        true = seat_view(state, seat, ())
        require(view.hand == true.hand, f"seat {seat} is shown the wrong hand")
        require(view.own_discards == true.own_discards, f"seat {seat} is shown wrong discards")
        require(view.legal_actions == legal, f"seat {seat} is shown the wrong legal actions")
    for shown in (rng.choice(views), variant.public_view(state)):
        for name in _PUBLIC:
            require(getattr(shown, name) == getattr(state, name), f"a view's {name} is wrong")


def _events_are_appended(variant: Variant, state: State, rng: Random) -> None:
    if state.previous:
        seat = rng.choice([*range(variant.players), None])
        old, now = variant.events(state.previous, seat), variant.events(state, seat)
        news = variant.events(state, seat, since=len(old))
        require(news and (*old, *news) == tuple(now), f"the events of seat {seat} were rewritten")


def _scores_add_up(variant: Variant, state: State, rng: Random) -> None:
    if not state.previous:
        return
    points = state.result.points if state.result else (0,) * len(variant.sides)
    require(len(points) == len(variant.sides), f"{points} is not one number for each side")
    require(all(type(p) is int for p in points), f"{points} are not whole numbers")
    total = tuple(old + new for old, new in zip(state.previous.score, points, strict=True))
    require(state.score == total, f"the score is {state.score}, not {total}")


def _saves_round_trip(variant: Variant, state: State, rng: Random) -> None:
    if state.result or rng.randrange(12) == 0:  # The slowest law, and a save holds the whole past.
        loaded = records.loads(records.dumps(state), variants=[type(variant)])
        for how, copy in {"saved": loaded, "pickled": _unpickled(state)}.items():
            same = copy == state and observed(copy) == observed(state)
            require(same and hash(copy) == hash(state), f"the {how} game came back different")


def _unpickled(state: State) -> State:
    """A pickled copy, even if the variant's classes are local to a test and cannot be imported."""
    kinds: list[type] = [type(state.variant), *rulebook_of(state.variant).kinds]

    class Pickler(pickle.Pickler):
        def persistent_id(self, value: object) -> int | None:
            return kinds.index(value) if isinstance(value, type) and value in kinds else None

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, number: int) -> type:
            return kinds[number]

    file = io.BytesIO()
    Pickler(file).dump(state)
    copy: State = Unpickler(io.BytesIO(file.getvalue())).load()
    return copy


LAWS: dict[str, Law] = {
    "scores add up": _scores_add_up,
    "seats take turns": _seats_take_turns,
    "some action is legal until the game is over": _some_action_is_legal,
    SAME_ANSWER: same_answer,
    "cards are conserved": _cards_are_conserved,
    "apply accepts exactly the legal actions, and why_illegal agrees": _exactly_the_legal_actions,
    "hands end": _hands_end,
    "a view is that seat's": _views_are_true,
    "events are only appended": _events_are_appended,
    "unseen cards never change a view, its events or its errors": unseen_cards_change_nothing,
    "saves and pickles round-trip": _saves_round_trip,
    **TOOL_LAWS,
}
