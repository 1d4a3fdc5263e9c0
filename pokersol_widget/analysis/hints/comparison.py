"""The best square against another. Every word and table about the two is read from one ``Comparison``."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.hands import HANDS, Hand
from ...engine.squares import LINES_THROUGH, SIDE, Square
from ..chance.outs import open_runs
from ..model.forecast import margin
from .effects import FAMILIES, REAL_SHARE, SETS, Effect, Family, effect, principles
from .lines import Line, lines_after
from .principles import Principle
from .valuation import Valuation


class Shift(NamedTuple):
    """One line, as it stands after each of the two moves."""

    best: Line
    other: Line

    @property
    def name(self) -> str:
        """On a floating grid, a line that is empty after one move has its name from the other."""
        return (self.best if self.best.cards else self.other).name

    def effect(self, family: Family = (), least: float = 0) -> Effect:
        line, without = sorted(self, key=lambda line: -len(line.cards))
        return effect(line, without, family, least)


def gap(lines: Iterable[Shift], hands: Family = HANDS) -> float:
    """What some lines expect from some hands after the best move, less what they expect after the other."""
    return sum(best.points_from(hands) - other.points_from(hands) for best, other in lines)


class Reason(NamedTuple):
    """Lines that carry the gap, and the principle that describes them, if one does."""

    lines: tuple[Shift, ...]
    principle: Principle | None = None
    #: What the card does on the best square, and on the other, where the lines are one of each.
    effects: tuple[Effect, Effect] | None = None
    #: Or the cards that would serve both lines of the other square, which then come first in ``lines``.
    waiting: tuple[Card, ...] = ()

    @property
    def heading(self) -> str:
        """The principle's label, or where the card pairs nothing, the half of that rule which applies."""
        if self.principle is Principle.GATHER_RANKS and self.effects and self.effects[0].builds not in SETS:
            return "Gather two ranks per line"
        return self.principle.label if self.principle else "No single rule decides"


class Comparison:
    """The evidence that the best square is ahead of another, and then the principles that describe it."""

    def __init__(self, hint: Valuation, other: Square) -> None:
        self.hint, self.best, self.other = hint, hint.square, other
        self.loss = float(hint.loss(other))
        after_best, after_other = lines_after(hint, self.best), lines_after(hint, other)
        #: All ten, by their numbers in ``squares.LINES``.
        self.lines = {number: Shift(line, after_other[number]) for number, line in after_best.items()}
        ours, theirs = self._through(self.best), self._through(other)
        #: The lines that get the card from either square.
        self.shared = [one for one, two in zip(ours, theirs, strict=True) if one is two]
        #: A line of the best square with the line that takes the card in its place, the widest gap first.
        self.swaps = sorted(_swaps(ours, theirs), key=gap, reverse=True)
        found = self._reasons() if hint.is_mistake(other) else []
        #: It is None if the squares are too close to call, or if the gap lies in lines that the card does not join.
        self.reason = found[0] if found else None
        self.principles = tuple(dict.fromkeys(each.principle for each in found if each.principle))

    def _through(self, square: Square) -> list[Shift]:
        return [self.lines[number] for number in LINES_THROUGH[square.slot]]

    @cached_property
    def trade(self) -> tuple[Shift, Shift]:
        """With no principle to go by: the swap that carries the gap, or else each square's most striking line."""
        if self.swaps and gap(self.swaps[0]) >= REAL_SHARE * self.loss:
            return self.swaps[0]
        ours, theirs = (
            max(
                (line for line in self._through(square) if line not in self.shared),
                key=lambda line: (bool(line.effect().builds), abs(gap([line]))),
            )
            for square in (self.best, self.other)
        )
        return ours, theirs

    @property
    def spares_a_line(self) -> bool:
        """Whether the other square's side of the trade is to start a line, and the best square starts fewer."""
        ours, theirs = (
            sum(not line.best.held for line in self._through(square)) for square in (self.best, self.other)
        )
        return ours < theirs and not self.trade[1].other.held

    def _reasons(self) -> list[Reason]:
        # A swap that fits a principle must not hide one that matters twice as much.
        swaps = [
            swap for swap in self.swaps if gap(swap) >= max(REAL_SHARE * self.loss, gap(self.swaps[0]) / 2)
        ]
        # Of two swaps that matter about as much, one in which the card scores at once is the plainer to see.
        swaps.sort(key=lambda swap: swap[0].best.added <= 0)
        found = [reason for swap in swaps for reason in _described(*swap)]
        if taken := self._crossing():
            told = [each.effects for each in found if each.effects]
            is_chief = len(taken.waiting) <= 2 and not any(
                ours.builds or theirs.ends for ours, theirs in told
            )
            found.insert(0 if is_chief else len(found), taken)
        if found:
            return found
        # A third line is named if it makes up most of what the trade leaves unexplained.
        third = max(
            (line for line in self.lines.values() if line not in self.trade), key=lambda one: gap([one])
        )
        rest = self.loss - gap(self.trade)
        has_third = 2 * rest >= self.loss and 2 * gap([third]) >= rest and not self.spares_a_line
        return [
            Reason(lines)
            for lines in [(*self.trade, third)] * has_third + [self.trade]
            if gap(lines) >= REAL_SHARE * self.loss
        ]

    def _crossing(self) -> Reason | None:
        """The other square is where some card would serve two lines at once, and the best square is not."""
        ours, (row, column) = self._through(self.best), self._through(self.other)
        lines = (row, column, *(line for line in ours if line not in self.shared))
        if gap(lines) < REAL_SHARE * self.loss or gap(self.shared) < -self.loss / 10:
            return None
        taken, given = row.best.wanted & column.best.wanted, ours[0].other.wanted & ours[1].other.wanted
        # Where the best square blocks as many cards, only the two lines' own figures can show that these matter more.
        if taken <= given or (len(taken) <= len(given) and gap(lines[:2]) < REAL_SHARE * self.loss):
            return None
        return Reason(lines, Principle.LEAVE_CROSSINGS, waiting=tuple(sorted(taken - given)))


