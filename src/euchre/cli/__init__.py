"""The command line. Its commands and flags are public; this package's names are not."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from euchre import __version__
from euchre.cli import _advise, _duel, _play, _review, _survey, _tournament, _watch
from euchre.errors import EuchreError

_COMMANDS = {
    "play": _play,
    "advise": _advise,
    "duel": _duel,
    "tournament": _tournament,
    "survey": _survey,
    "review": _review,
}
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m euchre",
        description="With no command, narrate a game between bots.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"euchre {__version__}")
    _watch.set_up(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, module in _COMMANDS.items():
        module.set_up(
            commands.add_parser(
                name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
            )
        )
    args = parser.parse_args(argv)
    # A stray byte typed, or a name that the terminal cannot show, should not end the game.
    sys.stdin = sys.stdin or io.StringIO()  # A closed input is an ended one.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print()
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except EuchreError as error:
        print(f"euchre: {error}", file=sys.stderr)
        return 2
    except SystemExit as error:  # Its status may be 0, though the command has not done its work.
        print(f"euchre: a bot or the game called sys.exit({error.code!r})", file=sys.stderr)
        return 2
    return 0
