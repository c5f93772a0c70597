from pathlib import Path

from euchre import TwoMan, records
from tests.test_options import CASES, every_option, variant_with


@every_option
def test_every_option_can_be_set(cli, name):
    case = CASES[name]
    rules = " ".join(f"--rule {key}={value}" for key, value in [(name, case.value), *case.others])
    game = "--game two-man" if case.kind is TwoMan else ""
    assert cli(f"play {game} --seed 1 --save game.json {rules}").err == ""
    assert records.loads(Path("game.json").read_bytes()).variant == variant_with(name)
