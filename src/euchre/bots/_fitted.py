"""SearchBot's picture of other players. tools/fit_bot.py writes it from SearchBot's own games.

The tables are by the number of players. A hand's strength is in log-odds of calling.
"""

# The strength of each of the top four trumps, any other trump, a side boss and a void.
WEIGHTS = {
    4: [5.09, 3.31, 2.77, 2.8, 2.65, 1.1, 0.85],
    2: [1.0, 1.32, 1.9, 1.99, 1.97, 0.08, -1.7],
}
# Added at each turn to speak.
TURNS = {
    4: [-11.76, -9.13, -10.43, -8.0, -7.77, -6.56, -8.3, 0.0],
    2: [-1.42, 2.0, 3.43, 0.0],
}
# Added for the upcard's strength if it goes to a partner or an opponent, and for calling next.
EXTRAS = {4: [0.46, -0.39, 2.1], 2: [0.0, -0.06, 2.86]}
# The strength at which half of callers go alone.
ALONE = 12.98
# How often a card is played by the rules of thumb rather than at random.
BY_THE_BOOK = 0.44
# How hands end, for the dealer's side and then the other: made, march, lone march, euchred.
OUTCOMES = {
    4: [0.45, 0.106, 0.055, 0.136, 0.139, 0.028, 0.012, 0.074],
    2: [0.197, 0.196, 0.0, 0.075, 0.225, 0.067, 0.0, 0.241],
}
