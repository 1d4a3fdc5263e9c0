"""The reader: a lesson's steps as the front end takes them, and the requests that move through them."""

from decimal import Decimal
from typing import NotRequired, TypedDict

from ...engine.cards import Card
from ...engine.errors import ParseError
from ...engine.game import Game
from ...engine.position import Position
from ...engine.scoring import Scoring
from ...engine.squares import Square
from ...views.grid import BoardJson, board_json
from ...views.markdown import markdown_html
from ...views.screen import never_stale
from ...wording import listed
from ..answers import Number
from ..prose import line_html
from ..questions import Ask, Choice, Question, Quiz, accepted
from . import advice
from .content import Branch, Place
from .notes import MARKS
from .reading import Reading, Route, position_at

_MOST_LISTED = 6


class PositionJson(TypedDict):
    board: BoardJson
    card: str | None
    score: int
    table: str


class MoveJson(TypedDict):
    number: int
    #: The steps of its questions, and then its own.
    steps: list[int]
    asks: bool
    card: str | None
    square: str | None
    mark: str


class VariationJson(TypedDict):
    #: Its first square, with the card if that is not the one dealt.
    name: str
    moves: list[MoveJson]
    #: The engine's value of its first move, and the comment on that move.
    value: str
    html: str


class StepJson(PositionJson):
    kind: str
    chapter: int
    move: int | None
    html: str
    highlight: NotRequired[list[str]]
    #: On a question, "square", "number" or "choice", each choice with its HTML, and whether it has a hint.
    asks: NotRequired[str]
    choices: NotRequired[list[list[str]]]
    has_hint: NotRequired[bool]
    #: On a move, its card and where that went.
    placed: NotRequired[str | None]
    square: NotRequired[str | None]
    mark: NotRequired[str]
    meaning: NotRequired[str]
    variations: NotRequired[list[VariationJson]]
    #: In a variation, every move from where it left the game to its end, and the engine's value of this one.
    path: NotRequired[list[MoveJson]]
    value: NotRequired[str]


class AttemptJson(TypedDict):
    verdict: str
    given: str
    html: str
    wrong: list[str]
    #: The question's hint, once it has been asked for.
    hint: str


class SolutionJson(TypedDict):
    answer: str
    html: str
    squares: NotRequired[list[str]]
    losses: NotRequired[dict[str, str]]
    basis: NotRequired[str]


class ChapterJson(TypedDict):
    title: str
    #: How many questions it has, and how many of those are closed.
    asked: int
    done: int


class PlayingJson(PositionJson):
    last: str | None


class ReaderView(TypedDict):
    title: str
    chapters: list[ChapterJson]
    #: What each hand scores in this chapter.
    points: str
    #: The step in view, and how many lead from the introduction to the end. Those of variations come later.
    at: int
    steps: int
    step: StepJson
    attempt: AttemptJson
    solution: SolutionJson | None
    moves: list[MoveJson]
    tally: dict[str, int]
    #: False in a copy that has no answers.
    checks: bool
    can_play: bool
    playing: PlayingJson | None


def _reading_json(reading: Reading) -> ReaderView:
    route, step, attempt = reading.route, reading.step, reading.attempt
    question, chapter = step.question, step.place.chapter
    return {
        "title": reading.content.title,
        "chapters": [_chapter(reading, index) for index in range(len(reading.content.chapters))],
        "points": points_text(reading.position.scoring),
        "at": reading.at,
        "steps": route.length,
        "step": step_json(route, reading.at),
        "attempt": {
            "verdict": attempt.verdict,
            "given": attempt.given,
            "html": markdown_html(attempt.reply),
            "wrong": list(attempt.wrong),
            "hint": markdown_html(question.hint) if question and attempt.hinted else "",
        },
        "solution": solution_json(question, reading.position) if question and attempt.outcome else None,
        "moves": [_so_far(entry, reading.reached[chapter]) for entry in moves_json(route, chapter)],
        "tally": reading.tally(),
        "checks": True,
        "can_play": False,
        "playing": _playing(reading.game) if reading.game else None,
    }


def name_of(thing: Card | Square | None) -> str | None:
    return None if thing is None else str(thing)


def _position_json(position: Position) -> PositionJson:
    return {
        "board": board_json(position.board, position.scoring),
        "card": name_of(position.card),
        "score": position.board.score(position.scoring),
        "table": position.scoring.title,
    }


def points_text(scoring: Scoring) -> str:
    """What each hand scores, with no line break between a hand and its points."""
    hands = [f"{hand.label} {points}".replace(" ", "\xa0") for hand, points in scoring.items() if points]
    return f"{scoring.title} table: {', '.join(hands) or 'no hand scores'}."


def step_json(route: Route, at: int) -> StepJson:
    """What a reader sees on coming to a step: no later card of the game, and no answer."""
    content, step = route.content, route.steps[at]
    position, place, number = position_at(content, step), step.place, step.number
    shown = StepJson(kind=step.kind, chapter=place.chapter, move=number, html="", **_position_json(position))  # type: ignore[typeddict-item]
    if question := step.question:
        prompt = question.prompt or f"Where does the {position.card and position.card.symbol} go?"
        if isinstance(question, Choice):
            shown["choices"] = [[choice, line_html(choice)] for choice in question.choices]
        return shown | {
            "asks": {Quiz: "square", Ask: "number", Choice: "choice"}[type(question)],
            "html": markdown_html(prompt),
            "has_hint": bool(question.hint),
            "highlight": list(question.highlight),
        }
    if number is None:
        texts = {"introduction": content.introduction, "end": content.conclusion}
        return shown | {
            "html": markdown_html(texts.get(step.kind, content.chapters[place.chapter].introduction))
        }
    branch = content.branch(place)
    note = branch.note(number)
    shown |= {
        "html": markdown_html(note.comment),
        "placed": name_of(branch.line.before(number).card),
        "square": name_of(branch.line.played(number)),
        "mark": note.mark,
        "meaning": MARKS.get(note.mark, ""),
        "highlight": list(note.highlight),
        "variations": [_variation(route, place.into(one.first), branch) for one in note.branches],
    }
    if place.forks:
        path = _moves_of(route, place, range(place.forks[0].number, branch.numbers.stop))
        shown |= {"path": path, "value": advice.variation_value(content, place, number)}
    return shown


