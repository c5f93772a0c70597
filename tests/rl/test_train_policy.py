"""The example that trains a policy. These tests are skipped without PyTorch."""

import json
import pickle
from pathlib import Path

import pytest

from euchre import EuchreError, TwoMan, cli
from euchre.arena import duel
from euchre.bots import RandomBot

torch = pytest.importorskip("torch")

from examples import train_policy  # noqa: E402

BUCK = "examples.variants.buck_euchre:BuckEuchre"


@pytest.fixture
def train(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(train_policy, "GAMES", 16)
    return lambda flags: train_policy.main(f"--reports 1 --duel 2 {flags}".split())


def test_it_learns(monkeypatch):
    monkeypatch.setattr(train_policy, "GAMES", 64)
    torch.set_num_threads(1)
    trainer = train_policy.Trainer(TwoMan(), seed=0)

    def lead():
        bot = train_policy.Policy(saved={"game": "TwoMan()", "actor": trainer.actor.state_dict()})
        return duel(TwoMan(), bot, RandomBot(), hands=400, seed=1).points_per_hand

    before = lead()
    for _ in range(15):
        trainer.learn(*trainer.play(), time_left=1)
    assert lead() > before + 0.1


def test_a_policy_is_saved_resumed_and_duelled(train, capsys):
    train(f"--game {BUCK} --minutes 0.001")
    with pytest.raises(SystemExit):
        train(f"--game {BUCK} --minutes 0.001")
    assert "already exists" in capsys.readouterr().err
    [(minutes, hands, *_)] = train_policy.load("policy.pt")["curve"]
    train(f"--game {BUCK} --minutes {minutes + 0.001} --resume")
    assert train_policy.load("policy.pt")["curve"][1][1] > hands
    assert "Against HeuristicBot" in capsys.readouterr().out

    bot = "examples.train_policy:Policy=policy.pt"
    assert cli.main(["duel", bot, "random", "--game", BUCK, "--hands", "2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["hands"] == 8
    assert cli.main(["duel", bot, "random", "--hands", "2"]) == 2
    assert "trained for other rules: BuckEuchre" in capsys.readouterr().err


class Payload:
    def __reduce__(self):
        return Path.touch, (Path("ran"),)


@pytest.mark.filterwarnings("ignore:Detected pickle protocol")
def test_loading_a_policy_runs_no_code(train):
    torch.save({"game": "", "actor": Payload()}, "a.pt")
    Path("b.pt").write_bytes(pickle.dumps(Payload()))
    for name in ("a.pt", "b.pt"):
        with pytest.raises(EuchreError, match="is not a policy"):
            train_policy.Policy(name)
    assert not Path("ran").exists()
