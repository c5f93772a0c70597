"""Seeds, and the numbers that are drawn from them."""

from hashlib import blake2b
from typing import Final

_NUMBER: Final = int.from_bytes
_EUCHRE: Final = blake2b(b"euchre ")


def seed_text(seed: int) -> str:
    # Python can be set to refuse decimal numbers of over 640 digits, so longer ones are in hex.
    return str(seed) if seed.bit_length() <= 2000 else hex(seed)


def condensed(seed: int) -> int:
    """What stands for a seed in `draw`: itself, or its hash if it is vast enough to be slow."""
    return seed if seed.bit_length() <= 2**15 else draw(seed, "seed")


def draw(seed: int, purpose: str) -> int:
    """512 random bits that tell nothing of the seed, or of what it gives for other purposes."""
    hasher = _EUCHRE.copy()  # Quicker than a new one.
    hasher.update(b"%b %x" % (purpose.encode(), seed))
    return _NUMBER(hasher.digest())