def solution_json(question: Question, position: Position) -> SolutionJson:
    """What a reader sees once a question is closed."""
    if not isinstance(question, Quiz):
        answer = with_decimal(question.answer) if isinstance(question, Ask) else question.answer
        return {"answer": answer, "html": markdown_html(question.explanation)}
    right = accepted(question, position)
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


def moves_json(route: Route, chapter: int) -> list[MoveJson]:
    """A chapter's whole move list."""
    branch, steps, entries = route.content.chapters[chapter], route.chapters[chapter], []
    for number in branch.numbers:
        if own := [at for at in steps if route.steps[at].number == number]:
            entry = _entry(branch, number, own) | {"asks": route.steps[own[0]].kind == "question"}
            entries.append(
                entry if route.steps[own[-1]].kind == "move" else entry | {"square": None, "mark": ""}
            )
    return entries


def _entry(branch: Branch, number: int, steps: list[int]) -> MoveJson:
    return {
        "number": number,
        "steps": steps,
        "asks": False,
        "card": name_of(branch.line.before(number).card),
        "square": name_of(branch.line.played(number)),
        "mark": branch.note(number).mark,
    }


def _moves_of(route: Route, place: Place, numbers: range) -> list[MoveJson]:
    return [_entry(route.content.branch(place.at(at)), at, [route.move(place.at(at), at)]) for at in numbers]


def _variation(route: Route, place: Place, parent: Branch) -> VariationJson:
    variation = route.content.branch(place)
    number, card, square = variation.first
    return {
        "name": str(square) if card == parent.line.before(number).card else f"{card.symbol} on {square}",
        "moves": _moves_of(route, place, variation.numbers),
        "value": advice.variation_value(route.content, place, number),
        "html": markdown_html(variation.note(number).comment),
    }


def _chapter(reading: Reading, index: int) -> ChapterJson:
    asked = [at for at in reading.route.chapters[index] if reading.route.steps[at].question]
    done = sum(bool(reading.outcome(at)) for at in asked)
    return {"title": reading.content.chapter_title(index), "asked": len(asked), "done": done}


def _playing(game: Game) -> PlayingJson:
    return {**_position_json(game.position), "last": str(game.moves[-1].square) if game.moves else None}


def _so_far(entry: MoveJson, furthest: int) -> MoveJson:
    if entry["steps"][-1] > furthest:
        entry |= {"square": None, "mark": ""}
    return entry | {"card": None} if entry["steps"][0] > furthest else entry


def with_decimal(answer: Number) -> str:
    """An answer as its author wrote it, and a fraction as a decimal too.

    >>> [with_decimal(Number.parse(text)) for text in ("66/100", "1/20000", "1/649740", "2598960/2")]
    ['66/100 = 0.66', '1/20000 = 0.00005', '1/649740 ≈ 0.00000154', '2598960/2 = 1299480']
    >>> with_decimal(Number.parse("244/595"))
    '244/595 ≈ 0.410'
    >>> with_decimal(Number.parse(f"{2**100}/{3**64}"))
    'about 0.369'
    """
    if answer.unit or answer.is_count:
        return answer.text
    size = abs(answer.value)
    figures = 3 if size < 10 else max(5, len(str(int(size))))
    decimal = Decimal(f"{float(answer.value):#.{figures}g}")
    if len(answer.text) > 40:
        return f"about {decimal:f}"
    return (
        f"{answer.text} = {decimal.normalize():f}"
        if decimal == answer.value
        else f"{answer.text} ≈ {decimal:f}"
    )


class Reader(Reading):
    """A reading that a front end can drive. A screen lists it among its parts, and shows its ``view``."""

    def view(self) -> ReaderView:
        return _reading_json(self)

    @never_stale
    def _request_next(self, held: bool = False) -> None:
        """A key that is held down stops at a question, and a press skips it."""
        if not (held and self.is_open):
            self.take("next")

    @never_stale
    def _request_back(self) -> None:
        self.take("back")

    @never_stale
    def _request_enter(self) -> None:
        self.take("enter")

    @never_stale
    def _request_leave(self) -> None:
        self.take("leave")

    @never_stale
    def _request_show(self, step: int) -> None:
        self.show(step)

    @never_stale
    def _request_go(self, move: int | None = None, chapter: int | None = None) -> None:
        self.go(move, chapter)

    def _request_restart(self) -> None:
        self.restart()

    def _request_answer(self, square: str = "", text: str = "") -> None:
        """Text that is no number gets its reply beside the question."""
        try:
            self.answer(square or text)
        except ParseError:
            if not isinstance(self.step.question, Ask):
                raise
            self.note_unreadable(text)

    def _request_reveal(self) -> None:
        self.reveal()

    def _request_hint(self) -> None:
        self.hint()
