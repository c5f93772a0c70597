"""The command line, and its flags for choosing a game."""

import argparse
import sys
from collections.abc import Sequence

from euchre import __version__
from euchre.cli._advise import advise_command
from euchre.cli._flags import add_game_flags, chosen_variant, list_rules
from euchre.cli._measure import duel_command, survey_command, tournament_command
from euchre.cli._play import play_command, watch_command
from euchre.cli._review import review_command
from euchre.cli._terminal import OutputLost, guarded_streams
from euchre.errors import EuchreError

__all__ = ["add_game_flags", "chosen_variant"]

_COMMANDS = {
    "play": play_command,
    "advise": advise_command,
    "duel": duel_command,
    "tournament": tournament_command,
    "survey": survey_command,
    "review": review_command,
}
_FAILED, _INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    status = 0
    with guarded_streams():
        try:
            try:
                status = _run(argv)
                sys.stdout.flush()
            except KeyboardInterrupt:
                status = _INTERRUPTED
                print(flush=True)
        except OutputLost as lost:
            if not (status or lost.reader_left):
                return _fail(f"cannot write to standard output: {lost.cause.strerror}")
    return status


def _run(argv: Sequence[str] | None) -> int:
    try:
        args = _parser().parse_args(argv)
    except SystemExit as stop:
        return _FAILED if stop.code else 0
    try:
        sys.stdout.flush()  # If it is closed, no work is begun.
        (list_rules if "help" in getattr(args, "rule", ()) else args.run)(args)
    except EuchreError as error:
        return _fail(str(error))
    except SystemExit as error:  # Its status may be 0, though the command has not done its work.
        return _fail(f"a bot or the game called sys.exit({error.code!r})")
    return 0


def _fail(cause: str) -> int:
    print(f"euchre: {cause}", file=sys.stderr)
    return _FAILED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m euchre",
        description="With no command, narrate a game between bots.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"euchre {__version__}")
    watch_command(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, set_up in _COMMANDS.items():
        set_up(
            commands.add_parser(
                name, help=set_up.__doc__, description=set_up.__doc__, allow_abbrev=False
            )
        )
    return parser
