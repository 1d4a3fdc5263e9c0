"""The widgets for teaching: the reader, the editor, practice and predictions."""

from __future__ import annotations

import os
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any, TypeVar

from ..engine.board import Board
from ..engine.errors import PokerSolitaireError, quote
from ..engine.game import Game
from ..engine.position import Position
from ..engine.squares import SquareLike
from ..engine.watching import LOCK
from ..files import PathLike, as_path
from ..teaching.answers import NumberLike
from ..teaching.editor.actions import with_random_card
from ..teaching.editor.files import Autosave
from ..teaching.editor.screen import EditorScreen
from ..teaching.lessons.content import ChapterContent, Content
from ..teaching.lessons.file import lesson_path
from ..teaching.lessons.lesson import Lesson, outline_html
from ..teaching.lessons.moves import Moves
from ..teaching.lessons.notes import read_title
from ..teaching.lessons.prediction import PredictionScreen
from ..teaching.lessons.reader import solution_json
from ..teaching.lessons.study import StudyScreen
from ..teaching.practice.past_games import Reviews
from ..teaching.practice.screen import PracticeScreen
from ..teaching.practice.syllabus import MY_MISTAKES, Subject, Syllabus
from ..teaching.problems.problem import Problem, problem_html
from ..teaching.prose import line_html
from ..teaching.questions import Choice, prompt_html
from ..views.board import picture
from ..views.html import paragraph
from .shell import ScreenWidget

S = TypeVar("S", StudyScreen, PracticeScreen, PredictionScreen)


class _Asking(ScreenWidget[S]):
    """A widget that puts questions."""

    def answer(self, answer: SquareLike | NumberLike) -> bool:
        """Answer the question in view with a square, a number or a choice, and say whether that is right."""
        with self._screen.one_change():
            self._screen.reader.answer(answer)
            return self._screen.reader.attempt.verdict == "right"

    def hint(self) -> None:
        """Show the hint for the question in view. A right answer after it counts as a later try."""
        with self._screen.one_change():
            self._screen.reader.hint()

    def reveal(self) -> None:
        """Show the answer to the question in view, and its solution."""
        with self._screen.one_change():
            self._screen.reader.reveal()


class Study(_Asking[StudyScreen]):
    """A lesson, one step at a time. Each button has a method of the same name.

    >>> lesson = Lesson(Game(seed=7), title="The deck")
    >>> lesson.ask(1, "What is the chance that the next card is the ace of spades?", answer="1/51")
    >>> w = study(lesson)
    >>> w.next()
    >>> w.answer("1.96%"), w.tally["first_try"]
    (True, 1)
    """

    def __init__(self, lesson: Lesson, **options: Any) -> None:
        super().__init__(StudyScreen(lesson), **options)
        self._reader = self._screen.reader

    @property
    def lesson(self) -> Lesson:
        return self._screen.lesson

    @property
    def position(self) -> Position:
        """The position in view."""
        return (self.game or self._reader).position

    @property
    def game(self) -> Game | None:
        """The reader's own game, after ``play_on``."""
        return self._reader.game

    @property
    def tally(self) -> dict[str, int]:
        """How many questions were right at the first try or a later one, revealed, and skipped."""
        return self._reader.tally()

    def next(self) -> None:
        """Go one step on, skipping a question that is still open."""
        with self._screen.one_change():
            self._reader.take("next")

    def back(self) -> None:
        with self._screen.one_change():
            self._reader.take("back")

    def go(self, number: int | None = None, *, chapter: int | None = None) -> None:
        """Go to a move of the chapter in view, or to another chapter, counted from 1.

        If the move has a question that is still open, that comes first.
        """
        with self._screen.one_change():
            self._reader.go(number, chapter)

    def restart(self) -> None:
        """Go back to the introduction, with every question open again."""
        with self._screen.one_change():
            self._reader.restart()

    def variation(self, square: SquareLike | None) -> None:
        """Step into the variation that starts with a square, or with None step out of the one in view."""
        with self._screen.one_change():
            self._reader.vary(square)

    def play_on(self, *, seed: object = None) -> Game:
        """Play from the lesson's position with freshly shuffled cards. Any step returns to the lesson."""
        return self._screen.play_on(seed)

    def __repr__(self) -> str:
        route = self._reader.route
        return f"<Study {self.lesson.title!r}: step {route.main(self._reader.at) + 1} of {route.length}>"

    def _picture(self) -> dict[str, str]:
        position = self.position
        bundle = picture(position.board, card=position.card, scoring=position.scoring)
        return bundle | {"text/html": paragraph(self.lesson.title) + bundle["text/html"]}


def study(lesson: Lesson | PathLike) -> Study:
    """Step through a lesson, or a lesson's file, and answer its questions.

    >>> study(Lesson(Game(seed=7), title="The deck"))
    <Study 'The deck': step 1 of 2>
    """
    if isinstance(lesson, Game | Position):
        raise PokerSolitaireError(
            f"{quote(lesson)} is not a lesson yet. Pass Lesson(game), or a file's path."
        )
    with LOCK:
        return Study(lesson if isinstance(lesson, Lesson) else Lesson.load(lesson))


