"""Plant twenty faults in house rules, and count how many the test kit finds.

A model wrote them from the manual alone, before it read the kit or saw any result. Each variant
has an intended change, often none, and one fault. Both checks run at their defaults. `NoBigJumps`
and `TellingFold` were altered later, since their faults could not be reached. A report that blames
the wrong law does not count as a find, and a warning of a misspelt hook does.

    python benchmarks/planted_faults.py [NAME ...]
"""

import random
import re
import sys
import time
import warnings
from collections.abc import Callable
from typing import NamedTuple

import attrs

from euchre import (
    JOKER,
    Action,
    Bid,
    BidEuchre,
    Card,
    FourHanded,
    Outcome,
    Phase,
    Pile,
    Rank,
    Result,
    SixHanded,
    Stage,
    State,
    ThreeHanded,
    TwoMan,
    Variant,
)
from euchre.bidding import high_bid
from euchre.ranking import CardOrder, effective_suit, is_trump
from euchre.stages import Auction
from euchre.testing import check_same, check_variant

SAME = "it plays as the base game does"
ERROR = "the rules raise no error"
STUCK = "some action is legal until the game is over"
REPEATS = "the same call gives the same answer"
LEAK = "unseen cards never change a view, its events or its errors"
CONSERVED = "cards are conserved"
ENDS = "hands end"
WHOLE = "scores add up"


def taken(table, contract):
    """The makers' tricks."""
    return table.tricks_won[table.variant.side_of(contract.maker)]


def at_last_card(state):
    """Whether the next card ends the hand."""
    if state.phase is not Phase.PLAYING:
        return False
    contract = state.contract
    return sum(state.hand_sizes[s] for s in contract.makers + contract.defenders) == 1


class EuchrePaysDealer(FourHanded):
    """Meant: a euchre is worth 3. Fault: it goes to the side that did not deal."""

    def points(self, table, contract):
        if taken(table, contract) < 3:
            return (0, 3) if table.dealer % 2 == 0 else (3, 0)
        return super().points(table, contract)


class LoneDefenceForgotten(SixHanded):
    """Meant: nothing, in a rewrite of the scoring. Fault: a lone defender gets only 2."""

    def points(self, table, contract):
        won, side, points = taken(table, contract), contract.maker % 2, [0, 0]
        if won < 3:
            points[1 - side] = 2
        else:
            points[side] = 1 if won < 5 else 5 if contract.alone else 2
        return points


class HalfPoints(ThreeHanded):
    """Meant: defenders share 4 for taking every trick. Fault: true division gives floats."""

    def points(self, table, contract):
        if taken(table, contract) == 0:
            return [0 if seat == contract.maker else 4 / 2 for seat in range(3)]
        return super().points(table, contract)


class PrintedSuit(TwoMan):
    """Meant: nothing. Fault: a led left bower asks for its printed suit."""

    def legal_plays(self, state):
        hand = state.hands[state.to_act]
        if not state.trick:
            return hand
        led = state.trick[0][1].suit
        return [card for card in hand if effective_suit(card, state.trump) is led] or hand


class LowIgnored(BidEuchre):
    """Meant: nothing. Fault: a low contract, bid alone, ranks the cards high."""

    def card_order(self, contract):
        if contract.alone and contract.trump is None:
            return CardOrder(None, lambda card: card.suit, lambda card: card.rank.value)
        return super().card_order(contract)


class FourSeatLead(SixHanded):
    """Meant: the seat left of a loner leads. Fault: it counts round a table of four."""

    def opening_lead(self, table, contract):
        if contract.alone:
            return (contract.maker + 1) % 4
        return super().opening_lead(table, contract)


class LeaderSitsOut(FourHanded):
    """Meant: the seat left of a loner leads. Fault: it may sit out for a lone defender."""

    def opening_lead(self, table, contract):
        if contract.alone:
            return (contract.maker + 1) % 4
        return super().opening_lead(table, contract)


class KeepTrumps(FourHanded):
    """Meant: the dealer may not discard a trump. Fault: six trumps leave no discard."""

    def legal_discards(self, state):
        return [c for c in super().legal_discards(state) if not is_trump(c, state.trump)]


