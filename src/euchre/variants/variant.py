"""A set of rules: its options, its hooks, and playing a game under them."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, ClassVar, SupportsIndex, cast

import attrs

from euchre import alone, bidding, ranking, scoring
from euchre._support.checks import check_int, check_type, has_own_hook
from euchre._support.pydantic_hook import _PydanticField
from euchre.actions import Action, Call, built_in, verb
from euchre.cards import JOKER, Card, Rank, Suit, make_pack
from euchre.contracts import HAND_SIZE, Contract
from euchre.core import (
    GAME_OVER,
    NOT_YOUR_TURN,
    Phase,
    PublicView,
    Referee,
    Rulebook,
    Stage,
    State,
    Table,
    View,
    check_seat,
    check_state,
    events_since,
    explain,
    following_suit,
    hand_to_act,
    has_own_stages,
    note_usual_play,
    rulebook_of,
    spectator_view,
    tricks_taken,
    unfiltered,
)
from euchre.core.blanks import has_blanks
from euchre.errors import EuchreError
from euchre.events import Event
from euchre.options import UPCARD_OPTIONS, field
from euchre.ranking import CardOrder
from euchre.reasons import Reason
from euchre.scoring import Scoring
from euchre.stages import Bidding, Defending, Discarding, Playing, ThrowingIn
from euchre.variants import definition
from euchre.variants.action_fields import read_action
from euchre.variants.definition import setting

_USUAL_POINTS: Scoring = scoring.filled_in(Scoring())


def _to_a_target(game: "Variant") -> bool:
    return game.hand_limit is None or has_own_hook(game, "ends_the_game")


def _comes_round(game: "Variant") -> bool:
    """Whether the others may all pass, up to the dealer's last turn."""
    return not game._stick_the_non_dealer or game._has_own("may_pass")


def _hands_are_thrown_in(game: "Variant") -> bool:
    all_may_pass = _comes_round(game) and not game.stick_the_dealer
    return all_may_pass or game.throw_in != "never" or game._has_own("may_pass")


