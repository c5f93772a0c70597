"""Writing a game."""

import json
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from euchre._checks import wrong_type
from euchre.actions import Action, Call, DefendAlone, Discard, NextHand, Pass, Play
from euchre.cards import Card
from euchre.core.phase import Phase
from euchre.core.state import State
from euchre.errors import RecordError
from euchre.records._reading import at
from euchre.records.egn._fields import BIDDING, DISCARD_KEY, GAME_TYPE, PLAY, write_call, write_card
from euchre.records.egn._files import loads
from euchre.records.egn._game import Game, Line
from euchre.records.egn._metadata import version_for, write_metadata
from euchre.records.egn._ruleset import write_ruleset


class _Move(NamedTuple):
    before: State
    action: Action
    comments: list[str]
    made_up: bool


def dumps(game_or_state: Game | State) -> str:
    """A game as the text of an `.egn` file, without any card or discard that was filled in.

    For a loaded record, pass the `Game`. Its `state` alone does not say which cards were filled
    in, so they would be written as fact. What the format cannot express raises `RecordError`.
    """
    game = Game(state=game_or_state) if isinstance(game_or_state, State) else game_or_state
    if not isinstance(game, Game):
        raise wrong_type("the game", "a Game or a State", game)
    with at("this game cannot be written as EGN"):
        state, start = game.state, game.state.start
        metadata = write_metadata(game)
        metadata["initialScore"] = start.score
        if game.claimed_score or state.phase is Phase.GAME_OVER:
            metadata["finalScore"] = game.claimed_score or state.score
        metadata["ruleset"] = write_ruleset(state.variant, start.hands_played)
        file = {"fileType": GAME_TYPE, "version": version_for(game), "metadata": metadata}
        text = json.dumps({**file, "deals": _write_deals(game)}, indent=2) + "\n"
        loads(text)  # The reader knows the format's limits.
    return text


def _write_deals(game: Game) -> list[dict[str, Any]]:
    if game._has_no_deals:
        return []
    moves, states = _moves(game, 0), game.state.variant.replay(game.state)
    starts = [index for index, state in enumerate(states) if not state.turns]
    made_up = game.filled_in
    deals: list[dict[str, Any]] = []
    for number, (start, stop) in enumerate(pairwise([*starts, len(states)])):
        deal = states[start].deal
        hands = [[write_card(c) for c in hand if c not in made_up[number]] for hand in deal.hands]
        dealt = {"dealer": states[start].dealer, "upCard": write_card(deal.upcard)}
        with at(f"deal {number + 1}"):
            phases = _phases(
                moves[start : stop - 1], states[start], states[stop - 1], made_up[number]
            )
        deals.append(
            {
                "dealNumber": number,
                "initialState": {**dealt, "playerCards": hands},
                "phases": phases,
            }
        )
    for count, line in enumerate(game.lines):
        with at(f"lines[{count}]"):
            own, number = _moves(line, line.branch), line.state.hand_number
            if line.branch > min(len(own), len(moves)) or not _same_past(line, game, states):
                raise RecordError(f"it does not share the game's first {line.branch} actions")
            if states[line.branch].hand_number != number:
                raise RecordError("it runs on into another hand")
            written = _write_line(line, own, states)
        deals[number].setdefault("alternativeLines", []).append(written)
    return deals


def _same_past(line: Line, game: Game, states: Sequence[State]) -> bool:
    """Whether a line starts as the game does, but for what was filled in."""
    ours, theirs = states[line.branch], line.state.variant.replay(line.state)[line.branch]
    made_up = game.filled_in[ours.hand_number]

    def known(state: State) -> object:
        hands = [set(hand) - made_up for hand in state.deal.hands]
        moves = [move for n, move in enumerate(state.history) if n not in game.filled_discards]
        return state.variant, state.upcard, hands, moves

    return known(ours) == known(theirs)


def _write_line(line: Line, moves: list[_Move], states: Sequence[State]) -> dict[str, object]:
    branch = line.branch
    # The format has no number for a discard or a lone defence, so such a line repeats the call.
    while states[branch].phase in (Phase.DISCARDING, Phase.DEFENDING):
        branch -= 1
    fork = states[branch]
    return {
        "branchIndex": len(fork.bids) + len(fork.plays),
        "phases": _phases(moves[branch:], fork, line.state, made_up=frozenset()),
    }


def _moves(record: Game | Line, first: int) -> list[_Move]:
    """Every action of a game or a line, whose own actions start at `first`."""
    states = record.state.variant.replay(record.state)
    moves = [
        _Move(states[index], action, [], index in record.filled_discards)
        for index, (_, action) in enumerate(record.state.history)
    ]
    for comment in record.comments:
        with at(f"the comment on action {comment.index}"):
            if not first <= comment.index < len(moves):
                raise RecordError("there is no such action" + (" in the line" if first else ""))
            move = moves[comment.index]
            if move.before.phase is Phase.DEFENDING or isinstance(move.action, NextHand):
                raise RecordError("only bids, discards and cards played can have comments")
            move.comments.append(comment.text)
    return moves


def _phases(
    moves: Sequence[_Move], start: State, end: State, made_up: frozenset[Card]
) -> list[dict[str, Any]]:
    """The phases that lead from one state of a hand to another."""
    bidding: dict[str, Any] = {"phaseNumber": 0, "type": BIDDING, "calls": [], "isAlone": False}
    play: dict[str, Any] = {"phaseNumber": 1, "type": PLAY, "tricks": []}

    def note(phase: dict[str, Any], key: str, position: int, move: _Move) -> None:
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
                note(play, "playAnnotations", sum(map(len, play["tricks"])), move)
                if not move.before.trick or not play["tricks"]:
                    play["tricks"].append([])
                play["tricks"][-1].append(write_card(card))
    if start.phase is not Phase.BIDDING:
        return [play]
    return [bidding, play] if end.phase is Phase.PLAYING or end.tricks else [bidding]