class NoOpeningBower(ThreeHanded):
    """Meant: no jack or ace opens the play. Fault: a hand of them has no lead."""

    def legal_plays(self, state):
        cards = super().legal_plays(state)
        if state.plays:
            return cards
        return [card for card in cards if card.rank not in (Rank.JACK, Rank.ACE)]


class JackToBid(Auction):
    """A bid needs a card above the ten."""

    def legal(self, state):
        actions = super().legal(state)
        if any(card.rank.value > 10 for card in state.hands[state.to_act]):
            return actions
        return [action for action in actions if str(action) == "pass"]


class PictureToBid(BidEuchre):
    """Meant: a bid needs a card above the ten. Fault: a stuck dealer without one cannot act."""

    @property
    def stages(self):
        return [JackToBid(self.min_bid) if type(s) is Auction else s for s in super().stages]


POWER = {Rank.NINE: 0, Rank.TEN: 0, Rank.JACK: 3, Rank.QUEEN: 1, Rank.KING: 1, Rank.ACE: 2}


class JokerBonus(TwoMan):
    """Meant: a march ended by a jack earns 1 more. Fault: the joker is not in the table."""

    def points(self, table, contract):
        points = list(super().points(table, contract))
        if taken(table, contract) == 5:
            card = dict(table.tricks[-1].plays)[contract.maker]
            points[contract.maker] += POWER[card.rank] == 3
        return points


class SmallSteps(Auction):
    """The dealer may top the last bid by at most two."""

    def legal(self, state):
        most = high_bid(state.bids)[1].tricks + 2 if state.to_act == state.dealer else 99
        return [a for a in super().legal(state) if not (isinstance(a, Bid) and a.tricks > most)]


class NoBigJumps(BidEuchre):
    """Meant: the dealer may not jump by three. Fault: it crashes if nobody has bid."""

    @property
    def stages(self):
        return [SmallSteps(self.min_bid) if type(s) is Auction else s for s in super().stages]


class PartnerHasBenny(SixHanded):
    """Meant: no going alone with the joker. Fault: it reads the partners' hands as well."""

    def legal_calls(self, state):
        side = self.sides[self.side_of(state.to_act)]
        benny = any(JOKER in state.hands[seat] for seat in side)
        return [call for call in super().legal_calls(state) if not (call.alone and benny)]


@attrs.frozen
class Fold(Action):
    """Give up the hand."""


class Folding(Stage):
    """A maker who has lost the first two tricks may fold."""

    actions = (Fold,)
    during = Phase.PLAYING

    def legal(self, state):
        maker = state.contract.maker
        lost = len(state.tricks) == 2 and state.tricks_won[maker] == 0
        return [Fold()] if lost and state.to_act == maker else []

    def apply(self, draft, action):
        other = 1 - draft.state.to_act
        trumps = sum(is_trump(card, draft.state.trump) for card in draft.state.hands[other])
        text = "The maker folded" + (" against two trumps" if trumps == 2 else "")
        draft.end_hand(Result((1, 0) if other == 0 else (0, 1), Outcome.OTHER, text))


class TellingFold(TwoMan):
    """Meant: the maker may fold. Fault: the result tells of two unseen trumps."""

    @property
    def stages(self):
        return (Folding(), *super().stages)


class CoinForTies(ThreeHanded):
    """Meant: the defender with more tricks scores a euchre. Fault: a coin settles a tie."""

    def points(self, table, contract):
        if taken(table, contract) >= 3:
            return super().points(table, contract)
        best = max(contract.defenders, key=lambda seat: (table.tricks_won[seat], random.random()))
        return [2 if seat == best else 0 for seat in range(3)]


class Carrying(Stage):
    """Counts the turned-down hands."""

    during = Phase.BIDDING
    passed_out = False

    def legal(self, state):
        if len(state.bids) == 7:
            Carrying.passed_out = True
        return []


class DoubleAfterRedeal(FourHanded):
    """Meant: a hand after a redeal counts double. Fault: a flag on a class remembers it."""

    @property
    def stages(self):
        return (Carrying(), *super().stages)

    def points(self, table, contract):
        times, Carrying.passed_out = 1 + Carrying.passed_out, False
        return [times * points for points in super().points(table, contract)]


