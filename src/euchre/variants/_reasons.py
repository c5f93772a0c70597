"""Words for why an action is illegal.

Nothing here decides what is legal. It works from the player's view, so it gives away no card.
"""

from euchre.actions import Action, Call, DefendAlone, Discard, NextHand, Pass, Play
from euchre.cards import JOKER, Card
from euchre.errors import Reason
from euchre.ranking import effective_suit, playable
from euchre.table import Phase
from euchre.view import View

GAME_OVER = Reason("game_over", "The game is over.")
NOT_YOUR_TURN = Reason("not_your_turn", "It is not your turn.")
HOUSE_RULE = Reason("house_rule", "This table's rules do not allow that now.")

_EXPECTED: dict[Phase, tuple[tuple[type[Action], ...], str]] = {
    Phase.BIDDING: ((Pass, Call), "Trump has not been called yet: it is time to bid."),
    Phase.DISCARDING: ((Discard,), "You must discard first."),
    Phase.DEFENDING: ((Pass, DefendAlone), "You must first defend alone or pass."),
    Phase.PLAYING: ((Play,), "You must play a card."),
    Phase.HAND_OVER: ((NextHand,), "The hand is over: it is time to deal the next."),
}


def explain(view: View, action: Action) -> Reason:
    """Why the seat to act may not take an action that is not among its legal ones."""
    expected, reminder = _EXPECTED[view.phase]
    if not isinstance(action, expected):
        return Reason("wrong_phase", reminder)
    match action:
        case Pass() if view.phase is Phase.BIDDING and not view.variant.may_pass(view):
            why = "The joker is turned up" if view.upcard is JOKER else "You are stuck"
            return Reason("must_call", f"{why}: you must call trump.")
        case Call():
            return _bad_call(view, action)
        case Discard(card) | Play(card) if card not in view.hand:
            return Reason("not_in_hand", f"You do not hold the {card.name}.")
        case Discard(view.upcard) if not view.variant.may_discard_upcard:
            return Reason("must_keep_upcard", "You may not discard the upcard.")
        case Play(card) if view.trick:
            return _bad_play(view, card)
    return HOUSE_RULE


def _bad_call(view: View, call: Call) -> Reason:
    variant, suit = view.variant, call.suit
    if Call(suit, not call.alone) in view.legal_actions:
        if call.alone:
            return Reason("may_not_go_alone", "You may not go alone.")
        return Reason("must_go_alone", "If you call now, you must go alone.")
    if suit not in variant._suits_on_offer(view):
        if suit is None:
            why = "may be called only in round two" if variant.no_trump else "is not played here"
            return Reason("suit_not_on_offer", f"No trump {why}.")
        if view.bidding_round == 1:
            message = f"In round one you may call only {view.upcard.suit}, the upcard's suit."
        else:
            message = f"You may not call {suit}: that suit was turned down."
        return Reason("suit_not_on_offer", message)
    if not variant._holds_enough(view, view.hand, suit):
        return Reason("must_hold_trump", f"To call {suit} you must hold a card of that suit.")
    return HOUSE_RULE


def _bad_play(view: View, card: Card) -> Reason:
    _, led = view.trick[0]
    following = playable(view.hand, led, view.trump)
    if card in following:
        return HOUSE_RULE
    suit = effective_suit(led, view.trump)
    message = f"You must follow {suit}"
    # Name a card that is not of the suit it shows, if that is what could have misled the player.
    for odd in (led, card, *following):
        counts_as = effective_suit(odd, view.trump)
        disguised = odd is JOKER or odd.suit is not counts_as
        if disguised and (odd is not card or (odd.suit is suit and odd is not JOKER)):
            message += f": the {odd.name} is a {str(counts_as)[:-1]} in this hand"
            break
    return Reason("must_follow_suit", message + ".")
