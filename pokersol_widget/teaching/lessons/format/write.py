"""A lesson as canonical Markdown. docs/lessons.md describes the format."""

from collections.abc import Iterator

from ..main_line import MainLine
from ..notes import Content, Note, Question, Quiz
from .syntax import FIRST_LINE, escaped


def write_lesson(content: Content) -> str:
    blocks = [FIRST_LINE, f"# {content.title}", _text(content.introduction), *_game(content.line)]
    for number, note in content.notes.items():
        blocks += _move(content.line, number, note)
    if content.conclusion:
        blocks += ["## Conclusion", _text(content.conclusion)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def move_text(line: MainLine, number: int) -> str:
    """A move as the file has it: "7d on C3", "7d in hand", or nothing if there is no card."""
    card, square = line.before(number).card, line.played(number)
    return f"{card} on {square}" if square else f"{card} in hand" if card else ""


def _game(line: MainLine) -> Iterator[str]:
    board = line.start.board
    yield "## Game"
    yield _settings(scoring=str(line.start.scoring), grid=board.grid)
    if board.count:
        yield f"```text\n{board}\n```"
    yield "\n".join(f"{number}. {text}" for number in line.numbers if (text := move_text(line, number)))


def _move(line: MainLine, number: int, note: Note) -> Iterator[str]:
    yield f"## Move {number}: {move_text(line, number)}".removesuffix(": ")
    yield _settings(mark=note.mark, highlight=", ".join(note.highlight))
    yield _text(note.comment, "move")
    for question in note.questions:
        yield from _question(question)
    for square, comment in note.variations:
        yield f"### Variation {square}"
        yield _text(comment)


def _question(question: Question) -> Iterator[str]:
    if isinstance(question, Quiz):
        yield "### Quiz"
        within = question.within.text if question.within else ""
        yield _settings(within=within, accept=", ".join(map(str, question.accept)))
        yield _text(question.prompt, "quiz")
        feedback = [(str(square), text) for square, text in question.feedback]
    else:
        yield "### Ask"
        tolerance = question.tolerance.text if question.tolerance else ""
        yield _settings(answer=question.answer.text, tolerance=tolerance)
        yield _text(question.prompt, "ask")
        feedback = [(number.text, text) for number, text in question.feedback]
    for wrong, text in feedback:
        yield f"#### Feedback for {wrong}"
        yield _text(text, "feedback")
    if question.explanation:
        yield "#### Explanation"
        yield _text(question.explanation, "explanation")


def _settings(**values: str) -> str:
    return "\n".join(f"- {name}: {value}" for name, value in values.items() if value)


def _text(text: str, section: str = "") -> str:
    return "\n".join(escaped(line, section, at == 0) for at, line in enumerate(text.split("\n")))
