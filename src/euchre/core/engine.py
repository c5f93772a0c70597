"""The course of a game: deal, run the stages in order, and deal again."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Sequence, Set
from typing import TYPE_CHECKING, Any, Final

import attrs

from euchre._support.checks import check_int, check_items, check_type, wrong_type
from euchre._support.compiler import mypyc_attr
from euchre._support.seeds import condensed, draw
from euchre.actions import NEXT_HAND, PASS, Action, Pass, Play
from euchre.cards import JOKER
from euchre.core.arguments import AnyState, Number
from euchre.core.blanks import has_blanks, offered_at, plainly_stuck
from euchre.core.draft import Draft, draft_of, play_card
from euchre.core.pack import Pack
from euchre.core.phase import Phase
from euchre.core.refusals import HOUSE_RULE
from euchre.core.rulebook import Rulebook, rulebook_of, unfiltered
from euchre.core.state import Cards, Hand, State
from euchre.core.table import NOBODY, PublicFacts, Turn
from euchre.core.view import PublicView, View, seat_view
from euchre.dealing import Deal
from euchre.errors import DeadEndError, EuchreError, bad_hook
from euchre.reasons import IllegalActionError

if TYPE_CHECKING:
    from euchre.core.table import Variant

_PLAY: Final[Any] = Play
_PASS: Final[Any] = Pass
_JOKER: Final[Any] = JOKER
_OTHER: Final = Phase.OTHER
_GAME_OVER: Final = Phase.GAME_OVER


@mypyc_attr(allow_interpreted_subclasses=True)
class Referee:
    """The methods of `Variant` that every hand goes through. They are here to be compiled."""

    __slots__ = ("_rulebook",)  # Not an option, so attrs does not compare, show or pickle it.

    _rulebook: Any

    def new_game(
        self,
        *,
        seed: Number | None = None,
        dealer: Number | None = None,
        score: Sequence[int] | None = None,
        hands_played: Number = 0,
        deals: Iterable[Deal] = (),
    ) -> AnyState:
        """A game with its first hand dealt.

        `deals` fixes the first hands. Later ones come from `seed`, as does a `dealer` that is not
        given. With no seed, 128 bits are drawn from the operating system.
        """
        variant: Any = self
        rules, sides = rulebook_of(variant), len(variant.sides)
        if type(seed) is not int:
            seed = secrets.randbits(128) if seed is None else check_int("seed", seed)
        key, under_way = condensed(seed), score is not None
        if dealer is None:
            dealer = draw(key, "dealer") % rules.players
        else:
            check_int("dealer", dealer, 0, rules.players - 1)
        score = _checked_score(score, sides) if under_way else (0,) * sides
        if type(hands_played) is not int or hands_played:
            under_way = check_int("hands_played", hands_played, 0) > 0
        deals = () if deals == () else _checked_deals(deals, rules, key)
        if under_way and variant.ends_the_game(score, hands_played):
            cause = "score" if variant.hand_limit is None else "hands_played"
            raise EuchreError(f"with this {cause} the game is already over")
        return dealt(variant, (seed, dealer, score, hands_played, deals), key, None, None)

    def legal_actions(self, state: AnyState) -> tuple[Action, ...]:
        """What the seat to act may do, in a fixed order. Empty exactly when the game is over.

        An override may filter the actions, and must return a tuple; `apply` and `view` honour it.
        """
        if type(state) is not State and has_blanks(state):
            return offered_at(state)
        return offered(check_state(self, state))

    def apply(self, state: AnyState, action: Action, *, seat: Number | None = None) -> AnyState:
        """The next state, or an `IllegalActionError`. With `seat`, it must be that seat's turn."""
        variant: Any = self
        now = check_state(variant, state)
        on_turn = seat is None or check_seat(variant, seat) == now._to_act
        if on_turn and (after := _plain_play(now, action)) is not None:
            return after
        if on_turn and _is_listed(action, legal := _legal(variant, now)):
            # The tools that count cards rely on a filter to let no other card through.
            if legal is not now._legal and type(action) is _PLAY and action not in offered(now):
                raise bad_hook(variant, "legal_actions", "adds a card: do that in legal_plays")
            return take(now, action)
        raise IllegalActionError(action, variant.why_illegal(now, action, seat=seat) or HOUSE_RULE)

    def view(self, state: AnyState, seat: Number) -> View:
        """What one seat knows."""
        now = check_state(self, state)
        viewer = seat if type(seat) is int and seat == now._to_act else check_seat(self, seat)
        return seat_view(now, viewer, tuple(_legal(self, now)) if viewer == now._to_act else ())


