"""What the reader of an explanation is looking at, and the figures that its steps share."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ... import wording
from ...analysis.hints import sentences
from ...analysis.hints.comparison import Comparison, compare, gap, rival
from ...analysis.hints.hint import Hint
from ...analysis.hints.lines import Line, lines_after
from ...analysis.hints.valuation import Value, adding_up, loss_places
from ...engine.squares import SIDE, Square
from ...views import blocks
from ...views.blocks import TableRow
from ...views.grid import SquareMark

#: A fraction with a larger denominator fits no table, and teaches nothing.
READABLE = 999


@dataclass(frozen=True)
class Focus:
    hint: Hint
    #: The square that the card is tried on.
    square: Square
    #: The square that the reader guessed or played, if any.
    chosen: Square | None = None
    #: The line that the reader chose, if any.
    chosen_line: str | None = None
    #: Whether the last step shows the tree.
    detail: bool = False

    @cached_property
    def comparison(self) -> Comparison | None:
        """The best square against this one. The best itself is set against the reader's, or else its rival."""
        hint, others = self.hint, [self.square]
        if self.square == hint.square:
            others = [each for each in (self.chosen, rival(hint), *hint.expected) if each]
        return next((compare(hint, other) for other in others if hint.loss(other)), None)

    @property
    def squares(self) -> tuple[Square, ...]:
        """The placements that stand side by side, the better first. A tie stands alone."""
        return (self.comparison.best, self.comparison.other) if self.comparison else (self.square,)

    @cached_property
    def lines(self) -> dict[str, tuple[Line, ...]]:
        """The ten lines, rows first, each as it stands after each of ``squares``."""
        if self.comparison:
            return {line.name: line for line in self.comparison.lines.values()}
        return {line.name: (line,) for line in lines_after(self.hint, self.square).values()}

    @property
    def key_lines(self) -> list[str]:
        """The lines that the reason names, or else those that the card would join."""
        both = self.comparison
        if both is None:
            return list(self.squares[0].lines)
        lines = both.reason.lines if both.reason else (*both.striking.lines, *both.joined)
        return list(dict.fromkeys(line.name for line in lines))

    @property
    def is_spread(self) -> bool:
        """Whether two squares are compared, and no few lines carry the gap."""
        return self.comparison is not None and self.comparison.reason is None

    @property
    def detailed(self) -> list[str]:
        """The key lines that get rows of their own. A step must fit a laptop's screen, with the totals below them."""
        return self.key_lines[:2] if self.is_spread or self.key_lines[3:] else self.key_lines

    @cached_property
    def places(self) -> int:
        """Enough decimal places that rounding cannot turn the reason's gap round."""
        both, scoring = self.comparison, self.hint.position.scoring
        if both and both.reason:
            return loss_places(min(both.loss, gap(both.reason.lines) / 4), scoring)
        return loss_places(both.loss if both else 0, scoring)

    @cached_property
    def line_points(self) -> dict[str, tuple[Fraction, ...]]:
        """Each line's expected points after each of ``squares``, rounded so that they add up to the square's."""
        shown = [
            adding_up(
                [line[at].points for line in self.lines.values()], self.hint.expected[square], self.places
            )
            for at, square in enumerate(self.squares)
        ]
        return dict(zip(self.lines, zip(*shown, strict=True), strict=True))

    def figures(self, names: Iterable[str]) -> list[str]:
        """What some lines expect together, after each of ``squares``."""
        columns = zip(*(self.line_points[name] for name in names), strict=True)
        return [wording.number(sum(column), self.places) for column in columns]

    def totals(self, label: str = "", *, whole: bool = False) -> list[TableRow]:
        """A table's foot. Where the key lines do not tell the story, it goes on to the others."""
        names, whole = self.key_lines, whole or self.is_spread
        if len(names) == SIDE:
            label = f"The five {self.lines[names[0]][0].direction}s expect"
        elif names != self.detailed:
            label = "The squares' lines expect"
        elif not label:
            label = f"{wording.capital(wording.listed(names))} expect{'s' * (len(names) == 1)}"
        rows = [blocks.row(label, *self.figures(names), total=not whole)]
        if whole:
            rest = [name for name in self.lines if name not in names]
            rows.append(blocks.row("The other lines expect", *self.figures(rest)))
            rows.append(blocks.row("All ten lines", *self.figures(self.lines), total=True))
        return rows

    @property
    def heads(self) -> list[str]:
        return [f"On {square}" for square in self.squares]

    def here(self, name: str) -> Line:
        """A line with the card on the square that is being tried."""
        return self.lines[name][self.squares.index(self.square)]

    @property
    def why(self) -> str:
        both = self.comparison
        return self.hint.why(both.other if both and both.other == self.chosen else self.square)

    @property
    def opening(self) -> str:
        """The reason that the steps go on to work out."""
        both = self.comparison
        return (
            sentences.reason(self.hint, both.other) if both and self.hint.is_mistake(both.other) else self.why
        )

    @property
    def trying(self) -> dict[str, SquareMark]:
        """Marks that show the card in hand on the square, and name the square that it is compared with."""
        marks: dict[str, SquareMark] = {str(square): {"note": str(square)} for square in self.squares}
        return marks | {str(self.square): {"ghost": str(self.hint.card), "ring": True}}

    @property
    def play(self) -> str:
        return "best play" if self.hint.exact else "good play"

    def points(self, value: Value) -> str:
        return wording.points(value, self.hint.position.scoring)

    def worked(self, value: Value) -> str:
        """Points as they are shown, after their exact fraction if that is short enough to read."""
        if not isinstance(value, Fraction) or value.denominator > READABLE:
            return self.points(value)
        return (
            wording.number(value)
            if value.denominator == 1
            else f"{wording.minus(value)} ≈ {self.points(value)}"
        )
