"""The command line. Its commands and flags are public; this package's names are not."""

import argparse
import sys
from collections.abc import Sequence

from euchre import __version__
from euchre.cli import _advise, _duel, _play, _review, _survey, _tournament, _watch
from euchre.cli._streams import OutputLost, guarded_streams
from euchre.errors import EuchreError

_COMMANDS = {
    "play": _play,
    "advise": _advise,
    "duel": _duel,
    "tournament": _tournament,
    "survey": _survey,
    "review": _review,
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
            # A broken pipe means that the reader has left, as `head` does.
            if not (status or isinstance(lost.cause, BrokenPipeError)):
                return _fail(f"cannot write to standard output: {lost.cause.strerror}")
    return status


def _run(argv: Sequence[str] | None) -> int:
    try:
        args = _parser().parse_args(argv)
    except SystemExit as stop:
        return _FAILED if stop.code else 0
    try:
        sys.stdout.flush()  # If it is closed, no work is begun.
        args.run(args)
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
    _watch.set_up(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, module in _COMMANDS.items():
        module.set_up(
            commands.add_parser(
                name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
            )
        )
    return parser
