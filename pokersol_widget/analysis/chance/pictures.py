"""Distributions, two-way tables, trees and Venn diagrams. Each is a mapping of chances that draws itself."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, product
from math import ceil, floor, log10
from numbers import Real
from typing import Any, NamedTuple

from ...engine.errors import PokerSolitaireError
from ...views.drawing import ACCENT, INK, MUTED, RULE, Drawing, Sheet, text_width, with_dark_colours
from ...wording import counted, number, shortened
from .events import Event, Variable
from .probability import FEWEST_DEALS, Answer, Estimated, chance, margin, require_event, weigh

#: A fraction with a larger denominator tells a reader less than its decimal does.
_LARGEST_DENOMINATOR = 99_999
_LONGEST_NAME, _LONGEST_VALUE = 12, 28
_MOST_ROWS, _MOST_COLUMNS, _MOST_LISTED = 16, 13, 100
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def decimal(value: Fraction | float) -> str:
    """A chance that reads as 0 only if it is impossible, and as 1 only if it is certain.

    >>> decimal(3 / 16), decimal(0.5), decimal(1 / 649740), decimal(2e-12), decimal(0.99996), decimal(1)
    ('0.188', '0.500', '0.00000154', '2.00×10⁻¹²', '0.99996', '1')
    """
    if value in (0, 1):
        return str(int(value))
    if value < 1e-6:
        digits, power = f"{float(value):.2e}".split("e")
        return f"{digits}×10{str(int(power)).translate(_SUPERSCRIPTS)}"
    if 1 - value < 1e-9:
        return ">0.999999999"
    return number(value, max(2 - floor(log10(value)), -floor(log10(1 - value))))


class Figure(NamedTuple):
    """A chance in writing, with its decimal or its interval to go in smaller type."""

    main: str
    small: str = ""

    def __str__(self) -> str:
        return f"{self.main} ({self.small})" if self.small else self.main


def figure(value: Answer, largest: int = _LARGEST_DENOMINATOR) -> Figure:
    if isinstance(value, Estimated):
        rounded, interval = value.rounded()
        return Figure(f"≈ {rounded}", interval)
    is_short = 1 < value.denominator <= largest
    return Figure(str(value), decimal(value)) if is_short else Figure(decimal(value))


#: What some of a variable's values are called, and those values.
_Group = tuple[str, Sequence[Hashable]]


class Chances(Drawing, Mapping[Any, Answer]):
    """The chances of some variables' values. A value that cannot happen is not listed, and has a chance of 0."""

    _remark, _largest = "", _LARGEST_DENOMINATOR

    def __init__(self, variables: Sequence[Variable], given: Event | None) -> None:
        self._variables, self._given = variables, given
        self._weights, self.exact = weigh(variables, given)
        self._total = sum(self._weights.values())
        self._values = [_in_order(each, margin(self._weights, at)) for at, each in enumerate(variables)]
        self._names, self._key = _name(
            variables,
            given,
        )

    def __getitem__(self, key: Any) -> Answer:
        values = key if isinstance(key, tuple) and len(self._variables) > 1 else (key,)
        if len(values) != len(self._variables):
            raise PokerSolitaireError(
                f"Give {counted(len(self._variables), 'value')}, as in {next(iter(self))}."
            )
        if values not in self._weights:
            values = tuple(map(Variable.value_of, self._variables, values))
        return self._chance(self._weights.get(values, 0))

    @cached_property
    def _keys(self) -> dict[Any, None]:
        places = [{value: at for at, value in enumerate(values)} for values in self._values]
        keys = sorted(
            self._weights, key=lambda key: [at[value] for at, value in zip(places, key, strict=True)]
        )
        return dict.fromkeys(key if len(key) > 1 else key[0] for key in keys)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._weights)

    def __contains__(self, key: object) -> bool:
        return self[key] > 0

    def __repr__(self) -> str:
        return repr(dict(self))

    @cached_property
    def svg(self) -> str:  # type: ignore[override]
        """The picture, as the text of an SVG file."""
        sheet = Sheet()
        self._draw(sheet)
        return sheet.svg(self._key, f"{self._basis()} {self._remark}", self.alt)

    @cached_property
    def alt(self) -> str:  # type: ignore[override]
        """The picture's figures in sentences."""
        [_, *head], *rows = self._table()
        said = [
            f"{first}: " + "; ".join(map(" ".join, zip(head, rest, strict=True))) for first, *rest in rows
        ]
        return ". ".join([*self._key, *said, self._basis()])

    @property
    def markdown(self) -> str:
        """The picture's figures as a Markdown table, under what its letters stand for."""
        head, *rows = ([_plain(cell) for cell in row] for row in self._table())
        table = "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])
        return "\n\n".join([_plain(". ".join(self._key)) + ".", table, *[self._basis()] * (not self.exact)])

    def _in_notebook(self) -> str:
        return with_dark_colours(self.svg)

    def _table(self) -> list[list[str]]:
        """A row of headings, and the rows of figures."""
        raise NotImplementedError

    def _draw(self, sheet: Sheet) -> None:
        raise NotImplementedError

    def _basis(self) -> str:
        if self.exact:
            return "Counted exactly. Decimals are rounded."
        where = "" if self._given is None else " in which the condition held"
        return f"Estimated from {counted(self._total, 'deal')}{where}, with 95% intervals."

    def _chance(self, weight: int, total: int = 0) -> Answer:
        return chance(weight, total or self._total, is_exact=self.exact)

    def _weight(self, *among: Iterable[Hashable]) -> int:
        """The weight of the outcomes in which the first so many variables are among those values."""
        every = product(*among, *self._values[len(among) :])
        return sum(self._weights.get(key, 0) for key in every)

    @cached_property
    def _has_fractions(self) -> bool:
        """Fractions beside decimals are hard to compare, so it is all or none."""
        weights = self._weights.values()
        return all(Fraction(each, self._total).denominator <= self._largest for each in weights)

    def _figure(self, weight: int, total: int = 0) -> Figure:
        return figure(self._chance(weight, total), self._largest if self._has_fractions else 0)

    def _said(self, at: int, value: Hashable) -> str:
        if isinstance(self._variables[at], Event):
            return self._names[at] if value else f"not {self._names[at]}"
        return shortened(self._variables[at].say(value), _LONGEST_VALUE)

    def _groups(self, at: int, most: int) -> list[_Group]:
        """A variable's values. If they are too many, numbers go in ranges, and the rarest of any others go together."""
        values = self._values[at]
        groups: list[_Group] = [(self._said(at, value), [value]) for value in values]
        if len(values) <= most:
            return groups
        if all(isinstance(value, Real) for value in values):
            size = ceil(len(values) / most)
            runs = [values[start : start + size] for start in range(0, len(values), size)]
            ends = [dict.fromkeys(self._said(at, end) for end in (run[0], run[-1])) for run in runs]
            return list(zip(map(" to ".join, ends), runs, strict=True))
        weights = margin(self._weights, at)
        groups.sort(key=lambda group: -weights[group[1][0]])
        rest = [value for _, [value] in groups[most - 1 :]]
        return [*groups[: most - 1], (counted(len(rest), "other"), rest)]


