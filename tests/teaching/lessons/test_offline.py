"""An export has no Python, so its reader is a twin in JavaScript. Both are given the same clicks."""

import json
import random
import shutil
import subprocess

import pytest

from pokersol_widget.teaching.lessons.handout import script_json
from pokersol_widget.teaching.lessons.study import StudyScreen
from tests.teaching.lessons.examples import ROOT, course

REQUESTS = [
    *[{"type": "next"}] * 3,
    {"type": "next", "held": True},
    *[{"type": "back"}] * 3,
    *({"type": "show", "step": step} for step in (-1, 1, 2, 3, 11, 12, 99)),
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


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_after_each_click_the_exports_reader_shows_just_what_pythons_does():
    lesson = course()
    lesson.ask(25, "Which?", "1/2", choices=["4/29", "*1/2*", "1/2", "?"], feedback={"?": "GUESS"})
    screen, chooser, requests, views = StudyScreen(lesson), random.Random(1), [], []
    while len(requests) < 1500:
        request, asks = chooser.choice(REQUESTS), screen.snapshot["step"].get("asks")
        if request["type"] == "answer" and ("square" in request) != (asks == "square"):
            continue
        screen.receive({**request, "snapshot": screen.snapshot["number"]})
        if not screen.snapshot["message"]:
            requests.append(request)
            views.append(screen.reader.view())
    assert {view["at"] for view in views} == set(range(len(screen.reader.route.steps)))

    sent = json.dumps({"script": script_json(screen.reader.route, answers=True), "requests": requests})
    twin = subprocess.run(
        ["node", ROOT / "js/test/replay.js"], input=sent.encode(), capture_output=True, check=True
    )
    for request, shown, expected in zip(requests, json.loads(twin.stdout), views, strict=True):
        assert shown == expected, request
