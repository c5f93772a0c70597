"""FourHanded against OpenSpiel's `euchre`, an independent implementation, step by step.

OpenSpiel plays one hand, with these conventions of its own:

- It deals one card at a time, starting with the dealer.
- The dealer may not discard the upcard, which is `may_discard_upcard=False` here.
- The maker is asked "alone?" after the discard, rather than saying so with the call.
- Its returns are zero-sum: the side that does not score gets minus the other's points.
"""

from random import Random

import pytest

from euchre import Call, Card, DefendAlone, Discard, FourHanded, Outcome, Pass, Phase, Play, Suit

pyspiel = pytest.importorskip("pyspiel", reason="needs open-spiel, from the dev extra")
spiel = pyspiel.euchre

HANDS = 2000
CARDS = [Card.parse(spiel.card_string(number)[::-1]) for number in range(spiel.NUM_CARDS)]
BIDS = {Pass(): spiel.PASS_ACTION} | {
    Call(suit, alone): getattr(spiel, f"{suit.name}_TRUMP_ACTION")
    for suit in Suit
    for alone in (False, True)
}
# For each of our phases, OpenSpiel's phase and its number for each of our actions.
PHASES = {
    Phase.BIDDING: (spiel.BIDDING, BIDS),
    Phase.DISCARDING: (spiel.DISCARD, {Discard(card): n for n, card in enumerate(CARDS)}),
    Phase.DEFENDING: (
        spiel.GO_ALONE,
        {DefendAlone(): spiel.GO_ALONE_ACTION, Pass(): spiel.PLAY_WITH_PARTNER_ACTION},
    ),
    Phase.PLAYING: (spiel.PLAY, {Play(card): n for n, card in enumerate(CARDS)}),
}


def deal_the_same(game, ours):
    theirs = game.new_initial_state()
    theirs.apply_action_with_legality_check(ours.dealer)
    cards = [ours.hands[(ours.dealer + n) % 4][n // 4] for n in range(20)]
    for card in (*cards, ours.upcard):
        theirs.apply_action_with_legality_check(CARDS.index(card))
    return theirs


def play_the_same_hand(variant, game, seed):
    """Play a random hand in both engines, comparing them at every step. Give our last state."""
    rng = Random(seed)
    # Uniform choices would hardly ever reach round two, let alone throw a hand in.
    shyness = rng.choice([0.2, 0.6, 0.9])
    ours = variant.new_game(seed=seed)
    theirs = deal_the_same(game, ours)
    while ours.result is None:
        phase, numbers = PHASES[ours.phase]
        offered = {action for action, n in numbers.items() if n in theirs.legal_actions()}
        legal = variant.legal_actions(ours)
        assert theirs.current_phase() == phase, ours
        assert theirs.current_player() == ours.to_act, ours
        assert offered == set(legal), ours

        action = Pass() if Pass() in legal and rng.random() < shyness else rng.choice(legal)
        ours = variant.apply(ours, action)
        theirs.apply_action_with_legality_check(numbers[action])
        if isinstance(action, Call | Discard) and ours.phase is not Phase.DISCARDING:
            assert theirs.current_player() == ours.contract.maker, ours
            alone = spiel.GO_ALONE_ACTION if ours.contract.alone else spiel.PLAY_WITH_PARTNER_ACTION
            theirs.apply_action_with_legality_check(alone)

    assert theirs.is_terminal(), ours
    even, odd = ours.result.points
    assert min(even, odd) == 0, ours
    assert theirs.returns() == [even - odd, odd - even] * 2, ours
    if ours.contract:
        assert [t.winner() for t in theirs.tricks()] == [t.winner for t in ours.tricks], ours
    return ours


def ending(state):
    """The outcome, whether the maker was alone, and whether a defender was."""
    if state.contract is None:
        return state.result.outcome, False, False
    return state.result.outcome, state.contract.alone, state.contract.lone_defender is not None


@pytest.mark.parametrize("lone_defence", [False, True], ids=["no lone defence", "lone defence"])
@pytest.mark.parametrize("stuck", [True, False], ids=["dealer stuck", "dealer may pass"])
def test_turns_legal_actions_and_points_agree(stuck, lone_defence):
    variant = FourHanded(
        stick_the_dealer=stuck,
        defend_alone="always" if lone_defence else "never",
        may_discard_upcard=False,
    )
    game = pyspiel.load_game(
        "euchre", {"stick_the_dealer": stuck, "allow_lone_defender": lone_defence}
    )
    first = HANDS * (2 * stuck + lone_defence)
    hands = [play_the_same_hand(variant, game, seed) for seed in range(first, first + HANDS)]

    # The comparison proves little unless it meets every way that a hand can end.
    endings = set(map(ending, hands))
    possible = {
        (outcome, alone, defended_alone)
        for outcome in (Outcome.MADE, Outcome.MARCH, Outcome.EUCHRE)
        for alone in (False, True)
        for defended_alone in {False, lone_defence}
    }
    assert endings == possible | (set() if stuck else {(Outcome.THROWN_IN, False, False)})
    # Each of the eight turns to speak has made trump.
    assert {len(hand.bids) for hand in hands if hand.contract} == set(range(1, 9))