def _legal(variant: Any, state: State) -> Any:
    """The variant's `legal_actions`, with no call if they are known to be the stages' own."""
    if state._usual:
        return state._legal
    return offered(state) if unfiltered(variant) else variant.legal_actions(state)


def _plain_play(before: State, action: Any) -> State | None:
    """The fast path, for nine actions in ten: a usual play that shows no partner, nor is last."""
    public, cards, seat = before._public, before._cards, before._to_act
    if type(action) is not _PLAY or public.result is not None:
        return None
    usual = before._usual or _usual_cards(before)
    copies = usual & cards.hand.pack.played_by.get(action, 0)
    if not copies or copies & cards.called:
        return None
    state, turn = State(public, cards, before), Turn(before._turn, seat, action)
    state._action, state._turn = action, turn
    play_card(state, turn, copies)
    return state if turn.winner == NOBODY or state._bits_of(seat) else None


def _usual_cards(state: State) -> int:
    """The cards that follow suit, or else 0 if the rules of play must be asked."""
    return state._following_suit() if state._cards.step.usual_play(state._public.variant) else 0


def _is_listed(action: Action, legal: Any) -> bool:
    if type(legal) is tuple:
        listed: tuple[Any, ...] = legal
        for each in listed:  # Comparing actions by value is slow, and seldom needed.
            if each is action:
                return True
    return action in legal


def check_seat(variant: Any, seat: object) -> int:
    return check_int("seat", seat, 0, variant.players - 1)


def offered(state: State) -> tuple[Action, ...]:
    """The actions that the running stages offer the seat to act."""
    legal = state._legal
    if legal is not None:
        return legal
    public, step = state._public, state._cards.step
    if public.result is not None:
        return () if public.phase is _GAME_OVER else (NEXT_HAND,)
    usual = _usual_cards(state)
    legal = state._cards.hand.pack.plays(usual) if usual else tuple(step.stage.legal(state))
    for extra in step.extras:
        added = tuple(extra.legal(state))
        # The solver and the sampler would miss it.
        if step.must_follow_suit(public.variant) and any(type(a) is _PLAY for a in added):
            raise bad_hook(extra, "legal", "offers a card to play: do that in legal_plays")
        legal += added
    if not legal:
        if state._cards.step.only_plays_cards and not state._bits_of(state._to_act):
            fault = (
                f"left seat {state._to_act} out of cards before the others: is Discarding missing?"
            )
            raise bad_hook(public.variant, "stages", fault, DeadEndError)
        fault, hook = f"left seat {state._to_act} no legal action", step.stage._hook
        raise bad_hook(public.variant if hook else step.stage, hook or "legal", fault, DeadEndError)
    state._legal = legal
    state._usual = usual
    return legal


def take(before: State, action: Any) -> State:
    """The next state, without asking whether the action is legal."""
    public, cards, seat = before._public, before._cards, before._to_act
    if public.result is not None:
        if action != NEXT_HAND:
            raise _unhandled(before, action)
        return dealt(public.variant, cards.hand.start, cards.hand.key, before, None)
    turn = Turn(before._turn, seat, action)
    state = before._next(action, turn)
    stage = cards.step.handlers.get(type(action)) or cards.step.handler(action)
    if stage is None:
        raise _unhandled(before, action)
    draft = draft_of(state)
    if action.face_down:
        secret: Any = (turn.number - 1, seat, action)
        state._cards.secrets += (secret,)
        turn.action = None
    bids = cards.step.has_passes and stage is cards.step.stage and type(action) is not _PASS
    if bids and public.contract is None:
        stuck = not _is_listed(PASS, offered(before))
        if not (cards.step.built_in and unfiltered(public.variant)):
            stuck = plainly_stuck(before, stuck or PASS not in _legal(public.variant, before))
        state._public.stuck = seat if stuck else NOBODY
    stage.apply(draft, action)
    if stage is not cards.step.stage and state._public.contract is public.contract:
        draft._asked = True  # An added action does not use up the turn.
    return _carry_on(draft, state)


def _carry_on(draft: Draft, state: State) -> State:
    """Begin each further stage until one asks a seat to act or ends the hand."""
    public, steps = state._public, state._cards.hand.rules.steps
    while not draft._asked:
        public.stage += 1
        if public.stage == len(steps):
            raise bad_hook(public.variant, "stages", "ran out, and none had ended the hand")
        state._cards.step = step = steps[public.stage]
        step.stage.begin(draft)
    draft._state = None
    state._legal, state._usual = None, 0  # A hook may have asked while the state was half made.
    return state


