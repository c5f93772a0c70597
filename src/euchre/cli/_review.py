"""The `review` command: a game in words, with the decisions that cost most."""

import argparse
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import attrs

from euchre import records
from euchre._support.checks import brief, check_int
from euchre._support.words import cards, count, listed
from euchre.actions import Discard, NextHand
from euchre.cli import _files
from euchre.cli._flags import add_samples_flag, check_game, chosen_game, compass, given_flags
from euchre.cli._terminal import progress_line
from euchre.core import Phase, State, unfinished
from euchre.errors import EuchreError, RecordError
from euchre.narration import describe, describe_action
from euchre.records import egn
from euchre.records.egn.fields import Fields
from euchre.records.egn.files import file_type
from euchre.records.reading import at, read_json
from euchre.review import Mark, Review, kept_comments, review
from euchre.variants import Variant

_WORST = 3
_SECRET = (
    "In the unfinished last hand only South can be judged: the others' cards are still secret."
)
_KEY = (
    "[?!] is doubtful, [?] an error and [??] a blunder. The points, which are a side's less its "
    "rivals', and the chance of winning are averages over the deals that the player could not "
    "tell apart."
)


def commentary(found: Review, saved: bool) -> Iterator[str]:
    """Lines that are safe to print, though a record's names and comments may hold anything."""
    names = _names(found.game)
    for line in (*_story(found, names), "", *_summary(found, names, saved)):
        yield "".join(letter if letter.isprintable() else " " for letter in line)


def _names(game: egn.Game) -> list[str]:
    names = compass(game.state.variant)
    if given := dict(enumerate(game.players)):  # Its own North may sit anywhere.
        return [given.get(seat) or f"Seat {seat}" for seat in range(len(names))]
    return names


def _seats(words: Sequence[str], games: dict[int, egn.Game]) -> dict[int, list[int]]:
    """By game, the seats that have these numbers or names. A player may miss some of a match."""
    tables = {number: _names(game) for number, game in games.items()}
    for word in words:
        if not any(_seat(word, names) for names in tables.values()):
            everyone = {brief(name): 0 for names in tables.values() for name in names}
            last = max(map(len, tables.values())) - 1
            choices = f"{listed(everyone, 'or')}, or a number from 0 to {last}"
            raise EuchreError(f"--seat must name one of {choices}, not {brief(word)}")
    return {n: [s for word in words for s in _seat(word, names)] for n, names in tables.items()}


def _seat(word: str, names: Sequence[str]) -> list[int]:
    """The one seat that a word means at a table, if any."""
    seats = (
        [seat for seat in range(len(names)) if word == str(seat)]
        or [seat for seat, name in enumerate(names) if name == word]
        or [seat for seat, name in enumerate(names) if name.casefold() == word.casefold()]
    )
    if seats[1:]:
        raise EuchreError(f"{brief(word)} may be seat {listed(map(str, seats), 'or')}: say which")
    return seats


def _story(found: Review, names: Sequence[str]) -> Iterator[str]:
    game, variant = found.game, found.game.state.variant
    marks = {mark.index: mark for mark in found.marks}
    comments: dict[int, list[str]] = {}
    for comment in kept_comments(found):
        comments.setdefault(comment.index, []).append(f"  Comment: {comment.text}")
    if game.title:
        yield from (game.title, "")
    if game._has_no_deals:
        yield "The record holds no deals."
        return
    states, told = variant.replay(game.state), 0
    for index, state in enumerate(states, start=-1):
        # A spectator is shown no hand and no discard, and so no card that was filled in.
        first, *rest = (describe(e, names) for e in variant.events(state, None, since=told))
        told += 1 + len(rest)
        if found.hand not in (None, state.hand_number):
            continue
        if not state.turns:
            follows_another = found.hand is None and state.hand_number > 0
            yield from [""] * follows_another + [f"Hand {state.hand_number + 1}."]
        yield first
        if mark := marks.get(index):
            yield from (f"  {mark}", f"  {_holding(states[index], mark, names)}")
        yield from comments.get(index, ())
        yield from rest
    if game.state.phase is not Phase.GAME_OVER and found.hand in (None, game.state.hand_number):
        yield "The record stops here, before the end of the game."


