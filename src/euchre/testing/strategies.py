"""Hypothesis strategies. States come from legal play, so each one can be reached.

Rare places come up often: a stuck dealer, a lone march, a thrown-in hand, a turned-up joker and
game point. `hypothesis.strategies.from_type` knows the library's types too.
"""

from collections.abc import Callable
from random import Random
from typing import Any, TypeVar

from hypothesis import strategies as st

from euchre import alone, bidding
from euchre._support.checks import brief, check_type
from euchre.actions import ALL_ACTIONS, Call, Discard, Play
from euchre.cards import ALL_CARDS, Card, Rank
from euchre.core import Phase, State
from euchre.dealing import Deal
from euchre.errors import EuchreError
from euchre.scoring import Scoring
from euchre.testing import _scenes
from euchre.testing._scenes import Choose
from euchre.variants import (
    BidEuchre,
    FiveHanded,
    FourHanded,
    SixHanded,
    ThreeHanded,
    TwoMan,
    Variant,
)

__all__ = ["cards", "deals", "games", "states", "variants"]

T = TypeVar("T")

_OUTLINE, _SEED = 16, 4  # bytes
_MOST_HANDS = 2000
_TRIES = 500


def cards() -> st.SearchStrategy[Card]:
    """Any card of any pack, from the sevens to the joker."""
    return st.sampled_from(ALL_CARDS)


def deals(variant: Variant) -> st.SearchStrategy[Deal]:
    """Deals for a variant."""
    return _chosen(_scenes.deal, variant)


def variants(*games: type[Variant]) -> st.SearchStrategy[Variant]:
    """These built-in games, or else `FourHanded` and `TwoMan`, with any options that agree."""
    for game in games:
        if game not in _GAMES:
            raise EuchreError(f"variants takes the classes of built-in games, not {brief(game)}")
    return st.one_of([_GAMES[game] for game in games or (FourHanded, TwoMan)])


