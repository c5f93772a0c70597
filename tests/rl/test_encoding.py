"""`rl.Encoding`: it holds any variant's views and actions, and nothing that is hidden."""

import json
import pickle
from pathlib import Path
from random import Random

import attrs
import pytest

pytest.importorskip("pettingzoo", reason="needs PettingZoo, from the rl extra")

import numpy as np

from euchre import Action, Card, EuchreError, FourHanded, Pile, Stage, Suit, TwoMan, records, rl
from euchre.search import sample_state, view_from
from examples.variants.six_handed_bid import SixHandedBid
from examples.variants.twelve_cards import TwelveCards
from tests.bots.turning import TURNS, turned
from tests.rl import policy
from tests.search.rules import BUILT_IN, SUBCLASSES, each, random_hand
from tests.stages.games import SecondThoughts, Twins


@attrs.frozen
class Wager(Action):
    points: int


@attrs.frozen
class Show(Action):
    cards: tuple[Card, ...]

    face_down = False


@attrs.frozen
class Ban(Action):
    suit: Suit | None


class Boasting(Stage):
    actions = (Wager, Show, Ban)

    def begin(self, draft):
        draft.ask(draft.state.dealer)

    def legal(self, state):
        hand = state.hands[state.to_act]
        pairs = [Show(hand[:2]), Show(hand[2:4])]
        return [Wager(1), Wager(5 + state.score[0]), Ban(None), Ban(hand[0].suit), *pairs]

    def apply(self, draft, action):
        if isinstance(action, Show):
            hand, aside = Pile.hand(draft.state.to_act), Pile("aside")
            draft.move(action.cards, hand, aside, face_up=True)
            draft.move(action.cards, aside, hand, face_up=True)


class Boasts(FourHanded):
    stages = (Boasting(), *FourHanded().stages)


OWN = [Boasts(), Twins(), SecondThoughts(), TwelveCards(), SixHandedBid()]
EVERY = BUILT_IN | SUBCLASSES | {type(game).__name__: game for game in OWN}


@each(EVERY)
def test_the_mask_is_the_legal_actions_and_hidden_cards_change_nothing(variant):
    encoding, rng = rl.Encoding(variant), Random(0)
    for seed in range(2):
        for state in random_hand(variant.new_game(seed=seed), rng)[:-1]:
            view = variant.view(state, state.to_act)
            legal = [encoding.action(view, n) for n in encoding.mask(view).nonzero()[0]]
            assert sorted(legal, key=str) == sorted(view.legal_actions, key=str)
            view = variant.view(state, seat := rng.randrange(variant.players))
            twin = variant.view(sample_state(view, rng), seat)
            assert encoding.observation_space.contains(encoding.observation(view))
            assert (encoding.observation(view) == encoding.observation(twin)).all()


def seen_after(turn):
    story = "pass, call H, discard QS, play 9C, play TC, play JC, play 9S, play AD"
    known = {"hand": "9S JD AH KD QS", "upcard": "9H", "actions": story}
    known = {name: turned(text, turn) for name, text in known.items()}
    return view_from(FourHanded(), seat=(3 + turn) % 4, dealer=(3 + turn) % 4, **known)


def test_each_block_says_what_the_seat_knows():
    encoding = rl.Encoding(FourHanded())
    seen = encoding.observation(seen_after(0))
    cards = [rank + suit for suit in "HDSC" for rank in "9TJQKA"]

    def block(name):
        return seen[encoding.blocks[name]]

    def listed(name):
        return [" ".join(cards[n] for n in row.nonzero()[0]) for row in block(name).reshape(-1, 24)]

    assert listed("hand") == ["9H AH JD KD"]
    assert listed("winners") == ["9H AH JD"]
    assert listed("trick") == ["AD"]
    assert listed("played") == ["9S", "9C", "TC", "AD JC"]
    assert listed("known") == ["QS", "", "", ""]
    assert listed("unseen") == ["TH JH QH KH 9D TD QD TS JS KS AS QC KC AC"]
    assert block("voids").nonzero()[0].tolist() == [3]
    assert block("led").tolist() == [0, 1, 0, 0]
    assert len(seen) < 600


