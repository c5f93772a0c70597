"""Running a real table: computer players, claims, rulings, undo and catching up.

These are functions of immutable states. The server, the clock and the storage are yours.
"""

from euchre.core import Update
from euchre.hosting._moves import adjudicate, claim, computer_move, resign, undo
from euchre.hosting._score_sheet import score_hand
from euchre.hosting._updates import catch_up
from euchre.rulings import Claim, Resign, Ruling

__all__ = [
    "Claim",
    "Resign",
    "Ruling",
    "Update",
    "adjudicate",
    "catch_up",
    "claim",
    "computer_move",
    "resign",
    "score_hand",
    "undo",
]
