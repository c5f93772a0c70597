"""The arena on a real Dask cluster: a scheduler and two worker processes, on loopback."""

import json
from importlib.util import find_spec

import pytest

from euchre import TwoMan
from euchre.arena import BotError, duel
from euchre.bots import RandomBot
from tests.arena.test_duel import broken, meek, quits
from tests.helpers import python

# A script of its own, since each worker imports it afresh and so gets the same guard.
SCRIPT = """
import json, sys, threading

def loopback_only(event, args):
    # Left to itself, Dask finds its address by aiming a socket at a public one.
    if event in ("socket.connect", "socket.bind", "socket.sendto") and isinstance(args[1], tuple):
        if args[1][0] not in ("127.0.0.1", "::1"):
            with open("refused.txt", "a") as log:
                print(event, args[1], file=log)
            raise RuntimeError(f"{args[1]} is not on loopback")

sys.addaudithook(loopback_only)

from distributed import Client, LocalCluster
from euchre import EuchreError, TwoMan
from euchre.arena import duel, survey, tournament
from euchre.bots import RandomBot

def broken(view, rng):
    raise KeyError("oops")

def quits(view, rng):
    sys.exit(0)

def meek(view, rng):
    return view.legal_actions[0]

def others(**options):
    options |= {"hands": 8, "seed": 3}
    return repr([
        duel(TwoMan(), RandomBot(), meek, costliest=2, **options).costliest,
        survey(TwoMan(joker=True), RandomBot(), base=TwoMan(), **options),
        tournament(TwoMan(), {"meek": meek, "random": RandomBot()}, **options),
    ])

def outcome(bot, hands, executor):
    try:
        return repr(duel(TwoMan(), bot, RandomBot(), hands=hands, seed=3, executor=executor))
    except EuchreError as error:
        return f"{type(error).__name__}: {error}"

if __name__ == "__main__":
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=".",
    ) as cluster, Client(cluster) as client:
        lock = threading.Lock()
        runs = [
            (broken, 20),
            (quits, 2),
            (lambda view, rng: view.legal_actions[0], 300),
            (lambda view, rng: lock, 1),
        ]
        outcomes = [outcome(*run, client.get_executor()) for run in runs]
        print(json.dumps([*outcomes, others(executor=client.get_executor()), others()]))
"""


@pytest.mark.skipif(not find_spec("distributed"), reason="needs distributed, from the dev extra")
def test_a_cluster_gives_the_same_results_and_errors(tmp_path):
    (tmp_path / "cluster.py").write_text(SCRIPT)
    done = python("cluster.py", cwd=tmp_path)
    assert not (tmp_path / "refused.txt").exists(), (tmp_path / "refused.txt").read_text()
    assert done.returncode == 0, done.stderr
    for noise in ("InvalidStateError", "FutureCancelledError", "Compute Failed"):
        assert noise not in done.stderr
    *errors, result, unpicklable, others, others_without_dask = json.loads(done.stdout)

    for bot, error in zip((broken, quits), errors, strict=True):
        with pytest.raises(BotError) as caught:
            duel(TwoMan(), bot, RandomBot(), hands=20, seed=3)
        assert error == f"BotError: {caught.value}"
    assert others == others_without_dask
    assert result == repr(duel(TwoMan(), meek, RandomBot(), hands=300, seed=3))
    assert unpicklable.startswith("EuchreError: the executor cannot send a bot or the variant")
    assert "lock" in unpicklable
