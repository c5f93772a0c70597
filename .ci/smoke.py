"""Check an installed copy of the library. Run it with `python -I`, away from the checkout."""

import subprocess
import sys
from pathlib import Path

import euchre
from euchre import records
from euchre.arena import play_game
from euchre.bots import RandomBot

package = Path(euchre.__file__).parent
assert package.is_relative_to(sys.prefix), f"{package} is not the installed copy"
assert (package / "py.typed").is_file()

for variant in (euchre.FourHanded(), euchre.TwoMan()):
    state = play_game(variant, [RandomBot()] * variant.players, seed=1)
    assert max(state.score) >= 10
    assert records.loads(records.dumps(state)) == state

game = subprocess.check_output([sys.executable, "-I", "-m", "euchre", "--seed", "1"], text=True)
assert "the game" in game.strip().splitlines()[-1], game
print(f"euchre {euchre.__version__} works from {package}")
