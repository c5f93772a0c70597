"""What seeded games give, as short digests. It uses only names that release 0.1.0 had.

With that release installed, `python -m tests.release.transcript` writes 0.1.0.json.
"""

import json
from hashlib import blake2b
from pathlib import Path
from random import Random

import attrs

import euchre
from euchre import Action, FourHanded, Pass, Play, Rank, Scoring, TwoMan, Variant, records
from euchre.records import egn

GOLDEN = Path(__file__).with_name("0.1.0.json")
GAMES = 42

CARDS = [rank + suit for suit in "CDHS" for rank in "789TJQKA"] + ["Joker"]
ACTIONS = [
    Action.parse(text)
    for text in (
        *("pass", "defend alone", "next hand"),
        *(f"call {suit}{alone}" for suit in (*"CDHS", "notrump") for alone in ("", " alone")),
        *(f"{verb} {card}" for verb in ("play", "discard") for card in CARDS),
    )
]
TABLE = (
    "dealer upcard hands_played score phase to_act bidding_round bids trump trick tricks "
    "tricks_won plays winner"
)
VIEW = (
    f"type variant contract result {TABLE} hand_sizes last_trick points_needed "
    "seat hand own_discards legal_actions"
)
HOOKS = (
    "may_pass legal_calls make_contract upcard_taker dummy_takers legal_discards asked_to_defend "
    "opening_lead legal_plays points"
)

asked = []
"""Each question put to `EveryHook`, with the table as it stood."""


def facts(table):
    contract = table.contract and (table.contract.makers, table.contract.defenders)
    return [contract, *(getattr(table, name) for name in TABLE.split())]


@attrs.frozen(kw_only=True)
class EveryHook(FourHanded):
    """Every hook is changed, and some answer with a set, a list, a generator or a number."""

    sides = ((0, 3), (1, 2))
    dummy_size = 1

    lowest_rank: Rank = Rank.SEVEN
    bonus: int = 1

    @property
    def pack(self):
        return [card for card in reversed(super().pack) if str(card) != "7C"]

    def may_pass(self, table):
        return int(super().may_pass(table) and len(table.bids) != 6)

    def legal_calls(self, state):
        return (call for call in reversed(super().legal_calls(state)))

    def make_contract(self, table, call):
        contract = super().make_contract(table, call)
        return attrs.evolve(contract, defenders=contract.defenders[::-1])

    def upcard_taker(self, table, contract):
        return contract.maker if len(table.bids) % 3 else None

    def dummy_takers(self, table, contract):
        return {contract.maker, table.dealer}

    def legal_discards(self, state):
        return iter(super().legal_discards(state)[1:])

    def asked_to_defend(self, table, contract):
        return list(contract.defenders)

    def opening_lead(self, table, contract):
        return contract.maker

    def legal_plays(self, state):
        hand = state.hands[state.to_act]
        return reversed(hand if len(state.tricks) == 2 else super().legal_plays(state))

    def points(self, table, contract):
        usual = super().points(table, contract)
        return (n * self.bonus - (not n) for n in usual)

    def legal_actions(self, state):
        legal = super().legal_actions(state)
        return legal[:-1] if len(legal) > 3 and isinstance(legal[0], Play) else legal


def noting(name):
    def hook(self, table, *rest):
        asked.append((name, facts(table)))
        return getattr(EveryHook, name)(self, table, *rest)

    return hook


Noted = type("Noted", (EveryHook,), {name: noting(name) for name in HOOKS.split()})


class Three(Variant):
    sides = ((0,), (1,), (2,))


def variant_for(number, rng):
    def flag():
        return rng.random() < 0.5

    def pick(*choices):
        return choices[int(rng.random() * len(choices))]

    if number < 2:
        return (FourHanded, TwoMan)[number]()
    if number % 12 == 4:  # Rules that EGN can hold.
        return FourHanded(target=5, stick_the_dealer=flag(), defend_alone="against_loner")
    kind = (FourHanded, TwoMan, FourHanded, Noted, FourHanded, Three)[number % 6]
    joker = flag()
    options = {
        "target": pick(3, 5),
        "win_by": pick(1, 2),
        "hand_limit": pick(3) if kind is Noted else pick(None, None, 3),
        "stick_the_dealer": flag(),
        "same_dealer_redeals": flag(),
        "allow_turned_down_suit": flag(),
        "may_discard_upcard": flag(),
        "must_hold_trump": flag(),
        "lowest_rank": Rank.SEVEN if kind is Noted else pick(Rank.NINE, Rank.EIGHT, Rank.SEVEN),
        "joker": joker,
        "no_trump": not joker and flag(),
        "scoring": pick(Scoring(), Scoring(march=3, euchred_loner=3, super_euchre=5)),
    }
    if kind is TwoMan:
        options["stick_the_non_dealer"] = flag()
    elif kind is not Three:
        loners = pick(True, True, False)
        options |= {
            "loners": loners,
            "canadian_loner": loners and flag(),
            "loner_lead": pick("left_of_dealer", "left_of_loner"),
            "defend_alone": pick("never", "against_loner", "always"),
        }
    return kind(**options)


def played(number):
    """Every state of a game, and the questions that its hooks were asked."""
    rng = Random(number)
    variant = variant_for(number, rng)
    asked.clear()
    states = [variant.new_game(seed=number)]
    while legal := variant.legal_actions(states[-1]):
        shy = Pass() in legal and rng.random() < 0.65
        action = Pass() if shy else legal[int(rng.random() * len(legal))]
        states.append(variant.apply(states[-1], action))
    return states, asked.copy()


def digest(value):
    return blake2b(repr(value).encode(), digest_size=4).hexdigest()


def seen(view):
    data = records.to_jsonable(view)
    return [data.get(key) for key in VIEW.split()]


def written_as_egn(state):
    try:
        return egn.dumps(state)
    except records.RecordError:
        return None


def transcript(number):
    states, questions = played(number)
    last, variant = states[-1], states[-1].variant
    seats = range(variant.players)
    parts = {
        "hooks": questions,
        "legal": [variant.legal_actions(state) for state in states],
        "states": [(facts(s), s.hands, s.discards, s.undealt, s.deal) for s in states],
        "views": [
            [seen(variant.public_view(state)), *(seen(variant.view(state, s)) for s in seats)]
            for state in states
        ],
        "events": [[*map(records.to_jsonable, variant.events(last, s))] for s in (*seats, None)],
        "reasons": [
            [(reason := variant.why_illegal(state, a)) and reason.code for a in ACTIONS]
            for state in (*states[:30], last)
        ],
        "save": records.dumps(last),
        "egn": written_as_egn(last),
    }
    return {name: digest(part) for name, part in parts.items()}


def encodings(number):
    from euchre import rl

    states, _ = played(number)
    variant = states[0].variant
    if len(variant.sides) != 2:
        return None
    views = [variant.view(state, seat) for state in states for seat in range(variant.players)]
    return digest([digest(a.tobytes()) for view in views for a in rl.encode_view(view).values()])


if __name__ == "__main__":
    assert euchre.__version__ == "0.1.0"
    assert not hasattr(euchre, "Stage"), "install release 0.1.0 first"
    rows = [json.dumps(transcript(n) | {"rl": encodings(n)}) for n in range(GAMES)]
    GOLDEN.write_text("[\n" + ",\n".join(rows) + "\n]\n", encoding="utf-8")
