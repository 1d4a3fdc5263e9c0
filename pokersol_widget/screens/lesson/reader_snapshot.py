"""A lesson's steps as the reader's front end takes them."""

from typing import NotRequired, TypedDict

from ...analysis.hints.hint import hint_at
from ...engine.cards import Card
from ...engine.game import Game
from ...engine.position import Position
from ...engine.scoring import Scoring
from ...engine.squares import Square
from ...teaching.answers import Number
from ...teaching.lessons import advice
from ...teaching.lessons.notes import MARKS, Ask, Content, Question, Quiz
from ...teaching.lessons.progress import Reading, Step, position_at
from ...views.markdown import markdown_html
from ...wording import listed
from ..grid import BoardJson, board_json

_MOST_LISTED = 6


class PositionJson(TypedDict):
    board: BoardJson
    card: str | None
    score: int
    table: str


class VariationJson(PositionJson):
    square: str
    html: str
    value: str


class StepJson(PositionJson):
    kind: str
    move: int | None
    html: str
    #: On a question, "square" or "number".
    asks: NotRequired[str]
    #: On a move, its card and where that went.
    placed: NotRequired[str | None]
    square: NotRequired[str | None]
    mark: NotRequired[str]
    meaning: NotRequired[str]
    highlight: NotRequired[list[str]]
    variations: NotRequired[list[VariationJson]]
    #: What the variations are set against, its value, and whether values are exact or estimated.
    versus: NotRequired[str]
    value: NotRequired[str]
    basis: NotRequired[str]


class AttemptJson(TypedDict):
    verdict: str
    given: str
    html: str
    wrong: list[str]


class SolutionJson(TypedDict):
    answer: str
    html: str
    squares: NotRequired[list[str]]
    losses: NotRequired[dict[str, str]]
    basis: NotRequired[str]


class MoveJson(TypedDict):
    number: int
    steps: list[int]
    asks: bool
    card: str | None
    square: str | None
    mark: str


class PlayingJson(PositionJson):
    last: str | None


class ReaderView(TypedDict):
    title: str
    points: str
    at: int
    steps: int
    step: StepJson
    variation: str | None
    attempt: AttemptJson
    solution: SolutionJson | None
    moves: list[MoveJson]
    tally: dict[str, int]
    #: False in a copy that has no answers.
    checks: bool
    can_play: bool
    playing: PlayingJson | None


def name_of(thing: Card | Square | None) -> str | None:
    return None if thing is None else str(thing)


def position_json(position: Position) -> PositionJson:
    return {
        "board": board_json(position.board, position.scoring),
        "card": name_of(position.card),
        "score": position.board.score(position.scoring),
        "table": position.scoring.name.capitalize(),
    }


def points_text(scoring: Scoring) -> str:
    """What each hand scores, with no line break between a hand and its points."""
    hands = [f"{hand.label} {points}".replace(" ", "\xa0") for hand, points in scoring.items() if points]
    return f"{scoring.label.capitalize()} table: {', '.join(hands) or 'no hand scores'}."


def step_json(content: Content, step: Step) -> StepJson:
    """What a reader sees on coming to a step: no later card, and no answer."""
    position = position_at(content, step)
    shown: StepJson = {"kind": step.kind, "move": step.number, "html": "", **position_json(position)}  # type: ignore[typeddict-item]
    if step.question:
        asks = "square" if isinstance(step.question, Quiz) else "number"
        prompt = step.question.prompt or f"Where does the {position.card and position.card.symbol} go?"
        return shown | {"asks": asks, "html": markdown_html(prompt)}
    if step.number is None:
        text = content.introduction if step.kind == "introduction" else content.conclusion
        return shown | {"html": markdown_html(text)}
    note, before = content.note(step.number), content.line.before(step.number)
    played = content.line.played(step.number)
    shown |= {
        "html": markdown_html(note.comment),
        "placed": name_of(before.card),
        "square": name_of(played),
        "mark": note.mark,
        "meaning": MARKS.get(note.mark, ""),
        "highlight": list(note.highlight),
        "variations": [_variation(before, square, comment) for square, comment in note.variations],
    }
    if note.variations:
        shown |= {
            "basis": advice.basis(before),
            "versus": str(played or "the best square"),
            "value": advice.value_text(before, played or hint_at(before).square),
        }
    return shown


