"""Check an installed copy of the library, away from the checkout.

Usage: python -I smoke.py compiled|interpreted
"""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import euchre
from euchre import records, search
from euchre.arena import play_game
from euchre.bots import RandomBot, SearchBot

package = Path(euchre.__file__).parent
assert package.is_relative_to(sys.prefix), f"{package} is not the installed copy"
assert (package / "py.typed").is_file()

compiled = {"compiled": True, "interpreted": False}[sys.argv[1]]
assert search.COMPILED is compiled
for name in (
    "core.engine",
    "stages.playing",
    "search.alpha_beta",
    "search.random_deals",
    "bots._board",
    "bots._model",
):
    file = import_module(f"euchre.{name}").__file__
    assert file.endswith(".py") is not compiled, file

bots = [RandomBot(), SearchBot(samples=5)]
for variant in (euchre.FourHanded(), euchre.TwoMan()):
    state = play_game(variant, bots * (variant.players // 2), seed=1)
    assert max(state.score) >= 10
    assert records.loads(records.dumps(state)) == state

game = subprocess.check_output([sys.executable, "-I", "-m", "euchre", "--seed", "1"], text=True)
assert "the game" in game.strip().splitlines()[-1], game
print(f"euchre {euchre.__version__} works {sys.argv[1]} from {package}")
