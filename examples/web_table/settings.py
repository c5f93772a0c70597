"""The server's pace and limits. The README states the defaults."""

from collections.abc import Callable

import attrs

from euchre import State, Variant
from euchre.bots import Bot, SearchBot


@attrs.frozen(kw_only=True)
class Settings:
    """Times are in seconds."""

    origins: frozenset[str] = frozenset()
    bot: Bot = attrs.field(default=SearchBot(samples=100, seconds=1))  # The expert.
    new_game: Callable[[Variant], State] = attrs.field(default=lambda variant: variant.new_game())
    pace: float = 2.0
    takeover_after: float = 60.0
    idle_after: float = 30 * 60.0
    tables: int = 100
    connections: int = 500
    message_size: int = 2048
    messages_a_second: float = 5.0
    message_burst: int = 20
    name_length: int = 24
    chat_length: int = 300
