"""Keys are equal for the same problem, and for no other."""

import pickle
from itertools import permutations
from random import Random

import attrs
import pytest

from euchre import JOKER, Action, Call, Card, Deal, FourHanded, Play, Suit, parse_cards
from euchre.knowledge import key
from tests.helpers import FOUR_DEAL, four, position, python
from tests.search.rules import BUILT_IN, SUBCLASSES, SideBySide, each, random_hand
from tests.stages.games import Twins

SWAPS = [dict(zip(Suit, order, strict=True)) for order in permutations(Suit)]
SYMMETRIES = [swap for swap in SWAPS if all(swap[s.next] is swap[s].next for s in Suit)]


def swapped(value, swap):
    if isinstance(value, tuple):
        return tuple(swapped(item, swap) for item in value)
    if isinstance(value, Card):
        return value if value is JOKER else Card(value.rank, swap[value.suit])
    if isinstance(value, Action | Deal):
        names = attrs.fields_dict(type(value))
        return attrs.evolve(value, **{name: swapped(getattr(value, name), swap) for name in names})
    return swap[value] if isinstance(value, Suit) else value


def turned(items, steps):
    return tuple(items[(place - steps) % len(items)] for place in range(len(items)))


def key_of(state, seat=0, **options):
    return key(state.variant.view(state, seat), **options)


@each(BUILT_IN | {name: SUBCLASSES[name] for name in ("swapping", "conceding", "no bowers")})
def test_a_hand_has_the_same_keys_from_other_chairs_with_other_suits(variant):
    rng, players = Random(4), variant.players
    swap, steps = rng.choice(SYMMETRIES[1:]), rng.randrange(1, players)
    first = variant.new_game(seed=4, score=[n % 2 for n in range(len(variant.sides))])
    deal = swapped(first.deal, swap)
    twin = variant.new_game(
        deals=[Deal(turned(deal.hands, steps), deal.upcard, turned(deal.dummies, steps))],
        dealer=(first.dealer + steps) % players,
        score=turned(first.score, steps),
    )
    states, keys = random_hand(first, rng), set()
    for state in states:
        if state is not first:
            twin = variant.apply(twin, swapped(state.history[-1][1], swap))
        ours, theirs = (key_of(s, s.to_act, symmetric=True) for s in (state, twin))
        assert (ours, hash(ours)) == (theirs, hash(theirs))
        one, other = (key(variant.public_view(s), symmetric=True) for s in (state, twin))
        assert one == other != ours
        by_default = key_of(state, state.to_act) == key_of(twin, twin.to_act)
        assert by_default == (variant in BUILT_IN.values())
        for each_key, legal in [
            (ours, variant.legal_actions(state)),
            (theirs, variant.legal_actions(twin)),
        ]:
            assert set(map(each_key.to_view, ours.actions)) == set(legal)
            assert set(map(each_key.to_key, legal)) == set(ours.actions)
        keys.add(ours)
    assert len(keys) == len(states)


def test_keys_are_equal_exactly_when_a_symmetry_takes_one_view_to_the_other():
    rng, variant, keys, orbits = Random(5), FourHanded(), [], []
    few = parse_cards("JC JD JH JS AC AD AH AS")
    for _ in range(300):
        upcard, *hand = rng.sample(few, 6)
        rest = [card for card in variant.pack if card not in (upcard, *hand)]
        deal = Deal([hand, rest[:5], rest[5:10], rest[10:15]], upcard)
        keys.append(key_of(position(variant, "", deal)))
        images = [swapped((upcard, *hand), swap) for swap in SYMMETRIES]
        orbits.append(frozenset((image[0], frozenset(image[1:])) for image in images))
    assert len(set(keys)) == len(set(orbits)) == len(set(zip(keys, orbits, strict=True))) > 20


def test_the_place_the_rules_the_score_and_the_order_of_play_all_count():
    lead = "call H, discard 9S, play AS, play 9C, play "
    states = [four(), four(target=5), four(lead + "9D"), four(lead + "TD")]
    states += [position(FourHanded(hand_limit=4), hands_played=played) for played in (0, 1)]
    states += [position(FourHanded(), dealer=2)]
    states += [position(FourHanded(), score=score) for score in [(1, 0), (0, 1)]]
    assert len({key_of(state) for state in states}) == len(states)
    assert {key_of(state, score=False) for state in states[-2:]} == {key_of(four(), score=False)}
    assert key_of(position(FourHanded(), hands_played=1)) == key_of(four())


def test_a_turn_that_changes_who_sits_beside_a_partner_is_no_symmetry():
    def from_chair(seat):
        deal = Deal(turned(FOUR_DEAL.hands, seat), FOUR_DEAL.upcard)
        return key_of(
            position(SideBySide(), "", deal, dealer=(seat + 3) % 4),
            seat,
            score=False,
            symmetric=True,
        )

    assert from_chair(0) == from_chair(2) != from_chair(1)


def test_in_a_variant_of_ones_own_the_dealer_and_the_hands_played_count():
    game, deals = SUBCLASSES["no bowers"], [FourHanded().new_game(seed=0).deal]
    starts = [{"dealer": 0}, {"dealer": 2}, {"dealer": 0, "hands_played": 1}]
    assert len({key(game.public_view(game.new_game(deals=deals, **s))) for s in starts}) == 3


def test_suits_are_swapped_only_within_the_pack():
    state = Twins().new_game(seed=0)
    named = {action.card for action in key_of(state, state.to_act).actions}
    assert named
    assert named <= set(Twins.pack)


def test_an_action_keeps_its_meaning():
    ours = key_of(four("pass," * 4))
    called = ours.to_key(Call(Suit.DIAMONDS, alone=True))
    assert called == Call(ours.to_key(Play(Card.parse("JH"))).card.suit.next, alone=True)
    with pytest.raises(TypeError, match="action must be an Action, not str"):
        ours.to_view("pass")


def test_a_pickled_table_of_strategies_works_in_another_process(tmp_path):
    ours = key_of(FourHanded().new_game(seed=6, dealer=3))
    (path := tmp_path / "table").write_bytes(pickle.dumps({ours: ours.actions[0]}))
    script = f"""
import pathlib, pickle, euchre, euchre.knowledge
variant = euchre.FourHanded()
key = euchre.knowledge.key(variant.view(variant.new_game(seed=6, dealer=3), 0))
print(key.to_view(pickle.loads(pathlib.Path({str(path)!r}).read_bytes())[key]))
"""
    assert python("-c", script).stdout == f"{ours.to_view(ours.actions[0])}\n"
