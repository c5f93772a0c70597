import re

import pytest

from euchre import TwoMan, __version__
from euchre.arena import play_game
from euchre.bots import HeuristicBot, RandomBot, SearchBot
from euchre.narration import describe
from tests.helpers import python


@pytest.mark.parametrize(
    ("flags", "winner"), [("", "North and South|East and West"), ("--game two-man", "South|North")]
)
def test_a_game_is_narrated_to_its_target(cli, flags, winner):
    run = cli(f"{flags} --seed 7 --target 3")
    assert (run.code, run.err) == (0, "")
    assert re.fullmatch(rf"({winner}) won the game\.", run.out.splitlines()[-1])
    scores = re.findall(r"The score: \D+(\d+) \D+(\d+) points?\.", run.out)
    *earlier, last = [max(map(int, score)) for score in scores]
    assert max(earlier, default=0) < 3 <= last
    assert run.out.count("won the trick") == 5 * len(scores)
    assert ("took the dummy." in run.out) == bool(flags)
    assert not re.search(r"\b[9TJQKA][CDHS]\b|You hold|discarded the", run.out)


def test_a_seed_gives_the_same_game_in_another_process(cli):
    done = python("-m", "euchre", "--seed", "-7", "--target", "1")
    assert (done.returncode, done.stdout, done.stderr) == cli("--seed -7 --target 1")
    assert done.stdout != cli("--seed 8 --target 1").out


def test_a_house_rule_is_played(cli):
    assert cli("--seed 1 --rule hand_limit=2").out.count("The score:") == 2


@pytest.mark.parametrize(
    ("flag", "kind"), [("", HeuristicBot), ("--bot search", SearchBot), ("--bot random", RandomBot)]
)
def test_the_choice_of_bot(cli, flag, kind):
    variant = TwoMan(hand_limit=1)
    events = variant.events(play_game(variant, [kind()] * 2, seed=2), None)
    out = cli(f"--game two-man --rule hand_limit=1 --seed 2 {flag}").out
    assert [*filter(None, out.splitlines())] == [describe(e, ["South", "North"]) for e in events]


def test_version(cli):
    assert cli("--version") == (0, f"euchre {__version__}\n", "")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--seed x", "invalid int value: 'x'"),
        ("--bot best", "no bot is called 'best'"),
        ("--target 0", "target must be at least 1"),
        ("--rule joker", "--rule takes NAME=VALUE"),
        ("--rule jokers=true", "FourHanded has no rule 'jokers': try target, win_by,"),
        ("--game two-man --rule loners=false", "but of --game four-handed or six-handed"),
        ("--rule joker=maybe", "joker must be true or false, not 'maybe'"),
        ("--rule defend_alone=yes", "must be never, against_loner or always, not 'yes'"),
        ("--rule win_by=none", "win_by must be a whole number, not 'none'"),
        ("--rule hand_limit=1.5", "hand_limit must be a whole number or none, not '1.5'"),
        ("--rule super_euchre=4", "no rule 'super_euchre': try scoring.super_euchre\n"),
        ("--rule stick_the_non_dealer=true", "but of --game two-man"),
        ("--rule joker=true --rule no_trump=true", "contradicts"),
        ("--rule lowest_rank=six", "lowest_rank must be nine, eight or seven, not 'six'"),
        ("--rule scoring=3", "scoring.march=3"),
        ("--rule scoring.slam=3", "has no rule 'scoring.slam'"),
        ("--target 5 --rule target=6", "target is given two different values"),
    ],
)
def test_bad_flags(cli, flags, message):
    run = cli(flags)
    assert (run.code, run.out) == (2, "")
    assert message in run.err
