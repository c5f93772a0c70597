"""Observations hold all that a view does. They are read back by the table in docs/rl-layout.md."""

from math import prod
from random import Random

import pytest

from euchre import UpcardGame

pytest.importorskip("pettingzoo", reason="needs PettingZoo, from the rl extra")

import attrs
import numpy as np

from euchre import (
    Acted,
    Action,
    BidEuchre,
    Card,
    Contract,
    Deal,
    EuchreError,
    FourHanded,
    Moved,
    Outcome,
    Pass,
    Phase,
    Rank,
    Result,
    Scoring,
    Suit,
    TookDummy,
    TookUpcard,
    Trick,
    TwoMan,
    WentUnder,
)
from euchre.ranking import sort_hand
from euchre.rl import decode_action, encode_view, env
from tests.helpers import FOUR_HANDS, four, make_deal, position
from tests.rl.test_actions import CARDS
from tests.stages.test_customs import FARMERS
from tests.test_docs import table

ROWS = table("docs/rl-layout.md", "Observations")
APPENDED = table("docs/rl-layout.md", "With a table custom")


@attrs.frozen(kw_only=True)
class OneAgainstTwo(UpcardGame):
    sides = ((1,), (0, 2))
    dummy_size = 1

    def points(self, table, contract):
        made, set_back = super().points(table, contract)
        return [made, -set_back]


def blocks(view):
    """The observation, cut up as the manual says."""
    vector = encode_view(view)["observation"]
    sizes = {"S": view.variant.players, "D": view.variant.dummy_size + 1}
    found, start = {}, 0
    for name, shape, *starts, _ in ROWS:
        if type(view.variant) in (FourHanded, TwoMan):
            assert start == int(starts[type(view.variant) is TwoMan]), name
        shape = [int(sizes.get(size, size)) for size in shape.split(", ")]
        found[name] = vector[start : start + prod(shape)].reshape(shape)
        start += prod(shape)
    for name, option, shape, _ in APPENDED:
        if getattr(view.variant, option, False) not in (False, "never"):
            size = int(sizes.get(shape, shape))
            found[name], start = vector[start : start + size], start + size
    assert start == len(vector)
    return found


def decode(block, mask, variant, seat):
    """The view, rebuilt from nothing but its arrays, its variant and its seat."""
    players, side = variant.players, variant.side_of(seat)

    def seats(flags):
        return tuple(sorted((int(place) + seat) % players for place in flags.nonzero()[0]))

    def one_seat(flags):
        (only,) = seats(flags) or (None,)
        return only

    def pick(name, choices):
        return choices[block[name].nonzero()[0].item()]

    def cards(flags):
        return tuple(Card.parse(CARDS[number]) for number in flags.nonzero()[-1])

    def in_turn(rows, first):
        order = [(first + step) % players for step in range(players)]
        return [(who, row) for who in order if (row := rows[(who - seat) % players]).any()]

    def plays(rows, leader):
        return tuple((who, *cards(row)) for who, row in in_turn(rows, one_seat(leader) or 0))

    def counts(name):
        return [int(count) for count in block[name] * 16]

    def by_side(name):
        return tuple(counts(name)[:: -1 if side else 1])

    contract = result = None
    if block["maker"].any():
        contract = Contract(
            trump=pick("trump", [*Suit, None]),
            alone=bool(block["alone"][0]),
            **{name: one_seat(block[name]) for name in ("maker", "lone_defender")},
            **{name: seats(block[name]) for name in ("makers", "defenders", "sitting_out")},
        )
    if block["outcome"].any():
        result = Result(by_side("points"), pick("outcome", list(Outcome)))
    dealer = one_seat(block["dealer"])
    last_discard = block.get("last_discard", np.zeros(1))
    view = {
        "variant": variant,
        "seat": seat,
        "dealer": dealer,
        "upcard": cards(block["upcard"])[0],
        "hands_played": counts("hands_played")[0],
        "score": by_side("score"),
        "phase": pick("phase", list(Phase)) if block["phase"].any() else Phase.GIVING,
        "to_act": one_seat(block["to_act"]),
        "bidding_round": pick("bidding_round", [1, 2]),
        "bids": tuple(
            (who, decode_action(row.argmax()))
            for rows in block["bids"]
            for who, row in in_turn(rows, dealer + 1)
        ),
        "contract": contract,
        "trick": plays(block["trick"], block["leader"]),
        "tricks": tuple(
            Trick(plays(rows, leader), one_seat(winner))
            for rows, leader, winner in zip(
                block["tricks"], block["leaders"], block["winners"], strict=True
            )
            if rows.any()
        ),
        "result": result,
        "hand_sizes": tuple(np.roll(counts("hand_sizes"), seat).tolist()),
        "hand": sort_hand(cards(block["hand"]), contract and contract.trump),
        "own_discards": cards(block["own_discards"]) + cards(last_discard),
        "legal_actions": frozenset(map(decode_action, mask.nonzero()[0])),
    }
    assert seats(block["side"]) == variant.sides[side]
    view["points_needed"] = None if variant.hand_limit else by_side("points_needed")
    assert variant.hand_limit is None or by_side("points_needed") == (0, 0)
    played = view["hands_played"]
    assert counts("hands_left") == [(variant.hand_limit or played) - played]
    moves = {name: seats(block[name]) for name in SEATS if name in block}
    return view, moves | {name: cards(block[name]) for name in MOVED if name in block}