def solution_json(question: Question, position: Position) -> SolutionJson:
    """What a reader sees once a question is closed."""
    if isinstance(question, Ask):
        return {"answer": _with_decimal(question.answer), "html": markdown_html(question.explanation)}
    right = advice.accepted(question, position)
    shortened = [*right[: _MOST_LISTED - 1], f"any of {len(right) - _MOST_LISTED + 1} more"]
    return {
        "answer": listed(right if len(right) <= _MOST_LISTED else shortened, "or"),
        "html": markdown_html(advice.solution(question, position)),
        "squares": [str(square) for square in right],
        "losses": losses_json(position),
        "basis": advice.basis(position),
    }


def losses_json(position: Position) -> dict[str, str]:
    return {str(square): advice.loss_text(position, square) for square in position.legal}


def moves_json(content: Content, steps: list[Step]) -> list[MoveJson]:
    """The whole move list. Each entry gives the steps from which its card and its square may be shown."""
    entries: list[MoveJson] = []
    for number in content.line.numbers:
        own = [at for at, step in enumerate(steps) if step.number == number]
        if own:
            card, square = content.line.before(number).card, content.line.played(number)
            is_shown = steps[own[-1]].kind == "move"
            entries.append(
                {
                    "number": number,
                    "steps": own,
                    "asks": steps[own[0]].kind == "question",
                    "card": name_of(card),
                    "square": str(square) if square and is_shown else None,
                    "mark": content.note(number).mark if is_shown else "",
                }
            )
    return entries


def reading_json(reading: Reading) -> ReaderView:
    """The reader's whole screen."""
    step, attempt = reading.step, reading.attempt
    closed = step.question is not None and attempt.outcome
    return {
        "title": reading.content.title,
        "points": points_text(reading.content.line.start.scoring),
        "at": reading.at,
        "steps": len(reading.steps),
        "step": step_json(reading.content, step),
        "variation": name_of(reading.variation),
        "attempt": {
            "verdict": attempt.verdict,
            "given": attempt.given,
            "html": markdown_html(attempt.reply),
            "wrong": list(attempt.wrong),
        },
        "solution": solution_json(step.question, reading.position) if step.question and closed else None,
        "moves": [_so_far(entry, reading.furthest) for entry in moves_json(reading.content, reading.steps)],
        "tally": reading.tally(),
        "checks": True,
        "can_play": False,
        "playing": _playing(reading.game) if reading.game else None,
    }


def _variation(before: Position, square: Square, comment: str) -> VariationJson:
    assert before.card is not None
    after = Position(before.board.with_card(square, before.card), None, before.scoring)
    return {
        **position_json(after),
        "square": str(square),
        "html": markdown_html(comment),
        "value": advice.value_text(before, square),
    }


def _playing(game: Game) -> PlayingJson:
    return {**position_json(game.position), "last": str(game.moves[-1].square) if game.moves else None}


def _so_far(entry: MoveJson, furthest: int) -> MoveJson:
    if entry["steps"][-1] > furthest:
        entry |= {"square": None, "mark": ""}
    return entry | {"card": None} if entry["steps"][0] > furthest else entry


def _with_decimal(answer: Number) -> str:
    if "/" not in answer.text:
        return answer.text
    decimal = f"{float(answer.value):.{3 if abs(answer.value) < 10 else 5}g}"
    return f"{answer.text} {'=' if Number.parse(decimal).value == answer.value else '≈'} {decimal}"