class MisspeltLead(BidEuchre):
    """Meant: the dealer leads. Fault: the hook is `opening_lead`."""

    def opening_leader(self, table, contract):
        if table.dealer in contract.sitting_out:
            return contract.maker
        return table.dealer


@attrs.frozen
class Swap(Action):
    """Pass a card to a partner."""

    card: Card


class Swapping(Stage):
    """The maker and their partner swap a card."""

    actions = (Swap,)

    def begin(self, draft):
        draft.ask(draft.state.contract.maker)

    def legal(self, state):
        return [Swap(card) for card in state.hands[state.to_act]]

    def apply(self, draft, action):
        seat, contract = draft.state.to_act, draft.state.contract
        draft.move([action.card], Pile.hand(seat), Pile.hand((seat + 2) % 4))
        if seat == contract.maker and not contract.alone:
            draft.ask((seat + 2) % 4)


class LonerLosesACard(FourHanded):
    """Meant: partners swap a card. Fault: a loner gives one and gets none back."""

    @property
    def stages(self):
        *earlier, playing = super().stages
        return (*earlier, Swapping(), playing)


@attrs.frozen
class Double(Action):
    """Double the stakes."""


@attrs.frozen
class Accept(Action):
    """Play at the stakes as they are."""


class Doubling(Stage):
    """The sides may double a loner in turn."""

    actions = (Double, Accept)

    def begin(self, draft):
        if draft.state.contract.alone:
            draft.ask(draft.state.contract.defenders[0])

    def legal(self, state):
        return [Accept(), Double()]

    def apply(self, draft, action):
        contract = draft.state.contract
        if isinstance(action, Double):
            makers_turn = draft.state.to_act != contract.maker
            draft.ask(contract.maker if makers_turn else contract.defenders[0])


class EndlessDoubling(SixHanded):
    """Meant: a loner may be doubled and redoubled. Fault: nothing stops the redoubling."""

    @property
    def stages(self):
        *earlier, playing = super().stages
        return (*earlier, Doubling(), playing)

    def points(self, table, contract):
        doubles = sum(isinstance(action, Double) for _, action in table.turns)
        return [points * 2**doubles for points in super().points(table, contract)]


class ExactTarget(TwoMan):
    """Meant: a skunk ends the game at 7-0. Fault: 10 must be hit exactly."""

    def ends_the_game(self, score, hands_played):
        return self.target in score or (max(score) >= 7 and min(score) == 0)


class Fault(NamedTuple):
    """A faulty variant, what its author would compare it with, and the laws that it breaks."""

    variant: Variant
    base: Variant
    unless: Callable[[State], bool] | None
    laws: tuple[str, ...]
    rare: bool


def holds(state, test):
    """Whether the seat to act holds such a card."""
    return any(test(card) for card in state.hands[state.to_act])


def may_be_euchred(state):
    """Whether the last card is due, and the makers are short."""
    return at_last_card(state) and taken(state, state.contract) < 3


def may_take(state, tricks):
    """Whether the last card is due, and the makers have this many tricks."""
    return at_last_card(state) and taken(state, state.contract) == tricks


def is_lone(state):
    """Whether the maker is alone."""
    return state.contract is not None and state.contract.alone


