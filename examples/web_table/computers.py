"""The computer players: their names, and thinking that stops when nobody wants the answer."""

import asyncio
from concurrent.futures import Future
from random import Random
from threading import Thread

from euchre import State
from euchre.bots import Bot
from euchre.hosting import computer_move

# By seat. A digit in a name would run into the scores when they are spoken.
NAMES = [f"Robot {name}" for name in ("Ada", "Ben", "Cleo", "Dot", "Eli", "Flo", "Gus", "Hal")]
LEVELS = ["beginner", "casual", "club", "expert"]


class _Unwanted(BaseException):
    """Not an `Exception`, which a bot might catch."""


class _Luck(Random):
    """A thread cannot be killed, but a search draws random numbers all the time: stop it there."""

    wanted = True

    def random(self) -> float:
        if not self.wanted:
            raise _Unwanted
        return super().random()

    def getrandbits(self, bits: int, /) -> int:
        if not self.wanted:
            raise _Unwanted
        return super().getrandbits(bits)


async def move(state: State, bot: Bot) -> State:
    """The bot's move, or the next deal. It has a thread, so that no table waits for another's."""
    luck, choice = _Luck(), Future[State]()

    def run() -> None:
        try:
            choice.set_result(computer_move(state, [bot] * state.variant.players, luck) or state)
        except BaseException as error:
            failure = RuntimeError("the bot raised an error")  # Its `sys.exit` must not be ours.
            failure.__cause__ = error
            choice.set_exception(failure)

    choice.set_running_or_notify_cancel()
    Thread(target=run, daemon=True).start()  # As a daemon, it cannot keep the server from stopping.
    try:
        return await asyncio.wrap_future(choice)
    finally:
        luck.wanted = False
