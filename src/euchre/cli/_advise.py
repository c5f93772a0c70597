"""Advice on a hand at a real table, from its story as the players tell it."""

import argparse
import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from random import Random
from typing import Any

from euchre import narration
from euchre._support.checks import brief, check_int
from euchre._support.words import PLACES, count, listed, whose
from euchre.actions import PASS, Action, Bid, BidAlone, Call
from euchre.bots.search_bot import advice
from euchre.bots.values import Analysis
from euchre.cards import card_words
from euchre.cli._flags import add_game_flags, add_samples_flag, chosen_variant
from euchre.core import Phase, View
from euchre.errors import EuchreError
from euchre.reasons import Reason
from euchre.review import review
from euchre.search import sample_state
from euchre.search.reconstruction import Reconstruction, parts_of, view_from
from euchre.variants import Variant
from euchre.variants.table_talk import bid_with_trump, only_alone, read_choice


def rows(labels: Mapping[Action, str], analyses: Mapping[Action, Analysis]) -> Iterator[str]:
    """A line for each action. Each names its units, since a listener cannot look up a column."""
    width = max(map(len, labels.values()))
    for action, label in labels.items():
        found = analyses[action]
        yield f"{label:<{width}}  {found.points:+z6.2f} points  {found.win_chance:6.1%} to win"


DEALER = 0
"""So that every other seat's number is its place from the dealer's left."""

_LONGEST = 12  # words to a choice
_EXAMPLES = {
    Phase.BIDDING: "pass, order it up, or a suit: the bidding comes before the cards",
    Phase.AUCTION: "pass, a number or alone, or a bid with its trump, such as 4 spades",
    Phase.DEFENDING: "pass or defend alone",
    **dict.fromkeys(
        [Phase.DISCARDING, Phase.GIVING, Phase.PARTNERING, Phase.PLAYING], "a card, such as JH"
    ),
}


def view_after(story: str, variant: Variant, received: str, **known: Any) -> View:
    """The view at the end of a story. With no story, the earlier seats have passed."""
    said: list[str | None] = []  # For each action, unless it went without saying.
    actions: list[Action] = []
    trumps: dict[int, Call | None] = {}  # By seat, as said with its last bid.

    def so_far() -> View:  # Unlike `view_from`, it allows that more cards are yet to be received.
        return Reconstruction(variant, dealer=DEALER, **known).told(actions, received)

    with _in_the_tellers_words(said, _names(variant, known["seat"])):
        view = so_far()
        for part in parts_of(re.sub(r"\.\s", ";", story)):
            words = [*map(str, card_words(part))]
            while words:
                if (call := _implied(trumps, view)) and not _is_a_call(words, view):
                    said.append(None)
                    actions.append(call)
                    view = so_far()
                said.append(part)
                try:
                    action, length = _first_choice(words, view)
                    if (call := _implied(trumps, view)) and action != call:
                        raise EuchreError(f"the winning bid said that it would {call.describe()}")
                except EuchreError as error:
                    raise EuchreError(f"actions[{len(actions)}]: {error}") from None
                if length < len(words):
                    said[-1], part = " ".join(words[:length]), " ".join(words[length:])
                # "Order it up, alone" is one call. A defender must say "defend alone".
                if actions and isinstance(last := actions[-1], Call) and only_alone(f"{said[-1]}"):
                    said[-2:] = [", ".join(filter(None, said[-2:]))]
                    action = Call(last.suit, True, low=last.low)
                    actions.pop()
                if isinstance(action, Bid | BidAlone):
                    bid = bid_with_trump(" ".join(words[:length]))
                    trumps[view.to_act] = bid and bid.call
                actions.append(action)
                view, words = so_far(), words[length:]
        if (call := _implied(trumps, view)) and view.to_act != view.seat:
            said.append(None)
            actions.append(call)
        if not said:
            while view.to_act not in (view.seat, DEALER):
                said.append("pass")
                actions.append(PASS)
                view = so_far()
        return view_from(variant, dealer=DEALER, actions=actions, received=received, **known)


def _implied(trumps: dict[int, Call | None], view: View) -> Call | None:
    """The call that is due, if the winner of the auction said it with their bid."""
    return trumps.get(view.to_act) if view.phase is Phase.BIDDING else None


def _is_a_call(words: list[str], view: View) -> bool:
    return isinstance(_first_choice(words, view)[0], Call)


