import json
import sys
from pathlib import Path

import pytest

from euchre import records
from euchre.bots import SearchBot
from euchre.records import egn
from tests.helpers import four, two

TIMID = four("call H")  # Seat 0 should go alone.
REVIEW = "review game --samples 6"
MARK = "[??] SearchBot would call hearts alone: "


@pytest.fixture
def game(cli):
    """The file to review, in the command's folder. Its name tells nothing of its kind."""
    path = Path("game")
    path.write_text(records.dumps(TIMID))
    return path


@pytest.fixture
def interrupted(monkeypatch):
    """Ctrl-C as soon as the search starts."""

    def evaluate(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(SearchBot, "evaluate", evaluate)


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def match(*states):
    games = [
        {"gameIndex": n, "playersOverride": list("abcd"), "gameData": json.loads(egn.dumps(state))}
        for n, state in enumerate(states)
    ]
    metadata = {"players": [{"id": name, "name": name} for name in "abcd"]}
    kind = {"fileType": "Euchre Match Notation", "version": "1.2"}
    return json.dumps(kind | {"metadata": metadata, "games": games})


def test_a_save_is_narrated_with_its_marks(cli, game):
    code, out, err = cli(REVIEW)
    lines = out.splitlines()
    assert (code, err) == (0, "")
    assert lines[2] == "South called hearts."
    assert lines[3].startswith(f"  {MARK}")
    assert "points more, give or take" in lines[3]
    assert lines[4] == (
        "  South held the jack of diamonds, the ace of hearts, the king of hearts, "
        "the jack of hearts and the ace of spades, and chose to call hearts."
    )
    assert "Judged 1 decision, and marked 1." in lines
    assert f"  Hand 1: South chose to call hearts. {MARK}" in out
    assert "chance of winning" in lines[-2]
    assert cli(REVIEW).out == out


def test_the_seed_may_come_before_or_after_the_command(cli, game):
    game.write_text(records.dumps(four("pass, pass, pass, pass, call S alone")))
    assert cli(f"--seed 5 {REVIEW}").out == cli(f"{REVIEW} --seed 5").out != cli(REVIEW).out


def test_a_second_run_over_its_own_output_changes_nothing(cli, game):
    names, comment = ("Ann", "Bo"), egn.Comment(0, "Safe\nenough")
    record = egn.Game(state=TIMID, players=names, title="Final", comments=(comment,))
    game.write_text(egn.dumps(record), "utf-16")
    Path("new").write_text("old")
    out = cli(f"{REVIEW} --output new --overwrite").out
    assert out.startswith("Final\n")
    assert "Ann called hearts." in out
    assert "Seat 3 picked up" in out
    assert "  Comment: Safe enough\n" in out
    first = files()
    kept, mark = egn.loads(first["new"]).comments
    assert (kept, mark.index, mark.text[: len(MARK)]) == (comment, 0, MARK)
    game.write_bytes(first["new"])
    assert cli(f"{REVIEW} --output new --overwrite").out == out
    assert files()["new"] == first["new"]


@pytest.mark.parametrize("text", [egn.dumps(TIMID), match(TIMID)], ids=["game", "match"])
@pytest.mark.parametrize("spell", [str, str.lower, lambda t: t.replace('"games"', '"Games"')])
def test_egn_is_known_in_any_case_and_never_written_over(cli, game, text, spell):
    game.write_text(spell(text))
    assert MARK in cli(REVIEW).out
    Path("link").hardlink_to(game)
    for name in ("game", "link"):
        code, _, err = cli(f"{REVIEW} --output {name} --overwrite")
        assert (code, game.read_text()) == (2, spell(text))
        assert f"{name} is the file under review" in err


def test_filled_in_cards_are_neither_judged_nor_told(cli, game):
    record = json.loads(egn.dumps(four("call H, discard 9S, play JH")))
    del record["deals"][0]["initialState"]["playerCards"]
    del record["deals"][0]["phases"][0]["discard"]
    game.write_text(json.dumps(record))
    out = cli(REVIEW).out
    assert "Judged 0 decisions, and marked none.\nNot judged: 3 moves where the record" in out
    assert out.count(" of hearts") == 3  # The upcard, turned and taken, and the lead.
    assert not any(suit in out for suit in ("clubs", "diamonds", "spades"))


def test_a_record_with_no_deals_is_not_given_an_upcard(cli, game):
    game.write_text(json.dumps(json.loads(egn.dumps(TIMID)) | {"deals": []}))
    assert cli(REVIEW).out.startswith("The record holds no deals.\n\nJudged 0 decisions")


def test_a_review_that_judges_nothing_says_what_the_record_lacks(cli, game):
    record = json.loads(egn.dumps(four("call H, discard 9H, play JH")))
    for deal in record["deals"]:
        del deal["initialState"]["playerCards"]
    game.write_text(json.dumps(record))
    assert "the record needs the cards that each player was dealt" in cli(REVIEW).out


def test_a_match_is_reviewed_whole_or_by_the_game(cli, game):
    game.write_text(match(four("call H alone"), TIMID))
    before, after = cli(REVIEW).out.split("Game 2 of 2.")
    assert (MARK in before, MARK in after) == (False, True)
    assert "add --game-number, up to 2" in cli(f"{REVIEW} --output new").err
    assert "Game 1" not in cli(f"{REVIEW} --game-number 2 --output new").out
    assert egn.loads(Path("new").read_bytes()).state.history == TIMID.history
    assert "under review" in cli(f"{REVIEW} --game-number 2 --output game --overwrite").err


@pytest.mark.parametrize(
    ("text", "arguments", "cause"),
    [
        (None, "review missing", "cannot read missing"),
        ("", REVIEW, "game: the record is empty"),
        ("{}", REVIEW, "neither a save"),
        ('{"format": "euchre"}', REVIEW, "game: version is missing"),
        (None, "review game --samples 0", "--samples must be at least 1"),
        (None, f"{REVIEW} --game-number 2", "--game-number must be from 1 to 1"),
        (None, f"--target 5 {REVIEW}", "drop --target"),
        (None, f"{REVIEW} --overwrite", "needs --output"),
        (None, f"{REVIEW} --output other", "other already exists"),
        (None, f"{REVIEW} --output ./game --overwrite", "game is the file under review"),
        (None, f"{REVIEW} --output . --overwrite", "not a plain file"),
        (None, f"{REVIEW} --output nowhere/new", "its folder is missing"),
        (egn.dumps(TIMID), f"{REVIEW} --output game", "game is the file under review"),
        (records.dumps(two("pass")), f"{REVIEW} --output new", "cannot be written as EGN"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_input_is_refused_before_the_search(cli, game, interrupted, text, arguments, cause):
    if text is not None:
        game.write_text(text)
    Path("other").write_text("precious")
    before = files()
    code, out, err = cli(arguments)
    assert (code, out) == (2, "")
    assert cause in err
    assert files() == before


def test_a_file_that_appears_during_the_search_is_kept_and_the_review_told(cli, game, monkeypatch):
    def evaluate(self, view, rng):
        Path("new").write_text("precious")
        return dict.fromkeys(view.legal_actions, 0.0)

    monkeypatch.setattr(SearchBot, "evaluate", evaluate)
    code, out, _ = cli(f"{REVIEW} --output new")
    assert (code, files()["new"]) == (2, b"precious")
    assert "Judged 1 decision" in out


def test_ctrl_c_leaves_no_file(cli, game, interrupted):
    assert cli(f"{REVIEW} --output new") == (130, "\n", "")
    assert list(files()) == ["game"]


def test_progress_is_drawn_on_a_terminal_and_wiped(cli, game, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    line = "1 of 1 decisions judged"
    assert cli(REVIEW).err == f"\r{line}\r{' ' * len(line)}\r"


def test_one_hand_or_some_seats(cli, game):
    state = TIMID
    while not (state.hand_number and state.turns):
        state = state.variant.apply(state, state.variant.legal_actions(state)[0])
    game.write_text(records.dumps(state))
    first = cli(f"{REVIEW} --hand 1 --seat 0 --output marked").out
    assert MARK in first
    assert " by South in hand 1, and marked" in first
    assert "Hand 2." not in first
    assert "The record stops" not in first
    second = cli(f"{REVIEW} --hand 2").out
    assert second.startswith("Hand 2.\n")
    assert "Judged 0 decisions in hand 2," in second
    assert f"Comment: {MARK}" in cli("review marked --samples 2 --seat 1 --seat 3 --hand 1").out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--hand 1", "add --game-number"),
        ("--game-number 1 --hand 2", "--hand must be from 1 to 1"),
        ("--seat 4", "or a number from 0 to 3, not '4'"),
        ("--seat first", "--seat must name one of"),
        ("--game 1", "for one game of a match, use --game-number"),
    ],
)
def test_a_hand_or_seat_that_is_not_there(cli, game, flags, message):
    game.write_text(match(TIMID, TIMID))
    run = cli(f"{REVIEW} {flags}")
    assert (run.code, run.out) == (2, "")
    assert message in run.err


def test_the_replayers_numbering_and_a_warning_on_one_line(cli, game):
    lone = four("call H alone, discard 9H, play JH, play 9C, play QH, play JD")
    noted = egn.Game(state=lone, comments=[egn.Comment(5, "Second lead.")])
    record = json.loads(egn.dumps(noted, four_to_a_trick=True))
    game.write_text(json.dumps(record | {"rules": {}}))
    _, _, errors = cli(f"{REVIEW} --seat 1 --four-to-a-trick --drop-unknown-keys --output out")
    assert '"rules"' not in Path("out").read_text()
    (warning,) = errors.splitlines()
    assert warning.startswith("warning: game: 'rules' is ignored")
    play = json.loads(Path("out").read_text())["deals"][0]["phases"][1]
    assert play["playAnnotations"] == {"4": ["Second lead."]}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows needs a privilege to make links")
def test_an_output_that_is_a_loop_of_links_is_refused_before_the_search(cli, game, interrupted):
    Path("out").symlink_to("out")
    code, _, errors = cli(f"{REVIEW} --output out --overwrite")
    assert (code, "not a plain file" in errors) == (2, True)


@pytest.mark.parametrize("seed", range(4))
def test_a_hand_under_way_keeps_the_other_seats_cards_secret(cli, game, seed):
    state = TIMID.variant.new_game(seed=seed)
    while len(state.plays) < 5:
        state = state.variant.apply(state, state.variant.legal_actions(state)[-1])  # Blunders.
    game.write_text(records.dumps(state))
    out = cli(f"{REVIEW} --output marked").out
    hidden = {*state.undealt}.union(*state.hands[1:], *state.discards[1:]) - {state.upcard}
    assert [card for card in hidden if card.name in out] == []
    assert "still secret" in out
    assert hidden <= egn.loads(Path("marked").read_text()).filled_in[0]


def test_a_seat_may_be_given_by_the_name_that_the_review_uses(cli):
    Path("game").write_text(records.dumps(TIMID))
    assert cli(f"{REVIEW} --seat south") == cli(f"{REVIEW} --seat 0 --game four-handed")
    Path("game").write_text(egn.dumps(egn.Game(state=TIMID, players=["Bo", "Ann", "Al", "al"])))
    assert "decisions by Ann," in cli(f"{REVIEW} --seat ANN").out.replace("decision ", "decisions ")
    assert "must name one of 'Bo', 'Ann'" in cli(f"{REVIEW} --seat south").err
    assert "'AL' may be seat 2 or 3" in cli(f"{REVIEW} --seat AL").err
    assert cli(f"{REVIEW} --seat al") == cli(f"{REVIEW} --seat 3")


def test_a_player_is_reviewed_in_the_games_of_a_match_that_they_played(cli, game):
    record = json.loads(match(TIMID, TIMID))
    record["metadata"]["players"].append({"id": "e", "name": "Eve"})
    record["games"][1]["playersOverride"] = list("ebcd")
    game.write_text(json.dumps(record))
    run = cli(f"{REVIEW} --seat eve")
    assert run == cli(f"{REVIEW} --seat 0 --game-number 2")
    assert MARK in run.out
    assert "'d' or 'Eve', or a number" in cli(f"{REVIEW} --seat flo").err


def test_a_seat_whose_hand_is_secret_is_not_said_to_have_had_no_choice(cli, game):
    game.write_text(records.dumps(four("pass, call H")))
    assert cli(f"{REVIEW} --seat west").out.splitlines()[-2:] == [
        "Judged 0 decisions by West, and marked none.",
        "In the unfinished last hand only South can be judged: the others' cards are still secret.",
    ]


def test_a_save_of_a_variant_of_ones_own_asks_for_the_game_flag(cli, game):
    game.write_text(records.dumps(TIMID).replace("FourHanded", "Mine"))
    assert "--game module:Class" in cli(REVIEW).err


@pytest.mark.parametrize("dumps", [records.dumps, egn.dumps])
def test_a_game_flag_that_the_file_contradicts_is_refused(cli, game, dumps):
    game.write_text(dumps(TIMID))
    assert "game is of FourHanded: drop --game" in cli(f"{REVIEW} --game two-man").err
