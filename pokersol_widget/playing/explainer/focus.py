"""What the reader of an explanation is looking at, and the figures that its steps share."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ... import wording
from ...analysis.hints import sentences
from ...analysis.hints.comparison import Contrast, compare, rival
from ...analysis.hints.hint import Hint
from ...analysis.hints.line_forecasts import Line, lines_after
from ...analysis.hints.reasons import reasons
from ...analysis.hints.reasons.reason import Reason
from ...analysis.hints.valuation import Value, adding_up
from ...engine.squares import Square
from ...views.grid import SquareMark

#: A fraction with a larger denominator fits no table, and teaches nothing.
READABLE = 999


@dataclass(frozen=True)
class Focus:
    hint: Hint
    #: The square that the card is tried on.
    square: Square
    #: The line that the reader chose, if any.
    chosen_line: str | None = None
    #: Whether a step shows its closer view: the comparison by line, or the tree.
    detail: bool = False
    #: Whether the best square must not be named yet, because the reader is following a guess.
    keeps_answer: bool = False

    @cached_property
    def lines(self) -> dict[str, Line]:
        """The ten lines with the card on the square, rows first."""
        return {line.name: line for line in lines_after(self.hint, self.square).values()}

    @cached_property
    def line_points(self) -> dict[str, Fraction]:
        """Each line's expected points, rounded so that they add up to the square's."""
        hint, places = self.hint, wording.places(self.hint.position.scoring)
        shown = adding_up([line.points for line in self.lines.values()], hint.expected[self.square], places)
        return dict(zip(self.lines, shown, strict=True))

    @cached_property
    def comparison(self) -> Contrast | None:
        """The two squares that ``hint.why(square)`` speaks of, unless they tie."""
        hint, other = self.hint, self.square
        if other == hint.square:
            other = rival(hint) or next(filter(hint.loss, hint.expected), other)
        return compare(hint, other) if hint.loss(other) else None

    @property
    def reason(self) -> Reason | None:
        return next(iter(reasons(self.hint, self.comparison.other)), None) if self.comparison else None

    @property
    def opening(self) -> str:
        """The reason that the steps go on to work out."""
        hint, both = self.hint, self.comparison
        if both is None or not hint.is_mistake(both.other):
            return hint.why(self.square)
        if self._hides_best:
            return sentences.objection(hint, self.square)
        return sentences.reason(hint, both.other)

    @property
    def key_lines(self) -> list[str]:
        """The lines that the reason is about, or else those through the square."""
        reason = self.reason
        if reason and reason.crossing and (reason.crossing == self.square or not self._hides_best):
            return [name for name in reason.crossing.lines if name in self.lines]
        words = "" if reason is None else reason.fault + ("" if self._hides_best else reason.words)
        named = [name for name in self.lines if name in words]
        return sorted(named, key=lambda name: name not in self.square.lines) or list(self.square.lines)

    def line(self, names: Sequence[str]) -> Line:
        """The line that the reader chose, or else the first of some lines that is unfinished."""
        if self.chosen_line in self.lines:
            return self.lines[self.chosen_line]
        return min((self.lines[name] for name in names), key=lambda line: line.is_full)

    def otherwise(self, line: Line) -> "Focus | None":
        """The square that this one is compared with, if just one of the two adds the card to a line in play."""
        both = self.comparison
        if both is None or not line.held or (line.name in both.best.lines) == (line.name in both.other.lines):
            return None
        return Focus(self.hint, both.other if self.square == both.best else both.best)

    def name_of(self, other: "Focus") -> str:
        return "the best square" if self._hides_best else str(other.square)

    @property
    def trying(self) -> dict[str, SquareMark]:
        """Marks that show the card in hand on the square."""
        return {str(self.square): {"ghost": str(self.hint.card), "ring": True}}

    @property
    def play(self) -> str:
        return "best play" if self.hint.exact else "good play"

    def points(self, value: Value) -> str:
        return wording.points(value, self.hint.position.scoring)

    def worked(self, value: Value, shown: Value | None = None) -> str:
        """Points as they are shown, after their exact fraction if that is short enough to read."""
        decimal = self.points(value if shown is None else shown)
        if not isinstance(value, Fraction) or value.denominator > READABLE:
            return decimal
        return wording.number(value) if value.denominator == 1 else f"{wording.minus(value)} ≈ {decimal}"

    @property
    def _hides_best(self) -> bool:
        return self.keeps_answer and self.hint.is_mistake(self.square)
