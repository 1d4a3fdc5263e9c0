"""The best square against another. Every word and table about the two is read from one ``Comparison``."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.hands import HANDS, Hand
from ...engine.squares import LINES_THROUGH, SIDE, Square
from ..chance.outs import open_runs
from ..model.forecast import margin
from .effects import LIVE, REAL_SHARE, SETS, STRAIGHT_FLUSHES, Effect, Family, principles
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

    @property
    def hand(self) -> Hand:
        """The hand for which the best move does most."""
        return max(HANDS, key=lambda hand: gap([self], [hand]))

    @property
    def lift(self) -> float:
        return float(self.best.chances[self.hand] - self.other.chances[self.hand])


def gap(lines: Iterable[Shift], hands: Family = HANDS) -> float:
    """What some lines expect from some hands after the best move, less what they expect after the other."""
    return sum(best.points_from(hands) - other.points_from(hands) for best, other in lines)


class Swap(NamedTuple):
    """What the card does in a line of the best square, and in the line that takes it instead."""

    ours: Effect
    theirs: Effect

    @property
    def gap(self) -> float:
        return self.ours.gain - self.theirs.gain

    @property
    def is_parallel(self) -> bool:
        return self.ours.line.direction == self.theirs.line.direction

    @property
    def interest(self) -> float:
        """How much happens in the two lines. Like is easier to set against like, such as a row against a row."""
        is_alike = self.ours.builds and self.ours.family is self.theirs.family
        return (
            sum(abs(each.gain) for each in self)
            * (1.25 if self.is_parallel else 1)
            * (1.25 if is_alike else 1)
        )

    @property
    def lines(self) -> tuple[Shift, Shift]:
        return Shift(self.ours.line, self.ours.without), Shift(self.theirs.without, self.theirs.line)


class Reason(NamedTuple):
    """Lines that carry the gap, and the principle that describes them, if one does."""

    lines: tuple[Shift, ...]
    principle: Principle | None = None
    swap: Swap | None = None
    #: For a crossing square, the cards that would serve both its lines, which come first in ``lines``.
    waiting: tuple[Card, ...] = ()

    @property
    def heading(self) -> str:
        """The principle's label, or the half of its rule that applies."""
        if self.principle is Principle.GATHER_RANKS and self.swap and self.swap.ours.builds not in SETS:
            return "Gather two ranks per line"
        if self.principle is Principle.KEEP_APART and self.swap and self.swap.theirs.prospect:
            return "Spread out while there is room"
        return self.principle.label if self.principle else "No single rule decides"