@attrs.frozen(kw_only=True)
class Variant(Referee, _PydanticField):
    """A set of rules. Use a built-in game, or subclass one, `UpcardGame` or this.

    The options are described in the table of house rules in docs/rules.md.

    A subclass changes the rules by overriding the members marked as hooks. A hook that is given a
    `Table` decides something that everyone sees, so it must use public knowledge only.
    """

    sides: ClassVar[tuple[tuple[int, ...], ...]]
    """Hook: the seats of each side. A direct subclass of `Variant` must set it."""
    players: ClassVar[int]
    """The number of seats, counted from `sides`."""
    dummy_size: ClassVar[int] = 0
    """Hook: the number of cards dealt face down to each seat, besides its hand."""
    tricks_per_hand: ClassVar[int | None] = None
    """Hook: with stages of your own, the tricks in every hand that is played out, if you can say.

    It also says that the play's `result` scores such a hand. `hosting.score_hand` relies on both.
    """

    target: int = field(
        10,
        "Points to win",
        "The first side to reach this score wins.",
        minimum=1,
        needs=_to_a_target,
    )
    win_by: int = field(
        1, "Lead needed to win", "The winner must be this far ahead.", minimum=1, needs=_to_a_target
    )
    hand_limit: int | None = field(
        None, "Play this many hands instead", "The highest score then wins.", minimum=1
    )
    stick_the_dealer: bool = field(
        True, "Stick the dealer", "If all the others pass, the dealer may not.", needs=_comes_round
    )
    same_dealer_redeals: bool = field(
        False,
        "Same dealer redeals",
        "The deal stays put after a hand is thrown in.",
        needs=_hands_are_thrown_in,
    )
    lowest_rank: Rank = field(
        Rank.NINE,
        "Lowest card in the pack",
        "A lower one makes a larger pack.",
        choices=(Rank.NINE, Rank.EIGHT, Rank.SEVEN),
    )
    no_trump: bool = field(
        False, "Allow no-trump calls", "There are then no bowers.", needs="legal_calls"
    )

    # The usual rules, which an `UpcardGame` offers as options.
    allow_turned_down_suit = False
    may_discard_upcard = True
    must_hold_trump = False
    joker = False
    blind_joker = False
    throw_in = "never"
    scoring = _USUAL_POINTS
    _loners: ClassVar[Any] = False  # Whether each call may also be made alone.
    _canadian_loner: ClassVar[Any] = False
    _stick_the_non_dealer: ClassVar[Any] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        definition.note_defaults(cls)
        if hasattr(cls, "sides"):
            cls.sides = tuple(map(tuple, cls.sides))
            cls.players = definition.count_players(cls)

    def __attrs_post_init__(self) -> None:
        self._lay_out()

    def _lay_out(self) -> Rulebook:
        """Done when the variant is made, or on first use if it was copied or its class skips it."""
        definition.settle_options(self)
        self._check_options()
        book = Rulebook(self)
        definition.check_all_is_read(self, book)
        object.__setattr__(self, "_rulebook", book)
        return book

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        return super().__reduce_ex__(max(2, int(protocol)))  # Older ways refuse a compiled base.

    def _check_options(self) -> None:
        if self.joker and self.no_trump:
            raise EuchreError("joker=True contradicts no_trump=True: the joker is always a trump")

    # The hooks, in the order that a hand meets them

    @setting
    def stages(self) -> Sequence[Stage]:
        """Hook: the parts of a hand, in order. The play of the cards is last."""
        stages: list[Stage] = [Bidding(), Discarding(), Defending(), Playing()]
        if self.throw_in != "never":
            stages.insert(1, ThrowingIn(cast(bidding.ThrowInRule, self.throw_in)))
        return tuple(stages)

    @setting
    def pack(self) -> tuple[Card, ...]:
        """Hook: the cards in the game."""
        return make_pack(self.lowest_rank, self.joker)

    @setting
    def hand_size(self) -> int:
        """Hook: the cards dealt to each seat, and so the tricks in a hand."""
        return HAND_SIZE

    @setting
    def dummy_sizes(self) -> Sequence[int]:
        """Hook: the cards in each pile that is dealt face down, besides the hands and the kitty."""
        return (self.dummy_size,) * self.players if self.dummy_size else ()

    @setting
    def has_upcard(self) -> bool:
        """Hook: whether a card is turned up. Only a game without one may have equal cards."""
        return True

    def may_pass(self, table: Table) -> bool:
        """Hook: whether the seat that is bidding may pass. An auction's winner is not asked."""
        upcard, is_dealer = table.upcard, table.to_act == table.dealer
        if upcard is None:  # An auction.
            return not (self.stick_the_dealer and is_dealer) or bool(bidding.high_bid(table.bids))
        return bidding.may_pass(
            upcard,
            table.bidding_round,
            is_dealer,
            self.stick_the_dealer,
            self._stick_the_non_dealer,
        )

    def legal_calls(self, state: State) -> Sequence[Call]:
        """Hook: the calls on offer to the seat that is bidding."""
        calls = bidding.calls_on_offer(
            state.upcard,
            state.bidding_round,
            self.allow_turned_down_suit,
            self.no_trump,
            self._loners,
        )
        if self._canadian_loner and alone.orders_up_partner(
            state.to_act, state.dealer, state.bidding_round, self.sides
        ):
            calls = tuple([call for call in calls if call.alone])
        if self.must_hold_trump:
            return [c for c in calls if self._holds_enough(state, hand_to_act(state), c.suit)]
        return [*calls]

    def make_contract(self, table: Table, call: Call) -> Contract:
        """Hook: the teams, now that the seat to act has made this call."""
        return bidding.partnership_contract(
            self.sides, table.to_act, call.suit, call.alone, call.low, self.hand_size
        )

    def card_order(self, contract: Contract) -> CardOrder:
        """Hook: how the cards rank and follow under a contract."""
        return ranking.usual_order(contract.trump, low=contract.low)

    def upcard_taker(self, table: Table, contract: Contract) -> int | None:
        """Hook: the seat that takes the upcard, if any. Asked once, at the call."""
        return table.dealer if table.bidding_round == 1 else None

    def dummy_takers(self, table: Table, contract: Contract) -> tuple[int, ...]:
        """Hook: the seats that take their dummies. Asked once, at the call."""
        return (contract.maker,) if len(self.dummy_sizes) in (1, self.players) else ()

    def legal_discards(self, state: State) -> Sequence[Card]:
        """Hook: what may be discarded. Seats go down to `hand_size` in turn, the dealer last."""
        hand = hand_to_act(state)
        return hand if self.may_discard_upcard else [c for c in hand if c is not state.upcard]

    def asked_to_defend(self, table: Table, contract: Contract) -> tuple[int, ...]:
        """Hook: the seats that are asked, in this order, whether they will defend alone."""
        return ()

    def opening_lead(self, table: Table, contract: Contract) -> int:
        """Hook: the seat that leads to the first trick."""
        return alone.opening_lead(contract, table.dealer, self.players)

    def legal_plays(self, state: State) -> Sequence[Card]:
        """Hook: the cards that the seat to act may play."""
        return following_suit(state)

    def points(self, table: Table, contract: Contract) -> Sequence[int]:
        """Hook: the points by side, once the last trick is won. They may be negative."""
        taken, tricks = tricks_taken(table, contract.makers), tricks_taken(table, None)
        out_of = max(tricks, self.hand_size)
        return [*scoring.side_points(self.sides, contract, taken, out_of, self.scoring)]

    def ends_the_game(self, score: Sequence[int], hands_played: int) -> bool:
        """Hook: whether the game is over at this point. The highest score then wins."""
        return scoring.game_over(score, hands_played, self.target, self.win_by, self.hand_limit)

    # What the options need in order to have an effect

    def _has_own(self, *hooks: str) -> bool:
        """Whether a user's code is in these hooks or in any turn, and so may allow anything."""
        return has_own_hook(self, *hooks) or has_own_stages(self) or not unfiltered(self)

    def _has_loners(self, *hooks: str) -> bool:
        return self._loners or self._has_own("legal_calls", "make_contract", *hooks)

    def _has_lone_defenders(self) -> bool:
        return self._has_own("asked_to_defend", "make_contract", "points")

    # Rules that the reasons for illegal actions need too

    def _holds_enough(self, table: Table, hand: Sequence[Card], suit: Suit | None) -> bool:
        if not self.must_hold_trump or suit is None or not self.may_pass(table):
            return True
        return bidding.holds_suit(hand, suit)

    # Playing a game

    def why_illegal(
        self, state: State, action: Action, *, seat: int | None = None
    ) -> Reason | None:
        """Why `apply` would refuse the action, or `None` if it would not."""
        legal = self.legal_actions(state)
        check_type("action (see Action.parse)", action, Action)
        on_turn = seat is None or check_seat(self, seat) == state.to_act
        if state.phase is Phase.GAME_OVER:
            return GAME_OVER
        if not on_turn:
            return NOT_YOUR_TURN
        if action in legal:
            return None
        return explain(state, tuple(legal), action)

    def public_view(self, state: State) -> PublicView:
        """What a spectator knows."""
        if has_blanks(state):
            return cast(PublicView, cast(Any, state)._view)
        return spectator_view(check_state(self, state))

    def events(self, state: State, seat: int | None, since: int = 0) -> tuple[Event, ...]:
        """The game so far as a seat saw it, or a spectator if `seat` is `None`.

        Events are only ever appended, so a client can pass the number it has seen as `since`.
        """
        viewer = None if seat is None else check_seat(self, seat)
        return events_since(check_state(self, state), viewer, check_int("since", since, 0))

    def replay(self, state: State) -> tuple[State, ...]:
        """Every state from the first deal to this one."""
        states = [check_state(self, state)]
        while (earlier := states[-1].previous) is not None:
            states.append(earlier)
        return tuple(reversed(states))

    def replay_hands(self, state: State) -> tuple[tuple[State, ...], ...]:
        """The same states, split into hands: each runs from its deal to its result, or to now."""
        hands = groupby(self.replay(state), attrgetter("hand_number"))
        return tuple(tuple(states) for _, states in hands)

    def side_of(self, seat: int) -> int:
        """The side that a seat is on: an index into `score`."""
        check_seat(self, seat)
        return next(side for side, seats in enumerate(self.sides) if seat in seats)

    def parse_action(self, text: str, view: View | None = None) -> Action:
        """Read an action's text as `Action.parse` does, this variant's own actions included.

        With a seat's `view`, it also reads what that seat might say at a table, such as
        `"order it up"`, `"next"`, `"the left"` or `"JD"`. The action need not be legal.
        """
        if view is not None:
            from euchre.variants.table_talk import read_choice  # Its patterns are slow to compile.

            if check_type("view", view, View).variant != self:
                raise EuchreError("this view is from another variant")
            return read_choice(check_type("text", text, str), view)
        own = [kind for kind in rulebook_of(self).kinds if not built_in(kind)]
        if own and (action := read_action(check_type("text", text, str), own)) is not None:
            return action
        try:
            return Action.parse(text)
        except EuchreError as error:
            if not own:
                raise
            raise EuchreError(
                f"{error} (this game also has: {', '.join(map(verb, own))})"
            ) from None


