import json
from pathlib import Path

import attrs
import pytest

from euchre import EuchreError, FourHanded, Phase, Rank, Scoring, Suit, TwoMan, parse_cards
from euchre.records import RecordError, dumps, loads
from tests.helpers import (
    FOUR_DEAL,
    LONE_MARCH,
    TWO_DEAL,
    TWO_MAN_MARCH,
    actions,
    after,
    four,
    play_randomly,
    position,
)

GOLDEN = Path(__file__).parents[1] / "golden" / "0.1.0"
STATE = four("call H, discard 9S, play JH")
SAVE = dumps(STATE)
LIMIT = 4 * 2**20


def edited(**changes):
    return json.dumps(json.loads(SAVE) | changes)


def with_options(**options):
    return edited(variant={"name": "FourHanded", "options": options})


def with_deal(**changes):
    return edited(deals=[json.loads(SAVE)["deals"][0] | changes])


def test_format_1_of_a_game_in_its_second_hand():
    text = (GOLDEN / "second-hand.json").read_text()
    state = loads(text)
    assert (state.variant, state.phase) == (FourHanded(), Phase.PLAYING)
    assert (state.score, state.hands_played, state.dealer, state.to_act) == ((4, 0), 1, 0, 2)
    assert (state.trump, state.contract.maker) == (Suit.HEARTS, 2)
    assert state.trick == ((1, *parse_cards("AC")),)
    assert (state.hands[0], state.discards[0]) == (parse_cards("JD JH QH KH AH"), parse_cards("AS"))
    start = FourHanded().new_game(seed=7, dealer=3, deals=[FOUR_DEAL] * 2)
    assert state == after(start, LONE_MARCH + ", next hand, pass, call H, discard AS, play AC")


def test_format_1_of_a_finished_game_with_house_rules():
    text = (GOLDEN / "two-man.json").read_text()
    state = loads(text)
    variant = TwoMan(
        hand_limit=4,
        lowest_rank=Rank.SEVEN,
        joker=True,
        stick_the_non_dealer=True,
        scoring=Scoring(march=3, super_euchre=4),
    )
    assert (state.phase, state.score, state.winner) == (Phase.GAME_OVER, (5, 4), 0)
    assert (state.variant, state.deal, state.hands_played) == (variant, TWO_DEAL, 4)
    assert state == position(variant, TWO_MAN_MARCH, seed=-(2**100), score=(2, 4), hands_played=3)


@pytest.mark.parametrize("seed", [0, -1, 2**53 + 1, 2**2000, -(10**5000)], ids=range(5))
def test_any_seed_is_kept_as_a_string_and_deals_the_later_hands(seed):
    state = TwoMan(target=5).new_game(seed=seed)
    assert int(json.loads(dumps(state))["seed"], 0) == seed
    assert play_randomly(loads(dumps(state))) == play_randomly(state)


def test_the_deals_are_trusted_over_the_seed():
    state = play_randomly(FourHanded().new_game(seed=1))
    loaded = loads(json.dumps(json.loads(dumps(state)) | {"seed": "2"}))
    assert (loaded.deal, loaded.history, loaded.score) == (state.deal, state.history, state.score)


def test_fixed_deals_not_yet_played_are_kept():
    state = loads(dumps(FourHanded().new_game(seed=1, dealer=3, deals=[FOUR_DEAL] * 2)))
    assert after(state, LONE_MARCH + ", next hand").deal == FOUR_DEAL


