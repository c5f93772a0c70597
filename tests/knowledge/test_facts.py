"""What a seat can be sure of, in set positions and against the sampler."""

from collections import Counter
from random import Random

import pytest

from euchre import Card, EuchreError, FourHanded, Phase, Play, Suit, ThreeHanded, parse_cards
from euchre.knowledge import has_the_rest, is_boss, key, partners, unseen, voids, winning
from euchre.ranking import effective_suit
from euchre.search import sample_state
from tests.helpers import four, make_deal, passes, position, two
from tests.search.rules import (
    BUILT_IN,
    SUBCLASSES,
    AcesFirst,
    RevokesWithTwo,
    TrumpAtWill,
    each,
    random_hand,
)
from tests.stages.games import SecondThoughts, Twins

SMALL = {"twins": Twins(), "second thoughts": SecondThoughts()}


def seen_by(seat, state):
    return state.variant.view(state, seat)


def boss(state, seat, card):
    return is_boss(seen_by(seat, state), Card.parse(card))


# Seat 0 holds the left bower in hearts, and the right bower is turned up.
RIGHT_UP = make_deal(["JD AH KH AS KS", "9C TC QC KC AC", "9D TD QD KD AD", "9S TS JS QS 9H"], "JH")


def test_the_upcard_has_been_seen_and_can_still_beat_you():
    state = position(FourHanded(), "call H, discard 9S", RIGHT_UP)
    assert len(unseen(seen_by(0, state))) == 18
    assert Card.parse("JH") not in unseen(seen_by(0, state))
    assert not boss(state, 0, "JD")


def test_an_upcard_that_was_turned_down_is_out_of_play():
    state = position(FourHanded(), passes(4) + "call D", RIGHT_UP)
    assert boss(state, 0, "AD")  # It holds the right bower, and saw the left turned down.
    assert not boss(state, 2, "AD")
    state = position(FourHanded(allow_turned_down_suit=True), passes(4) + "call H", RIGHT_UP)
    assert boss(state, 0, "JD")


def test_only_the_dealer_knows_that_it_discarded_the_upcard():
    state = position(FourHanded(), "call H, discard JH", RIGHT_UP)
    assert (boss(state, 3, "JD"), boss(state, 0, "JD")) == (True, False)


def test_the_upcard_is_out_of_play_with_a_dealer_who_sits_out_unless_it_may_be_given():
    calls = "pass, call H alone, discard 9S"
    assert boss(position(FourHanded(), calls, RIGHT_UP), 0, "JD")
    giving = FourHanded(partners_best=True)
    assert not boss(position(giving, calls, RIGHT_UP), 0, "JD")
    given = position(giving, calls + ", give 9H, discard 9C", RIGHT_UP)
    assert [boss(given, seat, "JD") for seat in (0, 1, 3)] == [False, True, True]


def test_a_dealer_who_shows_out_of_trumps_has_discarded_the_upcard():
    deal = make_deal(
        [*map(" ".join, (map(str, h) for h in RIGHT_UP.hands[:3])), "9S TS JS QS JC"], "JH"
    )
    state = position(FourHanded(), "call H, discard JH, play AH, play 9C, play 9D", deal)
    assert not boss(state, 0, "JD")
    assert boss(state.variant.apply(state, Play(Card.parse("9S"))), 0, "JD")


def test_cards_that_went_under_are_seen_and_out_of_play():
    state = four(
        "pass, pass, pass, go under 9S TS 9H, call H, discard QS", going_under="nines_and_tens"
    )
    assert set(unseen(seen_by(1, state))).isdisjoint(parse_cards("9S TS 9H"))
    assert len(unseen(seen_by(1, state))) == 15
    assert len(unseen(seen_by(3, state))) == 15


def test_a_dummy_is_unseen_until_it_is_taken():
    assert Card.parse("9D") in unseen(seen_by(0, two()))
    assert Card.parse("9D") not in unseen(seen_by(0, two("call H")))


def test_the_left_bower_leads_trumps():
    state = four("call H, discard 9S, play JD, play 9C, play 9D, play 9H")
    assert voids(seen_by(1, state)) == (set(), {Suit.HEARTS}, {Suit.HEARTS}, set())
    assert voids(seen_by(1, four())) == (set(),) * 4


@each({"trump at will": TrumpAtWill(), "aces first": AcesFirst(), "two": RevokesWithTwo()})
def test_under_a_variants_own_rule_a_void_is_never_wrong_and_is_sometimes_known(variant):
    known = 0
    for seed in range(25):
        for state in random_hand(variant.new_game(seed=seed), Random(seed))[-12:-1:3]:
            for hand, suits in zip(state.hands, voids(seen_by(0, state)), strict=True):
                assert not suits & {effective_suit(card, state.trump) for card in hand}
                known += len(suits)
    assert known > 25


def test_a_void_is_not_believed_where_a_seat_need_not_have_followed():
    moves = "call H, discard 9S, play AS, play 9C, play 9D, play 9H"
    assert voids(seen_by(0, position(TrumpAtWill(), moves)))[3] == set()


def test_who_is_winning():
    moves = ["call H, discard 9S", "play AS", "play 9C", "play 9D"]
    seats = [winning(seen_by(1, four(",".join(moves[:n])))) for n in range(5)]
    assert seats == [None, None, 0, 0, 0]
    deal = make_deal(["9S TS QS KS AS", "JD TC QC KC AC", "9D TD QD KD AD", "JH AH KH 9C 9H"], "QH")
    assert (
        winning(seen_by(0, position(FourHanded(), "call H, discard 9C, play AS, play JD", deal)))
        == 1
    )


