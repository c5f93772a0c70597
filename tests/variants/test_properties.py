"""What holds in every game, under any combination of options."""

import json
import pickle
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from euchre import (
    Call,
    Deal,
    DefendAlone,
    Discard,
    FourHanded,
    IllegalActionError,
    NextHand,
    Pass,
    Phase,
    Play,
    Rank,
    Scoring,
    Suit,
    TwoMan,
    narration,
    records,
)

CARDS = FourHanded(lowest_rank=Rank.SEVEN, joker=True).pack
EVERY_ACTION = [
    Pass(),
    DefendAlone(),
    NextHand(),
    *(Call(suit, alone) for suit in (*Suit, None) for alone in (False, True)),
    *(kind(card) for kind in (Discard, Play) for card in CARDS),
]
SEEDS = st.integers(0, 2**32)

pytestmark = pytest.mark.parametrize("kind", [FourHanded, TwoMan])


def random_variant(kind, rng):
    def flags(names):
        return {name: rng.random() < 0.5 for name in names.split()}

    options = flags(
        "stick_the_dealer same_dealer_redeals allow_turned_down_suit may_discard_upcard "
        "must_hold_trump"
    )
    options |= rng.choice([{}, {"joker": True}, {"no_trump": True}])
    if kind is TwoMan:
        options |= flags("stick_the_non_dealer")
    else:
        options |= rng.choice([{}, {"loners": False}, {"canadian_loner": True}])
        options["loner_lead"] = rng.choice(["left_of_dealer", "left_of_loner"])
        options["defend_alone"] = rng.choice(["never", "against_loner", "always"])
    points = {name: rng.randint(1, 5) for name in ("made", "march", "lone_march", "euchre")}
    for name in ("euchred_loner", "lone_defence", "super_euchre"):
        points[name] = rng.choice([None, 3, 6])
    return kind(
        target=rng.randint(1, 6),
        win_by=rng.randint(1, 2),
        hand_limit=rng.choice([None, None, 1, 3]),
        lowest_rank=rng.choice([Rank.NINE, Rank.EIGHT, Rank.SEVEN]),
        scoring=Scoring(**points),
        **options,
    )


def deal_from(cards, variant):
    cards = iter(cards)
    upcard, seats = next(cards), range(variant.players)
    hands = [[next(cards) for _ in range(5)] for _ in seats]
    dummies = [[next(cards), next(cards)] for _ in seats] if variant.dummy_size else []
    return Deal(hands=hands, upcard=upcard, dummies=dummies)


def random_game(kind, seed):
    """Every state of a whole game, and the generator that played it."""
    rng = Random(seed)
    variant = random_variant(kind, rng)
    cards = rng.sample(variant.pack, len(variant.pack))
    # Left to chance, a turned-up joker, round two and thrown-in hands would hardly come up.
    if variant.joker and rng.random() < 0.4:
        cards.sort(key=lambda card: card.rank is not Rank.JOKER)
    shyness = rng.choice([0, 0.6, 0.9])
    deals = [deal_from(cards, variant)] * rng.randint(0, 2)
    states = [variant.new_game(seed=rng.randint(-(2**130), 2**130), deals=deals)]
    while offered := variant.legal_actions(states[-1]):
        action = Pass() if Pass() in offered and rng.random() < shyness else rng.choice(offered)
        states.append(variant.apply(states[-1], action))
    return variant, states, rng


@given(SEEDS)
def test_cards_and_points_are_conserved(kind, seed):
    variant, states, _ = random_game(kind, seed)
    score = (0, 0)
    for state in states:
        piles = [*state.hands, *state.discards, state.undealt, [card for _, card in state.plays]]
        assert Counter(card for pile in piles for card in pile) == Counter(variant.pack)
        # Only the upcard and the maker's dummy ever leave the undealt cards.
        contract = state.contract
        for seat, dealt in enumerate(state.deal.hands):
            expected = list(dealt)
            if contract and seat == state.dealer and state.bidding_round == 1:
                expected.append(state.upcard)
            if contract and seat == contract.maker and kind is TwoMan:
                expected += state.deal.dummies[seat]
            played = [card for who, card in state.plays if who == seat]
            assert Counter([*state.hands[seat], *state.discards[seat], *played]) == Counter(
                expected
            )
            if contract and state.result:
                assert len(played) == (0 if seat in contract.sitting_out else 5)
        if state.result:
            score = tuple(map(sum, zip(score, state.result.points, strict=True)))
        assert state.score == score
        assert (state.phase is Phase.GAME_OVER) == (state is states[-1])
    assert variant.replay(states[-1]) == tuple(states)


