import json
from contextlib import suppress
from itertools import product

import attrs
import pytest

from euchre import Card, Discard, FourHanded, Phase, Play, Rank, Scoring, parse_cards
from euchre.records import RecordError, egn

# Seat 3 deals and turns up the 9h; seat 0 orders it up and makes a point.
HANDS = ["Jh Ah As Ks 9c", "Qs Js Ac Kc 9d", "Kh Ts Qc Ad Kd", "Jd 9s Jc Tc Qd"]
TRICKS = ["Jh 9d Kh 9h", "Ah Js Kd Jd", "Tc 9c Ac Qc", "Qs Ts 9s As", "Ks Kc Ad Jc"]
ROUND_TWO = "Pass Pass Pass Pass"


def phases(calls=None, tricks=None, notes=None, **bidding):
    found = []
    if calls is not None:
        found.append({"type": "EUCHRE_BIDDING", "calls": calls.split(), **bidding})
    if tricks is not None:
        tricks = [trick.split() for trick in tricks]
        found.append({"type": "TRICK_PLAY", "tricks": tricks, "playAnnotations": notes or {}})
    return found


def deal(calls="Order", tricks=TRICKS, *, dealer=3, up="9h", hands=(), lines=(), **more):
    start = {"dealer": dealer, "upCard": up, "playerCards": [hand.split() for hand in hands]}
    return {
        "initialState": start,
        "phases": phases(calls, tricks, **more),
        "alternativeLines": list(lines),
    }


def line(index, *args, **more):
    return {"branchIndex": index, "phases": phases(*args, **more)}


def record(*deals, **metadata):
    metadata = {"players": ["N", "E", "S", "W"], "initialScore": [0, 0], **metadata}
    file = {"fileType": "Euchre Game Notation", "version": "1.6", "metadata": metadata}
    return json.dumps({**file, "deals": deals})


def load(*deals, **metadata):
    """The game, which must also survive being written and read again."""
    game = egn.loads(record(*deals, **metadata))
    assert egn.loads(egn.dumps(game)) == game
    return game


def cards(text):
    return frozenset(parse_cards(text))


def test_hands_are_rebuilt_from_the_play():
    game = load(deal())
    assert game.state.score == (1, 0)
    assert [set(hand) for hand in game.state.deal.hands[:3]] == [cards(h) for h in HANDS[:3]]
    assert game.filled_in == (cards("Qd Td Qh Th"),)
    assert game.filled_discards == {1}


@pytest.mark.parametrize("given", [{"discard": "Qd"}, {"hands": ["", "", "", "Qd"]}])
def test_a_discard_or_the_dealers_fifth_card_settles_the_deal(given):
    game = load(deal(**given))
    assert game.state.history[1] == (3, Discard(Card.parse("Qd")))
    assert (game.filled_in, game.filled_discards) == ((frozenset(),), frozenset())


def test_an_upcard_that_is_never_played_was_discarded():
    game = load(deal(tricks=["Jh 9d Kh Th", *TRICKS[1:]]))
    assert game.state.discards[3] == parse_cards("9h")
    assert (game.filled_in, game.filled_discards) == ((frozenset(),), frozenset())


def test_a_dealer_who_shows_out_of_trump_discarded_the_upcard():
    game = load(deal(tricks=["Jh 9d Kh Qd"]))
    assert game.state.discards[3] == parse_cards("9h")
    assert game.filled_discards == frozenset()


def test_a_known_hand_does_not_settle_the_discard():
    game = load(deal(tricks=TRICKS[:1], hands=HANDS))
    assert (game.filled_in, game.filled_discards) == ((frozenset(),), {1})
    assert "discard" not in egn.dumps(game)


@pytest.mark.parametrize("dealer", range(4))
@pytest.mark.parametrize("up", ["9s", "Ts", "Qs", "Tc", "Kc"])
def test_filling_keeps_the_left_bower_and_joker_from_seats_out_of_trump(dealer, up):
    game = load(
        deal(f"{ROUND_TWO} h", ["9h 9d Td Qd"], dealer=dealer, up=up), ruleset={"joker": True}
    )
    trumps = cards("Joker Jh Jd Ah Kh Qh Th")
    assert not any(trumps & set(game.state.hands[(dealer + n) % 4]) for n in (2, 3, 4))


