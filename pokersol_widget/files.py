"""Reading and replacing a user's file."""

import math
import os
import shutil
from pathlib import Path
from uuid import uuid4

from .engine.errors import ParseError, PokerSolitaireError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def as_text(data: bytes, name: str) -> str:
    """The text of the file called ``name``, which was saved as Unicode or as Windows-1252."""
    from charset_normalizer import from_bytes

    # No threshold: LaTeX and result codes would pass for noise.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not readings:
        raise ParseError(f"{name!r} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.")
    # The readings come likeliest first, but that ranking can put "JosÃ©" above the UTF-8 "José".
    return str(min(readings, key=lambda reading: reading.encoding != "utf_8" or "\0" in str(reading)))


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
