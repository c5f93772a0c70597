"""Reading and writing the files named on the command line."""

import os
import shutil
import tempfile
from pathlib import Path

from euchre.errors import EuchreError
from euchre.records._reading import MAX_SIZE


def read(path: Path) -> bytes:
    """A file's bytes, or just enough of a huge one for the reader to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_SIZE + 1)
    except OSError as error:
        raise EuchreError(f"cannot read {path}: {error.strerror}") from None


def check_new(path: Path) -> None:
    if os.path.exists(path):
        raise EuchreError(f"{path} already exists, and is left as it is: choose another name")


def write(path: Path, text: str) -> None:
    """Replace a file in one step, so that a crash leaves the old one or the new one, whole."""
    if "\0" in str(path):
        raise EuchreError("a file name cannot hold a null character")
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