compare = lru_cache(maxsize=256)(Comparison)


def _swaps(ours: list[Shift], theirs: list[Shift]) -> list[tuple[Shift, Shift]]:
    """One line alone misleads: a card kept out of one goes into another, and the two swap roles.

    They are the two rows or the two columns. But a row has swapped roles with a column if what the rows gain the
    columns mostly lose, if the card builds the same hand in a row on one square and a column on the other, or if it
    fits those two and starts the rest.
    """
    parallel = [
        (one, two)
        for one, two in zip(ours, theirs, strict=True)
        if one is not two and (one.best.held or two.best.held)
    ]
    if len(parallel) < 2:
        return parallel
    lesser, chief = across = sorted(zip(ours, reversed(theirs), strict=True), key=gap)
    cancels = 2 * (abs(gap(lesser)) + abs(gap(chief))) < sum(abs(gap(swap)) for swap in parallel)
    fits_both = not any(line.best.held for line in lesser) and all(line.effect().builds for line in chief)
    one, two = (line.effect().builds for line in lesser)
    mirrors = one is two is not None and abs(gap(lesser)) < REAL_SHARE * gap(chief)
    if cancels or mirrors or (fits_both and 2 * gap(chief) >= max(map(gap, parallel))):
        return [(one, two) for one, two in across if one.best.held or two.best.held]
    return parallel


def _described(ours: Shift, theirs: Shift) -> Iterator[Reason]:
    """Two lines with each principle that fits a family of hands in which they gain."""
    lines = ours, theirs
    least = REAL_SHARE * gap(lines)
    for family in sorted(FAMILIES, key=lambda family: -gap(lines, family)):
        if gap(lines, family) >= least:
            effects = ours.effect(family, least / 2), theirs.effect(family, least / 2)
            yield from (Reason(lines, each, effects) for each in principles(*effects, family) if each)


@lru_cache(maxsize=256)
def rival(hint: Valuation) -> Square | None:
    """The clear mistake that looks most tempting, of those that miss what the best square chiefly does."""
    board = hint.position.board
    pull = {held: _pull(hint, held) for held in {(), *board.lines.values()} if len(held) < SIDE}
    chief = max(board.lines_through(hint.square), key=pull.__getitem__)

    def appeal(square: Square) -> tuple[bool, float]:
        lines = board.lines_through(square)
        return pull[chief] <= 0 or chief not in lines, max(0, sum(pull[held] for held in lines))

    return max(filter(hint.is_mistake, hint.expected), key=appeal, default=None)


def _pull(hint: Valuation, held: tuple[Card, ...]) -> float:
    """How well the card seems to suit a line, at a glance: by its rank, by its suit, or as part of a run."""
    card, ranks, suits = hint.card, [each.rank for each in held], {each.suit for each in held}
    is_run = len({*ranks, card.rank}) > len(held) and open_runs(
        [*held, card], Hand.STRAIGHT, hint.position.unseen
    )
    suit = 0 if len(suits) != 1 else len(held) if card.suit in suits else 1 - len(held)
    return 2 * ranks.count(card.rank) + suit + (len(held) ** 2 / 4 if is_run else 0)


def avoiding(hint: Valuation, mistake: Square) -> tuple[Square, ...]:
    """The squares that avoid a mistake: they win back most of its loss, or all but a trifle."""
    loss = hint.loss(mistake)
    most = min(loss, max(loss / 2, margin(hint.position.scoring)))
    return tuple(square for square in hint.position.legal if hint.loss(square) < most)