def _unhandled(state: State, action: Action) -> EuchreError:
    return EuchreError(
        f"{type(state.variant).__name__} offers {type(action).__name__} in {state.phase!r}, and "
        "no stage handles it there: list its class in the `actions` of a Stage"
    )


def check_state(variant: Any, given: object) -> State:
    """The state, if it is one of this variant's."""
    state: State = given if isinstance(given, State) else check_type("state", given, State)
    theirs = state._public.variant
    if theirs is variant or theirs == variant:
        return state
    same_game = type(theirs) is type(variant)
    which = "one with {}" if same_game else f"{{}}, not {type(variant).__name__}"
    raise EuchreError(
        f"this state is from another variant: {which.format(differences(theirs, variant))}"
    )


def differences(variant: Any, other: Any) -> str:
    """What sets a variant apart from another: its class, or else some options."""
    if type(variant) is not type(other):
        return type(variant).__name__
    ours, theirs = attrs.asdict(variant, recurse=False), attrs.asdict(other, recurse=False)
    return ", ".join([f"{name}={ours[name]!r}" for name in ours if ours[name] != theirs[name]])


def _checked_score(score: Any, sides: int) -> tuple[int, ...]:
    if isinstance(score, Set):
        raise wrong_type("score", "a sequence of points by side", score)
    score = check_items("score", score, "points by side")
    if len(score) != sides:
        raise EuchreError(f"score must list {sides} sides, not {len(score)}")
    return tuple(check_int("each score", points) for points in score)


def _checked_deals(deals: Any, rules: Rulebook, key: int) -> tuple[Deal, ...]:
    fixed = list(check_items("deals", deals, "Deal objects"))
    for number, deal in enumerate(fixed):
        try:
            rules.layout.check(check_type(f"deals[{number}]", deal, Deal))
        except EuchreError as error:
            raise EuchreError(f"deals[{number}]: {error}") from None
    # Deals that the seed gives anyway are dropped, so that equal games have equal starts.
    while (
        fixed
        and fixed[-1]._made_up is None
        and fixed[-1] == rules.pack.deal_of(_shuffled(rules.pack, key, len(fixed) - 1))
    ):
        fixed.pop()
    return tuple(fixed)


def _shuffled(pack: Pack, key: int, number: int) -> list[int]:
    return pack.shuffled(draw(key, f"hand {number}"))


def dealt(
    variant: Variant,
    start: Any,
    key: int,
    before: State | None,
    deal: Any,
    piles: list[int] | None = None,
) -> State:
    """The first state of the game, or of the hand that follows `before`.

    `start` has the fields of a `Start`, and `key` is its seed, condensed. `piles` are the
    deal as bits, if they are at hand.
    """
    rules = rulebook_of(variant)
    pack = rules.pack
    public, cards, hand = PublicFacts(), Cards(), Hand()
    state = State(public, cards, None)
    _, dealer, score, hands_played, deals = start
    if before is None:
        hand.number = 0
        public.dealer, public.score, public.hands_played = dealer, score, hands_played
    else:
        hand.number, state._action = before._cards.hand.number + 1, NEXT_HAND
        public.dealer, public.score = before._to_act, before._public.score
        public.hands_played, state._before = before._public.hands_played, before
    if deal is None and hand.number < len(deals):
        deal = deals[hand.number]
    hand.rules, hand.pack, hand.start, hand.key, hand.deal = rules, pack, start, key, deal
    hand.dealt = piles or (
        _shuffled(pack, key, hand.number) if deal is None else pack.piles_of(deal)
    )

    public.variant, public.upcard = variant, None
    if pack.upcard_place >= 0:
        public.upcard = pack.cards[hand.dealt[pack.upcard_place].bit_length() - 1]
    public.phase, public.stage, public.bidding_round = _OTHER, -1, 1
    public.blind = public.dealer if public.upcard is _JOKER and variant.blind_joker else NOBODY
    public.bids = cards.moves = cards.moved = cards.secrets = ()
    public.contract, public.result, public.stuck = None, None, NOBODY
    cards.hand, cards.held = hand, hand.dealt[: rules.players]
    cards.ranks, cards.sitting_out, cards.called = pack.no_trump, 0, 0
    state._to_act, state._sizes = (public.dealer + 1) % rules.players, pack.hand_sizes
    return _carry_on(draft_of(state), state)


def view_of(state: State, seat: int | None) -> PublicView:
    """A seat's view, or a spectator's."""
    return state.variant.public_view(state) if seat is None else state.variant.view(state, seat)
