"""Playing against bots line by line, or watching them play."""

import argparse
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from random import Random

import attrs

from euchre import hosting, narration
from euchre._support.seeds import condensed, draw
from euchre._support.words import team
from euchre.actions import Action, named_cards
from euchre.alone import partners
from euchre.arena import play_game
from euchre.arena.games import bot_name
from euchre.bots import Bot
from euchre.bots.search_bot import advice
from euchre.cli import _files
from euchre.cli._advise import rows
from euchre.cli._flags import (
    add_bot_flag,
    add_game_flags,
    check_game,
    chosen_bot,
    chosen_game,
    chosen_variant,
    compass,
    given_flags,
)
from euchre.cli._terminal import Harmless, Quit, at_secret, withholding
from euchre.core import Phase, State, View
from euchre.errors import EuchreError, RecordError
from euchre.events import HandEnded
from euchre.narration import describe
from euchre.reasons import IllegalActionError
from euchre.records import saves
from euchre.records.reading import at
from euchre.variants import Variant
from euchre.variants.table_talk import read_choice

_SEAT = 0
_QUESTIONS: dict[str, Callable[[View, Sequence[str]], str]] = {
    "hand": lambda view, _: narration.hand(view),
    "turn": narration.whose_turn,
    "trump": narration.upcard_or_trump,
    "trick": narration.this_trick,
    "last": narration.last_trick,
    "tricks": narration.tricks_won,
    "bids": narration.bids,
    "score": narration.score,
    "needed": narration.points_needed,
}
_HELP = (
    "Type the number of a choice, a card such as JH, jack of hearts or left, or a bid such as "
    "pass, order it up or hearts alone. "
    f"To ask about the game, type one of: {', '.join(_QUESTIONS)}. "
    "Type hint for advice, claim if the rest of the tricks are yours, or undo to take a move "
    "back. Press Enter to hear your choices again. "
    "Type save and a file name to save, or quit to stop."
)


def play_command(parser: argparse.ArgumentParser) -> None:
    """Play against bots, line by line."""
    add_game_flags(parser)
    add_bot_flag(parser)
    parser.add_argument("--save", type=Path, metavar="FILE", help="save here after every move")
    parser.add_argument(
        "--resume", type=Path, metavar="FILE", help="go on with a saved game, and keep saving it"
    )
    parser.set_defaults(run=_play)


def _play(args: argparse.Namespace) -> None:
    state = _new_game(args) if args.resume is None else _resumed_game(args)
    game = _Session(state, chosen_bot(args), path=args.resume)
    if args.save:
        game.save_as(args.save)
    try:
        with _rules_of(type(state.variant)):
            game.play()
    except Quit:
        print()
    finally:
        if game.path and game.saved is game.state:
            print(f"The game is saved in {game.path}.")


def _new_game(args: argparse.Namespace) -> State:
    variant = chosen_variant(args)
    with _rules_of(type(variant)):
        return variant.new_game(seed=getattr(args, "seed", None))


def _resumed_game(args: argparse.Namespace) -> State:
    if given := [flag for flag in given_flags(args) if flag != "--game"]:
        raise EuchreError(f"a save has its own rules and seed: drop {given[0]}")
    saved, kind = _files.read(args.resume), chosen_game(args)
    with at(str(args.resume)), _rules_of(kind, RecordError):
        state = saves.read(saved, [kind], at_secret)
    check_game(args, state.variant, "this save")
    return state


def _rules_of(kind: type[Variant], *harmless: type[Exception]) -> AbstractContextManager[None]:
    """For all that is done with a state, since the rules can see every card."""
    return withholding(f"the rules of {kind.__name__}", "testing.check_variant", *harmless)