def _holding(before: State, mark: Mark, names: Sequence[str]) -> str:
    held = cards(before.variant.view(before, mark.seat).hand) or "cards unseen"
    return f"{names[mark.seat]} held {held}, and chose to {describe_action(mark.action)}."


def _summary(found: Review, names: Sequence[str], saved: bool) -> Iterator[str]:
    scope = f" by {listed(names[seat] for seat in found.seats)}" if found.seats else ""
    scope += "" if found.hand is None else f" in hand {found.hand + 1}"
    judged = count(found.judged, "decision")
    yield f"Judged {judged}{scope}, and marked {len(found.marks) or 'none'}."
    if found.forced:
        yield f"Not judged: {count(found.forced, 'move')} with no choice."
    if found.unknown:
        yield (
            f"Not judged: {count(found.unknown, 'move')} where the record does not give "
            "all of the player's own cards or discards."
        )
    state = found.game.state
    secret = saved and unfinished(state) and found.hand in (None, state.hand_number)
    if not found.judged and (found.unknown or not secret):
        yield _lacking(found)
    if found.marks:
        yield "The costliest:"
        history = found.game.state.history
        for mark in sorted(found.marks, key=lambda mark: -mark.win_chance_lost)[:_WORST]:
            hand = 1 + sum(isinstance(action, NextHand) for _, action in history[: mark.index])
            chose = f"{names[mark.seat]} chose to {describe_action(mark.action)}"
            yield f"  Hand {hand}: {chose}. {mark}"
        yield _KEY
    if secret:
        yield _SECRET


def _lacking(found: Review) -> str:
    """Why nothing could be judged."""
    if not found.unknown:
        return "The record holds no decision in which the player had a choice."
    game, wanted = found.game, []
    hands = game.state.variant.replay_hands(game.state)
    dealt = [{card for hand in states[0].hands for card in hand} for states in hands]
    if any(made_up & cards for made_up, cards in zip(game.filled_in, dealt, strict=False)):
        wanted.append("the cards that each player was dealt, or else the play to its last trick")
    if game.filled_discards:
        wanted.append("the dealer's discard")
    return f"To be reviewed, the record needs {', and '.join(wanted)}."


def review_command(parser: argparse.ArgumentParser) -> None:
    """Narrate a saved or recorded game, and mark the decisions that cost most."""
    parser.add_argument("file", type=Path, metavar="FILE", help="a save, or an .egn or .emn file")
    parser.add_argument(
        "--game", dest="variant", default=argparse.SUPPRESS, help="module:Class, for your own game"
    )
    parser.add_argument("--game-number", type=int, metavar="N", help="one game of a match, from 1")
    parser.add_argument("--hand", type=int, metavar="N", help="only hand N of the game, from 1")
    parser.add_argument(
        "--seat",
        action="append",
        help="only the decisions of this player, by name or by seat from 0; may be repeated",
    )
    add_samples_flag(parser)
    parser.add_argument(
        "--seed", type=int, default=argparse.SUPPRESS, help="seeds the search (default: 0)"
    )
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help="write the game as EGN, with marks as comments"
    )
    parser.add_argument(
        "--overwrite", action="store_true", help="let --output replace a file other than the input"
    )
    parser.add_argument(
        "--four-to-a-trick",
        action="store_true",
        help="read and write comments on a lone hand as EGN's own replayer numbers them",
    )
    parser.add_argument(
        "--drop-unknown-keys",
        action="store_true",
        help="leave the input's unknown keys, which EGN's validator rejects, out of --output",
    )
    parser.set_defaults(run=_review)


