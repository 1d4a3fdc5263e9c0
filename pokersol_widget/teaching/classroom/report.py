"""A class's results on one deal, and where the class lost most."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from statistics import fmean, median
from typing import TYPE_CHECKING, NamedTuple

from ... import wording
from ...analysis.hints.hint import hint
from ...analysis.hints.review import review
from ...analysis.model.expert import expert_game
from ...analysis.progress_bars import with_progress
from ...engine.cards import Card
from ...engine.deal import normal_seed
from ...engine.errors import PokerSolitaireError, quote
from ...engine.formats.checked_code import unpack
from ...engine.game import Game
from ...engine.position import Position
from ...engine.scoring import Scoring, ScoringLike
from ...engine.squares import Square
from ...engine.text import Keyed
from ...files import PathLike
from ...spreadsheet import save_rows
from ...views import blocks
from ...views.blocks import Block
from ...views.html import plot_image
from ...wording import counted, loss, number
from .entries import ClassEntry, choose_entries, commonest
from .hand_ins import read_hand_ins
from .listing import FlaggedRows, problems_fold, short_name, students_fold
from .names import name_key
from .sources import path_of

if TYPE_CHECKING:
    import pandas as pd

    from ...views.plot import Plot
    from ...widgets.board import Explanation


class MoveLoss(NamedTuple):
    """The little of a reviewed move that is kept, so that a large class stays small in memory."""

    loss: float
    is_mistake: bool
    best_square: Square


@dataclass(frozen=True, slots=True, repr=False)
class ClassMove:
    """One card of the deal, and what placing it cost. Each student met it on a board of their own."""

    number: int
    card: Card
    #: The mean of the points that the students lost on this move.
    mean_loss: float
    #: How many of them lost more than the error of the estimate.
    mistakes: int
    #: The student who lost most on it. The other fields are that student's.
    name: str
    position: Position
    square: Square
    best_square: Square
    loss: float

    def __repr__(self) -> str:
        cost = loss(self.mean_loss, self.position.scoring)
        return f"<Move {self.number}: {self.card} cost the class {cost} a student>"


def review_all(entries: list[ClassEntry]) -> list[list[MoveLoss]]:
    """Each entry's losses, move by move."""
    return [
        [
            MoveLoss(float(move.loss), move.is_mistake, move.best_square)
            for move in review(entry.replay()).moves
        ]
        for entry in with_progress(entries, "Reviewing", "games")
    ]


def class_moves(entries: list[ClassEntry], losses: list[list[MoveLoss]]) -> tuple[ClassMove, ...]:
    """Every move of the deal, the costliest first."""
    moves = []
    for at, reviewed in enumerate(zip(*losses, strict=True)):
        worst, entry = max(zip(reviewed, entries, strict=True), key=lambda pair: pair[0].loss)
        game = entry.replay()
        played = game.moves[at]
        moves.append(
            ClassMove(
                number=played.number,
                card=played.card,
                mean_loss=fmean(move.loss for move in reviewed),
                mistakes=sum(move.is_mistake for move in reviewed),
                name=entry.name,
                position=game.positions[at],
                square=played.square,
                best_square=worst.best_square,
                loss=worst.loss,
            )
        )
    return tuple(sorted(moves, key=lambda move: -move.mean_loss))


class Student(NamedTuple):
    """A row of the report's table."""

    name: str
    score: int
    loss: float | None
    assisted: bool
    grid: str
    #: The first student to hand in this very game, if that was someone else.
    same_as: str
    row: int
    code: str
    #: Whether their device had shown them this deal before.
    seen_before: bool


