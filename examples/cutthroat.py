"""Three-handed cutthroat: the maker plays against the other two. Run it to watch a game."""

import attrs

from euchre import Scoring, Variant
from euchre.arena import play_game
from euchre.bots import RandomBot
from euchre.narration import describe


@attrs.frozen(kw_only=True)
class Cutthroat(Variant):
    """Three seats, each a side of its own.

    `Variant` supplies the rest. The maker's side plays against everyone else, nobody goes alone,
    a euchre pays each defending side, and a tie in the lead at the target is played off.
    """

    sides = ((0,), (1,), (2,))

    scoring: Scoring = Scoring(made=1, march=3, euchre=2)


def main() -> None:
    variant, names = Cutthroat(), ["South", "West", "East"]
    state = play_game(variant, [RandomBot()] * variant.players, seed=1)
    for event in variant.events(state, None):
        print(describe(event, names))


if __name__ == "__main__":
    main()
