"""Writing a game."""

import json
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple

from euchre._support.checks import check_flags, wrong_type
from euchre.actions import Action, Call, DefendAlone, Discard, NextHand, Pass, Play
from euchre.cards import Card, Pile, in_pack_order
from euchre.contracts import HAND_SIZE
from euchre.core import Phase, State, last_action, shares_earlier_hands, this_hand
from euchre.errors import RecordError
from euchre.records.egn._game import Extra, Game, Line, put_back, version_for, write_metadata
from euchre.records.egn._ruleset import write_ruleset
from euchre.records.egn.fields import (
    BIDDING,
    DISCARD_KEY,
    GAME_TYPE,
    PLAY,
    Fields,
    write_call,
    write_card,
)
from euchre.records.egn.files import read_game
from euchre.records.reading import at, read_json
from euchre.rulings import OffTurn


class _WrittenMove(NamedTuple):
    before: State
    action: Action
    comments: list[str]
    made_up: bool


def dumps(
    game_or_state: Game | State, *, four_to_a_trick: bool = False, keep_unknown: bool = True
) -> str:
    """A game as the text of an `.egn` file, without any card or discard that was filled in.

    What the format cannot express raises `RecordError`.
    `four_to_a_trick` is as for `loads`. `keep_unknown` writes back the keys that the format lacks.
    """
    game = Game(state=game_or_state) if isinstance(game_or_state, State) else game_or_state
    if not isinstance(game, Game):
        raise wrong_type("the game", "a Game or a State", game)
    check_flags(four_to_a_trick=four_to_a_trick, keep_unknown=keep_unknown)
    with at("this game cannot be written as EGN"):
        state, start = game.state, game.state.start
        for _, action in state.history:
            if isinstance(action, OffTurn):
                raise RecordError(f"the format has no place for a {str(action).split()[0]}")
        metadata = write_metadata(game, keep_unknown)
        metadata["initialScore"] = start.score
        if game.claimed_score or state.phase is Phase.GAME_OVER:
            metadata["finalScore"] = game.claimed_score or state.score
        metadata["ruleset"] = write_ruleset(state.variant, start.hands_played)
        hands = () if game._has_no_deals else state.variant.replay_hands(state)
        deals = _write_deals(game, hands, four_to_a_trick)
        file = {
            "fileType": GAME_TYPE,
            "version": version_for(game),
            "metadata": metadata,
            "deals": deals,
        }
        # The reader knows the format's limits, and which cards the play implies.
        for number, lost in (losses := _lost(game, file, four_to_a_trick)).items():
            deals[number]["initialState"] = _write_start(game, hands[number][-1], lost)
        # Only an old file's `kitty` can have told more than the hands do.
        for number in _lost(game, file, four_to_a_trick) if losses and keep_unknown else ():
            kitty = set(hands[number][0].cards_in(Pile.kitty())) - game.filled_in[number]
            if kitty:
                deals[number]["initialState"]["kitty"] = [*map(write_card, in_pack_order(kitty))]
        extras = [*_extras_of(game)] if keep_unknown else []
        put_back(file, extras)
        text = json.dumps(file, indent=2) + "\n"
        with at("with its unknown keys, which can be left out") if extras else nullcontext():
            read_json(text)  # For the limits on a file as a whole.
    return text


def _lost(game: Game, file: object, four_to_a_trick: bool) -> dict[int, frozenset[Card]]:
    """By hand, the cards whose place the game knows and the file does not give."""
    again = read_game(Fields(json.loads(json.dumps(file))), four_to_a_trick)
    pairs = enumerate(zip(again.filled_in, game.filled_in, strict=False))
    return {number: read - known for number, (read, known) in pairs if read - known}


def _extras_of(game: Game) -> Iterator[Extra]:
    """The source's unknown keys, but for those of players and lines that are no longer there."""

    def places(lines: Sequence[Line]) -> dict[int, tuple[int, int]]:
        by_hand = groupby(lines, lambda line: line.state.hand_number)
        return {id(line.state): (hand, n) for hand, own in by_hand for n, line in enumerate(own)}

    source, now = game._source, places(game.lines)
    moved = {place: now.get(line) for line, place in places(source.lines).items()}
    for extra in source.extras:
        match extra.path:
            case "metadata", "players", int(seat), *_:
                if game.players[seat : seat + 1] == source.players[seat : seat + 1]:
                    yield extra
            case "deals", int(hand), "alternativeLines", int(number), *rest:
                if place := moved[hand, number]:
                    yield extra._replace(path=(*extra.path[:3], place[1], *rest))
            case _:
                yield extra


def _known_cards(state: State, made_up: frozenset[Card]) -> list[list[Card]]:
    return [[card for card in hand if card not in made_up] for hand in state.deal.hands]


def _write_start(game: Game, end: State, needed: frozenset[Card] = frozenset()) -> dict[str, Any]:
    """A deal's `initialState`. A hand that holds a `needed` card is always listed.

    Otherwise none is that the source left out, nor a part of one that the play shows anyway: the
    format's replayer takes a short list for the whole hand.
    """
    number, shown = end.hand_number, {card for _, card in end.plays}.union(*end.discards)
    listed = []
    for seat, hand in enumerate(_known_cards(end, game.filled_in[number])):
        left_out = (number, seat) in game._source.unlisted
        shown_part = len(hand) < HAND_SIZE and shown >= {*hand}
        idle = (left_out or shown_part) and needed.isdisjoint(hand)
        listed.append([] if idle else [*map(write_card, hand)])
    assert end.upcard is not None
    start = {"dealer": end.dealer, "upCard": write_card(end.upcard)}
    return start | {"playerCards": listed} if any(listed) else start