def test_voids_can_imply_a_card():
    game = load(deal(f"{ROUND_TWO} c", ["Ac 9d Td Qd"], hands=["Ac Jc Js Kc As"]))
    assert cards("Qc Tc 9c") <= set(game.state.undealt)
    assert not cards("Qc Tc 9c") & game.filled_in[0]


def test_a_line_guides_the_deal_and_has_its_own_comments():
    other = line(3, tricks=["Qh Jd"], notes={"1": ["[?] Too high."]})
    game = load(deal(tricks=TRICKS[:1], lines=[other], notes={"2": ["Main."]}))
    (found,) = game.lines
    assert cards("Qh Kh") <= set(game.state.deal.hands[2])
    assert cards("Qh Jd") <= game.filled_in[0]
    assert found.state.deal == game.state.deal
    assert "playerCards" not in egn.dumps(game)
    assert found.state.history[: found.branch] == game.state.history[:4]
    assert found.state.history[5] == (3, Play(Card.parse("Jd")))
    assert found.comments == (egn.Comment(5, "[?] Too high."),)
    assert game.comments == (egn.Comment(4, "Main."),)


def test_lines_that_disagree_have_deals_of_their_own():
    guesses = [line(5, tricks=["As Ks"]), line(5, tricks=["Ks As"]), line(5, tricks=["As Qs"])]
    thrown_in = deal("Pass " * 8, None, dealer=2)
    game = load(thrown_in, deal(tricks=TRICKS[:1], lines=guesses), ruleset={"std": False})
    first, second, third = (found.state.deal for found in game.lines)
    assert first == third == game.state.deal
    ace = Card.parse("As")
    assert (ace in first.hands[0], ace in second.hands[1]) == (True, True)
    assert game.filled_in[1] == set(FourHanded().pack) - cards(TRICKS[0])


def test_a_line_does_not_settle_the_discard():
    guesses = [line(17, tricks=[f"Ks Kc Ad {last}"]) for last in ("Jc", "Qd", "Td")]
    game = load(deal(tricks=TRICKS[:4], lines=guesses))
    assert game.filled_discards == {1}
    assert [str(found.state.history[-1][1].card) for found in game.lines] == ["JC", "QD", "TD"]


def test_a_line_keeps_a_discard_that_the_game_does_not_show():
    game = load(deal(tricks=TRICKS[:1], lines=[line(1, "", discard="Tc")]))
    assert Card.parse("Tc") in game.filled_in[0]
    assert game.lines[0].state.discards[3] == parse_cards("Tc")


def test_every_hand_has_a_set_of_filled_in_cards():
    state = FourHanded(stick_the_dealer=False).new_game(seed=1).after(*["pass"] * 8, "next hand")
    assert egn.Game(state=state).filled_in == (frozenset(), frozenset())
    assert egn.loads(egn.dumps(state)).filled_in == (frozenset(), frozenset())


def test_xx_is_a_card_that_was_not_recorded():
    assert load(deal(discard="Xx", hands=["Jh Xx", "Xx Xx"])) == load(deal())


@pytest.mark.parametrize(("calls", "last"), [("Order", 1), (f"{ROUND_TWO} s", 4)])
def test_a_play_comment_with_no_cards_goes_to_the_last_bid_or_discard(calls, last):
    lone = deal(calls, [], isAlone=True, notes={"0": ["x"]})
    assert load(lone, ruleset={"defend_alone": True}).comments == (egn.Comment(last, "x"),)


@pytest.mark.parametrize(
    ("unfinished", "reachable"),
    [
        (deal("Pass", None), {(1, 0), (2, 0), (4, 0), (0, 1), (0, 2), (0, 4)}),
        (deal("Pass Order", None, isAlone=True), {(0, 1), (0, 4), (2, 0), (4, 0)}),
        (deal("Pass Order", [], isAlone=True), {(0, 1), (0, 4), (2, 0)}),
        (deal(tricks=TRICKS[:1]), {(1, 0), (2, 0), (0, 2)}),
        (deal(tricks=TRICKS[:3]), {(1, 0), (0, 2)}),
    ],
)
def test_a_claimed_score_must_be_within_the_hands_reach(unfinished, reachable):
    claimed = set()
    for score in product(range(6), repeat=2):
        text = record(unfinished, finalScore=score, ruleset={"defend_alone": True})
        with suppress(RecordError):
            claimed.add(egn.loads(text).claimed_score)
    assert claimed == {None, *reachable}


