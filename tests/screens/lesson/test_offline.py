"""One recorded reading is what Python must show and what js/test/offline.test.js replays in the export's reader.

After a change to the reader, write it anew with: python -m tests.screens.lesson.test_offline
"""

import json
import random
from hashlib import sha256

from pokersol_widget.screens.lesson.handout import script_json
from pokersol_widget.screens.lesson.study import StudyScreen
from tests.teaching.lessons.examples import ROOT, course

RECORDING = ROOT / "tests/samples/reading.json"

REQUESTS = [
    *[{"type": "next"}] * 3,
    {"type": "next", "held": True},
    *[{"type": "back"}] * 3,
    *({"type": "show", "step": step} for step in (-1, 1, 2, 3, 11, 99)),
    *({"type": "go", "move": move} for move in (23, 25)),
    *({"type": "answer", "square": square} for square in ("E1", "E3", "A5")),
    *({"type": "answer", "text": text} for text in (" 0,261 ", "4/29", "26.1", "0.3", "?", "1/2")),
    *({"type": "go", "chapter": chapter} for chapter in (1, 2, 3)),
    *[{"type": "enter"}] * 4,
    {"type": "leave"},
    {"type": "hint"},
    {"type": "reveal"},
    {"type": "restart"},
]


def recording():
    """Seeded clicks that a front end could make, each with a digest of the view that follows."""
    screen, dice, clicks = StudyScreen(course()), random.Random(1), []
    while len(clicks) < 400:
        request = dice.choice(REQUESTS)
        if request["type"] == "answer" and ("square" in request) != (asks(screen) == "square"):
            continue
        screen.receive({**request, "snapshot": screen.snapshot["number"]})
        if not screen.snapshot["message"]:
            view = json.dumps(screen.reader.view(), sort_keys=True, separators=(",", ":"), ensure_ascii=False)
            clicks.append([request, sha256(view.encode()).hexdigest()[:6]])
    return {"script": script_json(screen.reader.route, answers=True), "clicks": clicks}


def asks(screen):
    return screen.snapshot["step"].get("asks")


def test_the_recording_is_what_python_shows():
    assert json.loads(RECORDING.read_text(encoding="utf-8")) == recording()


if __name__ == "__main__":
    RECORDING.write_text(json.dumps(recording()) + "\n", encoding="utf-8")
