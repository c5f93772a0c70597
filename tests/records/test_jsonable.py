from euchre import Called, Card, Dealt, Discarded, Suit, TwoMan, parse_cards
from euchre.records import to_jsonable
from tests.helpers import TWO_MAN_MARCH, two

CONTRACT = {
    "maker": 0,
    "trump": "H",
    "alone": False,
    "makers": [0],
    "defenders": [1],
    "sitting_out": [],
    "lone_defender": None,
    "tricks_needed": 3,
    "low": False,
    "called": None,
    "undeclared": [],
}


def test_events():
    events = [
        Dealt(3, Card.parse("QH"), parse_cards("TS Joker")),
        Called(1, Suit.CLUBS, True),
        Discarded(2, None),
    ]
    assert [to_jsonable(event) for event in events] == [
        {"type": "Dealt", "dealer": 3, "upcard": "QH", "hand": ["TS", "Joker"]},
        {"type": "Called", "seat": 1, "trump": "C", "alone": True, "low": False},
        {"type": "Discarded", "seat": 2, "card": None},
    ]
    assert to_jsonable(TwoMan().events(two(TWO_MAN_MARCH), None)[-1]) == {
        "type": "HandEnded",
        "result": {"points": [2, 0], "outcome": "march", "description": "", "mentions": []},
        "contract": CONTRACT,
        "score": [2, 0],
        "sides": [[0], [1]],
    }


def moved(source, target, turn, count=1, cards=None, face_up=False):
    return locals()


def test_views():
    state = two("call H, discard 9D, discard TD, discard 9C, play JH, play 9H, play JD", target=5)
    public = to_jsonable(state.variant.public_view(state))
    variant = public["variant"]
    assert (variant["name"], variant["sides"], variant["options"]["target"]) == (
        "TwoMan",
        [[0], [1]],
        5,
    )
    trick = {"plays": [[0, "JH"], [1, "9H"]], "winner": 0}
    assert public == {
        "type": "PublicView",
        "variant": variant,
        "dealer": 1,
        "hands_played": 0,
        "upcard": "QH",
        "bidding_round": 1,
        "phase": "playing",
        "to_act": 1,
        "bids": [[0, "call H"]],
        "contract": CONTRACT,
        "trump": "H",
        "trick": [[0, "JD"]],
        "tricks": [trick],
        "plays": [[0, "JH"], [1, "9H"], [0, "JD"]],
        "tricks_won": [1, 0],
        "result": None,
        "score": [0, 0],
        "winner": None,
        "hand_sizes": [3, 4],
        "last_trick": trick,
        "points_needed": [5, 5],
        "stuck": False,
        "turns": [
            [0, "call H"],
            [0, None],
            [0, None],
            [1, None],
            [0, "play JH"],
            [1, "play 9H"],
            [0, "play JD"],
        ],
        "moves": [
            moved(["dummy", 0], ["hand", 0], 1, count=2),
            moved(["upcard", None], ["hand", 1], 1, cards=["QH"], face_up=True),
            moved(["hand", 0], ["discards", 0], 2),
            moved(["hand", 0], ["discards", 0], 3),
            moved(["hand", 1], ["discards", 1], 4),
        ],
    }
    assert to_jsonable(state.variant.view(state, 1)) == public | {
        "type": "View",
        "seat": 1,
        "hand": ["QH", "KC", "QC", "TC"],
        "own_discards": ["9C"],
        "turns": [*public["turns"][:3], [1, "discard 9C"], *public["turns"][4:]],
        "moves": [*public["moves"][:4], moved(["hand", 1], ["discards", 1], 4, cards=["9C"])],
        "legal_actions": ["play QH"],
    }