def _write_deals(
    game: Game, hands: Sequence[Sequence[State]], four_to_a_trick: bool
) -> list[dict[str, Any]]:
    states = [state for hand in hands for state in hand] or [game.state]
    moves, starts = _moves(game, states, 0, 0), [0, *accumulate(map(len, hands))]
    deals: list[dict[str, Any]] = []
    for number, hand in enumerate(hands):
        dealt = _write_start(game, hand[-1])
        with at(f"deal {number + 1}"):
            own = moves[starts[number] : starts[number + 1] - 1]
            phases = _phases(own, hand[0], hand[-1], game.filled_in[number], four_to_a_trick)
        deals.append({"dealNumber": number, "initialState": dealt, "phases": phases})
    for count, line in enumerate(game.lines):
        with at(f"lines[{count}]"):
            written = _write_line(line, game, states, four_to_a_trick)
        deals[line.state.hand_number].setdefault("alternativeLines", []).append(written)
    return deals


def _write_line(
    line: Line, game: Game, states: Sequence[State], four_to_a_trick: bool
) -> dict[str, object]:
    branch, own = line.branch, this_hand(line.state)
    apart = RecordError(f"it does not share the game's first {branch} actions")
    if branch >= len(states):
        raise apart
    fork = states[branch]
    start = branch - len(fork.turns)  # Where this hand begins in the game.
    if line.state.hand_number > fork.hand_number:
        raise RecordError("it runs on into another hand")
    if branch - start >= len(own) or not _same_past(fork, own[branch - start], game, start):
        raise apart
    # The format has no number for a discard or a lone defence, so such a line repeats the call.
    while states[branch].phase in (Phase.DISCARDING, Phase.DEFENDING):
        branch -= 1
    fork, moves = states[branch], _moves(line, own[branch - start :], branch, line.branch)
    return {
        "branchIndex": len(fork.bids) + len(fork.plays),
        "phases": _phases(moves, fork, line.state, frozenset(), four_to_a_trick),
    }


def _same_past(ours: State, theirs: State, game: Game, start: int) -> bool:
    """Whether a line starts as the game does, but for what was filled in."""
    # A loaded line has the very same earlier hands, and comparing them for each would be slow.
    shared = shares_earlier_hands(ours, theirs)

    def known(state: State) -> object:
        hands = [set(hand) for hand in _known_cards(state, game.filled_in[ours.hand_number])]
        past = enumerate(state.turns, start) if shared else enumerate(state.history)
        moves = [move for index, move in past if index not in game.filled_discards]
        return state.variant, state.hand_number, state.upcard, hands, moves

    return known(ours) == known(theirs)


def _moves(
    record: Game | Line, states: Sequence[State], first: int, own: int
) -> list[_WrittenMove]:
    """The actions between some states, from index `first`. Comments may start at index `own`."""
    moves = [
        _WrittenMove(before, last_action(after), [], index in record.filled_discards)
        for index, (before, after) in enumerate(pairwise(states), first)
    ]
    for comment in record.comments:
        with at(f"the comment on action {comment.index}"):
            if not own <= comment.index < first + len(moves):
                raise RecordError("there is no such action" + (" in the line" if own else ""))
            move = moves[comment.index - first]
            if move.before.phase is Phase.DEFENDING or isinstance(move.action, NextHand):
                raise RecordError("only bids, discards and cards played can have comments")
            move.comments.append(comment.text)
    return moves


def _phases(
    moves: Sequence[_WrittenMove],
    start: State,
    end: State,
    made_up: frozenset[Card],
    four_to_a_trick: bool,
) -> list[dict[str, Any]]:
    """The phases that lead from one state of a hand to another."""
    bidding: dict[str, Any] = {"phaseNumber": 0, "type": BIDDING, "calls": [], "isAlone": False}
    play: dict[str, Any] = {"phaseNumber": 1, "type": PLAY, "tricks": []}

    def note(phase: dict[str, Any], key: str, position: int, move: _WrittenMove) -> None:
        if move.comments:
            phase.setdefault(key, {})[str(position)] = move.comments

    for move in moves:
        match move.action:
            case Pass() | Call() if move.before.phase is Phase.BIDDING:
                note(bidding, "callAnnotations", len(bidding["calls"]), move)
                bidding["calls"].append(write_call(move.action, move.before.bidding_round))
                bidding["isAlone"] = isinstance(move.action, Call) and move.action.alone
            case Discard(card):
                note(bidding, "callAnnotations", DISCARD_KEY, move)
                if not move.made_up and card not in made_up:
                    bidding["discard"] = write_card(card)
            case Pass() if end.phase is Phase.DEFENDING:
                raise RecordError("it cannot stop between the two answers on defending alone")
            case DefendAlone():
                bidding["aloneDefender"] = move.before.to_act
            case Play(card):
                tricks = play["tricks"]
                if not move.before.trick or not tricks:
                    tricks.append([])
                earlier = sum(4 if four_to_a_trick else len(trick) for trick in tricks[:-1])
                note(play, "playAnnotations", last := earlier + len(tricks[-1]), move)
                tricks[-1].append(write_card(card))
    notes = play.get("playAnnotations")
    if notes and max(map(int, notes)) < sum(map(len, play["tricks"])) <= last:
        notes[str(last)] = []  # Only counting four to a trick gives this key, so a reader can tell.
    if start.phase is not Phase.BIDDING:
        return [play]
    return [bidding, play] if end.phase is Phase.PLAYING or end.tricks else [bidding]
