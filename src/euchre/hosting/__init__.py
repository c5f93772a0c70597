"""Running a real table: computer players, claims, rulings, undo, catching up and figures.

These are functions of immutable states. The server, the clock and the storage are yours.
"""

from euchre.core import Update
from euchre.hosting._moves import adjudicate, claim, computer_move, resign, undo
from euchre.hosting._score_sheet import score_hand
from euchre.hosting._updates import catch_up
from euchre.hosting.figures import Stats, stats
from euchre.rulings import Claim, Resign, Ruling

__all__ = [
    "Claim",
    "Resign",
    "Ruling",
    "Stats",
    "Update",
    "adjudicate",
    "catch_up",
    "claim",
    "computer_move",
    "resign",
    "score_hand",
    "stats",
    "undo",
]
