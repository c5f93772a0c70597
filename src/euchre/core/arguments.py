"""Types that mypyc is not shown, so that a wrong argument gets our error and not its own."""

from typing import TypeAlias

from euchre.core.state import State

AnyState: TypeAlias = State
Number: TypeAlias = int