INDENTED = json.dumps(json.loads(SAVE), indent="\t", sort_keys=True)
SAME_GAME = {
    "re-indented": INDENTED,
    "CRLF": INDENTED.replace("\n", "\r\n") + "\r\n",
    "byte-order mark": "\ufeff" + SAVE,
    "unknown key": edited(note='a "[" or two: ' + "[" * 100),
    "options left out": with_options(),
    "at the size limit": SAVE.ljust(LIMIT),
} | {name: SAVE.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")}


@pytest.mark.parametrize("form", SAME_GAME)
def test_layout_and_encoding_change_nothing(form):
    assert loads(SAME_GAME[form]) == STATE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_save_cut_at_any_byte_is_refused(encoding):
    whole = SAVE.encode(encoding)
    for size in range(len(whole)):
        with pytest.raises(
            RecordError, match=r"^(the record is empty|line 1, column \d+|byte \d+)"
        ):
            loads(whole[:size])


def test_a_save_cut_at_any_character_says_that_it_is_cut_short():
    for size in range(1, len(SAVE)):
        with pytest.raises(RecordError, match="the record is cut short"):
            loads(SAVE[:size])


FAULTS = {
    "the record is empty": " \n",
    "the record: expected an object, found a list": "[]",
    "line 2, column 1: not valid JSON": SAVE + "\n" + SAVE,
    "line 1, column 2: this is not UTF-8 text": b"{\xff}",
    "larger than the limit of 4 MiB": SAVE.ljust(LIMIT + 1),
    "nested more than 32 levels": "[" * 10**6,
    "the record is nested": '{"a":' * 10**4 + "1" + "}" * 10**4,
    "the key 'dealer' appears twice": SAVE[:-1] + ', "dealer": 0}',
    "NaN is not a number": edited(dealer=float("nan")),
    "has more than 100 digits": SAVE[:-1] + f', "n": {"9" * 5000}}}',
    "format: this is not a save": edited(format="chess"),
    "version: this save is in format 4, newer": '{"format": "euchre", "version": 4}',
    "version: there is no format 0": edited(version=0),
    "version: expected a whole number, found true or false": edited(version=True),
    "variant: 'Pinochle' is not built in": edited(variant={"name": "Pinochle", "options": {}}),
    "variant: FourHanded has no option 'jokers'": with_options(jokers=True),
    "variant: stick_the_dealer must be a bool, not str": with_options(stick_the_dealer="no"),
    "variant: joker=True contradicts no_trump=True": with_options(joker=True, no_trump=True),
    "variant: lowest_rank must be the name of a rank, such as NINE, not 7": with_options(
        lowest_rank=7
    ),
    "variant: Scoring has no option 'slam'": with_options(scoring={"slam": 5}),
    "seed: expected a string, found a whole number": edited(seed=7),
    "seed: '1e9' is not a whole number": edited(seed="1e9"),
    "dealer must be from 0 to 3, not 4": edited(dealer=4),
    "score must list 2 sides": edited(score=[0]),
    "the game is already over": edited(score=[10, 0]),
    "deals: hand 1 was dealt, but its cards are missing": edited(deals=[], actions=[]),
    "deals[0]: the jack of hearts is dealt twice": with_deal(upcard="JH"),
    "deals[0]: the seven of hearts is not in this variant's pack": with_deal(upcard="7H"),
    "deals[0]: cannot read a card at 'zz'": with_deal(upcard="ZZ"),
    "deals[0]: this variant deals 4 hands, not 0": with_deal(hands=[]),
    "actions[0] (hand 1, seat 0): expected a string, found null": edited(actions=[None]),
    "actions[1] (hand 1, seat 1): cannot read 'fold'": edited(actions=["pass", "fold"]),
    "actions[5] (hand 1, seat 3): play TS: You must follow hearts": edited(
        actions=list(map(str, actions("call H, discard 9S, play AH, play 9C, play 9D, play TS")))
    ),
    "actions[17] (hand 1, seat 0): next hand: The game is over": edited(
        score=[9, 0], actions=[*map(str, actions(LONE_MARCH)), "next hand"]
    ),
}


@pytest.mark.parametrize("message", FAULTS)
def test_the_error_names_the_place_and_the_cause(message):
    with pytest.raises(RecordError) as caught:
        loads(FAULTS[message])
    assert message in str(caught.value)
    assert isinstance(caught.value, EuchreError)


@pytest.mark.parametrize("key", json.loads(SAVE))
def test_every_key_is_needed_and_checked(key):
    data = json.loads(SAVE)
    del data[key]
    for damage in ({}, *({key: junk} for junk in (None, 1.5, "x", [[]], {"x": 1}))):
        with pytest.raises(RecordError, match=key):
            loads(json.dumps(data | damage))


@attrs.frozen(kw_only=True)
class House(FourHanded):
    extra: object = None


@pytest.mark.parametrize("extra", [None, True, 3, 0.5, "café", (1, ("a", None))], ids=repr)
def test_a_subclass_keeps_its_fields(extra):
    state = position(House(extra=extra, target=5), "pass")
    assert loads(dumps(state), variants=[House]) == state


@pytest.mark.parametrize("extra", [Phase.PLAYING, frozenset(), float("inf"), (b"",), [1]], ids=repr)
def test_a_field_that_json_cannot_hold_is_refused_on_saving(extra):
    with pytest.raises(RecordError, match="JSON cannot hold the variant's field extra"):
        dumps(position(House(extra=extra)))


def test_suits_ranks_and_cards_are_saved_with_their_kind():
    state = position(House(extra=(Suit.CLUBS, "C", Rank.TEN, parse_cards("JH joker"))))
    written = [{"Suit": "C"}, "C", {"Rank": "TEN"}, [{"Card": "JH"}, {"Card": "Joker"}]]
    assert json.loads(dumps(state))["variant"]["options"]["extra"] == written
    assert loads(dumps(state), variants=[House]) == state


@pytest.mark.parametrize("extra", [{}, {"Suit": "X"}, {"Card": []}, {"Suit": "C", "Rank": "TEN"}])
def test_any_other_object_is_refused_as_an_option(extra):
    with pytest.raises(RecordError, match=r"extra has .*, which is not a suit, a rank or a card"):
        loads(edited(variant={"name": "House", "options": {"extra": extra}}), variants=[House])


def test_a_subclass_is_built_only_if_it_is_passed_in():
    with pytest.raises(RecordError, match="'House' is not built in: pass its class"):
        loads(dumps(position(House())))


def test_two_classes_of_one_name_are_refused():
    with pytest.raises(RecordError, match="two variants are named TwoMan"):
        loads(SAVE, variants=[TwoMan, type("TwoMan", (TwoMan,), {})])