@attrs.frozen(kw_only=True)
class UpcardGame(Variant):
    """A game in which trump is called from an upcard, with the house rules that go with that.

    The options are described in the table of house rules in docs/rules.md.
    """

    allow_turned_down_suit: bool = field(
        False, "Allow turned down suit", "It may be called in round two.", needs="legal_calls"
    )
    may_discard_upcard: bool = field(
        True,
        "May discard upcard",
        "The dealer need not keep the card that they pick up.",
        needs="legal_discards",
    )
    must_hold_trump: bool = field(
        False,
        "Callers must hold the suit",
        "Only a stuck player may call a suit without a card of it.",
        needs="legal_calls",
    )
    joker: bool = field(False, "Joker", "It is the highest trump.")
    scoring: Scoring = field(Scoring(), needs="points")
    blind_joker: bool = field(
        False,
        "Blind joker",
        "A dealer who turns it up calls before looking.",
        needs=lambda game: JOKER in game.pack,
    )
    throw_in: bidding.ThrowInRule = field(
        "never",
        "Throwing in",
        "A player with nothing above a ten, or only an ace, may have the hand dealt again.",
        needs="throw_in",
    )


# Both lie below this module, and so are shown these classes once they exist.
note_usual_play(Variant, Playing)
UPCARD_OPTIONS.extend(attrs.fields(UpcardGame)[len(attrs.fields(Variant)) :])
