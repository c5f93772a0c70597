"""Variants with one fault each. `BROKEN` lists them with the law they break, and where."""

from itertools import count

import attrs

from euchre import (
    Action,
    Card,
    FiveHanded,
    FourHanded,
    IllegalActionError,
    Outcome,
    Pass,
    Phase,
    Play,
    Reason,
    Result,
    Stage,
    State,
    TwoMan,
)
from euchre.core.draft import draft_of
from euchre.stages import Partnering, Playing
from tests.testing.places import (
    game_point,
    joker_up,
    lone_defender,
    lone_march,
    stuck_dealer,
    thrown_in,
)

ERRORS = "the rules raise no error"
SCORES = "scores add up"
TURNS = "seats take turns"
SOME_ACTION = "some action is legal until the game is over"
SAME = "the same call gives the same answer"
CARDS = "cards are conserved"
EXACTLY = "apply accepts exactly the legal actions, and why_illegal agrees"
ENDS = "hands end"
VIEWS = "a view is that seat's"
EVENTS = "events are only appended"
UNSEEN = "unseen cards never change a view, its events or its errors"
SAVES = "saves and pickles round-trip"
SAMPLES = "a view can be sampled"
CLAIMS = "a claim agrees with play, or is refused"
SHEETS = "a score sheet agrees with play, or is refused"
NUMBERS = "every legal action has a number"
BOTS = "the bots can play it"

BROKEN = []


def breaks(law, where, most_actions, **options):
    """Record the law, a test of the faulty position, and how long the reported game may be."""

    def record(kind):
        BROKEN.append((kind(**options), law, where, most_actions))
        return kind

    return record


def during(phase):
    return lambda state: state.phase is phase


# Wrong in most hands


@breaks(SCORES, lambda state: 0.5 in state.result.points, 29)
class HalfPoints(FourHanded):
    def points(self, table, contract):
        return [points / 2 if points == 1 else points for points in super().points(table, contract)]


@breaks(TURNS, lambda state: state.contract.maker in state.contract.defenders, 2)
class MakerOnBothSides(FourHanded):
    def make_contract(self, table, call):
        return attrs.evolve(super().make_contract(table, call), defenders=(0, 1, 2, 3))


@breaks(SOME_ACTION, lambda state: len(state.trick) > 0, 12)
class MustFollowEvenIfVoid(FourHanded):
    def legal_plays(self, state):
        cards = super().legal_plays(state)
        return [card for card in cards if not state.trick or card.suit is state.trick[0][1].suit]


@breaks(SAME, during(Phase.BIDDING), 0)
class CountsItsCalls(FourHanded):
    asked = count()

    def legal_calls(self, state):
        return [super().legal_calls(state)[next(self.asked) % 2]]


@breaks(CARDS, during(Phase.PLAYING), 3)
class PlaysFromAnyHand(FourHanded):
    def legal_plays(self, state):
        return [card for hand in state.hands for card in hand]


@breaks(ERRORS, during(Phase.DISCARDING), 1)
class DiscardsTheSeventhCard(FourHanded):
    def legal_discards(self, state):
        return [state.hands[state.to_act][6]]


@breaks(ERRORS, during(Phase.BIDDING), 0)
class ExplainsOnlyLegalActions(TwoMan):
    def why_illegal(self, state, action, *, seat=None):
        return dict.fromkeys(self.legal_actions(state))[action]


@breaks(EXACTLY, during(Phase.BIDDING), 0)
class IgnoresWhoseTurnItIs(FourHanded):
    def apply(self, state, action, *, seat=None):
        return super().apply(state, action)


@breaks(EXACTLY, during(Phase.DISCARDING), 1)
class OnlyApplyKnowsTheRule(FourHanded):
    def apply(self, state, action, *, seat=None):
        if action == Action.parse(f"discard {state.upcard}"):
            reason = self.why_illegal(state, action, seat=seat)
            raise IllegalActionError(action, reason or Reason("keep_it", "Keep it."))
        return super().apply(state, action, seat=seat)


@breaks(ENDS, during(Phase.DEFENDING), 35)
class AsksForEver(FourHanded):
    def asked_to_defend(self, table, contract):
        return contract.defenders[:1] * 2


@breaks(VIEWS, during(Phase.BIDDING), 0)
class EveryoneSeesTheTurn(FourHanded):
    def view(self, state, seat):
        return super().view(state, state.to_act)


@breaks(EVENTS, lambda state: state.history, 1)
class NewestFirst(FourHanded):
    def events(self, state, seat, since=0):
        return super().events(state, seat)[::-1][since:]


