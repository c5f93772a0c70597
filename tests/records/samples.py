"""Real output of `to_jsonable`, with every class of it."""

from functools import cache
from random import Random

from euchre import Action, Claimed, FourHanded, Resigned, Ruled, Suit, TrumpSet
from euchre.hosting import catch_up
from tests.helpers import four
from tests.search.rules import BUILT_IN, hand_where, random_hand


def told(states, rng):
    """Some of a hand's views, its events, two updates, its deal and its variant."""
    variant, last = states[0].variant, states[-1]
    seats = range(variant.players)
    some = [*states[:3], *rng.sample(states, min(3, len(states))), last]
    views = [variant.view(state, rng.choice([state.to_act, rng.choice(seats)])) for state in some]
    events = variant.events(last, rng.choice([*seats, None]))
    updates = [catch_up(last, seat, catch_up(states[-2], seat).cursor) for seat in (0, None)]
    return [*views, variant.public_view(rng.choice(states)), *events, *updates, last.deal, variant]


@cache
def samples():
    rng = Random(0)
    hands = [random_hand(variant.new_game(seed=1), rng) for variant in BUILT_IN.values()]
    for text in ("go under", "throw in", "give"):
        hands.append(hand_where(BUILT_IN["customs"], lambda s, text=text: did(s, text)))
    hands.append(hand_where(BUILT_IN["five"], lambda s: did(s, "partner")))
    hands.append(random_hand(FourHanded(target=1).new_game(seed=1), rng))
    reason = FourHanded().why_illegal(four("call H, discard 9S, play JD"), Action.parse("play JH"))
    return [value for hand in hands for value in told(hand, rng)] + [
        reason,
        TrumpSet(Suit.CLUBS, False),
        Claimed(1, 3),
        Ruled(),
        Resigned(2),
    ]


def did(state, text):
    return any(str(action).startswith(text) for _, action in state.turns)
