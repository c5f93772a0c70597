"""The library's errors."""


class EuchreError(ValueError):
    """A value that the rules or the library cannot accept."""


class RecordError(EuchreError):
    """A game record that cannot be read or written. The message names the place and the cause."""

    __module__ = "euchre.records"  # Where users import it from, and so what tracebacks should say.


class UnreadOptionError(EuchreError):
    """A house rule that none of a variant's stages reads."""

    __module__ = "euchre"
    idle: str | None = None  # Its name, if it is certain to have no effect.


class DeadEndError(EuchreError):
    """The rules leave the seat to act nothing to do."""


def bad_hook(
    owner: object, hook: str, fault: str, kind: type[EuchreError] = EuchreError
) -> EuchreError:
    return kind(f"{type(owner).__name__}.{hook} {fault}")
