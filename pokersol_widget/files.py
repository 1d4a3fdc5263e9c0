"""Replacing a file so that a crash leaves either the old one or the new one, whole."""

import os
import shutil
from pathlib import Path
from uuid import uuid4

from .engine.errors import PokerSolitaireError


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    # Resolving writes through a link, where replacing the link itself would cut it.
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{uuid4().hex}.tmp")
    try:
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise PokerSolitaireError(
            f"Cannot write {os.fspath(path)!r}: {error.strerror}. Choose a folder that you can write to."
        ) from error
