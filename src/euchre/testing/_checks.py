"""The checks of a variant, of a bot, and of two sets of rules against each other."""

import re
from collections.abc import Callable, Iterator
from random import Random

import attrs

from euchre._support.checks import check_type, wrong_type
from euchre.actions import Action
from euchre.bots import Bot
from euchre.bots.base import check_callable
from euchre.core import State, rulebook_of, this_hand
from euchre.core.source_code import variant_code
from euchre.core.what_if import holding
from euchre.errors import EuchreError
from euchre.testing._faults import Fault, answer, require, short
from euchre.testing._laws import LAWS
from euchre.testing._leaks import restarted
from euchre.testing._rare_games import Hand, dealt_instead, extreme_hands, only_plays_cards
from euchre.testing._searching import Search, point_out
from euchre.testing._tool_laws import BOT_LAWS
from euchre.variants import Variant

_ODDS_OF_A_DETOUR = 20


def check_variant(
    variant: Variant, *, hands: int = 120, seed: int = 0, at: State | None = None
) -> None:
    """Check the laws that any variant must keep, at every step of about this many `hands`.

    A failure is an `AssertionError` that names the law, with a short game to paste into a test.
    To look harder, raise `hands` or change `seed`. With `at`, only that position is checked.
    """
    check_type("variant", variant, Variant)
    Search(variant, LAWS, detours=_detours, last=BOT_LAWS).run(hands, seed, at)


def check_bot(
    bot: Bot, variant: Variant, *, hands: int = 30, seed: int = 0, at: State | None = None
) -> None:
    """Check that a bot always acts legally, and repeats itself given the same view and `rng`.

    It is asked at every step of about this many `hands`. All else is as in `check_variant`.
    """
    check_callable(bot)

    def legal(variant: Variant, state: State, rng: Random) -> None:
        if not state.result:
            key = rng.getrandbits(32)
            action = bot(variant.view(state, state.to_act), Random(key))
            require(
                action in variant.legal_actions(state), f"it chose {action!r} with Random({key})"
            )

    def repeatable(variant: Variant, state: State, rng: Random) -> None:
        if not state.result:
            key = rng.getrandbits(32)
            first, second = (bot(variant.view(state, state.to_act), Random(key)) for _ in range(2))
            require(first == second, f"with Random({key}) it chose {first} and then {second}")

    laws = {"a bot acts legally": legal, "a bot repeats itself given the same rng": repeatable}
    call, names = f"check_bot({_bot_code(bot)}, variant", [bot, type(bot)]
    Search(check_type("variant", variant, Variant), laws, call, names).run(hands, seed, at)


def _bot_code(bot: Bot) -> str:
    if name := getattr(bot, "__name__", None):
        return str(name) if name.isidentifier() else "bot"
    return repr(bot) if re.fullmatch(r"\w+\([^<]*\)", repr(bot)) else f"{type(bot).__name__}()"


def _detours(state: State, rng: Random) -> Iterator[list[State]]:
    """The position with extreme hands: each that leaves the seat no action, and now and then any.

    A glance at the legal actions is cheap. Dealing the hand and checking every law is not.
    """
    lucky, glance = not rng.randrange(_ODDS_OF_A_DETOUR), not only_plays_cards(state)
    if state.result or not (lucky or glance):
        return
    hands = extreme_hands(state, rng)
    suspects = [hand for hand in hands if glance and not _can_act(state, hand)]
    for hand in suspects + [rng.choice(hands)] * lucky:
        if other := dealt_instead(state, hand):
            yield [other]


def _can_act(state: State, hand: Hand) -> bool:
    legal = answer(lambda: state.variant.legal_actions(holding(state, hand)))
    sound = isinstance(legal, tuple) and all(isinstance(action, Action) for action in legal)
    return sound and isinstance(legal, tuple) and 0 < len(legal) == len(set(legal))


_MOST_KEPT = 1000