SEATS = ("took_upcard", "took_dummy", "threw_in", "gave", "went_under")
MOVED = ("shown", "gift", "put_under", "took_kitty")


def told(state, seat):
    """What a seat's events say of this hand's moves, under the names of the blocks."""
    before = state.variant.replay_hands(state)[-1][0].previous
    since = len(state.variant.events(before, seat)) if before else 0
    found = dict.fromkeys(SEATS + MOVED, ())
    for event in state.variant.events(state, seat, since):
        match event:
            case TookUpcard(who):
                found["took_upcard"] = (who,)
            case TookDummy(who):
                found["took_dummy"] = (who,)
            case WentUnder(who):
                found["went_under"] = (who,)
            case Acted(who):
                found["threw_in"] = (who,)
            case Moved(source, target, _, cards, face_up) if face_up or source != target:
                name = {"kitty hand": "took_kitty", "hand kitty": "put_under"}.get(
                    f"{source.name} {target.name}", "shown" if face_up else "gift"
                )
                found[name] = cards or ()
                found["gave"] = (source.seat,) if name == "gift" else ()
    return found


def some_variant(seed):
    rng = Random(seed)
    kind = (FourHanded, TwoMan, FourHanded, OneAgainstTwo)[seed % 4]
    choices = {field.name: (False, True) for field in attrs.fields(kind) if field.type is bool}
    choices |= {
        "target": (2, 11),
        "throw_in": ("never", "no_ace_no_face", "ace_no_face"),
        "win_by": (1, 2),
        "hand_limit": (None, 1, 2),
        "lowest_rank": (Rank.SEVEN, Rank.EIGHT, Rank.NINE),
        "scoring": (Scoring(), Scoring(super_euchre=5, march=3)),
    }
    if kind is FourHanded:
        choices["going_under"] = ("never", "nines_and_tens", "nines_and_tens", "three_of_a_kind")
        choices["defend_alone"] = ("never", "against_loner", "always")
        choices["loner_lead"] = ("left_of_dealer", "left_of_loner")
    assert set(choices) == set(attrs.fields_dict(kind))
    while True:
        try:
            return kind(**{name: rng.choice(values) for name, values in choices.items()})
        except EuchreError:  # Options that contradict each other.
            continue


def states(state, rng, hands):
    """Random play, with enough passing to reach the second round and thrown-in hands."""
    yield state
    while hands and (legal := state.variant.legal_actions(state)):
        action = Pass() if Pass() in legal and rng.random() < 0.7 else rng.choice(legal)
        yield (state := state.variant.apply(state, action))
        hands -= bool(state.result)


