"""Buck Euchre, built from public names alone. Run it to watch a game.

Four play for themselves, and each trick is a point. After the call, the others stay in or drop out.
A maker with fewer than three tricks, or anyone who stays and takes none, loses five instead.
"""

from collections.abc import Sequence

import attrs

from euchre import (
    Action,
    Contract,
    Draft,
    Outcome,
    Pile,
    Result,
    Stage,
    State,
    Suit,
    Table,
    Variant,
    View,
)
from euchre.arena import play_game
from euchre.bots import HeuristicBot
from euchre.narration import describe
from euchre.ranking import is_trump
from euchre.stages import Playing

SET_BACK = -5


@attrs.frozen
class StayIn(Action):
    """Play the hand, at the risk of taking no trick."""


@attrs.frozen
class DropOut(Action):
    """Sit the hand out, for no points."""


class DirtyClubs(Stage):
    """A turned-up club is trump with no bidding. The dealer takes it, and needs only one trick."""

    def begin(self, draft: Draft) -> None:
        table = draft.state
        if table.upcard and table.upcard.suit is Suit.CLUBS:
            dealer = table.dealer
            others = tuple(seat for seat in range(4) if seat != dealer)
            draft.agree(
                Contract(
                    maker=dealer,
                    trump=Suit.CLUBS,
                    alone=False,
                    makers=(dealer,),
                    defenders=others,
                    tricks_needed=1,
                )
            )
            draft.move([table.upcard], Pile.upcard(), Pile.hand(dealer), face_up=True)


class StayingIn(Stage):
    """From the maker's left, each chooses whether to play. Under a turned-up club, all must."""

    actions = (StayIn, DropOut)

    def begin(self, draft: Draft) -> None:
        if draft.state.bids and (contract := draft.state.contract):
            draft.ask((contract.maker + 1) % 4)

    def legal(self, state: State) -> Sequence[Action]:
        return StayIn(), DropOut()

    def apply(self, draft: Draft, action: StayIn | DropOut) -> None:
        seat, contract = draft.state.to_act, draft.state.contract
        assert contract is not None
        if isinstance(action, DropOut):
            staying = tuple(other for other in contract.defenders if other != seat)
            out = (*contract.sitting_out, seat)
            draft.agree(contract := attrs.evolve(contract, defenders=staying, sitting_out=out))
        if (seat + 1) % 4 != contract.maker:
            draft.ask((seat + 1) % 4)
        elif not contract.defenders:
            points = tuple(5 * (other == contract.maker) for other in range(4))
            draft.end_hand(Result(points, Outcome.MARCH, "Nobody stayed in against {makers}"))

    def suggest(self, view: View) -> Action:
        return StayIn() if sum(is_trump(card, view.trump) for card in view.hand) > 1 else DropOut()


class PlayingForTricks(Playing):
    def result(self, state: State) -> Result:
        return attrs.evolve(super().result(state), description="The tricks were counted")


@attrs.frozen(kw_only=True)
class BuckEuchre(Variant):
    sides = ((0,), (1,), (2,), (3,))

    target: int = 25

    @property
    def stages(self) -> Sequence[Stage]:
        *usual, _ = super().stages
        return DirtyClubs(), *usual, StayingIn(), PlayingForTricks()

    def points(self, table: Table, contract: Contract) -> Sequence[int]:
        def earned(seat: int, tricks: int) -> int:
            needed = contract.tricks_needed if seat == contract.maker else 1
            return tricks if tricks >= needed or seat in contract.sitting_out else SET_BACK

        return [earned(seat, tricks) for seat, tricks in enumerate(table.tricks_won)]

    def ends_the_game(self, score: Sequence[int], hands_played: int) -> bool:
        # Poor players lose more than they win, so sinking as far as the target ends it too.
        sunk = self.hand_limit is None and min(score) <= -self.target
        *_, second, best = sorted(score)
        return (sunk and best - second >= self.win_by) or super().ends_the_game(score, hands_played)


def main() -> None:
    variant = BuckEuchre()
    state = play_game(variant, [HeuristicBot()] * variant.players, seed=1)
    for event in variant.events(state, None):
        print(describe(event, ["South", "West", "North", "East"]))


if __name__ == "__main__":
    main()