class Comparison:
    """The evidence that the best square is ahead of another, and then the principles that describe it."""

    def __init__(self, hint: Valuation, other: Square) -> None:
        self.hint, self.best, self.other = hint, hint.square, other
        self.loss = float(hint.loss(other))
        after_best, after_other = lines_after(hint, self.best), lines_after(hint, other)
        #: All ten, by their numbers in ``squares.LINES``.
        self.lines = {number: Shift(line, after_other[number]) for number, line in after_best.items()}
        self._ours, self._theirs = (
            [self.lines[at] for at in LINES_THROUGH[each.slot]] for each in (self.best, other)
        )
        #: The line that gets the card from either square, if there is one.
        self.shared = [one for one, two in zip(self._ours, self._theirs, strict=True) if one is two]
        #: The lines that the card would join, on one square or the other.
        self.joined = [*self._ours, *(line for line in self._theirs if line not in self.shared)]
        ours = [Effect(*line) for line in self._ours if line not in self.shared]
        theirs = [Effect(*line[::-1]) for line in self._theirs if line not in self.shared]
        #: One line alone misleads: a card kept out of one goes into another, and the two swap roles. They may be two
        #: rows, two columns or one of each. The most telling come first.
        swaps = (_told_apart(Swap(one, two)) for one in ours for two in theirs)
        self.swaps = sorted(swaps, key=lambda swap: -swap.interest)
        found = self._reasons() if hint.is_mistake(other) else []
        #: It is None if the squares are too close to call, or if no few lines carry the gap.
        self.reason = found[0] if found else None
        self.principles = tuple(dict.fromkeys(each.principle for each in found if each.principle))

    @property
    def striking(self) -> Swap:
        """What anyone would first notice about each square."""
        sides = zip(*self.swaps, strict=True)
        return Swap(*(max(side, key=lambda each: (each.line.added > 0, abs(each.gain))) for side in sides))

    def rest(self, told: Swap) -> Swap | None:
        """The swap of the squares' other two lines. There is none if they share a line."""
        return next((swap for swap in self.swaps if not any(line in told.lines for line in swap.lines)), None)

    def _carries(self, swap: Swap) -> bool:
        """Whether a swap has a real share of the gap, which the other lines through the squares do not undo."""
        rest, least = self.rest(swap), REAL_SHARE * self.loss
        return (
            swap.gap >= self.hint.margin / 3
            and min(swap.gap, swap.gap + (rest.gap if rest else 0), gap(self.joined)) >= least
        )

    def _reasons(self) -> list[Reason]:
        leading = list(filter(self._carries, self.swaps))
        found = [
            Reason(swap.lines, each, swap)
            for swap in sorted(leading, key=self._is_mirrored)
            # A swap that fits a principle must not hide one that matters twice as much.
            if not (rest := self.rest(swap)) or rest.gap <= 2 * swap.gap or principles(*rest)
            for each in principles(*swap)
        ]
        if crossing := self._crossing():
            # It can lead only if the forecast shows that the square's lines are the better for having it open.
            is_shown = crossing.lines[0].lift >= LIVE / 2 and all(
                gap([line]) >= REAL_SHARE * self.loss for line in self.shared or self._theirs
            )
            if is_shown and (not found or all(gap(self.shared) > swap.gap for swap in self.swaps)):
                found.insert(0, crossing)
            elif found and gap(crossing.lines[:2]) >= REAL_SHARE * self.loss:
                found.append(crossing)
        plain = [Reason(swap.lines, None, swap) for swap in leading]
        return found or list(self._for_room()) or self._one_line() or plain

    def _is_mirrored(self, swap: Swap) -> bool:
        """Whether the other square builds the same hand in its second line, and about as well."""
        ours, rest = swap.ours, self.rest(swap)
        return bool(
            rest and ours.builds and rest.theirs.builds is ours.builds and rest.theirs.gain > 0.8 * ours.gain
        )

    def _one_line(self) -> list[Reason]:
        """A line that holds the same cards after either move, if it carries most of the gap by itself."""
        swapped = [line for line in self.joined if line not in self.shared]
        apart = [line for line in self.lines.values() if line not in self.joined]
        chief, *others = sorted(apart, key=lambda line: -gap([line]))
        stands_out = chief.lift >= LIVE and all(gap([chief]) > 1.5 * abs(gap([line])) for line in others)
        lines = self.shared + [chief] * stands_out
        return [Reason((line,)) for line in lines if gap([line]) > max(self.loss / 2, gap(swapped))]

    def _for_room(self) -> Iterator[Reason]:
        """Whether to start a line changes the room for later cards in all the lines beside it, so all five count."""
        for swap in (swap for swap in self.swaps if swap.is_parallel):
            ours, theirs = swap
            beside = [line for line in self.lines.values() if line.best.direction == ours.line.direction]
            lines = (*swap.lines, *(line for line in beside if line not in swap.lines))
            others = rest.gap if (rest := self.rest(swap)) else 0
            is_chief = (
                gap(lines) >= max(self.loss / 3, abs(others), -2 * others) and min(ours.gain, theirs.gain) > 0
            )
            if is_chief and bool(ours.line.held) != bool(theirs.line.held):
                yield from (Reason(lines, each, swap) for each in principles(*swap))

    def _crossing(self) -> Reason | None:
        """The other square is where some card would serve two lines at once, and the best square is not."""
        chief, second = sorted(self._theirs, key=lambda line: -gap([line]))
        lines = (chief, second, *(line for line in self._ours if line not in self.shared))
        taken = chief.best.wanted & second.best.wanted
        given = self._ours[0].other.wanted & self._ours[1].other.wanted
        if len(taken) <= len(given) or gap(lines) < REAL_SHARE * self.loss:
            return None
        return Reason(lines, Principle.LEAVE_CROSSINGS, waiting=tuple(sorted(taken - given)))


compare = lru_cache(maxsize=256)(Comparison)


def _told_apart(swap: Swap) -> Swap:
    """A straight flush is spoken of, however unlikely, if it is most of what sets the two lines apart."""
    ours, theirs = swap
    suited = replace(ours, is_suited_run=True)
    differs = gap(swap.lines, STRAIGHT_FLUSHES) >= swap.gap / 2 > 0
    return Swap(suited, theirs) if differs and suited.builds and ours.builds not in SETS else swap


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
