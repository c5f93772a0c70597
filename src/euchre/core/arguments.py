"""Type aliases hidden from mypyc, so that a wrong argument raises our error, not mypyc's."""

from typing import TypeAlias

from euchre.core.state import State

AnyState: TypeAlias = State
Number: TypeAlias = int
