"""What every variant shares: the common options, the methods that play a game, and the hooks."""

import secrets
from collections.abc import Iterable, Sequence
from typing import ClassVar

import attrs
from attrs.validators import optional

from euchre import alone, bidding, scoring
from euchre._checks import at_least, check_int, check_type, is_a, one_of
from euchre.actions import CALLS, PLAYS, Action, Call, IllegalActionError
from euchre.bidding import Contract
from euchre.cards import Card, Rank, Suit, make_pack
from euchre.dealing import Deal, condensed, draw
from euchre.errors import EuchreError, Reason
from euchre.events import Event, events_since
from euchre.ranking import playable
from euchre.scoring import Scoring
from euchre.state import Start, State
from euchre.table import Phase, Table
from euchre.tricks import taken_by
from euchre.variants import _engine, _reasons, _validation
from euchre.variants._validation import check_state
from euchre.view import PublicView, View, seat_view, spectator_view

_HOOKS = {
    Phase.BIDDING: "legal_calls",
    Phase.DISCARDING: "legal_discards",
    Phase.PLAYING: "legal_plays",
}


@attrs.frozen(kw_only=True)
class Variant:
    """A set of rules. Use `FourHanded` or `TwoMan`, or subclass any of the three.

    The options are described in the table of house rules in docs/rules.md.

    A subclass changes the rules by setting `sides`, `dummy_size` or `pack`, or by overriding the
    methods marked as hooks. A hook that is given a `Table` decides something that everyone sees,
    so it must use public knowledge only.
    """

    sides: ClassVar[tuple[tuple[int, ...], ...]]
    """Hook: the seats of each side. A direct subclass of `Variant` must set it."""
    players: ClassVar[int]
    """The number of seats, counted from `sides`."""
    dummy_size: ClassVar[int] = 0
    """Hook: the number of cards dealt face down to each seat, besides its hand."""
    _defaults_set: ClassVar[set[str]]

    target: int = attrs.field(default=10, validator=at_least(1))
    win_by: int = attrs.field(default=1, validator=at_least(1))
    hand_limit: int | None = attrs.field(default=None, validator=optional(at_least(1)))
    stick_the_dealer: bool = attrs.field(default=True, validator=is_a(bool))
    same_dealer_redeals: bool = attrs.field(default=False, validator=is_a(bool))
    allow_turned_down_suit: bool = attrs.field(default=False, validator=is_a(bool))
    may_discard_upcard: bool = attrs.field(default=True, validator=is_a(bool))
    must_hold_trump: bool = attrs.field(default=False, validator=is_a(bool))
    lowest_rank: Rank = attrs.field(
        default=Rank.NINE, validator=one_of(Rank.NINE, Rank.EIGHT, Rank.SEVEN)
    )
    joker: bool = attrs.field(default=False, validator=is_a(bool))
    no_trump: bool = attrs.field(default=False, validator=is_a(bool))
    scoring: Scoring = attrs.field(default=Scoring(), validator=is_a(Scoring))

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _validation.note_defaults(cls)
        if hasattr(cls, "sides"):
            cls.sides = tuple(map(tuple, cls.sides))
            cls.players = _validation.count_players(cls)

    def __attrs_post_init__(self) -> None:
        _validation.check_definition(self)
        if self.joker and self.no_trump:
            raise EuchreError("joker=True contradicts no_trump=True: the joker is always a trump")

    # Playing a game

    def new_game(
        self,
        *,
        seed: int | None = None,
        dealer: int | None = None,
        score: Sequence[int] | None = None,
        hands_played: int = 0,
        deals: Iterable[Deal] = (),
    ) -> State:
        """A game with its first hand dealt.

        `deals` fixes the first hands. Later ones come from `seed`, as does a `dealer` that is not
        given. With no seed, 128 bits are drawn from the operating system.
        """
        seed = secrets.randbits(128) if seed is None else check_int("seed", seed)
        key = condensed(seed)
        if dealer is None:
            dealer = draw(key, "dealer") % self.players
        start = Start(
            seed,
            check_int("dealer", dealer, 0, self.players - 1),
            (0,) * len(self.sides) if score is None else self._check_score(score),
            check_int("hands_played", hands_played, 0),
            () if deals == () else _validation.check_deals(self, deals, key),
            key,
        )
        if self._is_over(start.score, hands_played):
            cause = "score" if self.hand_limit is None else "hands_played"
            raise EuchreError(f"with this {cause} the game is already over")
        return _engine.deal_hand(self, start)

    def legal_actions(self, state: State) -> tuple[Action, ...]:
        """What the seat to act may do, in a fixed order. Empty exactly when the game is over.

        An override may filter the actions, and must return a tuple; `apply` and `view` honour it.
        """
        if type(state) is not State or state._variant is not self:
            check_state(self, state)
        legal = state._legal
        if legal is None:
            if state._phase is _engine.PLAYING:  # Nine actions in ten, so it comes first.
                legal = ()
                for card in self.legal_plays(state):
                    legal += (PLAYS[card],)
            else:
                legal = _engine.on_offer(self, state)
            if not legal and state._phase is not Phase.GAME_OVER:
                hook, fault = _HOOKS[state._phase], f"left seat {state._to_act} no legal action"
                raise _validation.bad_hook(self, hook, fault, _validation.DeadEndError)
            state._legal = legal
        return legal

    def apply(self, state: State, action: Action, *, seat: int | None = None) -> State:
        """The next state, or an `IllegalActionError`. With `seat`, it must be that seat's turn."""
        if action in self.legal_actions(state) and (
            seat is None or self._check_seat(seat) == state._to_act
        ):
            return _engine.STEPS[state._phase](state, action)
        reason = self.why_illegal(state, action, seat=seat)
        raise IllegalActionError(action, reason or _reasons.HOUSE_RULE)

    def why_illegal(
        self, state: State, action: Action, *, seat: int | None = None
    ) -> Reason | None:
        """Why `apply` would refuse the action, or `None` if it would not."""
        legal = self.legal_actions(state)
        check_type("action (see Action.parse)", action, Action)
        on_turn = seat is None or self._check_seat(seat) == state.to_act
        if state.phase is Phase.GAME_OVER:
            return _reasons.GAME_OVER
        if not on_turn:
            return _reasons.NOT_YOUR_TURN
        if action in legal:
            return None
        return _reasons.explain(seat_view(state, state.to_act, tuple(legal)), action)

    def view(self, state: State, seat: int) -> View:
        """What one seat knows."""
        check_state(self, state)
        on_turn = self._check_seat(seat) == state.to_act
        return seat_view(state, seat, tuple(self.legal_actions(state)) if on_turn else ())

    def public_view(self, state: State) -> PublicView:
        """What a spectator knows."""
        return spectator_view(check_state(self, state))

    def events(self, state: State, seat: int | None, since: int = 0) -> tuple[Event, ...]:
        """The game so far as a seat saw it, or a spectator if `seat` is `None`.

        Events are only ever appended, so a client can pass the number it has seen as `since`.
        """
        viewer = None if seat is None else self._check_seat(seat)
        return events_since(check_state(self, state), viewer, check_int("since", since, 0))

    def replay(self, state: State) -> tuple[State, ...]:
        """Every state from the first deal to this one."""
        return tuple(check_state(self, state)._past())[::-1]

    def side_of(self, seat: int) -> int:
        """The side that a seat is on: an index into `score`."""
        self._check_seat(seat)
        return next(side for side, seats in enumerate(self.sides) if seat in seats)

    # Hooks, in the order that a hand meets them

    @property
    def pack(self) -> tuple[Card, ...]:
        """Hook: the cards in the game."""
        return make_pack(self.lowest_rank, self.joker)

    def may_pass(self, table: Table) -> bool:
        """Hook: whether the seat that is bidding may pass."""
        return bidding.may_pass(
            table._upcard,
            table._stage.round,
            is_dealer=table._to_act == table._dealer,
            stick_the_dealer=self.stick_the_dealer,
        )

    def legal_calls(self, state: State) -> Sequence[Call]:
        """Hook: the calls on offer to the seat that is bidding."""
        suits = self._suits_on_offer(state)
        if self.must_hold_trump:
            hand = state.hands[state.to_act]
            suits = tuple([suit for suit in suits if self._holds_enough(state, hand, suit)])
        return [CALLS[suit] for suit in suits]

    def make_contract(self, table: Table, call: Call) -> Contract:
        """Hook: the teams, now that the seat to act has made this call."""
        contract = bidding.partnership_contract(self.sides, table._to_act, call.suit)
        return alone.go_alone(contract) if call.alone else contract

    def upcard_taker(self, table: Table, contract: Contract) -> int | None:
        """Hook: the seat that takes the upcard, if any. Asked once, at the call."""
        return table._dealer if table._stage.round == 1 else None

    def dummy_takers(self, table: Table, contract: Contract) -> tuple[int, ...]:
        """Hook: the seats that take their dummies. Asked once, at the call."""
        return (contract.maker,) if self.dummy_size else ()

    def legal_discards(self, state: State) -> Sequence[Card]:
        """Hook: what may be discarded. Seats go down to five cards in turn, the dealer last."""
        hand = state.hands[state.to_act]
        return hand if self.may_discard_upcard else [c for c in hand if c is not state.upcard]

    def asked_to_defend(self, table: Table, contract: Contract) -> tuple[int, ...]:
        """Hook: the seats that are asked, in this order, whether they will defend alone."""
        return ()

    def opening_lead(self, table: Table, contract: Contract) -> int:
        """Hook: the seat that leads to the first trick."""
        return alone.opening_lead(contract, table._dealer, self.players)

    def legal_plays(self, state: State) -> Sequence[Card]:
        """Hook: the cards that the seat to act may play."""
        hand, trick, contract = state._hands[state._to_act], state._trick, state._contract
        return playable(hand, trick[0][1], contract.trump) if trick and contract else hand

    def points(self, table: Table, contract: Contract) -> Sequence[int]:
        """Hook: the points by side, once the fifth trick is won. They may be negative."""
        tricks = taken_by(contract.makers, table._tricks)
        return [*scoring.side_points(self.sides, contract, tricks, self.scoring)]

    # Rules that the reasons for illegal actions and the engine need too

    def _suits_on_offer(self, table: Table) -> tuple[Suit | None, ...]:
        return bidding.suits_on_offer(
            table._upcard,
            table._stage.round,
            allow_turned_down_suit=self.allow_turned_down_suit,
            no_trump=self.no_trump,
        )

    def _holds_enough(self, table: Table, hand: Sequence[Card], suit: Suit | None) -> bool:
        if not self.must_hold_trump or suit is None or not self.may_pass(table):
            return True
        return bidding.holds_suit(hand, suit)

    def _is_over(self, score: Sequence[int], hands_played: int) -> bool:
        return scoring.game_over(score, hands_played, self.target, self.win_by, self.hand_limit)

    def _check_score(self, score: Sequence[int]) -> tuple[int, ...]:
        # Only a variant with its own scoring can set a side back below zero.
        least = 0 if type(self).points is Variant.points else None
        return _validation.check_score(self, score, least)

    def _check_seat(self, seat: int) -> int:
        return check_int("seat", seat, 0, self.players - 1)