@given(SEEDS)
def test_apply_accepts_exactly_the_legal_actions(kind, seed):
    variant, states, rng = random_game(kind, seed)
    # One state of each phase and round, since the rare ones matter as much as the common.
    rng.shuffle(states)
    for state in {(state.phase, state.bidding_round): state for state in states}.values():
        offered, accepted = variant.legal_actions(state), []
        for action in EVERY_ACTION:
            refusal = None
            try:
                accepted.append(variant.apply(state, action, seat=state.to_act).history[-1][1])
            except IllegalActionError as error:
                refusal = error.reason
            assert variant.why_illegal(state, action) == refusal
            assert refusal is None or refusal.code != "house_rule"
        assert Counter(accepted) == Counter(offered)
        for action in offered:
            with pytest.raises(IllegalActionError, match="not your turn"):
                variant.apply(state, action, seat=(state.to_act + 1) % variant.players)


def with_other_secrets(state, seat, rng):
    """A first hand played alike, with the cards that a seat has not seen changed round."""
    variant, deal = state.variant, state.deal
    seen = {state.upcard, *(card for _, card in state.plays)}
    if seat is not None:
        seen.update(state.hands[seat], state.discards[seat])
    unseen = [card for card in variant.pack if card not in seen]
    dealt = [deal.upcard, *(card for pile in deal.hands + deal.dummies for card in pile)]
    swaps, twin = {card: card for card in variant.pack}, state
    for _ in range(6):
        one, other = rng.sample(unseen, 2)
        trial = swaps | {one: swaps[other], other: swaps[one]}
        deals = [deal_from([trial[card] for card in dealt], variant)]
        game = variant.new_game(seed=rng.getrandbits(64), dealer=state.dealer, deals=deals)
        try:
            for _, action in state.history:
                swapped = Discard(trial[action.card]) if isinstance(action, Discard) else action
                game = variant.apply(game, swapped)
        except IllegalActionError:
            continue  # With these cards somebody would have revoked.
        swaps, twin = trial, game
    return twin


@given(SEEDS)
def test_unseen_cards_change_nothing_that_a_seat_is_given(kind, seed):
    variant, states, rng = random_game(kind, seed)
    first_hand = states[: next(n for n, state in enumerate(states) if state.result) + 1]
    rng.shuffle(first_hand)
    changed = 0
    for state in {state.phase: state for state in first_hand}.values():
        for seat in (state.to_act, rng.randrange(variant.players), None):
            twin = with_other_secrets(state, seat, rng)
            changed += twin.deal != state.deal
            assert given_to(seat, twin) == given_to(seat, state)
    assert changed


def given_to(seat, state):
    variant = state.variant
    view = variant.public_view(state) if seat is None else variant.view(state, seat)
    tried = [] if seat is None else EVERY_ACTION
    reasons = [variant.why_illegal(state, action, seat=seat) for action in tried]
    return (
        view,
        hash(view),
        repr(view),
        records.to_jsonable(view),
        variant.events(state, seat),
        reasons,
    )


@given(SEEDS)
def test_saves_and_pickles_round_trip(kind, seed):
    variant, states, rng = random_game(kind, seed)
    for state in (states[0], rng.choice(states), states[-1]):
        view, text = variant.view(state, state.to_act), records.dumps(state)
        for twin in (records.loads(text), pickle.loads(pickle.dumps(state))):
            assert (twin, hash(twin), twin.hands) == (state, hash(state), state.hands)
            assert variant.view(twin, twin.to_act) == view
            assert records.dumps(twin) == text
        assert pickle.loads(pickle.dumps(view)) == view


@given(SEEDS)
def test_events_are_only_appended_and_since_works_in_any_order(kind, seed):
    variant, states, rng = random_game(kind, seed)
    viewers = [None, *range(variant.players)]
    whole = {seat: variant.events(states[-1], seat) for seat in viewers}
    assert len({tuple(map(type, events)) for events in whole.values()}) == 1
    counts = [len(variant.events(state, None)) for state in states]
    assert counts == sorted(set(counts))
    # The same game afresh, so that nothing has been asked of its states yet.
    _, states, _ = random_game(kind, seed)
    for n in rng.choices(range(len(states)), k=30):
        seat, since = rng.choice(viewers), rng.randint(0, counts[n])
        assert variant.events(states[n], seat, since) == whole[seat][since : counts[n]]


@given(SEEDS)
def test_every_event_can_be_told_and_sent(kind, seed):
    variant, states, _ = random_game(kind, seed)
    for event in variant.events(states[-1], 0):
        sentence = narration.describe(event, ["You", "West", "North", "East"])
        assert (sentence[0].isupper(), sentence[-1], "None" in sentence) == (True, ".", False)
        data = records.to_jsonable(event)
        assert json.loads(json.dumps(data)) == data
