"""Games give what they gave in release 0.1.0, and the files that it wrote still open."""

import json
import re
from pathlib import Path

import pytest

from euchre.records import egn
from tests.release.transcript import GAMES, GOLDEN, encodings, transcript

PINNED = json.loads(GOLDEN.read_text(encoding="utf-8"))


@pytest.mark.parametrize("number", range(GAMES))
def test_a_seeded_game(number):
    assert transcript(number) | {"rl": PINNED[number]["rl"]} == PINNED[number]


def test_encodings_for_reinforcement_learning():
    pytest.importorskip("pettingzoo", reason="needs the rl extra")
    assert [encodings(number) for number in range(GAMES)] == [row["rl"] for row in PINNED]


def test_an_egn_file_opens_whole():
    text = (Path(__file__).parents[1] / "records/golden/v1-reviewed.egn").read_text("utf-8")
    game = egn.loads(text)
    assert (game.title, game.players[0], game.state.winner) == ("A golden game", "Ann", 0)
    assert len(game.comments) == 7
    assert json.loads(egn.dumps(game)) == json.loads(text)


def declarations(file):
    """Each name of an API snapshot, under its module and class, with the words of its line."""
    found, module, owner = {}, "", ""
    for line in Path(__file__).parent.joinpath(file).read_text(encoding="utf-8").splitlines()[1:]:
        if line.startswith("["):
            module = line
        elif line:
            name = line if "python -m" in line else re.match(r"[ \w]+", line)[0]
            owner = owner if line.startswith(" ") else name
            # `Any` stands for the `None` of games that the release did not have.
            found[module, owner, name] = re.findall(r"[\w']+|\S", re.sub(r" \| Any", "", line))
    return found


def test_the_released_api_only_gains():
    released, now = declarations("public_api-0.1.0.txt"), declarations("../public_api.txt")
    assert len(released) > 300
    assert released.keys() <= now.keys()
    for name, words in released.items():
        later = iter(now[name])
        assert all(word in later for word in words), f"{name} has lost or reordered something"
