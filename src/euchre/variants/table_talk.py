"""Reading a choice in the words that people say at a table.

It goes by one seat's view, whoever is to act, so it can give away no card.
"""

import re
from contextlib import suppress

import attrs

from euchre._support.checks import brief
from euchre._support.spelling import plain_words
from euchre.actions import (
    DEFEND_ALONE,
    NEXT_HAND,
    PASS,
    Action,
    Bid,
    BidAlone,
    Call,
    named_cards,
    verb,
)
from euchre.bidding import high_bid
from euchre.cards import JOKER, Card, Rank, Suit
from euchre.core import Phase, View, rulebook_of
from euchre.core.blanks import BlankError, ask
from euchre.errors import EuchreError

_LONGEST = 200  # characters
_FILLER = re.compile(r"^(?:and |then )*|\bi(?:['\u2019](?:ll|m)| will| am)? |\bplease\b|[.!]")
_VERBS = "pass|order|pick|turn|call|play|lead|discard|bid|assist|go"
_TENSE = re.compile(rf"\b({_VERBS})(?:e?s|ed|d?ing)\b")
_ALONE = re.compile(
    r"\b(?:and )?(?:(?:go(?:ing)?|play) (?:it )?)?(?:alone|loner)\b(?: in\b| on\b)?"
)
_ORDER = re.compile(r"(?:(?:order|pick|take)(?: it| me| you)?(?: up)?|assist|up)(?: partner)?")
_NAMING = re.compile(
    r"^(?:(?:call|make)(?: it)?|order up|trumps? (?:is|are)) "
    r"| (?:is |are )?trumps?$(?<!no.trump)(?<!no.trumps)"
)
_BOWER = re.compile(r"\b(?:the )?(right|left)(?: bower)?\b")
_OF_TRUMPS = re.compile(r"\bof trumps?\b")
# "7 spades" may already have been taken for a card, and so come as "7s".
_TRICKS_AND_TRUMP = re.compile(r"([0-9]+|[a-z]+(?= )|t) ?(?:in |of )?([^0-9]+)")
_VERB_DUE = {
    Phase.AUCTION: "bid",
    Phase.PARTNERING: "partner",
    Phase.DISCARDING: "discard",
    Phase.GIVING: "give",
    Phase.BIDDING: "go under",
}


def read_choice(text: str, view: View) -> Action:
    """What a seat means by some words. It need not be legal."""
    if len(text) <= _LONGEST:
        if (bid := bid_with_trump(text)) and view.phase is Phase.AUCTION:
            return bid if names_trump(view) else _without_trump(bid, view)
        if bid and bid.call and attrs.evolve(bid, call=None) == _bid_won(view):
            return bid.call
        with suppress(EuchreError):
            return view.variant.parse_action(text)
        for action in view.legal_actions:
            if plain_words(text) == plain_words(action.describe()):
                return action
        words = _TENSE.sub(r"\1", _without_filler(text))
        if view.to_act == view.dealer:
            words = re.sub("^(?:the )?dealer ", "", words)
        if (meant := _bid(words, view) or _with_its_verb(words, view)) is not None:
            return meant
    raise EuchreError(f"cannot read {brief(text)} as a choice, a card or a bid")


def bid_with_trump(text: str) -> Bid | BidAlone | None:
    """A bid that is said with its trump, such as "4 spades" or "alone in hearts"."""
    said = _TENSE.sub(r"\1", _without_filler(text)).removeprefix("bid ")
    rest, alone = _ALONE.subn(" ", re.sub(r"(shoot the )?moon", "alone", said))
    if alone:
        tricks, trump = "alone", plain_words(rest)
    elif found := _TRICKS_AND_TRUMP.fullmatch(said):
        tricks, trump = {"t": "10"}.get(found[1], found[1]), found[2]
    else:
        return None
    with suppress(EuchreError):
        bid = Action.parse(f"bid {tricks} {'notrump' if trump in ('no', 'high') else trump}")
        if isinstance(bid, Bid | BidAlone) and bid.call:
            return bid
    return None