def _in_order(variable: Variable, values: Iterable[Any]) -> list[Any]:
    if isinstance(variable, Event):
        return [True, False]
    try:
        return sorted(values, key=lambda value: value.index if variable.kind == "hand" else value)
    except TypeError:
        return sorted(values, key=str)


def _name(variables: Sequence[Variable], given: Event | None) -> tuple[list[str], list[str]]:
    """A short name for each variable, and lines that say what every name stands for."""
    asked = [*variables, *([] if given is None else [given])]
    known = list(dict.fromkeys(pair for each in asked for pair in each.names))
    taken = [name for name, _ in known]
    names: list[str] = []
    for each in variables:
        name = each.name
        if taken.count(name) != 1 or len(name) > _LONGEST_NAME:
            spare = ("ABC" if isinstance(each, Event) else "XY") + "DEFGHJKLMNQRSTUVW"
            name = next(letter for letter in spare if letter not in taken + names)
            known = [pair for pair in known if pair != (each.name, each.words)]
            known.append((name, f"{each.name} ({each.words})" if each.name else each.words))
        names.append(name)
    known.sort(key=lambda pair: names.index(pair[0]) if pair[0] in names else len(names))
    return names, [f"{name}: {words}" for name, words in known] + [f"Given: {given}"] * (given is not None)


