"""A bot in one function, and a match against random play."""

from random import Random

from euchre import Action, Call, Discard, FourHanded, Pass, Play, View
from euchre.arena import play_game
from euchre.bots import Bot, RandomBot
from euchre.knowledge import partners, winning
from euchre.ranking import is_trump, strength


def first_bot(view: View, rng: Random) -> Action:
    """Call with three trumps, discard the weakest card, and play high unless a partner wins."""

    def appeal(action: Action) -> float:
        match action:
            case Call(suit, alone=False):
                return sum(is_trump(card, suit) for card in view.hand)
            case Pass():
                return 2.5  # Better than calling with two trumps, worse than with three.
            case Discard(card):
                return -strength(card, view.trump)
            case Play(card) if winning(view) in partners(view):
                return -strength(card, view.trump)
            case Play(card):
                return strength(card, view.trump)
            case _:
                return -1

    return max(view.legal_actions, key=appeal)


def main(games: int = 100) -> None:
    """Seat the bot as side 0, and count its wins."""
    bots: list[Bot] = [first_bot, RandomBot(), first_bot, RandomBot()]
    wins = sum(play_game(FourHanded(), bots, seed=seed).winner == 0 for seed in range(games))
    print(f"first_bot won {wins} of {games} games against random play.")


if __name__ == "__main__":
    main()