def test_a_record_with_no_deals_may_give_a_result():
    assert load(finalScore=[10, 7]).claimed_score == (10, 7)


@pytest.mark.parametrize("off", [False, "false", None])
def test_an_unknown_rule_may_be_off_unless_it_is_one_of_our_options(off):
    assert load(ruleset={"new_rule": off, "farmers": off}).state.variant == FourHanded()
    with pytest.raises(RecordError, match="'stick_the_dealer' is this library's name"):
        load(ruleset={"stick_the_dealer": off})


@pytest.mark.parametrize("value", [True, "true", "3", 3.0, 0, "", [], {}])
def test_any_other_unknown_rule_is_refused(value):
    with pytest.raises(RecordError, match="the rule 'euchre_score' is not supported"):
        load(ruleset={"euchre_score": value})


def test_lines_in_the_bidding_have_their_own_discards():
    lines = [line(0, "Pass Order", ["As Qs Ts 9s"]), line(1, "", discard="Tc")]
    first, second = load(deal(discard="Qd", lines=lines)).lines
    assert (first.state.contract.maker, first.filled_discards) == (1, {2})
    assert (second.state.discards[3], second.filled_discards) == (parse_cards("Tc"), set())


@pytest.mark.parametrize("notes", [{"5": ["x"]}, {"6": ["x"]}], ids=["cards played", "fours"])
def test_comments_on_a_lone_hand(notes):
    game = load(deal(tricks=["Jh 9d 9h", "Ah Js Jd"], isAlone=True, notes=notes))
    assert game.state.history[game.comments[0].index] == (3, Play(Card.parse("Jd")))


def test_comments_on_calls_and_the_discard():
    game = load(deal(tricks=None, callAnnotations={"16": ["b"], "0": ["a"]}))
    assert game.comments == (egn.Comment(0, "a"), egn.Comment(1, "b"))


@pytest.mark.parametrize(
    ("deals", "phase", "actions"),
    [
        ([], Phase.BIDDING, 0),
        ([deal(None, None)], Phase.BIDDING, 0),
        ([deal("Pass p", None)], Phase.BIDDING, 2),
        ([deal("o", None)], Phase.DISCARDING, 1),
        ([deal(tricks=[])], Phase.PLAYING, 2),
        ([deal(tricks=["Jh 9d"])], Phase.PLAYING, 4),
        ([deal(), deal("Pass", None, dealer=0)], Phase.BIDDING, 24),
    ],
)
def test_a_record_may_stop_anywhere(deals, phase, actions):
    state = load(*deals).state
    assert (state.phase, len(state.history)) == (phase, actions)


def test_thrown_in_hands_are_listed_in_filled_in():
    thrown_in = deal("Pass " * 8, None, dealer=2)
    game = load(thrown_in, deal(discard="Qd"), ruleset={"std": False})
    assert [len(cards) for cards in game.filled_in] == [23, 0]


def test_a_lone_defender():
    lone = deal(tricks=["Jh 9h"], isAlone=True, aloneDefender=3)
    assert load(lone, ruleset={"defend_alone": True}).state.contract.sitting_out == (1, 2)


def test_a_conceded_hand_keeps_its_claimed_score():
    game = load(deal(tricks=TRICKS[:3]), finalScore=[1, 0])
    assert (game.state.score, game.claimed_score) == ((0, 0), (1, 0))


def test_metadata():
    player = {"name": "N", "id": "n", "playerIds": [{"id": "7", "source": "club"}]}
    about = {"title": "T", "description": "D", "date": "2026-03-14", "gameId": "G"}
    game = load(deal(), players=[player, "É"], teamNames=["Us", "Them"], **about)
    assert (game.title, game.description, game.date, game.game_id) == tuple(about.values())
    assert (game.players, game.team_names) == (("N", "É"), ("Us", "Them"))
    assert game.player_ids == (egn.PlayerId(0, "n"), egn.PlayerId(0, "7", "club"))
    assert json.loads(egn.dumps(game))["version"] == "1.6"