def check_same(
    variant: Variant,
    base: Variant,
    *,
    unless: Callable[[State], object] | None = None,
    hands: int = 600,
    seed: int = 0,
    at: State | None = None,
) -> None:
    """Check that a variant gives the same turns, legal actions and points as a `base` game.

    Both play the same deals and actions. A game is left, unchecked from there on, at a state of
    `variant` for which `unless(state)` is true. All else is as in `check_variant`.
    """
    check_type("variant", variant, Variant)
    check_type("base", base, Variant)
    if unless is not None and not callable(unless):
        raise wrong_type("unless", "a callable that takes a state", unless)
    _check_deal_alike(variant, base)
    mirror = _Mirror(base)

    def leaves(state: State) -> object:
        # With a lower target, the base game may be over before this one starts.
        over = not state.previous and base.ends_the_game(state.score, state.hands_played)
        return over or (unless and unless(state))

    laws, call = {"it plays as the base game does": mirror.law}, variant_code(base)
    search = Search(
        variant, laws, f"check_same(variant, {call}", [type(base)], mirror.detours, leaves
    )
    search.run(hands, seed, at)
    if at is None and not mirror.compared:
        raise EuchreError("nothing was compared: unless is true of every game's first state")
    if at is None and not mirror.scored:
        point_out("no hand was compared as far as its points: unless leaves every game too soon")


def _check_deal_alike(variant: Variant, base: Variant) -> None:
    def dealing(game: Variant) -> dict[str, object]:
        layout = rulebook_of(game).layout
        shape = {"pack": sorted(map(str, layout.pack)), "number of sides": len(game.sides)}
        return layout._asdict() | shape

    ours, theirs = dealing(variant), dealing(base)
    if differing := [name for name in ours if ours[name] != theirs[name]]:
        raise EuchreError(
            f"the two games cannot play the same deals, since they differ in {differing[0]}: "
            "give base the same cards and seats"
        )


@attrs.define
class _Mirror:
    """The base game's state for each of the variant's."""

    base: Variant
    compared: int = 0
    scored: int = 0
    # By identity, since comparing states walks their past. Each entry keeps its state alive.
    _known: dict[int, tuple[State, State]] = attrs.field(factory=dict, init=False)

    def of(self, state: State) -> State:
        if id(state) not in self._known:
            if state.previous and state.turns and (last := state.turns[-1][1]):
                image = self.of(state.previous).after(last)
            else:
                image = restarted(state, self.base, state.deal)
            if len(self._known) > _MOST_KEPT:
                self._known.clear()
            self._known[id(state)] = state, image
        return self._known[id(state)][1]

    def law(self, variant: Variant, state: State, rng: Random) -> None:
        self.compared += 1
        self.scored += bool(state.result and state.tricks)
        ours, theirs = _said(state), _said(self.of(state))
        for question in ours:
            if ours[question] != theirs[question]:
                answers = {"variant": ours[question], "base": theirs[question]}
                lines = [f"  {who + ':':<8} {short(said)}" for who, said in answers.items()]
                raise Fault("\n".join([f"the two differ in {question}.", *lines]))

    def detours(self, state: State, rng: Random) -> Iterator[list[State]]:
        """This hand from its deal, for each extreme hand to which the two offer other actions."""
        image = self.of(state)
        if not (state.result or (only_plays_cards(state) and only_plays_cards(image))):
            for hand in extreme_hands(state, rng):
                differ = _legal(holding(state, hand)) != _legal(holding(image, hand))
                if differ and (other := dealt_instead(state, hand)):
                    yield this_hand(other)


def _said(state: State) -> dict[str, object]:
    return {
        "the hand's points": state.result.points if state.result else "the hand goes on",
        "whose turn it is": f"seat {state.to_act}",
        "the legal actions": _legal(state),
    }


def _legal(state: State) -> object:
    return answer(lambda: sorted(map(str, state.variant.legal_actions(state))))