class Editor(ScreenWidget[EditorScreen]):
    """A form for each move of ``lesson``. A change made here or in Python shows at once, and is saved.

    >>> w = edit(Lesson(Game(seed=7), title="The deck"))
    >>> w.lesson.annotate(1, comment="Anywhere will do.")
    >>> w.undo()
    >>> len(w.lesson.notes)
    0
    """

    def __init__(self, lesson: Lesson, file: Autosave | None = None, **options: Any) -> None:
        super().__init__(EditorScreen(lesson, file), **options)

    @property
    def lesson(self) -> Lesson:
        return self._screen.lesson

    @property
    def path(self) -> Path | None:
        """The file that each change is saved to."""
        return self._screen.path

    def save_as(self, path: PathLike) -> None:
        """Save to a new file, now and after each change."""
        with self._screen.one_change():
            self._screen.opened.save_as(lesson_path(path))

    def undo(self) -> None:
        with self._screen.one_change():
            self._screen.opened.undo()

    def redo(self) -> None:
        with self._screen.one_change():
            self._screen.opened.redo()

    def __repr__(self) -> str:
        return (
            f"<Editor of {self.lesson.title!r}: {f'saving to {self.path.name}' if self.path else 'no file'}>"
        )

    def _picture(self) -> dict[str, str]:
        return {"text/html": outline_html(self.lesson.content)}


def edit(lesson: Lesson | PathLike) -> Editor:
    """Edit a lesson by clicking. Given a path it saves each change there; a new path starts a new lesson.

    >>> edit(Lesson(Game(seed=7), title="The deck"))
    <Editor of 'The deck': no file>
    """
    if isinstance(lesson, Game | Position):
        raise PokerSolitaireError(
            f"{quote(lesson)} is not a lesson yet. Pass Lesson(game), or a file's path."
        )
    with LOCK:
        if isinstance(lesson, Lesson):
            return Editor(lesson)
        file = Autosave(as_path(lesson))
        if not file.is_new:
            return Editor(Lesson.holding(file.load()), file)
        lesson_path(file.path)
        blank = Content((ChapterContent(with_random_card(Moves.of(Board()))),), read_title(""))
        return Editor(Lesson.holding(blank), file)


class Practice(_Asking[PracticeScreen]):
    """Problems without end. Each button has a method of the same name.

    >>> w = practice("outs")
    >>> w.answer(w.problem.answer), w.tally["first_try"]
    (True, 1)
    """

    def __init__(self, topic: Subject = None, *, seed: object = None, **options: Any) -> None:
        if Syllabus().read(topic) == MY_MISTAKES:
            Reviews().review()
        super().__init__(PracticeScreen(topic, seed), **options)

    @property
    def topic(self) -> str:
        """What the menu shows. Setting it brings a problem on the new topic."""
        return self._screen.subject

    @topic.setter
    def topic(self, topic: Subject) -> None:
        self._screen.next(self._screen.syllabus.read(topic))

    @property
    def problem(self) -> Problem:
        """The problem in view."""
        return self._screen.problem

    @property
    def position(self) -> Position:
        return self.problem.position

    @property
    def tally(self) -> dict[str, int]:
        """How many problems were right at the first try or a later one, revealed, and skipped."""
        return self._screen.tally()

    def next(self) -> None:
        """Go on to another problem, skipping this one if it is still open."""
        self._screen.next()

    def __repr__(self) -> str:
        return f"<Practice: {self.topic}>"

    def _picture(self) -> dict[str, str]:
        return {"text/html": problem_html(self.problem, folds=False)}


def practice(topic: Subject = None, *, seed: object = None) -> Practice:
    """Practise one of ``topics`` or your own, or all mixed; a ``Principle``; "where does it go?"; or "my mistakes".

    >>> practice("Bayes")
    <Practice: bayes>
    """
    return Practice(topic, seed=seed)


class Prediction(_Asking[PredictionScreen]):
    """One question. The first answer stands, and only then are the right one and its explanation shown."""

    def __repr__(self) -> str:
        return f"<Prediction: {'open' if self._screen.reader.is_open else 'made'}>"

    def _picture(self) -> dict[str, str]:
        question, position = self._screen.reader.step.question, self._screen.reader.position
        assert question is not None
        html = f"<p><b>Predict</b></p>{prompt_html(question)}"
        # Stored output is for people who can only read the notebook.
        if os.environ.get("POKERSOL_STORING_OUTPUTS"):
            solution = solution_json(question, position)
            answer = (line_html if isinstance(question, Choice) else escape)(solution["answer"])
            html += f"<details><summary>Answer</summary><p><b>{answer}</b></p>{solution['html']}</details>"
        board = ""
        if self._screen.has_board:
            board = picture(position.board, card=position.card, scoring=position.scoring)["text/html"]
        opening = '<div class="tex2jax_ignore mathjax_ignore" style="max-width:44em">'
        return {"text/html": f"{board}{opening}{html}</div>"}


def predict(
    prompt: str,
    answer: NumberLike,
    *,
    choices: Sequence[str] | None = None,
    tolerance: NumberLike | None = None,
    explanation: str = "",
    board: Position | Board | str | None = None,
) -> Prediction:
    """Ask for a number or one of ``choices``, and hide the answer until the student has given theirs.

    >>> w = predict("Up, down or the same?", answer="down", choices=["up", "down", "the same"])
    >>> w.answer("up"), w
    (False, <Prediction: made>)
    """
    position = board if isinstance(board, Position) else Position(Board() if board is None else board)
    if position.board.is_full:
        raise PokerSolitaireError(
            "A prediction's board needs an empty square. Show a full one with ps.diagram."
        )
    lesson = Lesson(position, "Predict")
    number = position.board.count + 1
    lesson.ask(number, prompt, answer, choices=choices, tolerance=tolerance, explanation=explanation)
    return Prediction(PredictionScreen(lesson.content, has_board=board is not None))