def test_other_suits_and_seats_change_only_the_real_suit():
    encoding = rl.Encoding(FourHanded())
    first = encoding.observation(seen_after(0))
    for turn in range(1, TURNS):
        differences = np.flatnonzero(first != encoding.observation(seen_after(turn)))
        real = encoding.blocks["suit"]
        assert len(differences) == 2
        assert all(real.start <= place < real.stop for place in differences)


def test_bad_input():
    encoding, game = pickle.loads(pickle.dumps(rl.Encoding(Boasts()))), Boasts()
    view = game.view(state := game.new_game(seed=0, dealer=0), 0)
    with pytest.raises(TypeError, match="view must be a View, not State"):
        encoding.observation(state)
    with pytest.raises(EuchreError, match="this Encoding is of Boasts"):
        encoding.mask(TwoMan().view(TwoMan().new_game(seed=0), 0))
    with pytest.raises(EuchreError, match="an action's number must be"):
        encoding.action(view, encoding.action_space.n)
    with pytest.raises(EuchreError, match="stands for nothing at this turn"):
        encoding.action(view, encoding.action_space.n - 1)


@pytest.mark.parametrize("rule", ["three_of_a_kind", "nines_and_tens"])
def test_the_length_of_the_game_changes_no_size(rule):
    lengths = [{}, {"hand_limit": 1}, {"target": 5}]
    first, *others = (rl.Encoding(FourHanded(going_under=rule, **length)) for length in lengths)
    assert first.blocks["piles"].stop > first.blocks["piles"].start
    assert all(other.blocks == first.blocks for other in others)


def test_a_view_of_other_house_rules_is_refused_by_their_names():
    game = FourHanded(target=5)
    with pytest.raises(EuchreError, match=r"is of target=10, and the view of target=5$"):
        rl.Encoding(FourHanded()).mask(game.view(game.new_game(seed=0), 0))


GOLDEN = Path(__file__).parents[1] / "golden"
POLICIES = [
    line for file in GOLDEN.glob("*/policies.jsonl") for line in file.read_text().splitlines()
]


@pytest.mark.parametrize("line", POLICIES, ids=range(len(POLICIES)))
def test_a_policy_of_an_earlier_release_is_shown_the_same_and_plays_the_same(line):
    stored = json.loads(line)
    assert policy.transcript(records.from_jsonable(stored.pop("variant")), 12) == stored


class Wagering(Stage):
    actions = (Wager,)
    pile_names = ("pot",)

    def begin(self, draft):
        draft.ask(draft.state.dealer)

    def legal(self, state):
        return [*map(Wager, range(300))]

    def apply(self, draft, action):
        draft.move([draft.state.upcard], Pile.upcard(), Pile("pot"), face_up=True)


def first_view(stage):
    game = type("Own", (FourHanded,), {"stages": (stage, *FourHanded().stages)})()
    return game.view(game.new_game(seed=0, dealer=0), 0)


def test_a_stage_lists_what_the_types_leave_open():
    view = first_view(type("Listed", (Wagering,), {"every_action": Wagering.legal})())
    encoding = rl.Encoding(view.variant)
    assert encoding.action_space.n == rl.Encoding(FourHanded()).action_space.n + 300
    assert [encoding.action(view, n) for n in encoding.mask(view).nonzero()[0]] == [
        *view.legal_actions
    ]
    after = view.variant.view(view.variant.new_game(seed=0, dealer=0).after(Wager(1)), 0)
    pot, others = encoding.observation(after)[encoding.blocks["piles"]].reshape(2, 24)
    assert (pot.sum(), others.sum()) == (1, 0)


def test_an_action_with_no_number_is_an_error_and_never_left_out():
    view = first_view(Wagering())
    with pytest.raises(EuchreError, match=r"no number is left for 'wager 256'.*every_action"):
        rl.Encoding(view.variant).mask(view)


def test_a_vast_score_stays_inside_the_space():
    game = FourHanded(hand_limit=2)
    view = game.view(game.new_game(seed=0, score=(10**30, -(10**30))), 0)
    assert rl.Encoding(game).observation_space.contains(rl.Encoding(game).observation(view))
