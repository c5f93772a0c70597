"""Small games that use what the built-in ones do not: equal cards, no upcard, moves in mid-play."""

import attrs

from euchre import Action, Card, Contract, Pile, Stage, Suit, Variant, parse_cards
from euchre.stages import Playing
from tests.stages.manual import Swap


class HeartsAreTrump(Stage):
    def begin(self, draft):
        maker = draft.state.dealer
        sides = {"makers": (maker,), "defenders": (1 - maker,), "tricks_needed": 2}
        draft.agree(Contract(maker=maker, trump=Suit.HEARTS, alone=False, **sides))


class Trading(Stage):
    """The dealer passes a card across, and is passed one back."""

    actions = (Swap,)

    def begin(self, draft):
        draft.ask(draft.state.dealer)

    def legal(self, state):
        return [Swap(card) for card in dict.fromkeys(state.hands[state.to_act])]

    def apply(self, draft, action):
        seat = draft.state.to_act
        draft.move([action.card], Pile.hand(seat), Pile.hand(1 - seat))
        if seat == draft.state.dealer:
            draft.ask(1 - seat)


class Twins(Variant):
    sides = ((0,), (1,))
    pack = parse_cards("AH AH KH KH AS AS KS KS")
    hand_size = 3
    has_upcard = False
    stages = (HeartsAreTrump(), Trading(), Playing())


@attrs.frozen
class Exchange(Action):
    card: Card


class Exchanging(Stage):
    """Once a hand, before playing to the second trick, a seat may change a card for the kitty's."""

    actions = (Exchange,)
    during = Playing.phase

    def legal(self, state):
        allowed = len(state.tricks) == 1 and not state.moves
        return [Exchange(card) for card in state.hands[state.to_act] if allowed]

    def apply(self, draft, action):
        seat = draft.state.to_act
        draft.move([action.card], Pile.hand(seat), Pile("aside", seat))
        draft.move(draft.state.cards_in(Pile.kitty())[:1], Pile.kitty(), Pile.hand(seat))


class SecondThoughts(Twins):
    pack = parse_cards("AH KH QH AS KS QS AC KC")
    stages = (HeartsAreTrump(), Exchanging(), Playing())
