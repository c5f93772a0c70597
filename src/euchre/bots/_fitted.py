"""SearchBot's picture of other players. Written by tools/fit_bot.py from SearchBot's own games."""

# By the number of players. Strengths are log-odds of calling.
# The top four trumps, any other trump, a side boss and a void.
WEIGHTS = {4: [5.0, 4.0, 3.3, 3.0, 2.6, 1.7, 0.8], 2: [5.0, 4.0, 3.3, 3.0, 2.6, 1.7, 0.8]}
# Added at each turn to speak.
TURNS = {4: [-9.0] * 8, 2: [-7.0] * 4}
# Added for the upcard's strength if it goes to a partner or an opponent, and for calling next.
EXTRAS = {4: [0.4, -0.4, 0.5], 2: [0.0, -0.4, 0.3]}
# The strength at which half of callers go alone.
ALONE = 13.0
# How often a card is played by the rules of thumb rather than at random.
BY_THE_BOOK = 0.5
# How hands end, for the dealer's side and then the other: made, march, lone march, euchred.
OUTCOMES = {
    4: [0.37, 0.09, 0.04, 0.12, 0.22, 0.05, 0.02, 0.09],
    2: [0.4, 0.12, 0, 0.08, 0.25, 0.07, 0, 0.08],
}
