"""A lesson as canonical Markdown, in the newest format. docs/lessons.md describes it."""

from collections.abc import Iterator

from ..questions import Choice, Question, Quiz
from .content import Branch, ChapterContent, Content, Note
from .moves import LessonMove, Moves
from .syntax import FIRST_LINE, escaped


def write_lesson(content: Content) -> str:
    return "\n\n".join(filter(None, _Writer(content).lesson())) + "\n"


def move_text(line: Moves, number: int) -> str:
    """A move as the file has it: "7d on C3", "7d in hand", or nothing if there is no card."""
    card, square = line.before(number).card, line.played(number)
    return f"{card} on {square}" if square else f"{card} in hand" if card else ""


class _Writer:
    def __init__(self, content: Content) -> None:
        self._content, first = content, content.chapters[0]
        self._has_chapters = bool(len(content.chapters) > 1 or first.title or first.introduction)
        #: How the headings of a game and its moves begin.
        self._level = "###" if self._has_chapters else "##"

    def lesson(self) -> Iterator[str]:
        content = self._content
        yield content.front_matter
        yield from (FIRST_LINE, f"# {content.title}", self._text(content.introduction))
        for count, chapter in enumerate(content.chapters, start=1):
            if self._has_chapters:
                yield f"## Chapter {count}" + (f": {chapter.title}" if chapter.title else "")
                yield self._text(chapter.introduction)
            yield from self._chapter(chapter)
        if content.conclusion:
            yield from ("## Conclusion", self._text(content.conclusion))

    def _chapter(self, chapter: ChapterContent) -> Iterator[str]:
        line, board = chapter.line, chapter.line.start.board
        yield f"{self._level} Game"
        yield _settings(scoring=str(line.start.scoring), grid=board.grid)
        if board.count:
            yield f"```text\n{board}\n```"
        yield "\n".join(f"{number}. {text}" for number in line.numbers if (text := move_text(line, number)))
        for number, note in chapter.notes.items():
            yield f"{self._level} Move {number}: {move_text(line, number)}".removesuffix(": ")
            yield from self._comment(note, "move")
            for question in note.questions:
                yield from self._question(question)
            for variation in note.branches:
                name = str(variation.first.square) if _is_one_square(variation, line) else ""
                yield from self._variation(variation, (), name)

    def _variation(self, variation: Branch, before: tuple[LessonMove, ...], name: str = "") -> Iterator[str]:
        """Its heading has every move since the game was left, so nothing depends on a heading's level."""
        moves = variation.line.moves
        yield f"{self._level}# Variation {name or ', '.join(map(str, (*before, *moves)))}"
        yield from self._comment(variation.note(moves[0].number), "variation")
        for move in moves[1:]:
            if any(blocks := self._comment(variation.note(move.number), "then")):
                yield from (f"{self._level}## Then move {move.number}: {move}", *blocks)
        for at, move in enumerate(moves):
            for inner in variation.note(move.number).branches:
                yield from self._variation(inner, (*before, *moves[:at]))

    def _comment(self, note: Note, section: str) -> list[str]:
        return [
            _settings(mark=note.mark, highlight=", ".join(note.highlight)),
            self._text(note.comment, section),
        ]

    def _question(self, question: Question) -> Iterator[str]:
        choices = ""
        if isinstance(question, Quiz):
            name, within = "quiz", question.within.text if question.within else ""
            key = {"within": within, "accept": ", ".join(map(str, question.accept))}
        elif isinstance(question, Choice):
            name, key = "ask", {"answer": question.answer}
            choices = "".join(f"- choice: {choice}\n" for choice in question.choices)
        else:
            name, tolerance = "ask", question.tolerance.text if question.tolerance else ""
            key = {"answer": question.answer.text, "tolerance": tolerance}
        yield f"{self._level}# {name.capitalize()}"
        yield choices + _settings(**key, highlight=", ".join(question.highlight))
        yield self._text(question.prompt, name)
        if question.hint:
            yield from (f"{self._level}## Hint", self._text(question.hint, "hint"))
        for slip in question.slips:
            yield from (f"{self._level}## Feedback for {slip.wrong}", self._text(slip.reply, "feedback"))
        if question.explanation:
            yield from (f"{self._level}## Explanation", self._text(question.explanation, "explanation"))

    def _text(self, text: str, section: str = "") -> str:
        lines = enumerate(text.split("\n"))
        return "\n".join(escaped(line, section, at == 0) for at, line in lines)


def _is_one_square(variation: Branch, line: Moves) -> bool:
    """Whether a variation is only another square for the card that was dealt."""
    return len(variation.numbers) == 1 and variation.first.card == line.before(variation.first.number).card


def _settings(**values: str) -> str:
    return "\n".join(f"- {name}: {value}" for name, value in values.items() if value)
