"""A user's own code, named on the command line as `module:attribute`."""

import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from operator import attrgetter

from euchre._support.checks import brief
from euchre.errors import EuchreError


def imported(name: str, what: str, choices: str) -> object:
    module, _, attribute = name.partition(":")
    if not all(part.isidentifier() for part in f"{module}.{attribute}".split(".")):
        raise EuchreError(f"no {what} is called {brief(name)}: give {choices}")
    if module.endswith(".py") and os.path.isfile(module):
        raise EuchreError(f"name the module without .py: {module.removesuffix('.py')}:{attribute}")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    with loading(name):
        return attrgetter(attribute)(importlib.import_module(module))


@contextmanager
def loading(name: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise EuchreError(f"cannot load {name}: {type(error).__name__}: {error}") from error
