"""SearchBot's picture of other players. tools/fit_bot.py writes it from SearchBot's own games.

The tables are by the number of players. A hand's strength is in log-odds of calling.
"""

# The strength of each of the top four trumps, any other trump, a side boss and a void.
WEIGHTS = {
    4: [5.57, 3.45, 2.91, 3.3, 3.12, 1.08, 0.74],
    2: [4.0, 3.0, 2.5, 2.5, 2.3, 0.5, 0.3],
}
# Added at each turn to speak.
TURNS = {
    4: [-10.53, -8.86, -9.56, -9.24, -9.02, -6.26, -8.75, 0.0],
    2: [1.5, -2.0, -2.0, 0.0],
}
# Added for the upcard's strength if it goes to a partner or an opponent, and for calling next.
EXTRAS = {4: [0.28, -0.81, 2.69], 2: [0.0, 0.97, 0.77]}
# The strength at which half of callers go alone.
ALONE = 14.13
# How often a card is played by the rules of thumb rather than at random.
BY_THE_BOOK = 0.6
# How hands end, for the dealer's side and then the other: made, march, lone march, euchred.
OUTCOMES = {
    4: [0.445, 0.105, 0.058, 0.125, 0.152, 0.032, 0.015, 0.069],
    2: [0.082, 0.093, 0.0, 0.043, 0.302, 0.086, 0.0, 0.395],
}