def test_partners_follow_the_contract():
    def by_seat(state):
        return [partners(seen_by(seat, state)) for seat in range(state.variant.players)]

    assert by_seat(four()) == by_seat(four("call H")) == [(2,), (3,), (0,), (1,)]
    assert by_seat(four("call H alone")) == [(), (3,), (0,), (1,)]
    three = make_deal(["JH JD AH KH AS", "9C TC QC KC AC", "9D TD QD KD AD"], "QH")
    assert by_seat(position(ThreeHanded(), "", three)) == [(), (), ()]
    assert by_seat(position(ThreeHanded(), "call H", three)) == [(), (2,), (1,)]


def test_the_rest_are_sure_once_the_top_trumps_can_draw_the_others():
    # Three trumps are out, and four top ones draw them.
    assert has_the_rest(seen_by(0, four("call H, discard 9S")))
    assert not has_the_rest(seen_by(1, four("call H, discard 9S")))
    assert has_the_rest(seen_by(0, four("call H, discard 9S, play JH")))
    assert not has_the_rest(seen_by(0, four("call H, discard 9S, play AS")))
    assert not has_the_rest(seen_by(0, position(FourHanded(), "call H, discard 9S", RIGHT_UP)))


@pytest.mark.parametrize("ask", [unseen, voids, partners, winning, has_the_rest, key, is_boss])
def test_a_state_is_refused(ask):
    with pytest.raises(TypeError, match=r"view must be a \w*View, not State"):
        ask(four("call H"), *parse_cards("AH" if ask is is_boss else ""))


def test_there_is_no_boss_before_the_call():
    with pytest.raises(EuchreError, match="trump has not been called"):
        boss(four(), 0, "AS")
    with pytest.raises(TypeError, match="card must be a Card, not str"):
        is_boss(seen_by(0, four("call H")), "AS")


def bosses_in(state, seat):
    """With every hand face up, the cards that no other seat can beat in their suit."""
    order = state.variant.card_order(state.contract)
    playing = set(state.true_contract.makers + state.true_contract.defenders) - {seat}
    out = {card for other in playing for card in state.hands[other]}
    return {
        card
        for card in state.variant.pack
        if not any(order.suit_of(c) is order.suit_of(card) and order.beats(c, card) for c in out)
    }


def takes_the_rest(state, seat):
    """Whether leading trumps first and from the top wins every trick, whatever the others play."""
    if state.tricks and not state.trick and state.tricks[-1].winner != seat:
        return False
    if state.result:
        return True
    variant, legal = state.variant, state.variant.legal_actions(state)
    plays = [action for action in legal if isinstance(action, Play)]
    if state.to_act == seat:
        order = variant.card_order(state.contract)
        plays = [min(plays, key=lambda play: order.sort_hand(state.hands[seat]).index(play.card))]
    return all(takes_the_rest(variant.apply(state, play), seat) for play in plays)


def check_against_samples(view, rng, samples):
    """Nothing that is claimed may fail in a sample."""
    seat, pack = getattr(view, "seat", None), set(view.variant.pack)
    bosses = {card for card in pack if is_boss(view, card)} if view.contract else set()
    shown = voids(view)
    for _ in range(samples):
        world = sample_state(view, rng)
        hidden = Counter(world.variant.pack) - Counter(card for _, card in world.plays)
        assert Counter(unseen(view)) <= hidden - Counter(getattr(view, "hand", ()))
        if view.contract:
            suit_of = view.variant.card_order(view.contract).suit_of
            for hand, suits in zip(world.hands, shown, strict=True):
                assert suits.isdisjoint(map(suit_of, hand))
            assert bosses <= bosses_in(world, seat)


@each(BUILT_IN | SUBCLASSES | SMALL)
def test_nothing_claimed_fails_in_any_sample(variant):
    rng = Random(1)
    states = random_hand(variant.new_game(seed=1), rng)
    for state in rng.sample(states, min(4, len(states))):
        for view in (seen_by(rng.randrange(variant.players), state), variant.public_view(state)):
            check_against_samples(view, rng, 2)
    for state in states:
        if state.trick:
            order, best = (
                variant.card_order(state.contract),
                dict(state.trick)[winning(seen_by(0, state))],
            )
            assert not any(order.beats(card, best) for _, card in state.trick)


def endings(variant, rng, hands, cards=2):
    """The views of seats that are on lead with a few cards left."""
    for _ in range(hands):
        for state in random_hand(variant.new_game(seed=rng.getrandbits(32)), rng):
            on_lead = state.phase is Phase.PLAYING and not state.trick
            if on_lead and len(state.hands[state.to_act]) <= cards:
                yield seen_by(state.to_act, state)


@each(BUILT_IN)
def test_every_no_has_a_sample_to_show_for_it(variant):
    rng = Random(2)
    for view in endings(variant, rng, 2):
        doubted = {card for card in view.hand if not is_boss(view, card)}
        doubts_the_rest = not has_the_rest(view)
        for _ in range(3000):
            if not doubted and not doubts_the_rest:
                break
            world = sample_state(view, rng)
            doubted &= bosses_in(world, view.seat)
            doubts_the_rest = doubts_the_rest and takes_the_rest(world, view.seat)
        assert (doubted, doubts_the_rest) == (set(), False)


@each(BUILT_IN | SUBCLASSES | {"twins": Twins()})
def test_a_seat_that_has_the_rest_takes_them_in_every_sample(variant):
    rng = Random(3)
    view = next(v for v in endings(variant, rng, 500) if len(v.hand) > 1 and has_the_rest(v))
    assert all(takes_the_rest(sample_state(view, rng), view.seat) for _ in range(5))