def _plain(words: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|$~&#]", r"\\\g<0>", " ".join(words.split()))


def _write(sheet: Sheet, x: float, y: float, shown: Figure, *, room: float = 999, bold: bool = False) -> None:
    """A figure centred on a point, shrunk if need be to fit."""
    size = min(16, room / text_width(shown.main, 1))
    sheet.text(x, y + (-2 if shown.small else 5), shown.main, size=size, bold=bold)
    if shown.small:
        sheet.text(x, y + 14, shown.small, size=min(12, room / text_width(shown.small, 1)), color=MUTED)


def _width(figures: Iterable[Figure]) -> float:
    return max(max(text_width(main, 17.5), text_width(small, 12)) for main, small in figures)


class Distribution(Chances):
    #: A row has room for the chance of any hand.
    _largest = 9_999_999

    def cdf(self, value: Any) -> Answer:
        """The chance of that value or less."""
        [variable] = self._variables
        variable.require_number()
        limit = variable.value_of(value)
        if not all(isinstance(each, Real) for each in (limit, *self)):
            raise PokerSolitaireError(f"A cdf needs numbers, both for '{variable}' and for its limit.")
        return self._chance(self._weight([each for each in self if each <= limit]))

    def _table(self) -> list[list[str]]:
        rows = [
            [words, str(self._figure(self._weight(some)))] for words, some in self._groups(0, _MOST_LISTED)
        ]
        return [[self._names[0], "Chance"], *rows]

    def _draw(self, sheet: Sheet) -> None:
        if len(self) > _MOST_ROWS and all(isinstance(value, Real) for value in self):
            return self._draw_upright(sheet)
        labels, groups = zip(*self._groups(0, _MOST_ROWS), strict=True)
        weights = [self._weight(some) for some in groups]
        rows = [(label, *self._figure(weight)) for label, weight in zip(labels, weights, strict=True)]
        rows.insert(0, (self._names[0], "Chance", "" if self.exact else "95% interval"))
        x = -20.0
        for column, cells in enumerate(zip(*rows, strict=True)):
            size, color = (13, MUTED) if column == 2 else (15, INK)
            x += max(text_width(cells[0], size + 2), *(text_width(cell, size) for cell in cells)) + 20 * any(
                cells
            )
            for at, cell in enumerate(cells):
                sheet.text(x, 16 + 28 * at, cell, size=size, color=color, anchor="end", bold=not at)
        for at, weight in enumerate(weights):
            if weight:
                sheet.box(x + 16, 29 + 28 * at, max(0.6, 240 * weight / max(weights)), 20)
        sheet.line((0, 24), (x + 256, 24), color=RULE)
        return None

    def _draw_upright(self, sheet: Sheet) -> None:
        """Too many values for a row each, so they stand along a number line."""
        values, left, across, base = self._values[0], 56, 520, 250
        low, span = values[0], values[-1] - values[0]
        step = max(span / 400, min(b - a for a, b in pairwise(values)))
        scale, top = across / float(span + step), float(max(self.values()))
        sheet.text(0, 12, "Chance" if self.exact else "Estimated chance", size=13, anchor="start", bold=True)
        for tick in _ticks(0, top, 4):
            y = base - 220 * tick / top
            sheet.line((left, y), (left + across, y), color=RULE, thickness=1)
            sheet.text(left - 6, y + 4, f"{tick:g}", size=13, color=MUTED, anchor="end")
        for value, each in self.items():
            x, height, width = left + (value - low) * scale, 220 * float(each) / top, float(step * scale)
            sheet.box(x + 0.1 * width, base - height, 0.8 * width, height, tint=1 if self.exact else 0.55)
            if isinstance(each, Estimated):
                ends = [(x + width / 2, base - 220 * min(end / top, 1.05)) for end in each.interval]
                sheet.line(*ends, color=INK, thickness=1)
        for tick in _ticks(float(low), float(values[-1]), 8):
            x = left + float(tick - low + step / 2) * scale
            sheet.line((x, base), (x, base + 5), thickness=1)
            sheet.text(x, base + 20, f"{tick:,g}".replace("-", "−"), size=13)
        sheet.line((left, base), (left + across, base))
        sheet.text(left + across / 2, base + 42, self._names[0], bold=True)


def _ticks(low: float, high: float, about: int) -> list[float]:
    rough = (high - low) / about
    unit = 10 ** floor(log10(rough))
    step = next(each * unit for each in (1, 2, 5, 10) if each * unit >= 0.75 * rough)
    return [at * step for at in range(ceil(low / step), floor(high / step) + 1)]


class Joint(Chances):
    def _cells(self) -> tuple[list[str], list[str], list[list[int]], list[list[Figure]]]:
        """The labels of the rows and of the columns, the weights and the figures, all with their totals."""
        rows, columns = (
            [*self._groups(at, most), ("Total", self._values[at])]
            for at, most in enumerate((_MOST_ROWS, _MOST_COLUMNS))
        )
        weights = [[self._weight(down, across) for _, across in columns] for _, down in rows]
        figures = [[self._figure(weight) for weight in row] for row in weights]
        figures[-1][-1] = Figure("1")
        return [words for words, _ in rows], [words for words, _ in columns], weights, figures

    def _table(self) -> list[list[str]]:
        *labels, _, figures = self._cells()
        rows, columns = (
            [words if isinstance(each, Event) else f"{name} = {words}" for words in some[:-1]] + ["Total"]
            for each, name, some in zip(self._variables, self._names, labels, strict=True)
        )
        body = [[words, *map(str, row)] for words, row in zip(rows, figures, strict=True)]
        return [["", *columns], *body]

    def _draw(self, sheet: Sheet) -> None:
        rows, columns, weights, figures = self._cells()
        down, across = (
            "" if isinstance(each, Event) else name
            for each, name in zip(self._variables, self._names, strict=True)
        )
        left, top = _width(map(Figure, [*rows, down])) + 12, 48 if across else 26
        height = 44 if any(small for row in figures for _, small in row) else 34
        widths = [
            _width([Figure(words), *cells]) + 20 for words, *cells in zip(columns, *figures, strict=True)
        ]
        widths = [max(84, *widths)] * len(widths) if len(widths) < 5 else widths
        most, x = max(max(row[:-1]) for row in weights[:-1]), left
        sheet.text(left + sum(widths[:-1]) / 2, 14, across, bold=True, color=ACCENT)
        sheet.text(left - 12, top - 9, down, bold=True, color=ACCENT, anchor="end")
        for at, words in enumerate(rows):
            sheet.text(left - 12, top + (at + 0.5) * height + 5, words, anchor="end", bold=True)
        for column, width in enumerate(widths):
            sheet.text(x + width / 2, top - 9, columns[column], bold=True)
            for at in range(len(rows)):
                is_total, y = at == len(rows) - 1 or column == len(columns) - 1, top + at * height
                sheet.box(
                    x, y, width, height, tint=0 if is_total else weights[at][column] / most / 4, outline=RULE
                )
                _write(sheet, x + width / 2, y + height / 2, figures[at][column], bold=is_total)
            x += width
        inner, bottom = x - widths[-1], top + len(rows) * height
        sheet.line((inner, top), (inner, bottom))
        sheet.line((left, bottom - height), (x, bottom - height))


class _OfEvents(Chances):
    def __init__(self, events: Sequence[Event], given: Event | None, taker: str) -> None:
        if not 1 <= len(events) <= 3:
            raise PokerSolitaireError(f"{taker} takes one, two or three events. Join others with & or |.")
        for each in events:
            require_event(each, taker)
        super().__init__(events, given)

    def _paths(self, length: int = 0) -> list[tuple[bool, ...]]:
        return list(product((True, False), repeat=length or len(self._variables)))

    def _along(self, path: Sequence[bool]) -> int:
        return self._weight(*([value] for value in path))

    def _words(self, path: Sequence[bool], between: str = " and ") -> str:
        return between.join(self._said(at, value) for at, value in enumerate(path))


class Tree(_OfEvents):
    def _branch(self, path: tuple[bool, ...]) -> Figure:
        """The chance of a path's last step, given the steps before it."""
        before = self._along(path[:-1])
        if before < (1 if self.exact else FEWEST_DEALS):
            return Figure("undefined" if self.exact else "too few deals")
        return self._figure(self._along(path), before)

    def _steps(self, path: tuple[bool, ...]) -> list[Figure]:
        return [self._branch(path[: at + 1]) for at in range(len(path))]

    def _product(self, path: tuple[bool, ...]) -> str:
        """The branches that multiply to a leaf's chance, if there are several and each has a chance."""
        steps = [step.main for step in self._steps(path)]
        has_all = len(steps) > 1 and all(step[-1].isdigit() for step in steps)
        return " × ".join(step.removeprefix("≈ ") for step in steps) if has_all else ""

    def _table(self) -> list[list[str]]:
        steps = ["First step", "Second step", "Third step"][: len(self._variables)]
        rows = [
            [
                self._words(path),
                *(step.main if self.exact else str(step) for step in self._steps(path)),
                str(self._figure(self._along(path))),
            ]
            for path in self._paths()
        ]
        return [["Path", *steps, "Product"], *rows]

    def _draw(self, sheet: Sheet) -> None:
        depth, x = len(self._variables), 4.0
        heights: dict[tuple[bool, ...], float] = {(): 27 * 2**depth}
        sheet.circle(x, heights[()], 3, INK)
        for at in range(depth):
            paths = self._paths(at + 1)
            labels = [self._label(path) for path in paths]
            end = x + 26 + max(max(text_width(main), text_width(small, 11)) for main, small in labels) + 10
            name = text_width(self._said(at, False), 16.5)
            for path, (main, small) in zip(paths, labels, strict=True):
                before = heights[path[:-1]]
                y = heights[path] = before + (-27 if path[-1] else 27) * 2 ** (depth - at - 1)
                sheet.line((x, before), (x + 26, y), (end, y), color=MUTED if self._along(path) else RULE)
                sheet.text((x + 28 + end) / 2, y - 6, main)
                sheet.text((x + 28 + end) / 2, y + 14, small, size=11, color=MUTED)
                sheet.text(end + 4 + name / 2, y + 5, self._said(at, path[-1]), bold=True, color=ACCENT)
            x = end + name + 8
        for path in self._paths() if depth > 1 else ():
            (main, small), factors = self._figure(self._along(path)), self._product(path)
            is_whole = self.exact and (self._has_fractions or not self._along(path))
            sign = " = " if is_whole else " ≈ "
            worked = factors + sign + main.removeprefix("≈ ") if factors else main
            sheet.text(x + 12, heights[path] + 1, worked, anchor="start")
            beneath = f"P({self._words(path)})" + f": {small}" * bool(small)
            sheet.text(x + 12, heights[path] + 16, beneath, size=11, color=MUTED, anchor="start")

    def _label(self, path: tuple[bool, ...]) -> Figure:
        main, interval = self._branch(path)
        before = f" | {self._words(path[:-1], ', ')}" * (len(path) > 1)
        return Figure(main, f"P({self._said(len(path) - 1, path[-1])}{before})" if self.exact else interval)


class _Layout(NamedTuple):
    height: int
    centres: list[tuple[int, int]]
    #: Where the figure of each region goes, in the order of ``_paths``.
    regions: list[tuple[int, int]]


_RADIUS, _VENN_WIDTH = 135, 500
_HUES = ("#2c8f5d", "#3d85d1", "#c2760c")
_LAYOUTS = {
    1: _Layout(340, [(250, 180)], [(250, 180), (434, 312)]),
    2: _Layout(360, [(180, 180), (320, 180)], [(250, 180), (116, 180), (384, 180), (434, 332)]),
    3: _Layout(
        470,
        [(185, 180), (315, 180), (250, 292)],
        [(250, 212), (250, 122), (164, 276), (118, 156), (336, 276), (382, 156), (250, 364), (434, 442)],
    ),
}


class Venn(_OfEvents):
    _remark = "Areas are not to scale."

    def _table(self) -> list[list[str]]:
        rows = [[self._words(path), str(self._figure(self._along(path)))] for path in self._paths()]
        return [["Region", "Chance"], *rows]

    def _draw(self, sheet: Sheet) -> None:
        height, centres, regions = _LAYOUTS[len(self._variables)]
        sheet.box(0, 0, _VENN_WIDTH, height, tint=0, outline=MUTED)
        corners = [(12, 26, "start"), (_VENN_WIDTH - 12, 26, "end"), (12, height - 16, "start")]
        for at, (x, y) in enumerate(centres):
            sheet.circle(x, y, _RADIUS, _HUES[at], 0.16)
            whole = self._figure(margin(self._weights, at)[True]).main
            words = f"P({self._names[at]}) {'' if whole[0] == '≈' else '= '}{whole}"
            x, y, anchor = corners[at]
            size = min(16, 210 / text_width(words, 1))
            sheet.text(x, y, words, size=size, color=_HUES[at], anchor=anchor, bold=True)
        for path, (x, y) in zip(self._paths(), regions, strict=True):
            is_narrow = len(path) == 3 and path[2] and sum(path) == 2
            _write(sheet, x, y, self._figure(self._along(path)), room=84 if is_narrow else 118)


def distribution(variable: Variable, *, given: Event | None = None) -> Distribution:
    """Each value of a variable, with its chance. It shows as a table and bars.

    >>> from pokersol_widget import space
    >>> distribution(space().next(2).count("hearts"))
    {0: Fraction(19, 34), 1: Fraction(13, 34), 2: Fraction(1, 17)}
    """
    return Distribution([variable], given)


def joint(rows: Variable, columns: Variable, *, given: Event | None = None) -> Joint:
    """Each pair of values of two variables or events, with its chance. It shows as a two-way table."""
    return Joint([rows, columns], given)


def tree(*events: Event, given: Event | None = None) -> Tree:
    """Up to three events in turn. Each branch has its chance given those before it, and each leaf their product.

    >>> from pokersol_widget import space
    >>> s = space()
    >>> tree(s.card(1).has("ace"), s.card(2).has("ace"))[True, False]
    Fraction(16, 221)
    """
    return Tree(events, given, "tree")


def venn(*events: Event, given: Event | None = None) -> Venn:
    """Up to three events as circles, with the chance of each region."""
    return Venn(events, given, "venn")