def faults():
    """The twenty faults."""
    defence, joker = {"defend_alone": "against_loner"}, {"joker": True}
    lead, loose = {"loner_lead": "left_of_loner"}, {"stick_the_dealer": False}
    return [
        Fault(EuchrePaysDealer(), FourHanded(), may_be_euchred, (SAME,), False),
        Fault(LoneDefenceForgotten(**defence), SixHanded(**defence), None, (SAME,), True),
        Fault(HalfPoints(), ThreeHanded(), lambda s: may_take(s, 0), (WHOLE,), False),
        Fault(PrintedSuit(), TwoMan(), None, (SAME,), False),
        Fault(LowIgnored(), BidEuchre(), None, (SAME,), True),
        Fault(FourSeatLead(), SixHanded(**lead), None, (SAME,), False),
        Fault(
            LeaderSitsOut(**defence),
            FourHanded(**defence, **lead),
            None,
            (SAME, ERROR, "seats take turns"),
            False,
        ),
        Fault(
            KeepTrumps(),
            FourHanded(),
            lambda s: s.phase is Phase.DISCARDING,
            (STUCK,),
            True,
        ),
        Fault(
            NoOpeningBower(),
            ThreeHanded(),
            lambda s: (
                s.phase is Phase.PLAYING
                and not s.plays
                and holds(s, lambda card: card.rank in (Rank.JACK, Rank.ACE))
            ),
            (STUCK,),
            True,
        ),
        Fault(
            PictureToBid(),
            BidEuchre(),
            lambda s: s.phase is Phase.AUCTION and not holds(s, lambda card: card.rank.value > 10),
            (STUCK,),
            True,
        ),
        Fault(JokerBonus(**joker), TwoMan(**joker), lambda s: may_take(s, 4), (ERROR,), True),
        Fault(
            NoBigJumps(),
            BidEuchre(),
            lambda s: s.phase is Phase.AUCTION and s.to_act == s.dealer,
            (ERROR,),
            False,
        ),
        Fault(
            PartnerHasBenny(**joker),
            SixHanded(**joker),
            lambda s: s.phase is Phase.BIDDING and JOKER in s.hands[s.to_act],
            (LEAK, SAME),
            False,
        ),
        Fault(
            TellingFold(),
            TwoMan(),
            lambda s: s.phase is Phase.PLAYING and bool(Folding().legal(s)),
            (LEAK,),
            True,
        ),
        Fault(CoinForTies(), ThreeHanded(), may_be_euchred, (REPEATS,), True),
        Fault(
            DoubleAfterRedeal(**loose),
            FourHanded(**loose),
            lambda s: s.hand_number > s.hands_played - s.start.hands_played,
            (REPEATS,),
            True,
        ),
        Fault(
            MisspeltLead(),
            BidEuchre(),
            lambda s: s.phase is Phase.PLAYING and not s.plays,
            (),
            False,
        ),
        Fault(
            LonerLosesACard(),
            FourHanded(),
            lambda s: s.phase is Phase.OTHER,
            (CONSERVED, STUCK, ERROR),
            False,
        ),
        Fault(EndlessDoubling(), SixHanded(), is_lone, (ENDS,), False),
        Fault(
            ExactTarget(),
            TwoMan(),
            lambda s: max(s.score) >= 7 and min(s.score) == 0,
            (SAME,),
            False,
        ),
    ]


def pasted(report):
    """What the report's code does when it is run."""
    try:
        exec(report.partition("This code shows it:")[2], dict(globals()))
    except (ImportError, NameError, SyntaxError):
        return "DOES NOT RUN"
    except Exception:
        return "fails"
    return "PASSES"


def law_of(report):
    """The law that a report blames."""
    found = re.search(r'The law "(.*?)" is broken', report)
    return found[1] if found else None


def run(check, fault):
    """Whether a check finds the fault, and what it says in a few words."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            check()
        except AssertionError as error:
            law = law_of(str(error))
            blame = "true law" if law in fault.laws else f"WRONG law ({law})"
            return law in fault.laws, f"{blame}, code {pasted(str(error))}"
        except Exception as error:
            return False, f"raised {type(error).__name__}"
    misspelt = any("is never used" in str(warning.message) for warning in caught)
    return (True, "warning only") if misspelt else (False, "-")


def main(names):
    """Print a row for each fault, and the totals."""
    rows = []
    print("| Fault | Rare | `check_variant` | `check_same` | Seconds |\n|---|---|---|---|---|")
    for fault in faults():
        name = type(fault.variant).__name__
        if names and name not in names:
            continue
        start = time.process_time()
        sound, first = run(lambda f=fault: check_variant(f.variant), fault)
        same, second = run(lambda f=fault: check_same(f.variant, f.base, unless=f.unless), fault)
        rare, seconds = "yes" if fault.rare else "no", time.process_time() - start
        print(f"| {name} | {rare} | {first} | {second} | {seconds:.1f} |", flush=True)
        rows.append((sound, same, sound or same))
    sound, same, either = map(sum, zip(*rows, strict=True))
    print(f"\nOf {len(rows)}: check_variant {sound}, check_same {same}, either {either}.")


if __name__ == "__main__":
    main(sys.argv[1:])
