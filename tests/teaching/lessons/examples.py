"""Positions and lessons that several test files use."""

from pathlib import Path

import pokersol_widget as ps

ROOT = Path(__file__).parents[3]
SAMPLE = ROOT / "tests/samples/lesson-1.md"
SHIPPED = sorted((ROOT / "notebooks/lessons").glob("*.md"))

# With the 9d in hand, E1 is best under the American table. E3 is 2.08 behind it, and A5 7.73.
BOARD = "5h 6s 8d 9c -- / Kh Ks Kd 2c 2d / Qh Qs 4d 4c -- / Jh Js Jd Ac 3s / -- Ts Ad Tc 3c"

HOSTILE = (
    "<script>window.hacked = 1</script> <img src=x onerror='window.hacked = 1'> </script><!-- "
    "[click](javascript:window.hacked=1) ![far](https://example.invalid/far.png) "
    r"$\text{<img src=x onerror=window.hacked=1>} \href{javascript:window.hacked=1}{x}$ {{ 7 * 7 }}"
)


def endgame(moves="E1 E3 A5", scoring="american"):
    game = ps.Game(cards="9d 4h 7d", start=BOARD, scoring=scoring)
    for square in moves.split():
        game.place(square)
    return game


def played_in_reading_order(seed=7, grid="fixed"):
    game = ps.Game(seed=seed, grid=grid)
    while not game.is_over:
        game.place(game.position.legal[0])
    return game


def taught():
    """Its steps: introduction, number question, quiz, move 23, move 24, move 25, end."""
    lesson = ps.Lesson(endgame(), title="Three draws", introduction="INTRO", conclusion="MORAL")
    lesson.ask(23, "Chance of a seven?", "53/203", feedback={"4/29": "TWO-DRAWS"}, explanation="MISSES $x^2$")
    lesson.quiz(23, "Where does the nine go?", feedback={"A5": "LOST-FLUSH"})
    lesson.annotate(23, comment="CHEAPEST", mark="!", highlight=["row 1", "C3"])
    lesson.variation(23, "E3", comment="ENGLISH-BEST")
    lesson.annotate(25, comment="TOO-LATE")
    return lesson


def course():
    """Three chapters. The first has a variation with other cards, and one within that."""
    lesson = taught()
    line = lesson.variation(23, "A5, 7c on E1, 2h on E3", "OTHER-CARDS")
    line.annotate(24, "SEVEN-COMES", mark="!", highlight="row 1")
    line.variation(24, "E3", "SEVEN-WASTED")
    english = lesson.add_chapter(ps.Position(BOARD, "9d", "english"), "In England")
    english.quiz(23, hint="STRAIGHTS-PAY", highlight="row 1")
    lesson.add_chapter(endgame("A5"), "The flush goes", introduction="THIRD").annotate(
        23, "COSTLY", mark="??"
    )
    return lesson


def hostile():
    lesson = ps.Lesson(endgame(), title=HOSTILE[:110], introduction=HOSTILE, conclusion=HOSTILE)
    lesson.ask(23, HOSTILE, "1/2", feedback={"1/3": HOSTILE}, explanation=HOSTILE)
    lesson.annotate(23, comment=HOSTILE)
    lesson.variation(23, "E3", comment=HOSTILE)
    return lesson


def variations(note):
    """The first square of each of a note's variations, with the comment on it."""
    return tuple((one.first.square, one.note(one.first.number).comment) for one in note.branches)
