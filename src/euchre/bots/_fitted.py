"""SearchBot's picture of other players. tools/fit_bot.py writes it from SearchBot's own games.

The tables are by the number of players. A hand's strength is in log-odds of calling.
"""

# fmt: off
# The strength of each of the top four trumps, any other trump, a side boss and a void.
WEIGHTS = {
    "4": [5.31, 3.16, 2.83, 3.12, 2.82, 0.96, 0.78],
    "2": [0.77, 0.79, 1.01, 1.39, 0.25, 1.75, 3.73],
    "3": [7.6, 5.85, 4.87, 4.29, 4.41, 1.92, 0.97],
    "3 with a dummy": [3.43, 3.11, 3.08, 2.63, 2.32, 0.53, -0.6],
    "6": [4.31, 2.45, 2.54, 2.62, 2.18, 0.49, 0.44],
}
# Added at each turn to speak.
TURNS = {
    "4": [-8.71, -8.47, -8.11, -8.7, -8.51, -5.44, -8.26, 0.0],
    "2": [1.58, 0.2, 0.14, 0.0],
    "3": [-10.14, -10.77, -16.68, -16.8, -17.98, 0.0],
    "3 with a dummy": [0.38, 0.96, 2.01, 0.0, 0.0, 0.0],
    "6": [-5.54, -8.31, -5.01, -7.98, -4.01, -7.16, -7.11, -5.84, -7.35, -5.05, -7.02, 0.0],
}
# Added for the upcard's strength if it goes to a partner or an opponent, and for calling next.
EXTRAS = {
    "4": [0.28, -1.02, 2.75],
    "2": [0.0, 0.0, 3.6],
    "3": [0.0, -3.12, -0.03],
    "3 with a dummy": [0.0, -1.18, 0.0],
    "6": [0.54, -1.45, 1.63],
}
# The strength at which half of callers go alone.
ALONE = {
    "4": 13.57,
    "2": 0.0,
    "3": 0.0,
    "3 with a dummy": 11.0,
    "6": 12.11,
}
# How often a card is played by the rules of thumb rather than at random.
BY_THE_BOOK = 0.61
# How hands end, for the dealer's side and then another: made, march, lone march, euchred.
OUTCOMES = {
    "4": [0.445, 0.104, 0.058, 0.108, 0.174, 0.031, 0.014, 0.066],
    "2": [0.062, 0.042, 0.0, 0.061, 0.314, 0.077, 0.0, 0.443],
    "3": [0.354, 0.104, 0.0, 0.245, 0.205, 0.056, 0.0, 0.035],
    "3 with a dummy": [0.066, 0.085, 0.015, 0.006, 0.364, 0.154, 0.002, 0.307],
    "6": [0.437, 0.106, 0.021, 0.127, 0.177, 0.037, 0.006, 0.088],
}