class ClassReport:
    """What ``collect`` found: the games that count, and the rows that do not."""

    def __init__(
        self,
        entries: list[ClassEntry],
        problems: FlaggedRows,
        *,
        seed: str | None,
        review: bool,
        source: Path | None,
        how_read: str,
    ) -> None:
        self._entries, self._source = entries, source and source.resolve()
        self.problems = problems
        self.seed = seed
        #: Where the names and codes were found, in a sentence.
        self.how_read = how_read
        #: The table that all the scores are under, or None if no game counts.
        self.scoring = entries[0].scoring if entries else None
        self.reviewed = review
        losses = review_all(entries) if review else []
        #: Every move of the deal, the costliest first. It is empty without the review.
        self.moves: tuple[ClassMove, ...] = class_moves(entries, losses)
        totals = [sum(move.loss for move in moves) for moves in losses]
        self.students = _students(entries, totals if review else [None] * len(entries))

    @cached_property
    def games(self) -> Keyed[str, Game]:
        """Each student's game, by name. They are copies, so an undo on a board leaves the report as it is."""
        names = {name_key(student.name): student.name for student in self.students}
        games = {student.name: Game.from_code(student.code) for student in self.students}
        return Keyed(games, partial(_as_spelt, names))

    @property
    def expert(self) -> Game:
        """The expert's game on the same deal and table, on the grid that most of the class used."""
        return Game.from_code(self._expert_code)

    def to_frame(self) -> pd.DataFrame:
        """A row for each student, in the order handed in."""
        import pandas as pd

        frame = pd.DataFrame(self.students, columns=list(Student._fields))
        return frame[self._columns()].astype({"score": "int64", "row": "int64", "assisted": "bool"})

    def plot(self) -> Plot:
        """The spread of scores beside the expert's, and with the review the points lost."""
        from .plots import class_plot

        self._require_games("nothing to plot")
        return class_plot(self)

    def explain(self, move: int | None = None, *, name: str | None = None) -> Explanation:
        """Open a move in the explainer: by default the costliest, on the board of whoever lost most on it."""
        from ...widgets.board import Explanation

        position, square = self._played(move, name)
        return Explanation(hint(position), played=square)

    def save(self, path: PathLike) -> None:
        """Write the frame's rows to a .csv or an .xlsx file."""
        columns = self._columns()
        rounded = [student._replace(loss=round(student.loss or 0, 3)) for student in self.students]
        rows = [[getattr(student, column) for column in columns] for student in rounded]
        save_rows(
            path,
            [columns, *rows],
            "class report",
            str(self._entries and self._entries[0].deal),
            source=self._source,
        )

    def __repr__(self) -> str:
        parts = [counted(len(self.students), "student")]
        if self.scoring is not None:
            mean = fmean(student.score for student in self.students)
            parts += [f"mean {number(mean, 1)}", f"{self.scoring.label} table"]
        return f"<ClassReport: {', '.join(parts)}, {counted(len(self.problems), 'problem')}>"

    def _repr_html_(self) -> str:
        first, *rest = report_panels(self)
        alt = "The spread of scores" + ", the points lost by each student and on each move" * self.reviewed
        plot = plot_image(self.plot(), alt) if self.students else ""
        return blocks.still(first) + plot + blocks.still(*rest)

    @cached_property
    def _expert_code(self) -> str:
        self._require_games("no deal for the expert to play")
        grid = commonest(self._entries, lambda entry: entry.grid)
        return expert_game(next(entry for entry in self._entries if entry.grid == grid).replay()).to_code()

    def _columns(self) -> list[str]:
        return [column for column in Student._fields if self.reviewed or column != "loss"]

    def _require_games(self, wanted: str) -> None:
        if not self._entries:
            raise PokerSolitaireError(f"No game counts, so there is {wanted}. See report.problems.")

    def _played(self, move: int | None, name: str | None) -> tuple[Position, Square]:
        self._require_games("no move to explain")
        if not self.reviewed and (move is None or name is None):
            raise PokerSolitaireError(
                "Without the review no move is known to be costly. Collect with review=True, "
                f"or say whose move, as in explain(12, name={self._entries[0].name!r})."
            )
        numbers = [played.number for played in self._entries[0].replay().moves]
        if move is None and numbers:
            move = self.moves[0].number
        if move not in numbers:
            have = f"moves {numbers[0]} to {numbers[-1]}" if numbers else "no moves"
            raise PokerSolitaireError(f"There is no move {quote(move)}. These games have {have}.")
        if name is None:
            name = next(costly.name for costly in self.moves if costly.number == move)
        for entry in self._entries:
            if name_key(entry.name) == name_key(str(name)):
                game, at = entry.replay(), numbers.index(move)
                return game.positions[at], game.moves[at].square
        raise PokerSolitaireError(
            f"No game counts under the name {quote(name)}. Give one from the report, such as {self.students[0].name!r}."
        )


def collect(
    source: PathLike,
    seed: object = None,
    scoring: ScoringLike | None = None,
    *,
    review: bool = True,
    name: str | Sequence[str] | None = None,
    code: str | None = None,
    sheet: str | None = None,
) -> ClassReport:
    """Replay a class's result codes, from a CSV or .xlsx file, a course site's zip, or pasted text.

    Only games on the deal of ``seed`` and under ``scoring`` count; either, left out, is the commonest.
    ``review=False`` skips the slow search for mistakes. ``name`` and ``code`` choose columns by heading or
    by letter, and ``sheet`` a workbook's sheet, where the content leaves a doubt. ``name=[]`` says
    that a form took no names.

    >>> game = Game(seed="stats 101")
    >>> while not game.is_over:
    ...     game.place(game.position.legal[0])
    >>> report = collect(f"Ada: {game.to_code()}\\nBo: sorry, no laptop", seed="stats 101", review=False)
    >>> report.games["Ada"].score == game.score, report.problems
    (True, (<Row 2 (Bo): There is no code in 'Bo: sorry, no laptop'.>,))
    """
    seed = None if seed is None else normal_seed(seed)
    table = None if scoring is None else Scoring.parse(scoring)
    hand_ins = read_hand_ins(source, "result code", name=name, code=code, sheet=sheet)
    entries, problems = choose_entries(hand_ins, seed, table)
    return ClassReport(
        entries, problems, seed=seed, review=review, source=path_of(source), how_read=hand_ins.how_read
    )


