"""Running the other programs that the build needs."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from pokersol_widget import PokerSolitaireError

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]


def run(command: Sequence[object], *, folder: Path | None = None, given: str = "") -> None:
    """Run a program with some text as its input. What it prints is shown only if it fails."""
    words = [str(word) for word in command]
    done = subprocess.run(
        words, cwd=folder, input=given, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise PokerSolitaireError(f"This failed: {' '.join(words)}\n{done.stdout}{done.stderr}")
