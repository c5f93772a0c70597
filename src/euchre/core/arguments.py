"""Type aliases hidden from mypyc, which would check them.

So a wrong argument raises our error, not mypyc's, and a table with blanks passes for a state.
"""

from typing import TypeAlias

from euchre.core.state import State

AnyState: TypeAlias = State
Number: TypeAlias = int
