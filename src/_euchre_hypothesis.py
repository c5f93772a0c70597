"""The entry point that Hypothesis calls whenever it is imported, by any program.

It stands outside the package because `euchre` may name a user's own file, or fail to import.
"""

from contextlib import suppress
from importlib.machinery import PathFinder
from importlib.util import find_spec


def register() -> None:
    # Not even a warning: that would be an error under `-W error`.
    with suppress(Exception):
        if _euchre_is_the_library():
            from euchre import _hypothesis_plugin

            _hypothesis_plugin.register()


def _euchre_is_the_library() -> bool:
    """This imports nothing, so that a user's own `euchre` is not run."""
    package = find_spec("euchre")
    folders = package.submodule_search_locations if package else None
    return bool(folders and PathFinder.find_spec("_hypothesis_plugin", folders))