def states(variant: Variant, phase: Phase | None = None) -> st.SearchStrategy[State]:
    """States in a phase, or in any. A phase that the variant never reaches is an error."""
    if phase is not None:
        check_type("phase", phase, Phase)

    def state(variant: Variant, choose: Choose, dice: Choose) -> State:
        if phase is Phase.GAME_OVER:
            return _finished(variant, choose, dice)
        found = _last_hand(variant, choose, dice)
        if phase is None:
            wanted = _scenes.pick(choose, list(dict.fromkeys(state.phase for state in found)))
        else:
            wanted = phase
        # Rather than have Hypothesis throw the example away, play on until the phase comes up.
        for _ in range(_TRIES):
            if matches := [state for state in found if state.phase is wanted]:
                # The last state of a phase, such as the stuck dealer's, gets extra weight.
                return _scenes.pick(choose, matches + matches[-1:] * (len(matches) // 2))
            found = _last_hand(variant, dice, dice)
        raise EuchreError(f"{variant!r} did not reach {phase!r} in {_TRIES} games")

    return _chosen(state, variant)


def games(variant: Variant) -> st.SearchStrategy[State]:
    """Finished games, as their last states. `variant.replay` gives the states before."""
    return _chosen(_finished, variant)


def _last_hand(variant: Variant, choose: Choose, dice: Choose) -> list[State]:
    earlier = _scenes.pick(choose, (0, 0, 0, 1, 2))
    # Earlier hands use none of the outline, so that shrinking them away leaves its meaning alone.
    played = list(_scenes.game(_scenes.opening(variant, choose, dice), dice, dice, earlier))
    if played[-1].phase is not Phase.GAME_OVER:
        played += _scenes.hand(played[-1], choose, dice)
    return [state for state in played if state.hand_number == played[-1].hand_number]


def _finished(variant: Variant, choose: Choose, dice: Choose) -> State:
    first = _scenes.opening(variant, choose, dice, near_the_end=True)
    *_, state = _scenes.game(first, choose, dice, _MOST_HANDS)
    if state.phase is not Phase.GAME_OVER:
        raise EuchreError(f"a game of {variant!r} was not over after {_MOST_HANDS} hands")
    return state


def _chosen(
    build: Callable[[Variant, Choose, Choose], T], variant: Variant
) -> st.SearchStrategy[T]:
    check_type("variant", variant, Variant)

    # One draw holds a game's outline and a seed for its cards. With a draw for each card and
    # action, shrinking would take minutes and most examples would be near copies of another.
    @st.composite
    def drawn(draw: st.DrawFn) -> T:
        data = draw(st.binary(min_size=_OUTLINE + _SEED, max_size=_OUTLINE + _SEED))
        outline, dice = iter(data[:_OUTLINE]), Random(data[_OUTLINE:]).randrange

        def choose(count: int) -> int:
            byte = next(outline, None)
            return dice(count) if byte is None else byte * count // 256

        return build(variant, choose, dice)

    return drawn()


def _flag(default: bool) -> st.SearchStrategy[bool]:
    return st.sampled_from((default, not default))


def _scorings() -> st.SearchStrategy[Scoring]:
    points = st.integers(1, 6)
    special = st.none() | points
    return st.just(Scoring()) | st.builds(
        Scoring,
        made=points,
        march=points,
        lone_march=points,
        euchre=points,
        euchred_loner=special,
        lone_defence=special,
        super_euchre=special,
    )


def _game_options(draw: st.DrawFn) -> dict[str, Any]:
    return {
        "target": draw(st.just(10) | st.integers(1, 15)),
        "win_by": draw(st.integers(1, 3)),
        "hand_limit": draw(st.none() | st.integers(1, 8)),
        "stick_the_dealer": draw(_flag(True)),
        "same_dealer_redeals": draw(_flag(False)),
    }


def _shared_options(draw: st.DrawFn) -> dict[str, Any]:
    joker = draw(_flag(False))
    return _game_options(draw) | {
        "allow_turned_down_suit": draw(_flag(False)),
        "may_discard_upcard": draw(_flag(True)),
        "must_hold_trump": draw(_flag(False)),
        "lowest_rank": draw(st.sampled_from((Rank.NINE, Rank.EIGHT, Rank.SEVEN))),
        "joker": joker,
        "no_trump": not joker and draw(_flag(False)),
        "scoring": draw(_scorings()),
        "blind_joker": joker and draw(_flag(False)),
        "throw_in": draw(st.sampled_from(("never", *bidding.THROW_IN_RULES))),
    }


@st.composite
def _four_handed(draw: st.DrawFn) -> FourHanded:
    loners = draw(st.sampled_from((True, True, True, False)))
    shared = _shared_options(draw)
    # This rule needs the plain pack, which would seldom come up if it were left to chance.
    going_under: Any = draw(st.just("never") | st.sampled_from(bidding.GOING_UNDER_RULES))
    if going_under != "never":
        shared |= {"lowest_rank": Rank.NINE, "joker": False, "blind_joker": False}
    return FourHanded(
        **shared,
        going_under=going_under,
        partners_best=draw(_flag(False)),
        loners=loners,
        canadian_loner=loners and draw(_flag(False)),
        loner_lead=draw(st.sampled_from(alone.LONER_LEADS)),
        defend_alone=draw(st.sampled_from(alone.LONE_DEFENCES)),
    )


@st.composite
def _two_man(draw: st.DrawFn) -> TwoMan:
    return TwoMan(**_shared_options(draw), stick_the_non_dealer=draw(_flag(False)))


@st.composite
def _three_handed(draw: st.DrawFn) -> ThreeHanded:
    return ThreeHanded(**_shared_options(draw), dummy=draw(_flag(False)))


@st.composite
def _six_handed(draw: st.DrawFn) -> SixHanded:
    shared = _shared_options(draw)
    del shared["lowest_rank"]
    return SixHanded(
        **shared,
        loners=draw(st.sampled_from((True, True, True, False))),
        loner_lead=draw(st.sampled_from(alone.LONER_LEADS)),
        defend_alone=draw(st.sampled_from(alone.LONE_DEFENCES)),
    )


@st.composite
def _five_handed(draw: st.DrawFn) -> FiveHanded:
    shared = _shared_options(draw)
    shared["lowest_rank"] = draw(st.sampled_from((Rank.EIGHT, Rank.SEVEN)))
    return FiveHanded(**shared)


@st.composite
def _bid_euchre(draw: st.DrawFn) -> BidEuchre:
    one_pack = [(1, rank) for rank in (Rank.NINE, Rank.NINE, Rank.EIGHT, Rank.SEVEN)]
    two_packs = [(2, rank) for rank in (Rank.NINE, Rank.TEN, Rank.JACK)]
    packs, lowest_rank = draw(st.sampled_from(one_pack + two_packs))
    return BidEuchre(
        **_game_options(draw),
        lowest_rank=lowest_rank,
        packs=packs,
        min_bid=draw(st.none() | st.integers(1, 6)),
        stuck_bid=draw(st.none() | st.integers(1, 6)),
        bid_suits=draw(_flag(False)),
        open_auction=draw(_flag(False)),
        no_trump=draw(_flag(True)),
        low_no_trump=draw(_flag(True)),
        moon_cards=draw(st.integers(0, 3)),
    )


_GAMES: dict[type[Variant], st.SearchStrategy[Variant]] = {
    FourHanded: _four_handed(),
    TwoMan: _two_man(),
    ThreeHanded: _three_handed(),
    FiveHanded: _five_handed(),
    SixHanded: _six_handed(),
    BidEuchre: _bid_euchre(),
}
_ANY_STATE = variants().flatmap(states)
BY_TYPE: dict[str, st.SearchStrategy[object]] = {
    "Action": st.sampled_from(ALL_ACTIONS),
    "Call": st.sampled_from([action for action in ALL_ACTIONS if isinstance(action, Call)]),
    "Card": cards(),
    "Deal": deals(FourHanded()),
    "Discard": cards().map(Discard),
    "Play": cards().map(Play),
    "PublicView": _ANY_STATE.map(lambda state: state.variant.public_view(state)),
    "Scoring": _scorings(),
    "State": _ANY_STATE,
    **{game.__name__: strategy for game, strategy in _GAMES.items()},
    "Variant": variants(),
    "View": _ANY_STATE.flatmap(
        lambda state: st.integers(0, state.variant.players - 1).map(
            lambda seat: state.variant.view(state, seat)
        )
    ),
}
