"""Reading and writing the files named on the command line."""

import os
import shutil
import tempfile
from pathlib import Path

from euchre.errors import EuchreError
from euchre.records.reading import MAX_SIZE

_QUOTES = ('""', "''", "\u201c\u201d", "\u2018\u2019")


def read(path: Path) -> bytes:
    """A file's bytes, or just enough of a huge one for the reader to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_SIZE + 1)
    except OSError as error:
        raise EuchreError(f"cannot read {path}: {error.strerror}") from None


def typed_path(text: str) -> Path | None:
    """A file name from a prompt. It needs no quoting, but may be quoted as for a shell."""
    name = text.strip()
    if name[:1] + name[-1:] in _QUOTES:
        name = name[1:-1]
    elif os.sep == "/":
        name = name.replace("\\ ", " ")
    if name.count('"') % 2:
        raise EuchreError("the file name has a quote that is not closed")
    name = name.replace('"', "")  # As in ~/"my game".json
    return Path(os.path.expanduser(name)) if name else None


def check_new(path: Path) -> None:
    if os.path.exists(path):
        raise EuchreError(f"{path} already exists, and is left as it is: choose another name")


def check_plain(path: Path) -> None:
    """Refuse a pipe, a device, a folder or a loop of links, which writing would replace."""
    target = os.path.realpath(path)
    if (os.path.exists(path) or os.path.islink(target)) and not os.path.isfile(target):
        raise EuchreError(f"cannot write {path}: it is not a plain file")


def write(path: Path, text: str) -> None:
    """Replace a file in one step, so that a crash leaves the old one or the new one, whole."""
    if "\0" in str(path):
        raise EuchreError("a file name cannot hold a null character")
    check_plain(path)
    target = Path(os.path.realpath(path))
    try:
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".euchre-", suffix=".tmp")
        try:
            with open(handle, "w", encoding="utf-8") as file:
                file.write(text + "\n")
                file.flush()
                os.fsync(handle)
            if target.exists():
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise EuchreError(f"cannot write {path}: {error.strerror}") from None
