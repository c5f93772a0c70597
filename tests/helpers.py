"""Short ways to set up positions."""

import subprocess
import sys
from random import Random

import euchre
from euchre import Action, Card, Deal, FourHanded, Rank, Scoring, TwoMan, parse_cards


def make_deal(hands, upcard, dummies=()):
    """A deal from text."""
    return Deal(
        hands=[parse_cards(hand) for hand in hands],
        upcard=upcard and Card.parse(upcard),
        dummies=[parse_cards(dummy) for dummy in dummies],
    )


FOUR_HANDS = ("JH JD AH KH AS", "9C TC QC KC AC", "9D TD QD KD AD", "9S TS JS QS 9H")
FOUR_DEAL = make_deal(FOUR_HANDS, "QH")
TOP_FIVE = make_deal(["JH JD AH KH QH", "9C TC QC KC AC", "9D TD QD KD AD", "9S TS JS QS KS"], "9H")
TWO_DEAL = make_deal(["JH JD AH KH AS", "9C TC QC KC 9H"], "QH", ["9D TD", "9S TS"])

# Whole hands from those deals, in which seat 0 calls hearts and takes every trick.
LONE_MARCH = (
    "call H alone, discard 9H, play JH, play 9C, play QH, play JD, play TC, play 9S, "
    "play AH, play QC, play TS, play KH, play KC, play JS, play AS, play AC, play QS"
)
TWO_MAN_MARCH = (
    "call H, discard 9D, discard TD, discard 9C, play JH, play 9H, play JD, play QH, "
    "play AH, play TC, play KH, play QC, play AS, play KC"
)


def actions(text):
    """Actions from their texts, separated by commas."""
    return tuple(Action.parse(part) for part in text.split(",") if part)


def after(state, text):
    """The state after these actions."""
    for part in filter(str.strip, text.split(",")):
        state = state.variant.apply(state, state.variant.parse_action(part))
    return state


def position(variant, text="", deal=None, **start):
    """A game of a fixed deal after these actions. The last seat deals, so seat 0 speaks first."""
    deal = deal or (FOUR_DEAL if variant.players == 4 else TWO_DEAL)
    start = {"seed": 0, "dealer": variant.players - 1} | start
    return after(variant.new_game(deals=[deal], **start), text)


def four(text="", **options):
    return position(FourHanded(**options), text)


def two(text="", **options):
    return position(TwoMan(**options), text)


def passes(count):
    return "pass," * count


def legal(state):
    """The legal actions as text, in order."""
    return [str(action) for action in state.variant.legal_actions(state)]


def play_randomly(state, seed=0, steps=None):
    """The state after this many random actions, or at the end of the game."""
    rng = Random(seed)
    while steps != 0 and (offered := state.variant.legal_actions(state)):
        state = state.variant.apply(state, rng.choice(offered))
        steps = steps and steps - 1
    return state


def case_variant(case):
    """The variant that a case in a JSON file names."""
    options = dict(case.get("options", {}))
    if "lowest_rank" in options:
        options["lowest_rank"] = Rank[options["lowest_rank"]]
    if "scoring" in options:
        options["scoring"] = Scoring(**options["scoring"])
    return getattr(euchre, case["variant"])(**options)


def python(*args, **options):
    """Run a fresh interpreter, and give the finished process."""
    return subprocess.run(
        [sys.executable, *args], capture_output=True, text=True, timeout=120, **options
    )
