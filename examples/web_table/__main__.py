"""Serve the tables: `python -m examples.web_table`."""

import argparse

from aiohttp import web

from .server import make_app
from .settings import Settings


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m examples.web_table", description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="default: this computer only")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument(
        "--origin",
        action="append",
        default=[],
        help="an address that players open, such as https://example.org; may be repeated",
    )
    parser.add_argument(
        "--pace", type=float, default=Settings().pace, help="seconds before a computer moves"
    )
    args = parser.parse_args()
    local = args.host in ("127.0.0.1", "localhost", "::1")
    if not (local or args.origin):
        parser.error("with --host, give --origin too: the address that players will open")
    if not 0 <= args.pace <= 60:
        parser.error("--pace must be from 0 to 60 seconds")
    port = "" if args.port == 80 else f":{args.port}"
    loopback = [f"http://{host}{port}" for host in ("127.0.0.1", "localhost", "[::1]")]
    origins = frozenset(origin.rstrip("/").lower() for origin in [*loopback, *args.origin])
    try:
        web.run_app(
            make_app(Settings(origins=origins, pace=args.pace)), host=args.host, port=args.port
        )
    except (OSError, OverflowError) as error:
        parser.exit(1, f"Cannot listen on {args.host} port {args.port}: {error}\n")


if __name__ == "__main__":
    main()
