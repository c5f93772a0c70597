"""What each house rule does: the table in docs/rules.md, from `python -m euchre survey`.

Usage: python benchmarks/house_rules.py [--write] [--workers N]
"""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "docs" / "rules.md"
COMMAND = "survey --bot heuristic --games 200 --seed 1"
# The flags of each base game, and the rules to try in it.
RULES = {
    "--game four-handed": """
        target=11 win_by=2 hand_limit=8 stick_the_dealer=false allow_turned_down_suit=true
        may_discard_upcard=false must_hold_trump=true lowest_rank=7 joker=true no_trump=true
        throw_in=ace_no_face scoring.euchred_loner=4 scoring.super_euchre=4 loners=false
        canadian_loner=true loner_lead=left_of_loner defend_alone=always
        going_under=nines_and_tens partners_best=true
    """,
    "--base-rule stick_the_dealer=false": "same_dealer_redeals=true",
    "--base-rule joker=true": "blind_joker=true",
    "--game two-man": "stick_the_non_dealer=true",
    "--game three-handed": "dummy=true",
    "--game bid-euchre": "packs=2 min_bid=4 low_no_trump=false moon_cards=2",
}
# Each heading, with its rate, what to multiply that by, and the decimal places.
COLUMNS = {
    "Dealer calls %": ("dealer calls", 100, 1),
    "Alone %": ("anyone goes alone", 100, 1),
    "March %": ("anyone marches", 100, 1),
    "Euchre %": ("anyone is euchred", 100, 1),
    "Thrown in %": ("thrown in", 100, 1),
    "Dealer's edge": ("dealer's edge", 1, 2),
    "Hands a game": ("hands a game", 1, 1),
}


def surveyed(flags):
    command = [sys.executable, "-m", "euchre", *f"{COMMAND} --json {flags}".split()]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def row(label, estimates, sign):
    cells = [label]
    for name, scale, places in COLUMNS.values():
        value, (low, high) = estimates[name]["value"], estimates[name]["interval"]
        margin = max(value - low, high - value)
        cell = f"{value * scale:{sign}z.{places}f} ±{margin * scale:.{places}f}"
        if sign and round(value * scale, places) and not low <= 0 <= high:
            cell = f"**{cell}**"
        cells.append("0" if value == 0 else cell)
    return f"| {' | '.join(cells)} |"


def lines(workers):
    yield f"| Base game, or rule | {' | '.join(COLUMNS)} |"
    yield "|---" * (1 + len(COLUMNS)) + "|"
    for base, rules in RULES.items():
        for number, rule in enumerate(rules.split()):
            result = surveyed(f"{base} --rule {rule} --workers {workers}")
            if number == 0:
                yield row(f"**`{base}`**", result["base"], "")
            yield row(f"`{rule}`", result["differences"], "+")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--write", action="store_true", help="replace the table in the manual")
    parser.add_argument("--workers", type=int, default=1, help="processes to play in")
    args = parser.parse_args()

    table = ""
    for line in lines(args.workers):
        print(line, flush=True)
        table += f"{line}\n"
    if args.write:
        page = re.sub(r"\| Base game, or rule .*\n(\|.*\n)*", table, PAGE.read_text("utf-8"))
        PAGE.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
