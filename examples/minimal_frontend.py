"""Play the two-man game against a bot, by typing actions such as `pass` or `play JH`."""

from contextlib import suppress
from random import Random

from euchre import Action, EuchreError, NextHand, Phase, State, TwoMan, narration
from euchre.bots import RandomBot

YOU = 0
NAMES = ["You", "Bot"]


def your_move(state: State) -> State:
    """Ask until the player gives a legal action."""
    view = state.variant.view(state, YOU)
    print(narration.hand(view))
    while True:
        text = input(f"{', '.join(map(str, view.legal_actions))}? ")
        try:
            return state.variant.apply(state, Action.parse(text), seat=YOU)
        except EuchreError as error:
            print(error)


def main(seed: int | None = None) -> None:
    """Play one game."""
    variant, bot, rng = TwoMan(target=5), RandomBot(), Random(seed)
    state, seen = variant.new_game(seed=seed), 0
    while True:
        for event in variant.events(state, YOU, since=seen):
            print(narration.describe(event, NAMES))
            seen += 1
        match state.phase:
            case Phase.GAME_OVER:
                return
            case Phase.HAND_OVER:
                state = variant.apply(state, NextHand())
            case _ if state.to_act == YOU:
                state = your_move(state)
            case _:
                state = variant.apply(state, bot(variant.view(state, state.to_act), rng))


if __name__ == "__main__":
    with suppress(EOFError, KeyboardInterrupt):
        main()