def _as_spelt(names: dict[str, str], name: str) -> str:
    return names.get(name_key(str(name)), name)


def _students(entries: list[ClassEntry], losses: Sequence[float | None]) -> tuple[Student, ...]:
    first_to_send: dict[int, str] = {}
    students = []
    for entry, lost in zip(entries, losses, strict=True):
        # Two codes of one game differ by the names in them, but hold the same number.
        game = unpack(entry.code).number
        same_as = first_to_send.get(game, "")
        first_to_send.setdefault(game, entry.name)
        students.append(
            Student(
                entry.name,
                entry.score,
                lost,
                entry.assisted,
                entry.grid,
                same_as,
                entry.row,
                entry.code,
                entry.seen_before,
            )
        )
    return tuple(students)


ABOUT_LOSSES = (
    "A move's loss is the expected points that it gives up, compared with the best square. "
    "It is an estimate until the last few cards."
)

_COSTLIEST = 5


def report_panels(report: ClassReport) -> list[Block]:
    """The report as both a notebook and the site's Teach page show it."""
    words, panels = (
        "No game counts. Check the seed and the table against the causes below.",
        [problems_fold(report.problems)],
    )
    if report.students:
        words, panels = _summary(report), [*panels, _moves_fold(report), _students_fold(report)]
    first = blocks.panel("summary", "The class", [blocks.title("The class"), blocks.text(words)])
    return [first, *filter(None, panels)]


def _summary(report: ClassReport) -> str:
    expert = report.expert
    scores = [student.score for student in report.students]
    middle = median(scores)
    deal = "one deal" if report.seed is None else f"the deal “{report.seed}”"
    spread = (
        f"Scores run from {number(min(scores))} to {number(max(scores))}, with a mean of "
        f"{wording.points(fmean(scores), expert.scoring)} and a median of {number(middle, 1 if middle % 1 else 0)}."
        if len(scores) > 1
        else f"The score is {number(scores[0])}."
    )
    seen = sum(student.seen_before for student in report.students)
    beaten = sum(score > expert.score for score in scores)
    return (
        f"{counted(len(scores), 'student')} played {deal} under the {expert.scoring.label} table. {spread} "
        f"The expert scores {number(expert.score)} with the same cards, seeing one at a time; "
        f"{counted(beaten, 'student') if beaten else 'nobody'} scored more."
        + f" {counted(seen, 'student')} played on a device that had shown this deal before."
        * bool(seen)
    )


def _moves_fold(report: ClassReport) -> Block | None:
    moves = [move for move in report.moves[:_COSTLIEST] if move.mean_loss]
    if not moves:
        return None
    worst, scoring = moves[0], report.expert.scoring
    rows = [
        blocks.row(
            move.number,
            move.card.symbol,
            wording.loss(move.mean_loss, scoring),
            f"{number(move.mistakes)} of {number(len(report.students))}",
            f"{short_name(move.name)}: {move.square} lost {wording.loss(move.loss, scoring)}; "
            f"{move.best_square} was best",
        )
        for move in moves
    ]
    link = blocks.link(
        "explain",
        position=worst.position.board.one_line(),
        card=worst.card,
        table=scoring,
        played=worst.square,
    )
    label = f"Explain the costliest move: move {worst.number}, the {worst.card.symbol}"
    shown = [
        blocks.table(["Move", "Card", "Mean loss", "Mistakes", "Worst mistake"], rows, left=(1, 4)),
        blocks.note(ABOUT_LOSSES),
        blocks.buttons(blocks.action(label, link, primary=True)),
        blocks.in_python(f"`report.explain({worst.number})` opens move {worst.number} in the explainer."),
    ]
    return blocks.fold("moves", "Where the class lost most", shown)


def _students_fold(report: ClassReport) -> Block:
    scoring = report.expert.scoring
    columns: dict[str, Callable[[Student], str]] = {
        "Name": lambda student: short_name(student.name),
        "Score": lambda student: number(student.score),
        "Points lost": lambda student: "" if student.loss is None else wording.loss(student.loss, scoring),
        "Note": _note,
    }
    shown = {heading: cell for heading, cell in columns.items() if any(map(cell, report.students))}
    ranked = sorted(report.students, key=lambda student: -student.score)
    rows = [blocks.row(*(cell(student) for cell in shown.values())) for student in ranked]
    return students_fold(report.how_read, list(shown), rows)


def _note(student: Student) -> str:
    notes = [
        "deal seen before on that device" * student.seen_before,
        "assisted" * student.assisted,
        student.same_as and f"same game as {short_name(student.same_as)}",
    ]
    return ", ".join(filter(None, notes))