@attrs.define
class _Session:
    state: State
    bot: Bot
    path: Path | None
    saved: State | None = None
    writer: saves.Writer | None = None
    told: int = 0

    @property
    def names(self) -> list[str]:
        return ["You", *compass(self.state.variant)[1:]]

    @property
    def view(self) -> View:
        return self.state.variant.view(self.state, _SEAT)

    def play(self) -> None:
        self.welcome()
        bots = [None, *[self.bots_choice] * (self.state.variant.players - 1)]
        while self.catch_up() is not Phase.GAME_OVER:
            if self.state.result:
                print()
            if moved := hosting.computer_move(self.state, bots, self.rng()):
                self.state = moved
            else:
                self.ask()

    def take(self, action: Action) -> None:
        # A refusal is explained from the view. Any other error may come from the whole state.
        refusal = () if action in self.view.legal_actions else (IllegalActionError,)
        with _rules_of(type(self.state.variant), *refusal):
            self.state = self.state.variant.apply(self.state, action)

    def bots_choice(self, view: View, rng: Random) -> Action:
        name, legal = bot_name(self.bot), view.legal_actions
        with withholding(name, "a duel"):
            if (action := self.bot(view, rng)) in legal:
                return action
        raise Harmless(f"{name} chose an action that is not legal: to see which, try a duel")

    def rng(self) -> Random:
        """A generator for this move alone, so that no hint or resumption changes the game."""
        return Random(draw(condensed(self.state.start.seed), f"move {self.told}"))

    def welcome(self) -> None:
        """Introduce the table. Of a resumed game, only the hand in play is told again."""
        variant = self.state.variant
        others = partners(_SEAT, variant.sides)
        if others:
            are = "partner is" if len(others) == 1 else "partners are"
            print(f"Your {are} {team(self.names, sorted(others))}.")
        else:
            print(f"You play against {team(self.names, range(1, variant.players))}.")
        print(f"{narration.score(self.view, self.names)} Type help for help.")
        before = variant.replay_hands(self.state)[-1][0].previous
        self.told = len(variant.events(before, _SEAT)) if before else 0

    def catch_up(self) -> Phase:
        """Save the game, and tell what has happened since last time."""
        if self.path:
            try:
                self.save_as(self.path)
            except EuchreError as error:
                self.path = None
                print(f"Saving has stopped: {error}. Type save and a file name to save elsewhere.")
        for event in self.state.variant.events(self.state, _SEAT, since=self.told):
            print(narration.describe(event, self.names))
            self.told += 1
        return self.state.phase

    def save_as(self, path: Path) -> None:
        if path != self.path:
            _files.check_new(path)
        with _rules_of(type(self.state.variant), RecordError):
            self.writer = self.writer or saves.Writer(self.state)
            text = self.writer.text(self.state)
        _files.write(path, text)
        self.path, self.saved = path, self.state

    def ask(self) -> None:
        """Talk with the player until they have moved."""
        before = self.state
        self.offer()
        while self.state is before:
            line = _typed()
            try:
                self.answer(line)
            except IllegalActionError as error:
                print(error.reason.message)
            except EuchreError as error:
                print(f"Sorry, {error}. Type help for help.")

    def offer(self) -> None:
        print(narration.whose_turn(self.view, self.names), narration.hand(self.view))
        for number, action in _menu(self.view).items():
            print(f"{number}: {narration.describe_action(action)}")

    def is_legal(self, word: str) -> bool:
        """A variant's own action of the same name comes first."""
        return word.lower() in map(str, self.view.legal_actions)

    def undo(self) -> None:
        self.state, self.writer = hosting.undo(self.state, _SEAT), None
        self.told = len(self.state.variant.events(self.state, _SEAT))
        print("Your last move is taken back.", narration.this_trick(self.view, self.names))

    def hint(self) -> None:
        with withholding("the hint", "advise", EuchreError):  # It has only the view to go by.
            best, analyses, why, _ = advice(self.view, self.rng())
        labels = {action: f"{n}: {action.describe()}" for n, action in _menu(self.view).items()}
        print(f"Hint: {best.describe()}. {why}".rstrip(), *rows(labels, analyses), sep="\n")

    def answer(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        match word.lower():
            case "":
                self.offer()
            case "help" | "?":
                print(_HELP)
            case "claim" if not rest and not self.is_legal(word):
                with _rules_of(type(self.state.variant), IllegalActionError):
                    self.state = hosting.claim(self.state, _SEAT)
            case "undo" if not rest and not self.is_legal(word):
                self.undo()
            case "hint":
                self.hint()
            case "quit" | "exit":
                raise Quit
            case "save":
                if not (path := _files.typed_path(rest) if rest else self.path):
                    raise EuchreError("save needs a file name, as in: save game.json")
                self.save_as(path)
                print(f"Saved in {path}, and again after every move.")
            case question if question in _QUESTIONS and not rest:  # Not "turn it down".
                print(_QUESTIONS[question](self.view, self.names))
            case _:
                self.take(_read_action(line, self.view))


def _typed() -> str:
    sys.stdout.flush()  # `input` would hide a failure, and take a move for a menu that nobody saw.
    try:
        return input("Your choice: ").strip()
    except EOFError:
        raise Quit from None
    except OSError as error:
        raise Harmless(f"cannot read standard input: {error.strerror}") from None


def _menu(view: View) -> dict[str, Action]:
    """The legal actions by number, with cards in the order that the hand is read out."""

    def place(action: Action) -> int:
        cards = named_cards(action)
        return view.hand.index(cards[0]) if len(cards) == 1 and cards[0] in view.hand else -1

    return {str(n): a for n, a in enumerate(sorted(view.legal_actions, key=place), start=1)}


def _read_action(line: str, view: View) -> Action:
    menu = _menu(view)
    if line in menu:
        return menu[line]
    if line.isdigit():
        raise EuchreError(f"the choices go from 1 to {len(menu)}")
    return read_choice(line, view)


def watch_command(parser: argparse.ArgumentParser) -> None:
    """Narrate a game between bots."""
    add_game_flags(parser)
    add_bot_flag(parser)
    parser.set_defaults(run=_watch)


def _watch(args: argparse.Namespace) -> None:
    variant, bot = chosen_variant(args), chosen_bot(args)
    state = play_game(variant, [bot] * variant.players, seed=getattr(args, "seed", None))
    for event in variant.events(state, None):
        print(describe(event, compass(variant)))
        if isinstance(event, HandEnded):
            print()
