"""Hypothesis strategies. States come from legal play, so each one can be reached.

Rare places come up often: a stuck dealer, a lone march, a thrown-in hand, a turned-up joker and
game point. `hypothesis.strategies.from_type` knows the library's types too.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import TypeVar

from hypothesis import strategies as st

from euchre._support.caching import memoized
from euchre._support.checks import brief, check_type
from euchre.actions import ALL_ACTIONS, GoUnder
from euchre.cards import ALL_CARDS, Card
from euchre.core import Phase, PublicView, State, View
from euchre.dealing import Deal
from euchre.errors import EuchreError
from euchre.house_rules import HouseRule, change, describe
from euchre.scoring import Scoring
from euchre.testing import _rare_games
from euchre.testing._rare_games import Choose
from euchre.variants import BUILT_IN, FourHanded, TwoMan, Variant

__all__ = ["cards", "deals", "games", "states", "variants"]

T = TypeVar("T")

_OUTLINE, _SEED = 16, 4  # bytes
_MOST_HANDS = 2000
_TRIES = 500
_MOST = {"target": 15, "win_by": 3, "hand_limit": 8}  # Other numbers are drawn up to 6.


def cards() -> st.SearchStrategy[Card]:
    """Any card of any pack, from the sevens to the joker."""
    return st.sampled_from(ALL_CARDS)


def deals(variant: Variant) -> st.SearchStrategy[Deal]:
    """Deals for a variant."""
    return _chosen(_rare_games.deal, variant)


def variants(*games: type[Variant]) -> st.SearchStrategy[Variant]:
    """These games, or else `FourHanded` and `TwoMan`, with any options that agree.

    A game may be your own, if its options have defaults.
    """
    for game in games:
        if not (isinstance(game, type) and issubclass(game, Variant)):
            raise EuchreError(f"variants takes the classes of games, not {brief(game)}")
    return st.one_of([_with_options(game) for game in games or (FourHanded, TwoMan)])


def states(variant: Variant, phase: Phase | None = None) -> st.SearchStrategy[State]:
    """States in a phase, or in any. A phase that the variant never reaches is an error."""
    if phase is not None:
        check_type("phase", phase, Phase)

    def state(variant: Variant, choose: Choose, dice: Choose) -> State:
        if phase is Phase.GAME_OVER:
            return _finished(variant, choose, dice)
        found = _last_hand(variant, choose, dice)
        if phase is None:
            wanted = _rare_games.pick(choose, list(dict.fromkeys(state.phase for state in found)))
        else:
            wanted = phase
        # Rather than have Hypothesis throw the example away, play on until the phase comes up.
        for _ in range(_TRIES):
            if matches := [state for state in found if state.phase is wanted]:
                # The last state of a phase, such as the stuck dealer's, gets extra weight.
                return _rare_games.pick(choose, matches + matches[-1:] * (len(matches) // 2))
            found = _last_hand(variant, dice, dice)
        raise EuchreError(f"{variant!r} did not reach {phase!r} in {_TRIES} games")

    return _chosen(state, variant)


def games(variant: Variant) -> st.SearchStrategy[State]:
    """Finished games, as their last states. `variant.replay` gives the states before."""
    return _chosen(_finished, variant)


def _last_hand(variant: Variant, choose: Choose, dice: Choose) -> list[State]:
    earlier = _rare_games.pick(choose, (0, 0, 0, 1, 2))
    # Earlier hands use none of the outline, so that shrinking them away leaves its meaning alone.
    played = list(_rare_games.game(_rare_games.opening(variant, choose, dice), dice, dice, earlier))
    if played[-1].phase is not Phase.GAME_OVER:
        played += _rare_games.hand(played[-1], choose, dice)
    return [state for state in played if state.hand_number == played[-1].hand_number]


def _finished(variant: Variant, choose: Choose, dice: Choose) -> State:
    first = _rare_games.opening(variant, choose, dice, near_the_end=True)
    *_, state = _rare_games.game(first, choose, dice, _MOST_HANDS)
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


@memoized
def _values(game: type[Variant]) -> list[tuple[str, list[object]]]:
    """Each option's name, with its default and then the other values to try."""

    def of(rule: HouseRule) -> list[object]:
        values: Sequence[object] = rule.choices or ()
        if rule.kind is int and not values:
            least = max(1, rule.minimum or 1)
            most = least - 1 + _MOST.get(rule.name, 6) if rule.maximum is None else rule.maximum
            values = [*range(least, min(most, least + 99) + 1), *[None] * rule.optional]
        return [rule.default, *(value for value in values if value != rule.default)]

    return [(rule.name, of(rule)) for rule in describe(game())]


@st.composite
def _with_options(draw: st.DrawFn, game: type[Variant]) -> Variant:
    """The options are set in any order, and the game refuses each that contradicts the others."""
    variant = game()
    for name, values in draw(st.permutations(_values(game))):
        if (value := draw(st.sampled_from(values))) is not values[0]:
            with suppress(ValueError):
                variant = change(variant, {name: value})
    return variant


_ANY_STATE = variants().flatmap(states)
_BY_TYPE: dict[type, st.SearchStrategy[object]] = {
    **{game: _with_options(game) for game in BUILT_IN.values()},
    Card: cards(),
    Deal: deals(FourHanded()),
    GoUnder: st.lists(cards(), min_size=3, max_size=3, unique=True).map(GoUnder),
    PublicView: _ANY_STATE.map(lambda state: state.variant.public_view(state)),
    Scoring: st.just(Scoring()) | variants(FourHanded).map(lambda variant: variant.scoring),
    State: _ANY_STATE,
    Variant: variants(),
    View: _ANY_STATE.flatmap(
        lambda state: st.integers(0, state.variant.players - 1).map(
            lambda seat: state.variant.view(state, seat)
        )
    ),
}


def of_type(kind: type) -> st.SearchStrategy[object]:
    if kind in _BY_TYPE:
        return _BY_TYPE[kind]
    return st.sampled_from([action for action in ALL_ACTIONS if isinstance(action, kind)])
