from pathlib import Path

from euchre import Suit, TwoMan, records
from euchre.house_rules import describe
from tests.test_house_rules import Club
from tests.test_options import CASES, every_option, variant_with


@every_option
def test_every_option_can_be_set(cli, name):
    case = CASES[name]
    rules = " ".join(f"--rule {key}={value}" for key, value in [(name, case.value), *case.others])
    game = "--game two-man" if case.kind is TwoMan else ""
    assert cli(f"play {game} --seed 1 --save game.json {rules}").err == ""
    assert records.loads(Path("game.json").read_bytes()).variant == variant_with(name)


def test_the_rules_describe_themselves(cli):
    out = cli("--rule help --game two-man --rule stick_the_non_dealer=yes").out.splitlines()
    rules = describe(TwoMan(stick_the_non_dealer=True))
    assert [line.partition("=")[0] for line in out[::3]] == [rule.name for rule in rules]
    assert out[1::3] == [f"    {rule.label}. {rule.help}" for rule in rules]
    assert out[:3:2] == ["target=10", "    It may be a whole number, at least 1."]
    assert out[out.index("stick_the_dealer=true") + 2] == (
        "    It may be true or false. The other rules leave it no effect."
    )
    assert "moon_cards" in cli("--help").out


def test_a_variants_own_options_are_set_and_described(cli):
    game = "--game tests.test_house_rules:Club"
    assert (
        "stuck_euchre=3\n    Points for euchring a stuck dealer." in cli(f"{game} --rule help").out
    )
    assert "seats=[1, 3]\n" in cli(f"{game} --rule help --rule seats=[1,3]").out
    cli(f"play {game} --seed 1 --save game.json --rule best_suit=h --rule stuck-euchre=4")
    saved = records.loads(Path("game.json").read_bytes(), [Club])
    assert saved.variant == Club(best_suit=Suit.HEARTS, stuck_euchre=4)