def test_ruleset():
    rules = {"std": False, "min_rank": 7, "num_deals": 8, "canadian": True, "farmers": False}
    rules |= {"loner_lead": "LEFT_OF_LONER", "loner_march_score": 5, "loner_euchred_score": 3}
    rules |= {"allow_no_trump": True, "go_under": False, "num_players": 4, "new_rule": False}
    assert load(ruleset=rules).state.variant == FourHanded(
        stick_the_dealer=False,
        lowest_rank=Rank.SEVEN,
        hand_limit=8,
        canadian_loner=True,
        loner_lead="left_of_loner",
        no_trump=True,
        scoring=Scoring(lone_march=5, euchred_loner=3),
    )


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"\n{text}".encode("utf-16-be"),
        lambda text: text.replace(", ", ",\r\n"),
        lambda text: text.replace('"Tc"', '"10C"').replace('"9h"', '" NH "'),
        lambda text: text.replace('"dealer": 3', '"dealer": 3.0, "videoUrl": [1]'),
        lambda text: text.replace("playerCards", "player_cards").replace('"1.6"', '"1.0.0"'),
        lambda text: text.replace("[0, 0]", '["0", "0"]'),
        str.upper,
        str.lower,
    ],
)
def test_files_as_people_save_them(save):
    text = record(deal(hands=HANDS), players=[])
    assert egn.loads(save(text)) == egn.loads(text)


def test_an_old_files_kitty_implies_the_discard():
    old = deal()
    old["initialState"]["kitty"] = ["Td", "Qh", "Th"]
    assert load(old) == load(deal(discard="Qd"))


def match(*seatings):
    players = [{"id": name.lower(), "name": name} for name in "ABCD"]
    games = [{"playersOverride": [*s], "gameData": json.loads(record(deal()))} for s in seatings]
    file = {"fileType": "Euchre Match Notation", "version": "1.2", "games": games}
    return json.dumps({**file, "metadata": {"players": players}})


def test_matches():
    first, second = egn.loads_all(match("abcd", "dcba"))
    assert (first.players, second.players) == (tuple("ABCD"), tuple("DCBA"))
    assert egn.loads(match("abcd")) == first
    assert attrs.evolve(first, players=[*"NESW"], player_ids=()) == load(deal())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            record(deal(tricks=["Jh 9d Kd 9h", "Ah Js Kh Jd"])),
            r"^deal 1, trick 1, seat 2 \(S\): must follow hearts, .* holding the king of hearts",
        ),
        (record(deal(tricks=["Jh 9d"], hands=["", "Jd"])), "seat 1 .* the jack of diamonds"),
        (record(deal(tricks=["Jh 9d Kh Qd"], discard="9s")), "seat 3 .* the nine of hearts"),
        (record(deal(tricks=["Jh 9d Kh Qd"], hands=["", "", "", "Th"])), "nine .* and the ten"),
        (record(deal(tricks=["Jh 9d Td Qd"], hands=["Jh As Ks Qs Js"])), "seat 3 .* no deal"),
        (record(deal(tricks=["Jh Jh"])), "seat 1 .* already played in trick 1"),
        (record(deal(tricks=["9h"])), "seat 0 .* is the upcard"),
        (record(deal(f"{ROUND_TWO} s", ["9h"])), "was turned down"),
        (record(deal(discard="Jd")), "trick 2, seat 3 .* was discarded"),
        (record(deal(tricks=["Qs"], hands=HANDS)), "belongs to seat 1"),
        (record(deal(tricks=["Td"], hands=HANDS)), "cannot hold the ten of diamonds"),
        (record(deal(hands=["Jh", "Jh"])), "seat 1 .* dealt twice"),
        (record(deal(tricks=["Jh 9d", "Kh"])), "trick 1: 4 seats are to play, but it lists 2"),
        (record(deal(tricks=[*TRICKS, "Td"])), "trick 6: a hand has only 5"),
        (record(deal("Pass " * 8, None)), "round 2 of bidding, seat 3 .* stuck"),
        (record(deal("Order Pass")), "after the bidding is over"),
        (record(deal("Pass")), "nobody has called trump"),
        (record(deal("Pass Order"), ruleset={"canadian": True}), "seat 1 .* must go alone"),
        (record(deal(f"{ROUND_TWO} s", discard="9s")), "nobody ordered up"),
        (record(deal(isAlone=True, aloneDefender=1)), "seat 1 may not defend alone"),
        (record(deal(lines=[line(1, tricks=["Qs"])])), "alternative line 1, trick 1, seat 0"),
        (record(deal(lines=[line(22, tricks=[])])), "branchIndex is 22"),
        (record(deal(), deal()), r"^deal 2: seat 3 \(W\) deals in place of seat 0"),
        (record(deal(tricks=TRICKS[:2]), deal(dealer=0)), "^deal 2: .* stops in trick 3"),
        (record(deal(), deal(dealer=0), initialScore=[9, 0]), "^deal 2: the game ended"),
        (record(deal(), finalScore=[2, 0]), r"finalScore is \[2, 0\], but .* \[1, 0\]"),
        (record(deal(tricks=["Xx"])), "unknown card"),
        (record(deal(tricks=["R"])), "relative to trump"),
        (record(deal(tricks=["7s"])), "not in this ruleset's pack"),
        (record(deal("x")), "unknown call"),
        (record(deal(up="B"), ruleset={"joker": True}), "turned-up joker"),
        (record(deal(cardExchanges=[{"receiver": 0}])), "cardExchanges"),
        (record("AAAA"), "deal 1: packed deals"),
        (b"\x01\n\x14Euchre Game Notation", r"\.egnb"),
        (b"\x00\n\x14Euchre Game Notation", r"\.egnb"),
        (b"\n\x14Euchre Game Notation", r"\.egnb"),
        (record(ruleset={"farmers": True}), "farmers"),
        (json.dumps(json.loads(record()) | {"ruleset": {}}), "^ruleset is misplaced"),
        (json.dumps(json.loads(match()) | {"ruleset": {}}), "^ruleset is misplaced"),
        (record(deal() | {"ruleset": {}}), "^deal 1: ruleset is misplaced"),
        (record(deal()).replace('"tricks"', '"trick"'), "^deal 1: tricks is missing"),
        (record(deal()).replace('"calls"', '"call"'), "^deal 1: calls is missing"),
        (record(deal()).replace('"phases"', '"phase"'), "^deal 1: phases is missing"),
        (
            record(deal(tricks=[], isAlone=False)).replace('"tricks"', '"isAlone": true, "tricks"'),
            "isAlone is true in the play",
        ),
        (record(deal(tricks=TRICKS[:3]), finalScore=[50, 70]), "unfinished hand could not"),
        (record(ruleset={"num_players": 3}), "num_players"),
        (record(ruleset={"winning_score": 10, "num_deals": 0}), "winning_score and num_deals"),
        (record(*[deal()] * 101), "deals: there are 101"),
        (record(title="x" * 129), "title: .* 129 characters"),
        (record().replace("1.6", "1.7"), "version"),
        (record(initialScore=[None, 0]), "initialScore: expected a whole number, found null"),
        ("{}", "fileType"),
        ("[" * 40, "nested"),
        (match("abcd", "dcba"), "2 games.*loads_all"),
        (match("abcd", "abcz"), "game 2: playersOverride: 'z'"),
    ],
    ids=lambda value: value if len(value) < 70 else "",
)
def test_faults_are_named(text, message):
    with pytest.raises(RecordError, match=message):
        egn.loads(text)