def _first_choice(words: list[str], view: View) -> tuple[Action, int]:
    """Passes and cards may be told without commas, so the longest start that reads is taken."""
    if view.result:
        raise EuchreError("the hand is already over")
    failure = None
    for length in range(min(len(words), _LONGEST), 0, -1):
        try:
            return read_choice(" ".join(words[:length]), view), length
        except EuchreError as error:
            failure = failure or error
    raise EuchreError(f"{failure} (say {_EXAMPLES.get(view.phase, 'one choice at a time')})")


@contextmanager
def _in_the_tellers_words(said: list[str | None], names: list[str]) -> Iterator[None]:
    def step(found: re.Match[str]) -> str:
        steps = [*filter(None, said[: int(found[1]) + 1])]
        return f"step {len(steps)} of the story, {brief(steps[-1])}"

    def name(found: re.Match[str]) -> str:
        seat = int(found[1])
        if seat >= len(names):
            return found[0]
        return whose(names, seat) if found[2] else names[seat].lower()

    try:
        yield
    except EuchreError as error:
        message = re.sub(r"\bseat (\d)\b('s)?", name, str(error))
        message = re.sub(r"\breceived(?=:| lists| must)", "--received", message)
        raise EuchreError(re.sub(r"actions\[(\d+)\](?=:)", step, message, count=1)) from None


_POINTS = r"\s*(-?[0-9]{1,9})\s*"


def advise_command(parser: argparse.ArgumentParser) -> None:
    """Say what to do with a hand at a real table, or review one that is over."""
    parser.add_argument("hand", metavar="HAND", nargs="+", help="your cards, as they were dealt")
    parser.add_argument("--upcard", metavar="CARD", help="the card that was turned up")
    parser.add_argument(
        "--seat",
        required=True,
        metavar="PLACE",
        help="first, second, third and so on from the dealer's left, or dealer",
    )
    parser.add_argument("--score", metavar="OURS-THEIRS", help="such as 6-9 (default: 0-0)")
    parser.add_argument(
        "--story",
        default="",
        metavar="TEXT",
        help='all that has happened in this hand, such as "pass, order it up, AS, 9S" '
        "(default: those before you have passed)",
    )
    parser.add_argument(
        "--received",
        default="",
        metavar="CARDS",
        help="the cards that you took from a dummy, the kitty or your partner, in order",
    )
    parser.add_argument(
        "--hands-played", type=int, default=0, metavar="N", help="for a game with a hand_limit"
    )
    add_samples_flag(parser)
    parser.add_argument("--json", action="store_true", help="print the advice as JSON")
    add_game_flags(parser)
    parser.set_defaults(run=_advise)


def _advise(args: argparse.Namespace) -> None:
    if "bot" in args:
        raise EuchreError("the advice is always SearchBot's: drop --bot")
    samples, view = check_int("--samples", args.samples, 1), _view(args)
    position = [*_position(view)]
    if view.result:
        _look_back(view, position, args)
        return
    if view.to_act != view.seat:
        raise EuchreError("\n".join([_why_not(view), *position]))
    best, analyses, why, maxim = advice(view, Random(getattr(args, "seed", 0)), samples)
    ranked = [*analyses]
    if args.json:
        choices = [_jsonable(action, analyses[action]) for action in ranked]
        told = {"position": " ".join(position), "best": str(best), "reason": _coded(maxim)}
        print(json.dumps(told | {"choices": choices}))
    else:
        table = rows({action: action.describe() for action in ranked}, analyses)
        print(*position, f"Advice: {best.describe()}. {why}".rstrip(), *table, sep="\n")


def _look_back(view: View, position: list[str], args: argparse.Namespace) -> None:
    """Review the seat's own decisions. Any deal that fits the story gave it the same views."""
    seed = getattr(args, "seed", 0)
    state = sample_state(view, Random(seed))
    found = review(state, seats=[view.seat], seed=seed, samples=args.samples)
    before = view.variant.replay(state)
    if args.json:
        marks = [
            {"action": str(mark.action), "better": str(mark.better), "rating": mark.rating}
            | {"points_lost": mark.points_lost, "win_chance_lost": mark.win_chance_lost}
            | {"reason": _coded(mark.reason)}
            for mark in found.marks
        ]
        print(json.dumps({"position": " ".join(position), "judged": found.judged, "marks": marks}))
        return
    judged = count(found.judged, "decision")
    print(*position, sep="\n")
    print(f"The hand is over. Judged {judged} of yours, and marked {len(found.marks) or 'none'}.")
    for mark in found.marks:
        then = before[mark.index]
        when = f"In trick {len(then.tricks) + 1} you" if then.phase is Phase.PLAYING else "You"
        print(f"{when} chose to {mark.action.describe()}. {mark}")


