"""Play the two-man game against a bot, by typing moves such as `pass` or `JH`."""

from contextlib import suppress
from random import Random

from euchre import EuchreError, Phase, State, TwoMan, hosting, narration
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
            return state.variant.apply(state, state.variant.parse_action(text, view), seat=YOU)
        except EuchreError as error:
            print(error)


def main(seed: int | None = None) -> None:
    """Play one game."""
    state, cursor = TwoMan(target=5).new_game(seed=seed), None
    bots, rng = [None, RandomBot()], Random(seed)
    while True:
        update = hosting.catch_up(state, YOU, cursor)
        cursor = update.cursor
        for event in update.events:
            print(narration.describe(event, NAMES))
        if state.phase is Phase.GAME_OVER:
            return
        state = hosting.computer_move(state, bots, rng) or your_move(state)


if __name__ == "__main__":
    with suppress(EOFError, KeyboardInterrupt):
        main()
