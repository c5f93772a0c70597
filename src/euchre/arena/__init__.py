"""Games between bots: duels and tournaments that rate them, and surveys that measure the rules."""

from euchre.arena._duel import CostlyDeal, DuelResult, TournamentResult, duel, tournament
from euchre.arena._statistics import Estimate
from euchre.arena._survey import SurveyResult, survey
from euchre.arena.games import BotError, play_game, play_on

__all__ = [
    "BotError",
    "CostlyDeal",
    "DuelResult",
    "Estimate",
    "SurveyResult",
    "TournamentResult",
    "duel",
    "play_game",
    "play_on",
    "survey",
    "tournament",
]