def test_a_value_of_the_wrong_type_anywhere_is_read_or_a_record_error():
    whole = deal(hands=HANDS, notes={"0": ["x"]}, lines=[line(0, "Pass", discard="")])
    data = json.loads(record(whole, ruleset={"std": True}, finalScore=[1, 0]))
    refused = 0

    def spoil(node):
        nonlocal refused
        for key in list(node) if isinstance(node, dict) else range(min(len(node), 2)):
            good = node[key]
            for node[key] in (None, True, -1, "?", [[]], {"a": 1}):
                try:
                    egn.loads(json.dumps(data))
                except RecordError:
                    refused += 1
            node[key] = good
            if isinstance(good, dict | list):
                spoil(good)

    spoil(data)
    assert refused > 200


def test_public_samples(shared):
    expected = json.loads((shared / "egn/expected.json").read_text())
    assert expected.keys() == {path.name for path in shared.glob("egn/*.egn")}
    for name, result in expected.items():
        data = (shared / "egn" / name).read_bytes()
        if "first_illegal_deal" in result:
            with pytest.raises(RecordError, match=rf"^deal {result['first_illegal_deal'] + 1}\b"):
                egn.loads(data)
            continue
        game = egn.loads(data)
        state = game.state
        ends = [s for s in state.variant.replay(state) if s.result or s is state]
        assert result == {
            "final_score": list(state.score),
            "game_over": state.phase is Phase.GAME_OVER,
            "points": [s.result and list(s.result.points) for s in ends],
        }
        assert egn.loads(egn.dumps(game)) == game
