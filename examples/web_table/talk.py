"""What has been said to one player, kept so that they can catch up."""

from collections import deque
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal["event", "note", "turn", "choices", "notice", "chat"]

_RECAP = 12  # Lines told again after a reload: enough to pick up the thread, and quick to hear.


class Line(NamedTuple):
    number: int
    kind: Kind
    text: str


class Talk:
    def __init__(self) -> None:
        self.count = 0
        self.told = 0  # The last line sent,
        self.heard = 0  # and the last that the page says it has had.
        # Chat is kept apart, so that a long game cannot push it out.
        self._chat: deque[Line] = deque(maxlen=200)
        self._rest: deque[Line] = deque(maxlen=500)

    def add(self, kind: Kind, text: str) -> None:
        self.count += 1
        (self._chat if kind == "chat" else self._rest).append(Line(self.count, kind, text))

    def news(self, *, recap: bool = False) -> list[Line]:
        """The lines not yet sent. A recap is the latest few, and all chat that was missed."""
        lines = sorted([*self._chat, *self._rest])
        if recap:
            missed = [n for n in lines[:-_RECAP] if n.kind == "chat" and n.number > self.heard]
            lines = missed + lines[-_RECAP:]
        else:
            lines = [line for line in lines if line.number > self.told]
        self.told = self.count
        # A prompt that events have overtaken would mislead a player who is catching up.
        latest = max((line.number for line in lines if line.kind == "event"), default=0)
        return [n for n in lines if n.kind not in ("turn", "choices") or n.number > latest]