def _view(args: argparse.Namespace) -> View:
    variant = chosen_variant(args)
    if variant.has_upcard and args.upcard is None:
        raise EuchreError("give the card that was turned up, as in --upcard 9H")
    if not variant.has_upcard and args.upcard is not None:
        raise EuchreError("this game has no upcard: drop --upcard")
    seat = _seat(args.seat, variant.players)
    return view_after(
        args.story,
        variant,
        seat=seat,
        hand=" ".join(args.hand),
        upcard=args.upcard,
        received=args.received,
        score=None if args.score is None else _score(args.score, variant, seat),
        hands_played=args.hands_played,
    )


def _seat(place: str, players: int) -> int:
    """A bare number is refused, since elsewhere that is a seat, counted from 0."""
    word = place.lower().replace("seat", "").strip()
    if word == "dealer":
        return DEALER
    for number in range(1, players + 1):
        if word in PLACES[number - 1 : number] or re.fullmatch(f"{number}(st|nd|rd|th)", word):
            return number % players
    places = listed([*PLACES[: players - 1], "dealer"], "or")
    raise EuchreError(f"--seat must be {places}, from the dealer's left, not {brief(place)}")


def _score(text: str, variant: Variant, seat: int) -> list[int]:
    """Points by side, from ours followed by the others' as they come round from our left."""
    players = variant.players
    sides = [*dict.fromkeys(variant.side_of((seat + n) % players) for n in range(players))]
    if not (found := re.fullmatch("(?:[-\u2013:,]|to)".join([_POINTS] * len(sides)), text)):
        example = "-".join(str(6 + n) for n in range(len(sides)))
        raise EuchreError(
            f"--score takes each side's points, ours first, as in {example}, not {brief(text)}"
        )
    return [int(found[1 + sides.index(side)]) for side in range(len(sides))]


def _names(variant: Variant, seat: int) -> list[str]:
    """The players, as this seat would speak of them."""
    players, ours = variant.players, variant.sides[variant.side_of(seat)]

    def name(other: int) -> str:
        left, right = (other - seat) % players, (seat - other) % players
        way = "left" if left < right else "right"
        if other == seat:
            return "You"
        if other in ours:
            return "your partner" if len(ours) == 2 else f"your partner on the {way}"
        if left == right:
            return "your opponent" if players == 2 else "the player opposite"
        places = min(left, right)
        nth = f"{PLACES[places - 1]} " if places > 1 else ""
        return f"the {nth}player on your {way}"

    return [*map(name, range(players))]


def _position(view: View) -> Iterator[str]:
    """The position said back, so that a mistyped story shows."""
    names = _names(view.variant, view.seat)
    place = _opening(f"{names[DEALER]} dealt.")
    if view.contract and view.seat in view.contract.sitting_out:
        place += " You sit this hand out."
    score = [narration.score(view, names)] * any(view.score)
    yield " ".join([place, narration.hand(view), *score])
    told: list[Callable[[View, list[str]], str]] = []
    if view.upcard or view.contract:
        told.append(narration.upcard_or_trump)
    if not view.contract:
        told.append(narration.bids)
    if view.tricks:
        told.append(narration.tricks_won)
    if view.phase is Phase.PLAYING:
        told.append(narration.this_trick)
    yield " ".join(_opening(tell(view, names)) for tell in told)


def _opening(sentences: str) -> str:
    return re.sub(r"(?:^|(?<=\. ))[a-z]", lambda letter: letter[0].upper(), sentences)


def _why_not(view: View) -> str:
    if view.contract and view.seat in view.contract.sitting_out:
        return "you sit this hand out, so there is nothing to decide."
    turn = narration.whose_turn(view, _names(view.variant, view.seat))
    return f"the story stops short of your turn. {turn}"


def _coded(maxim: Reason | None) -> dict[str, str] | None:
    return {"code": maxim.code, "message": maxim.message} if maxim else None


def _jsonable(action: Action, found: Analysis) -> dict[str, object]:
    return {
        "action": str(action),
        "label": action.describe(),
        "points": found.points,
        "points_standard_error": found.points_standard_error,
        "win_chance": found.win_chance,
        "win_chance_standard_error": found.win_chance_standard_error,
        "outcomes": {outcome.value: chance for outcome, chance in found.outcomes.items()},
    }
