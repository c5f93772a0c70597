import json
from contextlib import suppress
from random import Random

import attrs
import pytest

from euchre import Acted, Card, Event, FourHanded, Rank, Reason, Scoring, Suit, TwoMan, narration
from euchre.bots import HeuristicBot
from euchre.records import RecordError, from_jsonable, to_jsonable
from euchre.records._jsonable import EVENTS
from tests.helpers import LONE_MARCH, four
from tests.records.samples import samples, told
from tests.search.rules import SUBCLASSES, each, random_hand
from tests.stages.games import SecondThoughts, Twins
from tests.stages.manual import Swap

NAMES = list("ABCDEF")


def sent(value):
    return json.loads(json.dumps(to_jsonable(value)))


def test_everything_comes_back_as_it_was():
    assert {type(value) for value in samples()} >= set(EVENTS)
    for value in samples():
        back = from_jsonable(sent(value))
        assert (type(back), back, to_jsonable(back)) == (type(value), value, to_jsonable(value))


@each(SUBCLASSES | {"twins": Twins(), "second thoughts": SecondThoughts()})
def test_a_variant_of_ones_own_comes_back_if_it_is_listed(variant):
    rng = Random(2)
    for value in told(random_hand(variant.new_game(seed=2), rng), rng):
        assert from_jsonable(sent(value), [type(variant)]) == value
    with pytest.raises(RecordError, match="pass its class in `variants`"):
        from_jsonable(sent(variant))


@attrs.frozen
class Knocked(Event):
    seat: int
    how: tuple[Suit | Card, ...]
    force: float


def test_events_and_actions_of_ones_own():
    event = Knocked(1, (Suit.CLUBS, Card.parse("JH")), 0.5)
    assert from_jsonable(sent(event), [Knocked]) == event
    swapped = Acted(0, Swap(Card.parse("JH")))
    assert from_jsonable(sent(swapped), [Swap]) == swapped
    with pytest.raises(RecordError, match="'Knocked' is not built in"):
        from_jsonable(sent(event))


def test_a_remote_process_can_call_a_bot_and_narration():
    view = FourHanded().view(four("call H, discard 9S, play JH"), 1)
    back = from_jsonable(sent(view))
    assert HeuristicBot()(back, Random(0)) == HeuristicBot()(view, Random(0))
    assert narration.whose_turn(back, NAMES) == "It is B's turn to play."


def test_house_rules_may_leave_out_their_defaults():
    options = {"lowest_rank": "SEVEN", "scoring": {"march": 3}}
    assert from_jsonable({"name": "TwoMan", "options": options}) == TwoMan(
        lowest_rank=Rank.SEVEN, scoring=Scoring(march=3)
    )
    assert from_jsonable({"name": "TwoMan"}) == TwoMan()


def test_points_that_are_left_out_stay_the_games_own():
    game = from_jsonable({"name": "ThreeHanded", "options": {"scoring": {"euchre": 1}}})
    assert attrs.asdict(game.scoring) == attrs.asdict(Scoring(march=3, euchre=1))


def test_a_reason_is_sent_with_its_cards_and_suits():
    reason = Reason("why", "Not that.", cards=[Card.parse("JD")], suits=[Suit.HEARTS])
    data = {
        "type": "Reason",
        "code": "why",
        "message": "Not that.",
        "cards": ["JD"],
        "suits": ["H"],
        "detail": "",
        "tricks": None,
        "due": [],
    }
    assert to_jsonable(reason) == data
    assert attrs.astuple(from_jsonable(data), recurse=False) == attrs.astuple(reason, recurse=False)


def test_a_reason_names_only_what_it_is_given():
    reason = Reason("members", "Only club members may pass, says the queen of hearts.")
    assert (reason.cards, reason.suits) == ((), ())


def test_the_keys_of_a_later_release_are_ignored():
    for data in (VIEW, ENDED):
        later = data | {"new": 1, "contract": data["contract"] | {"new": []}}
        assert from_jsonable(later) == from_jsonable(data)