def _review(args: argparse.Namespace) -> None:
    flags = given_flags(args) + ["--bot"] * ("bot" in args)
    if given := [flag for flag in flags if flag not in ("--seed", "--game")]:
        raise EuchreError(f"review takes the game as it was: drop {given[0]}")
    if getattr(args, "variant", "").isdecimal():
        raise EuchreError("--game names the rules: for one game of a match, use --game-number")
    if args.overwrite and not args.output:
        raise EuchreError("--overwrite needs --output FILE")
    check_int("--samples", args.samples, 1)
    data = _files.read(args.file)
    with at(str(args.file)), warnings.catch_warnings(record=True) as doubts:
        warnings.simplefilter("always", UserWarning)
        games = _games(data, chosen_game(args), args.four_to_a_trick)
        if not games:
            raise RecordError("the match holds no games")
    check_game(args, games[0].state.variant, args.file)
    saved = not file_type(Fields(read_json(data)))
    for doubt in doubts:
        print(f"warning: {args.file}: {doubt.message}", file=sys.stderr)
    chosen = dict(enumerate(games, start=1))
    if (only := args.game_number) is not None:
        chosen = {check_int("--game-number", only, 1, len(games)): games[only - 1]}
    if args.hand is not None and len(chosen) > 1:
        raise EuchreError(f"--hand is of one game: add --game-number, up to {len(games)}")
    for game in chosen.values():
        if args.hand is not None:
            check_int("--hand", args.hand, 1, game.state.hand_number + 1)
    seats = _seats(args.seat or (), chosen)
    chosen = {number: game for number, game in chosen.items() if seats[number] or not args.seat}
    dumps = partial(
        egn.dumps, four_to_a_trick=args.four_to_a_trick, keep_unknown=not args.drop_unknown_keys
    )
    if args.output:
        if len(chosen) > 1:
            raise EuchreError(f"--output writes one game: add --game-number, up to {len(games)}")
        _check_output(args)
        with at("--output"):
            dumps(*chosen.values())
    for number, game in chosen.items():
        if len(games) > 1:
            print(f"Game {number} of {len(games)}.")
        with progress_line("decisions judged") as progress:
            found = review(
                game,
                seats=seats[number] or None,
                hand=None if args.hand is None else args.hand - 1,
                viewer=0 if saved else None,
                seed=getattr(args, "seed", 0),
                samples=args.samples,
                progress=progress,
            )
        # The file comes first, in case the reader leaves early; the story is told even if it fails.
        try:
            if args.output:
                _check_output(args)
                marked = _as_south_knows_it(found.annotated()) if saved else found.annotated()
                _files.write(args.output, dumps(marked).rstrip("\n"))
        finally:
            print(*commentary(found, saved), sep="\n")
        if args.output:
            print(f"The game and its marks are in {args.output}.")
        elif number < max(chosen):
            print()


def _games(data: bytes, kind: type[Variant], four_to_a_trick: bool) -> tuple[egn.Game, ...]:
    """The games of a save or an EGN file, whatever its name."""
    try:
        record = Fields(read_json(data))
    except RecordError:
        return egn.loads_all(data)  # It says the same of bad JSON, and knows EGN's binary form too.
    if file_type(record):
        return egn.loads_all(data, four_to_a_trick=four_to_a_trick)
    if "format" in record.given:
        return (egn.Game(state=records.loads(data, [kind])),)
    raise RecordError('this is neither a save, which has "format", nor EGN, which has "fileType"')


def _as_south_knows_it(game: egn.Game) -> egn.Game:
    """A saved game may be resumed, so in a hand under way the other seats' cards stay unknown."""
    if (state := game.state).result:
        return game
    hidden = {*state.undealt}.union(*state.hands[1:], *state.discards[1:]) - {state.upcard}
    turns = enumerate(state.turns, len(state.history) - len(state.turns))
    return attrs.evolve(
        game,
        filled_in=[*[()] * state.hand_number, filter(None, hidden)],
        filled_discards=[
            index for index, (seat, action) in turns if seat and isinstance(action, Discard)
        ],
    )


def _check_output(args: argparse.Namespace) -> None:
    path = args.output
    _files.check_plain(path)
    if os.path.exists(path):
        # The output holds only what the reader keeps, so it is no substitute for the input.
        if os.path.exists(args.file) and os.path.samefile(path, args.file):
            raise EuchreError(f"{path} is the file under review: choose another name")
        if not args.overwrite:
            raise EuchreError(f"{path} already exists: choose another name, or add --overwrite")
    folder = os.path.dirname(os.path.realpath(path))
    if not (os.path.isdir(folder) and os.access(folder, os.W_OK)):
        raise EuchreError(f"cannot write {path}: its folder is missing or read-only")
