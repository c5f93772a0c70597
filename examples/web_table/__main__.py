"""Serve the tables: `python -m examples.web_table`."""

import argparse
from collections.abc import Sequence
from contextlib import suppress

from aiohttp import web
from yarl import URL

from .server import make_app
from .settings import Settings


def _origin(address: str) -> str:
    """An address as a browser writes it in the Origin header."""
    with suppress(ValueError):
        if (url := URL(address)).scheme in ("http", "https"):
            return str(url.origin())
    raise argparse.ArgumentTypeError("must be like https://example.org")


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m examples.web_table", description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="default: this computer only")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument(
        "--origin",
        type=_origin,
        action="append",
        default=[],
        help="an address that players open, such as https://example.org; may be repeated",
    )
    parser.add_argument(
        "--pace", type=float, default=Settings().pace, help="seconds before a computer moves"
    )
    args = parser.parse_args(argv)
    local = args.host in ("127.0.0.1", "localhost", "::1")
    if not (local or args.origin):
        parser.error("with --host, give --origin too: the address that players will open")
    if not 0 <= args.pace <= 60:
        parser.error("--pace must be from 0 to 60 seconds")
    if not 1 <= args.port <= 65535:
        parser.error("--port must be from 1 to 65535")
    loopback = [
        _origin(f"http://{host}:{args.port}") for host in ("127.0.0.1", "localhost", "[::1]")
    ]
    origins = frozenset([*loopback, *args.origin])
    try:
        web.run_app(
            make_app(Settings(origins=origins, pace=args.pace)), host=args.host, port=args.port
        )
    except OSError as error:
        parser.exit(1, f"Cannot listen on {args.host} port {args.port}: {error}\n")


if __name__ == "__main__":
    main()
