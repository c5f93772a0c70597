"""The sampler's odds where cards change hands, against every world that the rules accept."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from euchre import Deal, FourHanded, GoUnder, Phase, Pile, TwoMan
from euchre.actions import named_cards
from euchre.search import sample_state
from tests.search.test_sampling_odds import seen, short, surprise
from tests.stages.games import SecondThoughts, Twins
from tests.stages.manual import PartnersSwap

SAMPLES = 1000


def world(state):
    return state.deal, tuple(move.cards for move in state.moves)


def deals(real, seat):
    """Every way to deal the physical cards, but for ways that the cards played rule out."""
    variant, view = real.variant, seen(real, seat)
    pack = list(variant.pack)
    if real.upcard:
        pack.remove(real.upcard)

    def fits(who, cards):
        if who == seat and view.hand_sizes[who] == len(view.hand):
            return Counter(cards) == Counter(real.deal.hands[who])
        taken = [move for move in view.moves if move.target == Pile.hand(who) != move.source]
        played = Counter(card for player, card in real.plays if player == who)
        played -= Counter(card for move in taken for card in move.cards or ())
        return (played - Counter(cards)).total() <= sum(m.count for m in taken if not m.cards)

    def share(left, seats):
        if not seats:
            yield {}
            return
        for places in combinations(left, variant.hand_size):
            if fits(seats[0], cards := [pack[place] for place in places]):
                for others in share([p for p in left if p not in places], seats[1:]):
                    yield {seats[0]: cards} | others

    # Those who took in nothing come first, since least is in doubt about them.
    takers = [move.target.seat for move in view.moves if not move.cards]
    order = sorted(
        range(variant.players), key=lambda who: (who != seat, who in takers, view.hand_sizes[who])
    )
    for hands in share(range(len(pack)), order):
        yield Deal([hands[who] for who in sorted(hands)], real.upcard)


def every_world(real, seat):
    """A world is listed once for each way to pick its physical cards."""
    variant, view = real.variant, seen(real, seat)
    turns = view.turns

    def walk(state, step):
        if step == len(turns):
            yield from [world(state)] * (seen(state, seat) == view)
            return
        who, known = turns[step]
        for action in variant.legal_actions(state) if state.to_act == who else ():
            if action == known or (known is None and action.face_down):
                cards = named_cards(action)
                ways = state.hands[who].count(cards[0]) if cards else 1
                yield from [*walk(variant.apply(state, action), step + 1)] * ways

    starts = (
        variant.new_game(seed=0, dealer=real.dealer, deals=[deal]) for deal in deals(real, seat)
    )
    return [found for start in starts for found in walk(start, 0)]


def reached(variant, plays, wanted, seed=0):
    rng = Random(seed)
    for _ in range(20_000):
        state = variant.new_game(seed=rng.getrandbits(32))
        while not state.result and (state.phase is not Phase.PLAYING or len(state.plays) < plays):
            state = variant.apply(state, rng.choice(variant.legal_actions(state)))
        if not state.result and wanted(state):
            return state
    raise AssertionError("no position is as wanted")


def check_odds(real, seat):
    possible, view, rng = every_world(real, seat), seen(real, seat), Random(0)
    assert world(real) in possible
    assert 1 < len(set(possible)) <= SAMPLES
    drawn = [world(sample_state(view, rng)) for _ in range(SAMPLES)]
    assert surprise(drawn, possible) < 4
    # Whole worlds have few samples each, so a small bias shows better in each hand and move.
    for part in range(len(parts(possible[0]))):
        assert surprise([parts(w)[part] for w in drawn], [parts(w)[part] for w in possible]) < 4


def parts(world):
    deal, moves = world
    return (*deal.hands, *moves)


def farmer(state):
    return next((seat for seat, action in state.turns if isinstance(action, GoUnder)), None)


@pytest.mark.parametrize("mine", [False, True])
def test_going_under(mine):
    def wanted(state):
        return farmer(state) == (0 if mine else 1) and not state.contract.alone

    check_odds(reached(FourHanded(going_under="nines_and_tens"), 14 if mine else 16, wanted), 0)


@pytest.mark.parametrize(
    ("maker", "dealer", "may_discard", "plays"),
    [(1, 0, True, 14), (1, 3, True, 14), (1, 3, False, 14), (0, 2, True, 12), (2, 1, True, 11)],
    ids=["defender", "the dealer gives", "and the upcard is kept", "maker", "giver"],
)
def test_partners_best(maker, dealer, may_discard, plays):
    def wanted(state):
        alone = state.contract.alone and state.bidding_round == 1
        return alone and (state.contract.maker, state.dealer) == (maker, dealer)

    variant = short(FourHanded, "9C 9S 9D", partners_best=True, may_discard_upcard=may_discard)
    check_odds(reached(variant, plays, wanted), 0)


@pytest.mark.parametrize("maker", [0, 1])
def test_a_swap(maker):
    def wanted(state):
        return state.contract.maker == maker and not state.contract.alone and state.dealer == 0

    check_odds(reached(short(PartnersSwap, "9C 9S 9D"), 17 if maker else 13, wanted), 0)


def test_a_blind_dealer():
    class Tiny(TwoMan):
        dummy_size, hand_size = 0, 2
        pack = TwoMan(joker=True).pack[-7:]

    variant = Tiny(joker=True, blind_joker=True)
    starts = (variant.new_game(seed=seed, dealer=0) for seed in range(100))
    check_odds(next(state for state in starts if not variant.view(state, 0).hand), 0)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("seat", [0, None])
def test_equal_cards(seed, seat):
    check_odds(reached(Twins(), 1 + seed, bool, seed), seat)


@pytest.mark.parametrize("seed", range(3))
def test_a_card_exchanged_in_mid_play(seed):
    def wanted(state):
        return state.moves and state.moves[0].source == Pile.hand(1)

    check_odds(reached(SecondThoughts(), 4, wanted, seed), None if seed else 0)