def _without_trump(bid: Bid | BidAlone, view: View) -> Action:
    """The winner calls later, but must not be held to a bid whose call can never be made."""
    with suppress(BlankError):  # It may depend on how the auction ends.
        calls = ask(view.variant.legal_calls, {"upcard": view.upcard, "bidding_round": 1})
        if bid.call and bid.call not in calls:
            raise EuchreError(f"you cannot {bid.call.describe()} in this game")
    return attrs.evolve(bid, call=None)


def _bid_won(view: View) -> Bid | BidAlone | None:
    """The bid whose trump is now to be named. Its winner may say it again with the suit."""
    high = high_bid(view.bids) if view.phase is Phase.BIDDING else None
    return high[1] if high else None


def names_trump(view: View) -> bool:
    """Whether this game's bids have a call."""
    return ("bid_suits", True) in rulebook_of(view.variant).house_rules


def only_alone(text: str) -> bool:
    """Whether some words say "alone", and nothing else."""
    return bool(_ALONE.fullmatch(_without_filler(text)))


def _without_filler(text: str) -> str:
    return plain_words(_FILLER.sub(" ", plain_words(text)))


def _bid(words: str, view: View) -> Action | None:
    match words, view.phase:
        case "next" | "deal", Phase.HAND_OVER:
            return NEXT_HAND
        case ("p" | "knock", _) | ("no" | "n", Phase.DEFENDING):
            return PASS
        case "yes" | "y" | "defend", Phase.DEFENDING:
            return DEFEND_ALONE
        case "moon" | "shoot the moon", Phase.AUCTION:
            return BidAlone()
        case "turn it down" | "turn down" | "turn it over" | "down", _:
            if not _upcard_on_offer(view) or view.to_act != view.dealer:
                raise EuchreError("only the dealer turns the upcard down, in round one")
            return PASS
    rest, lone = _ALONE.subn(" ", words)
    rest, alone = _NAMING.sub("", plain_words(rest)), bool(lone)
    if rest and view.upcard is None and isinstance(_bid_won(view), BidAlone):
        alone = False
    if alone and not rest and view.phase is not Phase.BIDDING:
        return BidAlone() if view.phase is Phase.AUCTION else DEFEND_ALONE
    if (alone and not rest) or _ORDER.fullmatch(rest):
        return Call(_ordered_suit(view), alone)
    if rest == "high":
        return Call(None, alone)
    if rest == "next" and view.upcard not in (None, JOKER):
        return Call(view.upcard.suit.next, alone)
    with suppress(EuchreError):
        return Action.parse(f"call {rest}{' alone' * alone}")
    return None


def _upcard_on_offer(view: View) -> bool:
    return view.upcard is not None and view.contract is None and view.bidding_round == 1


def _ordered_suit(view: View) -> Suit:
    if view.contract:
        raise EuchreError("trump has already been called")
    if view.upcard is None:
        raise EuchreError("this game has no upcard to order up")
    if not _upcard_on_offer(view) or view.upcard is JOKER:
        raise EuchreError("there is no suit to order up, so name one")
    return view.upcard.suit


def _with_its_verb(words: str, view: View) -> Action | None:
    """Cards alone mean whatever is done with cards now, and a number alone is a bid."""
    words = _BOWER.sub(lambda bower: str(_bower(bower[1], view)), words)
    words = _OF_TRUMPS.sub(lambda _: f"of {_trump(view)}", words)
    words = re.sub("^bury ", "discard ", re.sub("^lead ", "play ", words))
    words = re.sub(r"\b(?:the )?up ?card\b", str(view.upcard or "upcard"), words)
    if view.phase is Phase.PARTNERING:
        words = re.sub("^(?:call|name|want) (?:for )?| (?:as|for) (?:my |a )?partner$", "", words)
    offered = [verb(type(action)) for action in view.legal_actions if named_cards(action)]
    for start in dict.fromkeys(["", *offered, _VERB_DUE.get(view.phase, ""), "play"]):
        with suppress(EuchreError):
            return view.variant.parse_action(f"{start} {words}")
    return None


def _bower(which: str, view: View) -> Card:
    return Card(Rank.JACK, _trump(view) if which == "right" else _trump(view).next)


def _trump(view: View) -> Suit:
    if view.trump is None:
        raise EuchreError("no suit is trump, so name the card by its rank and suit")
    return view.trump