def test_an_observation_decodes_to_the_whole_view():
    used = set()
    customs = FourHanded(throw_in="ace_no_face", going_under="nines_and_tens", partners_best=True)
    for seed in range(70):
        variant, rng = some_variant(seed) if seed < 48 else customs, Random(seed)
        space = env(variant).observation_space("player_0")
        fixed = {"deals": [FARMERS]} if variant is customs else {}
        for state in states(variant.new_game(seed=seed, **fixed), rng, hands=1 if fixed else 2):
            seat = rng.choice([state.to_act, rng.randrange(variant.players)])
            view = variant.view(state, seat)
            block, seen = blocks(view), encode_view(view)
            assert seen in space
            legal = frozenset(() if view.result else view.legal_actions)
            if view.phase is Phase.GAME_OVER:
                legal = frozenset([Pass()])
            decoded, moves = decode(block, seen["action_mask"], variant, seat)
            assert decoded.pop("legal_actions") == legal
            assert decoded == {name: getattr(view, name) for name in decoded}
            assert moves.items() <= told(state, seat).items()
            used |= {name for name in block if block[name].any()}
            used |= {view.phase, view.result and view.result.outcome}
    lone_dealer = position(
        customs, "pass, pass, pass, call H alone, discard QS, give 9H, discard KS", FARMERS
    )
    assert blocks(customs.view(lone_dealer, 3))["last_discard"].argmax() == CARDS.index("KS")
    used.add("last_discard")
    documented = {name for name, *_ in ROWS + APPENDED}
    assert used == {*documented, *Phase, *Outcome, None} - {
        Phase.OTHER,
        Phase.AUCTION,
        Phase.PARTNERING,
        Outcome.OTHER,
    }


def test_a_turned_up_joker_is_called_by_the_dealer_in_round_one():
    variant = FourHanded(joker=True)
    view = variant.view(position(variant, "call S", make_deal(FOUR_HANDS, "Joker")), 0)
    assert np.argwhere(blocks(view)["bids"]).tolist() == [[0, 3, 4]]
    assert blocks(view)["upcard"][32] == 1


def same(a, b):
    a, b = encode_view(a), encode_view(b)
    return all(np.array_equal(a[key], b[key]) for key in a)


@pytest.mark.parametrize("seed", [0, 1, 2, 4, 5, 6, 8, 9, 10])
def test_turning_the_table_changes_nothing(seed):
    variant = some_variant(seed)
    start = variant.new_game(seed=seed, dealer=0, score=(1, 0))
    for turn in range(1, variant.players):
        hands, dummies = (p[-turn:] + p[:-turn] for p in (start.deal.hands, start.deal.dummies))
        turned = variant.new_game(
            dealer=turn,
            score=(0, 1) if turn % 2 else (1, 0),
            deals=[Deal(hands, start.upcard, dummies)],
        )
        games = (states(first, Random(seed), hands=1) for first in (start, turned))
        for a, b in zip(*games, strict=True):
            for seat in range(variant.players):
                assert same(variant.view(a, seat), variant.view(b, (seat + turn) % variant.players))


def test_only_the_dealer_sees_the_discard():
    a, b = four("call H, discard 9S"), four("call H, discard TS")
    view = a.variant.view
    assert [same(view(a, seat), view(b, seat)) for seat in range(4)] == [True, True, True, False]


@pytest.mark.parametrize(
    ("points", "shown"),
    [(2**24 - 1, 2**24 - 1), (10**400, 2**24), (-(10**400), -(2**24))],
    ids=["exact", "high", "low"],
)
def test_vast_counts_stay_inside_the_space(points, shown):
    variant = OneAgainstTwo(target=10**500)
    view = variant.view(variant.new_game(seed=1, score=(points, 0), hands_played=10**400), 1)
    assert encode_view(view) in env(variant).observation_space("player_1")
    assert (blocks(view)["score"] * 16).tolist() == [shown, 0]
    assert (blocks(view)["points_needed"] * 16).tolist() == [2**24, 2**24]


def test_the_mask_is_int8_and_names_the_legal_actions():
    state = four()
    mask = encode_view(state.variant.view(state, 0))["action_mask"]
    assert (mask.dtype, mask.nonzero()[0].tolist()) == (np.int8, [0, 3, 8])
    assert decode_action(8) == Action.parse("call H alone")


def test_only_a_seats_view_is_encoded():
    state = four()
    for other in (state, state.variant.public_view(state)):
        with pytest.raises(TypeError, match="view must be a View"):
            encode_view(other)


def test_the_auction_and_equal_cards():
    variant = BidEuchre(packs=2)
    state = position(variant, "bid 7, pass, bid alone, call low", variant.new_game(seed=1).deal)
    view = variant.view(state, 1)
    seen = encode_view(view)["observation"]
    assert (seen[:33] * 2).tolist() == [view.hand.count(Card.parse(card)) for card in CARDS]
    auction, bids, low = seen[-54], seen[-53:-1].reshape(4, 13), seen[-1]
    assert (auction, np.argwhere(bids).tolist(), low) == (0, [[1, 0], [3, 7]], 1)
    assert encode_view(variant.view(variant.replay(state)[1], 1))["observation"][-54] == 1
