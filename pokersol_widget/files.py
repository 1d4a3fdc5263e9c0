"""Reading and replacing a user's file."""

import math
import os
import re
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
    # The library's own ranking can put "JosÃ©" above "José". A wrong reading has more characters outside ASCII.
    return min(map(str, readings), key=lambda text: len(re.sub("[ -~]+", "", text)) / (len(text) + 1))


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
