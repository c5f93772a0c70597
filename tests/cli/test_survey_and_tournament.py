import json
import sys

import attrs
import pytest

from euchre import FourHanded, TwoMan
from euchre.arena import survey, tournament
from euchre.bots import HeuristicBot, RandomBot

MY_GAMES = """
import attrs
from euchre import TwoMan

@attrs.frozen(kw_only=True)
class Short(TwoMan):
    target: int = 3

@attrs.frozen(kw_only=True)
class Fussy(TwoMan):
    stake: int
"""


@pytest.fixture(autouse=True)
def my_games(tmp_path):
    (tmp_path / "my_games.py").write_text(MY_GAMES)
    yield
    sys.modules.pop("my_games", None)


def as_json(result):
    return json.loads(json.dumps(attrs.asdict(result))) | {"seed": str(result.seed)}


def test_a_rule_is_set_beside_the_default_game(cli):
    variant = FourHanded(canadian_loner=True)
    result = survey(variant, HeuristicBot(), base=FourHanded(), hands=10, seed=7)
    command = "survey --rule canadian_loner=true --hands 10 --seed 7"
    name = "FourHanded with canadian_loner=true"
    assert cli(command) == (0, f"{name}, beside the base game FourHanded.\n{result}\nSeed: 7\n", "")
    about = {"bot": "heuristic", "game": name, "base_game": "FourHanded"}
    assert json.loads(cli(f"{command} --json").out) == about | as_json(result)


@pytest.mark.parametrize(
    ("flags", "variant", "base"),
    [
        ("--game two-man", TwoMan(), None),
        ("--game two-man --target 3", TwoMan(target=3), TwoMan()),
        ("--game two-man --base-rule joker=true", TwoMan(joker=True), None),
        (
            "--game two-man --target 3 --base-rule win_by=3",
            TwoMan(target=3, win_by=3),
            TwoMan(win_by=3),
        ),
        ("--game my_games:Short", TwoMan(target=3), TwoMan()),
        ("--game my_games:Short --rule win_by=3", TwoMan(target=3, win_by=3), TwoMan(target=3)),
    ],
)
def test_the_base_game(cli, flags, variant, base):
    found = json.loads(cli(f"survey {flags} --bot random --games 2 --seed 7 --json").out)
    assert found.items() > as_json(survey(variant, RandomBot(), base=base, games=2, seed=7)).items()


def test_a_tournament_in_words_and_as_json(cli):
    field = {"random": RandomBot(), "heuristic": HeuristicBot()}
    result = tournament(TwoMan(), field, hands=10, seed=7)
    command = "tournament random heuristic --game two-man --hands 10 --seed 7"
    assert cli(command) == (0, f"{result}\nSeed: 7\n", "")
    assert json.loads(cli(f"{command} --json").out) == as_json(result)


@pytest.mark.parametrize("command", ["survey", "tournament random heuristic"])
def test_one_deal_shows_progress_and_is_valid_json(cli, monkeypatch, command):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run = cli(f"{command} --hands 1 --json")
    assert run.err.startswith("\r1 of 1 deals played")
    assert '"interval": [null, null]' in run.out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("tournament random", "at least 2 bots"),
        ("tournament random heuristic random", "random is entered more than once"),
        ("--bot search tournament random heuristic", "drop --bot"),
        ("tournament random heuristic --workers 0", "--workers must be from 1"),
        ("survey --games 0", "games must be at least 1"),
        ("survey --rule joker=true --base-rule joker=false", "joker is given two different values"),
        ("survey --game my_games:Fussy --rule stake=2", "Fussy has no default for its rule stake"),
    ],
)
def test_mistakes(cli, flags, message):
    run = cli(flags)
    assert (run.code, run.out) == (2, "")
    assert message in run.err
