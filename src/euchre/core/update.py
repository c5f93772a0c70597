"""What a server sends to one client."""

import re
from typing import Final

import attrs

from euchre._support.pydantic_hook import _PydanticField
from euchre.core.view import PublicView
from euchre.events import Event

CURSOR: Final = re.compile("-".join([r"([0-9]{1,12})\.([0-9a-f]{16})"] * 2))
"""The number of events and their digest: now, and before this hand."""


@attrs.frozen(kw_only=True)
class Update(_PydanticField):
    """The table now, and the `events` from index `start` on. Cut the log to `start`, and append."""

    view: PublicView
    """A `View`, unless it is a spectator's."""
    start: int
    events: tuple[Event, ...]
    cursor: str
    """Short text, to pass to the next `catch_up`."""
