import gc

from euchre import Deal, FourHanded, PublicView, State, TwoMan, View, parse_cards
from tests.helpers import actions, four, position, two


def test_a_seat_sees_its_own_cards():
    state = four("call H, discard 9S")
    leader, dealer = (state.variant.view(state, seat) for seat in (0, 3))
    assert (leader.seat, leader.hand, leader.own_discards) == (0, parse_cards("JH JD AH KH AS"), ())
    assert set(leader.legal_actions) == set(actions("play JH,play JD,play AH,play KH,play AS"))
    assert (dealer.hand, dealer.own_discards) == (parse_cards("QH 9H QS JS TS"), parse_cards("9S"))
    assert dealer.legal_actions == ()
    assert repr(leader).endswith("seat 0 holds [JH JD AH KH AS]>")


def test_a_spectator_sees_the_table():
    state = position(FourHanded(), "call H", score=(3, 8))
    view = state.variant.public_view(state)
    assert (type(view), issubclass(View, PublicView)) == (PublicView, True)
    assert (view.hand_sizes, view.points_needed, view.last_trick) == ((5, 5, 5, 6), (7, 2), None)
    assert not {"hand", "hands", "deal", "discards", "undealt", "history"} & set(dir(view))


def test_the_last_trick_is_the_latest():
    state = two("pass, pass, call S, discard 9D, discard TD, play AH, play 9H, play AS, play 9C")
    assert state.variant.public_view(state).last_trick.plays == tuple(
        enumerate(parse_cards("AS 9C"))
    )


def test_no_points_are_needed_under_a_hand_limit():
    state = four(hand_limit=8)
    assert state.variant.view(state, 0).points_needed is None


def test_nobody_sees_a_dummy_until_it_is_taken():
    assert set(TwoMan().view(two(), 0).hand) == set(parse_cards("JH JD AH KH AS"))
    assert set(TwoMan().view(two("call H"), 0).hand) == set(parse_cards("JH JD AH KH AS 9D TD"))
    assert set(TwoMan().view(two("call H"), 1).hand) == set(parse_cards("9C TC QC KC 9H QH"))


def test_a_view_holds_no_reference_to_a_secret():
    seed = 2**100 + 1
    state = position(FourHanded(), "call H, discard 9S", seed=seed)
    reached, waiting = {}, [state.variant.view(state, 0)]
    while waiting:
        value = waiting.pop()
        if id(value) not in reached and not callable(value) and value is not state.variant:
            reached[id(value)] = value
            waiting += gc.get_referents(value)
    values = list(reached.values())
    assert seed not in values
    assert not any(isinstance(value, State | Deal) for value in values)
    assert {card for card in state.variant.pack if card in values} == {
        *state.hands[0],
        state.upcard,
    }


def test_only_the_seat_to_act_is_offered_actions():
    state = four("pass, pass")
    offers = [len(state.variant.view(state, seat).legal_actions) for seat in range(4)]
    assert offers == [0, 0, 3, 0]
