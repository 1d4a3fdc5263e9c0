"""A class's results on one deal."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from ...analysis.model.expert import expert_game
from ...engine.deal import normal_seed
from ...engine.errors import PokerSolitaireError, quote
from ...engine.formats.checked_code import unpack
from ...engine.game import Game
from ...engine.position import Position
from ...engine.scoring import Scoring, ScoringLike
from ...engine.text import Keyed
from ...files import PathLike
from ...spreadsheet import save_rows
from ...wording import counted, number
from .counting import FlaggedRows
from .entries import Entry, choose_entries, commonest
from .hand_ins import read_hand_ins
from .losses import ClassMove, class_moves, review_all
from .names import name_key
from .sources import path_of

if TYPE_CHECKING:
    import pandas as pd

    from ...views.plots.style import Plot
    from ...widgets.explain import Explanation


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
        entries: list[Entry],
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
        from ...views.plots.class_report import class_plot

        self._require_games("nothing to plot")
        return class_plot(self)

    def explain(self, move: int | None = None, *, name: str | None = None) -> Explanation:
        """Open a move in the explainer: by default the costliest, on the board of whoever lost most on it."""
        from ...widgets.explain import explain

        return explain(self._position(move, name))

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
        from ...views.results.class_report import report_html

        return report_html(self)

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

    def _position(self, move: int | None, name: str | None) -> Position:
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
                return entry.replay().positions[numbers.index(move)]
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


def _students(entries: list[Entry], losses: Sequence[float | None]) -> tuple[Student, ...]:
    first_to_send: dict[int, str] = {}
    students = []
    for entry, loss in zip(entries, losses, strict=True):
        # Two codes of one game differ by the names in them, but hold the same number.
        game = unpack(entry.code).number
        same_as = first_to_send.get(game, "")
        first_to_send.setdefault(game, entry.name)
        students.append(
            Student(
                entry.name,
                entry.score,
                loss,
                entry.assisted,
                entry.grid,
                same_as,
                entry.row,
                entry.code,
                entry.seen_before,
            )
        )
    return tuple(students)