VIEW = to_jsonable(FourHanded().view(four("call H, discard 9S, play JH, play 9C"), 2))
ENDED = to_jsonable(FourHanded().events(four(LONE_MARCH), None)[-1])
PLAYED = {"type": "Played", "seat": 0, "card": "JH"}
LOOP = []
LOOP.append(LOOP)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, "expected an object, found null"),
        ('{"type": "Passed"}', "json.loads first"),
        ({}, "type is missing"),
        ({"type": "State"}, "'State' is not built in"),
        (PLAYED | {"seat": True}, "^Played: seat: expected a whole number"),
        (PLAYED | {"seat": -1}, "seat is negative"),
        (PLAYED | {"card": "ZZ"}, "card: cannot read"),
        ({"type": "Played", "seat": 0, "cards": "JH"}, "card is missing"),
        ({"options": {}}, "name is missing"),
        ({"name": "four-handed"}, "one of FourHanded, TwoMan"),
        (PLAYED | {"card": b"JH"}, "holds a bytes"),
        (PLAYED | {"card": "J" * 10**7}, "more than 1,000 characters"),
        (PLAYED | {"card": [0] * 10**6}, "more than 10,000 values"),
        (PLAYED | {"card": LOOP}, "nested more than"),
        (PLAYED | {"seat": 10**5000}, "more than 100 digits"),
        (ENDED | {"score": [4]}, "score is not one number for each side"),
        (ENDED | {"sides": [[0, 2], [1, 7]]}, "sides must share out"),
        (ENDED | {"contract": ENDED["contract"] | {"maker": 1}}, "each seat its one part"),
        ({"name": "FourHanded", "option": {}}, "there is no key 'option'"),
        ({"name": "FourHanded", "options": {"jokers": True}}, "no option 'jokers'"),
        ({"name": "FourHanded", "options": {"joker": 1}}, "joker must be a bool"),
        ({"name": "FourHanded", "sides": [[0, 1], [2, 3]]}, r"sides\[0\]\[1\] is 1"),
        (VIEW | {"to_act": 3}, "^View: to_act is 3, but the rest makes it 2$"),
        (VIEW | {"to_act": 2.0}, "to_act is 2.0"),
        (VIEW | {"legal_actions": ["play JH"]}, "legal_actions is"),
        (VIEW | {"hand": ["JH", *VIEW["hand"][1:]]}, "played the jack of hearts, which you hold"),
        (VIEW | {"hand": VIEW["hand"][1:]}, "5 cards that were dealt, not 4"),
        (VIEW | {"turns": [[0, "pass"]] * 3000}, r"turns\[7\]: seat 3 cannot pass"),
        (VIEW | {"moves": []}, "moves is"),
        ({"type": "Deal", "hands": [["JH"]], "upcard": "JH", "dummies": []}, "dealt twice"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_bad_data_is_refused_with_its_place_and_cause(data, message):
    with pytest.raises(RecordError, match=message):
        from_jsonable(data)


JUNK = [None, True, -1, 0, 1, 2, 7, 10**30, 0.5, "", "JH", "H", "pass", "hand", [], [0], {}, [[]]]


def mangled(data, rng):
    """The data with one value, at any depth, changed or dropped."""
    if not (isinstance(data, dict | list) and data) or rng.random() < 0.05:
        return rng.choice(JUNK)
    data, key = data.copy(), rng.choice([*data] if isinstance(data, dict) else range(len(data)))
    if rng.random() < 0.1:
        del data[key]
    else:
        data[key] = mangled(data[key], rng)
    return data


def test_mangled_data_is_refused_or_else_makes_sense():
    rng, accepted = Random(0), 0
    by_kind = {}
    for value in samples():
        by_kind.setdefault(type(value), []).append(to_jsonable(value))
    for _ in range(1500):
        data = mangled(rng.choice(rng.choice([*by_kind.values(), *[[VIEW]] * 3])), rng)
        with suppress(RecordError):
            value = from_jsonable(data)
            accepted += 1
            assert from_jsonable(to_jsonable(value)) == value
            if isinstance(value, Event) and str(10**30) not in str(data):
                assert value.describe(NAMES * 2).endswith(".")
    assert 50 < accepted < 500
