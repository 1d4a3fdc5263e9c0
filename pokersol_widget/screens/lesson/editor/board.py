"""The editor's board: what is marked on it for each tool, and the line that says what a click does."""

from collections import defaultdict
from typing import TypedDict

from ....engine.position import Position
from ....teaching.lessons import advice
from ....teaching.lessons.notes import Quiz
from ...grid import BoardJson, LineMark, Marks, SquareMark, board_json
from ..reader_snapshot import losses_json, name_of
from .form import Form

_INSTRUCTIONS = {
    "place": "Click a square to play the {card} there.",
    "continue": "Click a square to go on with the {card}.",
    "variation": "Click another square for the {card} to start a variation.",
    "accept": "Click each square that the quiz should accept.",
    "feedback": "Click a square to write the feedback that it gets.",
}


class BoardView(TypedDict):
    board: BoardJson
    marks: Marks
    instruction: str


def board_view(form: Form) -> BoardView:
    tool = form.tool
    if not tool:
        return _view(form.position, {}, "Choose a move in the list to write about it.")
    note, line, number = form.note, form.branch.line, form.page.number
    squares: defaultdict[str, SquareMark] = defaultdict(SquareMark)
    lines: defaultdict[str, LineMark] = defaultdict(LineMark)
    marks: Marks = {"squares": squares, "lines": lines, "onSquare": "square"}
    if tool not in ("accept", "feedback"):
        for name in note.highlight:
            if " " in name:
                lines[name]["lit"] = True
            else:
                squares[name]["ring"] = True
    if played := line.played(number):
        squares[str(played)]["tag"] = f"{number if form.page.place.forks else 'played'} {note.mark}".strip()
    if tool != "continue":
        for variation in note.branches:
            squares[str(variation.first.square)].setdefault("tag", "variation")
    if tool == "highlight":
        after = Position(line.after(number), None, line.start.scoring)
        for name in {name for row in after.board.reach.rows() for square in row for name in square.lines}:
            if name not in after.board.hands:
                lines[name]["text"] = "clear" if name in note.highlight else "highlight"
        marks |= {"onLine": "square", "anySquare": True}
        return _view(after, marks, "Click a square, or the end of a line, to turn its highlight on or off.")
    position = form.to_play
    if position.card is None:
        return _view(position, marks, "Choose a card to play, and then click a square.")
    for square, loss in losses_json(position).items():
        squares[square]["note"] = loss
    if tool in ("accept", "feedback"):
        quiz = note.questions[form.quiz - 1]
        assert isinstance(quiz, Quiz)
        for right in quiz.accept if tool == "accept" else advice.accepted(quiz, position):
            squares[str(right)]["ring"] = True
    else:
        marks["preview"] = name_of(position.card)
    instruction = _INSTRUCTIONS[tool].format(card=position.card.symbol)
    return _view(
        position, marks, f"{instruction} Figures are points behind the best ({advice.basis(position)})."
    )


def _view(position: Position, marks: Marks, instruction: str) -> BoardView:
    return {"board": board_json(position.board, position.scoring), "marks": marks, "instruction": instruction}