@breaks(UNSEEN, during(Phase.PLAYING), 4)
class AceOfSpadesLeads(FourHanded):
    def opening_lead(self, table, contract):
        playing = contract.makers + contract.defenders
        return max(playing, key=lambda seat: Card.parse("AS") in table.hands[seat])


@breaks(UNSEEN, during(Phase.BIDDING), 0)
class SpectatorsSeeAHand(FourHanded):
    def events(self, state, seat, since=0):
        return super().events(state, seat or 0, since)


@breaks(UNSEEN, during(Phase.PLAYING), 8)
class ReasonNamesTheHolder(FourHanded):
    def why_illegal(self, state, action, *, seat=None):
        reason = super().why_illegal(state, action, seat=seat)
        if reason and reason.code == "not_in_hand" and isinstance(action, Play):
            holders = [n for n, hand in enumerate(state.hands) if action.card in hand]
            return Reason("not_in_hand", f"Held by {holders}.")
        return reason


@breaks(SAVES, lambda state: state.variant.favourite == b"H", 8)
@attrs.frozen(kw_only=True)
class FieldThatJsonCannotHold(FourHanded):
    favourite: bytes = b"H"


@attrs.frozen
class Knock(Action):
    pass


class Knocking(Stage):
    actions = (Knock,)
    during = Phase.BIDDING

    def legal(self, state):
        return [Knock()]

    def apply(self, draft, action):
        pass


class Folding(Knocking):
    def apply(self, draft, action):
        draft.end_hand(Result((0, 0), Outcome.OTHER, f"It folded to {draft.state.hands[0][0]}"))


@breaks(ENDS, during(Phase.BIDDING), 200)
class KnocksForEver(TwoMan):
    stages = (Knocking(), *TwoMan().stages)


@breaks(UNSEEN, lambda state: state.result, 4)
class TheResultNamesACard(TwoMan):
    stages = (Folding(), *TwoMan().stages)


# Wrong only in a rare position


@breaks(SOME_ACTION, stuck_dealer, 7)
class StuckDealerNeedsThreeOfASuit(FourHanded):
    def legal_calls(self, state):
        suits = [card.suit for card in state.hands[state.to_act]]
        calls = super().legal_calls(state)
        return [call for call in calls if not stuck_dealer(state) or suits.count(call.suit) > 2]


def one_suit(state):
    return len({card.suit for card in state.hands[state.to_act]}) == 1


@breaks(SOME_ACTION, lambda state: stuck_dealer(state) and one_suit(state), 7)
class CallsOnlyASuitThatIsHeld(FourHanded):
    def legal_calls(self, state):
        hand = state.hands[state.to_act]
        return [c for c in super().legal_calls(state) if any(x.suit == c.suit for x in hand)]


@breaks(SOME_ACTION, lambda state: len(state.hands[state.to_act]) == 6, 4)
class KeepsNinesAndTens(FourHanded):
    def legal_discards(self, state):
        return [card for card in super().legal_discards(state) if card.rank.value > 10]


@breaks(SOME_ACTION, lambda state: len(state.tricks) == 1 and not state.trick, 13)
class NoJackLeadsToTheSecondTrick(FourHanded):
    def legal_plays(self, state):
        barred = len(state.tricks) == 1 and not state.trick
        return [c for c in super().legal_plays(state) if not (barred and c.rank.value == 11)]


@breaks(EXACTLY, stuck_dealer, 7)
class StuckDealerIsToldToPass(FourHanded):
    def why_illegal(self, state, action, *, seat=None):
        if state.phase is Phase.BIDDING and action == Pass() and seat in (None, state.to_act):
            return None
        return super().why_illegal(state, action, seat=seat)


@breaks(SCORES, lone_march, 24)
class LoneMarchCostsHalfAPoint(FourHanded):
    def points(self, table, contract):
        points = super().points(table, contract)
        return [p or -0.5 for p in points] if lone_march(table) else points


@breaks(VIEWS, thrown_in, 8, stick_the_dealer=False)
class ThrownInHandsAreShown(FourHanded):
    def view(self, state, seat):
        return super().view(state, state.dealer if thrown_in(state) else seat)


@breaks(EVENTS, thrown_in, 8, stick_the_dealer=False)
class ThrownInHandsAreForgotten(FourHanded):
    def events(self, state, seat, since=0):
        return () if thrown_in(state) else super().events(state, seat, since)


@breaks(SOME_ACTION, joker_up, 0, joker=True)
class JokerCannotBeOrderedUp(FourHanded):
    def legal_calls(self, state):
        return [] if joker_up(state) else super().legal_calls(state)


