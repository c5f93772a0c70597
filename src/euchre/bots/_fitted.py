"""SearchBot's picture of other players. tools/fit_bot.py writes it from SearchBot's own games.

The tables are by the number of players. A hand's strength is in log-odds of calling.
"""

# The strength of each of the top four trumps, any other trump, a side boss and a void.
WEIGHTS = {
    4: [5.31, 3.16, 2.83, 3.12, 2.82, 0.96, 0.78],
    2: [0.77, 0.79, 1.01, 1.39, 0.25, 1.75, 3.73],
}
# Added at each turn to speak.
TURNS = {
    4: [-8.71, -8.47, -8.11, -8.7, -8.51, -5.44, -8.26, 0.0],
    2: [1.58, 0.2, 0.14, 0.0],
}
# Added for the upcard's strength if it goes to a partner or an opponent, and for calling next.
EXTRAS = {4: [0.28, -1.02, 2.75], 2: [0.0, 0.0, 3.6]}
# The strength at which half of callers go alone.
ALONE = 13.57
# How often a card is played by the rules of thumb rather than at random.
BY_THE_BOOK = 0.61
# How hands end, for the dealer's side and then the other: made, march, lone march, euchred.
OUTCOMES = {
    4: [0.445, 0.104, 0.058, 0.108, 0.174, 0.031, 0.014, 0.066],
    2: [0.062, 0.042, 0.0, 0.061, 0.314, 0.077, 0.0, 0.443],
}
