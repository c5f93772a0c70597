"""The rare places of a game, as tests of one state."""

from euchre import Card, Outcome, Phase


def stuck_dealer(state):
    return state.phase is Phase.BIDDING and len(state.bids) == 2 * state.variant.players - 1


def lone_march(state):
    contract = state.contract
    alone = contract is not None and contract.alone
    return alone and state.tricks_won[state.variant.side_of(contract.maker)] == 5


def thrown_in(state):
    return bool(state.result and state.result.outcome is Outcome.THROWN_IN)


def joker_up(state):
    return state.upcard == Card.parse("joker")


def game_point(state):
    return max(state.score) == state.variant.target - 1


def lone_defender(state):
    return bool(state.contract and state.contract.lone_defender is not None)