@breaks(UNSEEN, game_point, 2)
class PeeksAtGamePoint(FourHanded):
    def legal_calls(self, state):
        partner = state.hands[(state.to_act + 2) % 4]
        barred = game_point(state) and any(card.suit is state.upcard.suit for card in partner)
        return [call for call in super().legal_calls(state) if not (barred and call.alone)]


@breaks(ERRORS, lambda state: state.score == (9, 9) and len(state.tricks) == 4, 24)
class DividesByTheLeadAtNineAll(FourHanded):
    def points(self, table, contract):
        if table.score == (9, 9):
            return (1 // (table.score[0] - table.score[1]), 0)
        return super().points(table, contract)


@breaks(ERRORS, during(Phase.DEFENDING), 8, defend_alone="against_loner")
class LoneDefendersPartnerLeads(FourHanded):
    def opening_lead(self, table, contract):
        if lone_defender(table):
            return (contract.lone_defender + 2) % 4
        return super().opening_lead(table, contract)


@breaks(SCORES, lone_defender, 20, defend_alone="against_loner")
class LoneDefenceScoresAFloat(FourHanded):
    def points(self, table, contract):
        points = super().points(table, contract)
        euchred = lone_defender(table) and not points[self.side_of(contract.maker)]
        return [float(p) for p in points] if euchred else points


@breaks(SOME_ACTION, during(Phase.GAME_OVER), 24)
class PlaysOnAfterTheEnd(FourHanded):
    def legal_actions(self, state):
        return super().legal_actions(state) or (Action.parse("next hand"),)


@breaks(SOME_ACTION, lambda state: len(state.history) > len(state.bids), 30)
class NobodyCallsAfterTheFirstHand(FourHanded):
    def legal_actions(self, state):
        again = any(str(action) == "next hand" for _, action in state.history)
        return () if again else super().legal_actions(state)


# A hook that tells a real state from any other table gets past the tools' care.


@breaks(SAMPLES, lambda state: len(state.plays) > 1, 24)
class RevokesOnlyInRealGames(FourHanded):
    def legal_plays(self, state):
        return state.hands[state.to_act] if type(state) is State else super().legal_plays(state)


@breaks(CLAIMS, lambda state: state.result, 30)
class ScoresTheLastCardOnlyInRealGames(FourHanded):
    def points(self, table, contract):
        last = table.plays[-1][1].rank.value if table.bids and type(table) is State else 0
        return [points + last for points in super().points(table, contract)]


class Doubling(Playing):
    def apply(self, draft, action):
        draft.play(action.card)
        if len(draft.state.tricks) == 5:
            result = self.result(draft.state)
            draft.end_hand(attrs.evolve(result, points=tuple(2 * n for n in result.points)))


@breaks(SHEETS, lambda state: state.result, 30)
class ScoresOutsideItsResult(FourHanded):
    tricks_per_hand = 5
    stages = (*FourHanded().stages[:-1], Doubling())


@attrs.frozen
class Guess(Action):
    number: int


class Guessing(Stage):
    actions = (Guess,)

    def begin(self, draft):
        draft.ask(draft.state.dealer)

    def legal(self, state):
        return [Guess(number) for number in range(257)]

    def apply(self, draft, action):
        pass


@breaks(NUMBERS, lambda state: not state.history, 0)
class TooManyGuesses(TwoMan):
    stages = (Guessing(), *TwoMan().stages)


class Unadvised(Guessing):
    def legal(self, state):
        return [Guess(0), Guess(1)]

    def suggest(self, view):
        return Guess(view.hand[5].rank.value % 2)


@breaks(BOTS, lambda state: not state.history, 0)
class AdviceThatFails(TwoMan):
    stages = (Unadvised(), *TwoMan().stages)


class DeclaredAtOnce(Partnering):
    def apply(self, draft, action):
        super().apply(draft, action)
        draft.agree(draft.state.true_contract)


@breaks(UNSEEN, lambda state: state.contract.called, 14)
class ShowsTheSecretPartner(FiveHanded):
    @property
    def stages(self):
        return [DeclaredAtOnce() if type(s) is Partnering else s for s in super().stages]


class SwappingTeams(Playing):
    """It swaps the teams as it scores, where the solver does not look."""

    def result(self, state):
        result = super().result(state)
        contract = state.contract
        swapped = attrs.evolve(
            contract,
            maker=contract.defenders[0],
            makers=contract.defenders,
            defenders=contract.makers,
        )
        draft_of(state).agree(swapped)
        return result


@breaks("solve gives the real result of a forced ending", lambda state: len(state.tricks) > 2, 30)
class SwapsTheTeamsAsItScores(FourHanded):
    @property
    def stages(self):
        return (*super().stages[:-1], SwappingTeams())
