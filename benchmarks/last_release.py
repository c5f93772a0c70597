"""The bots of release 0.2.0, as rivals. They run in that release, in a process of their own.

    git worktree add ../euchre-0.2.0 2c1b1de && python -m venv ../last-release
    ../last-release/bin/pip install ../euchre-0.2.0
    export LAST_RELEASE=../last-release/bin/python

Each is sent a save of a game that gives it the same view, with the hidden cards dealt afresh.
"""

import json
import os
import subprocess
from functools import cache

import attrs

from euchre import Action, records
from euchre.search import sample_state

SERVER = """
import sys
from random import Random
import euchre
from euchre import bots, records
assert euchre.__version__ == "0.2.0", "LAST_RELEASE must have release 0.2.0 installed"
for line in sys.stdin:
    name, seed, save = line.split(" ", 2)
    state = records.loads(save)
    view = state.variant.view(state, state.to_act)
    print(getattr(bots, name)()(view, Random(int(seed))), flush=True)
"""


@cache
def server(process):
    """One for each process that asks."""
    command = [os.environ["LAST_RELEASE"], "-I", "-c", SERVER]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


@attrs.frozen
class Released:
    name: str

    def __call__(self, view, rng):
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        theirs, save = server(os.getpid()), json.loads(records.dumps(sample_state(view, rng)))
        for option in ("stuck_bid", "bid_suits", "open_auction"):  # It has none of these.
            save["variant"]["options"].pop(option, None)
        print(self.name, rng.getrandbits(32), json.dumps(save), file=theirs.stdin, flush=True)
        return Action.parse(theirs.stdout.readline())
