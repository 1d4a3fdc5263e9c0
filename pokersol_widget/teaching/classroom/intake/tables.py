"""Finding the names and the codes in a table, by content and by heading."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from string import ascii_uppercase

from ....engine.errors import ParseError, quote
from ....engine.formats.result_code import is_sound
from ....wording import counted, listed
from .hand_ins import Answer, Answers, Row, find_codes, is_only_a_code, name_key
from .headings import NAMING, Meaning, meaning_of
from .lists import named_codes

_MOST_LISTED = 12
_MOMENT = re.compile(r"\d:\d\d|\d[/.\-]\d\d?[/.\-]\d")
_NUMBER = re.compile(r"[+\-]?(?:0|[1-9]\d*)(?:[.,]\d+)?")
_PLAIN_HEADING = re.compile(r"(?:(?:your|result|game|the) )?\w+(?: \d+)?\W*", re.IGNORECASE)
_RULE = re.compile(r"[\-:=`\s]*")


class Table:
    """Rows that hold at least one code, parted into a heading, if there is one, and the rows under it.

    ``asked`` are the columns that the user named, which show where the heading is if nothing else does.
    """

    def __init__(self, rows: list[Row], asked: Sequence[str] = ()) -> None:
        places = {row.number: [at for at, cell in enumerate(row.cells) if find_codes(cell)] for row in rows}
        self.code_counts = Counter(at for columns in places.values() for at in columns)
        self.coded = [row for row in rows if places[row.number]]
        [(self.busiest, _)] = self.code_counts.most_common(1)
        first_cells = range(len(self.coded[0].cells))
        self._timed = [
            at
            for at in first_cells
            if at != self.busiest
            and _MOMENT.search(self.coded[0].cell(at))
            and self._mostly(at, _MOMENT.search)
        ]
        self.heading = self._find_heading(rows, {name_key(column) for column in asked})
        self.coded = [row for row in self.coded if row is not self.heading] or self.coded
        self.meanings = [meaning_of(cell) for cell in self.heading.cells]
        self.rows = [
            row
            for row in rows
            if (places[row.number] or (row.number > self.heading.number and row.cells != self.heading.cells))
            and not all(map(_RULE.fullmatch, row.cells))
        ]
        self.width = max(len(row.cells) for row in (self.heading, *self.rows))

    @property
    def is_form(self) -> bool:
        """Whether the codes have a heading, and so has a column of times or numbers beside them."""
        return bool(self.heading.cell(self.busiest)) and any(
            at in self._timed or (self.meaning(at) == "other" and self._mostly(at, _NUMBER.fullmatch))
            for at in range(len(self.heading.cells))
        )

    def meaning(self, column: int) -> Meaning | None:
        return self.meanings[column] if column < len(self.meanings) else None

    def answers(self, name: Sequence[str] | None, code: str | None) -> Answers:
        """An answer or a fault for every row. ``name`` and ``code`` are the user's choice of columns."""
        codes = self._code_column() if code is None else self._column(code)
        names = self._name_columns(codes) if name is None else [self._column(column) for column in name]
        answers = []
        for row in self.rows:
            parts = [_beside_code(row, at) if at == codes else row.cell(at) for at in names]
            who = " ".join(filter(None, parts)) if names else f"Row {row.number}"
            found = [found.code for found in find_codes(row.cell(codes))]
            if fault := self._fault(row, found, names, codes):
                answers.append(Answer(row.number, who, fault=fault))
            else:
                answers += [Answer(row.number, who, text) for text in found or [row.cell(codes)]]
        whose = f"Names were read from {self._described(names, 'and')}" if names else "No names were found"
        return Answers(answers, f"{whose}, and the codes are from column {letter(codes)}.", has_columns=True)

    def _fault(self, row: Row, found: list[str], names: list[int], codes: int) -> str:
        if row is self.heading:
            return "This row was read as the heading, so the code in it was taken for an example."
        if not found and not is_sound(row.cell(codes)[:200]):
            for column, cell in enumerate(row.cells):
                if find_codes(cell):
                    return f"There is a code in column {letter(column)}, but none in column {letter(codes)}."
            return (
                f"{quote(row.cell(codes))} is not a result code." if row.cell(codes) else "There is no code."
            )
        # A stray comma shows as a code out of place, unless the name comes after the code.
        if (
            names
            and names[-1] > codes
            and names[-1] == len(self.heading.cells) - 1
            and row.cell(names[-1] + 1)
        ):
            return f"The name may run on into column {letter(names[-1] + 1)}, which has no heading."
        return ""

    def _find_heading(self, rows: list[Row], asked: set[str]) -> Row:
        """The likeliest row above the codes. Only a sure heading may hold an example, or come under one."""
        first, second = self.coded[0].number, self.coded[:2][-1].number
        rated = [
            (likeness, sum(map(bool, row.cells)), -row.number, row)
            for row in rows
            if row.number <= second and not is_only_a_code(row.cell(self.busiest))
            if (likeness := self._likeness(row, asked)) >= (1 if row.number < first else 3)
        ]
        return max(rated)[-1] if rated else Row(0, [])

    def _likeness(self, row: Row, asked: set[str]) -> int:
        """How much a row looks like the heading. It is 0 for a title, or a student who gave no code."""
        meanings = [meaning_of(cell) for cell in row.cells]
        over_codes = meanings.pop(self.busiest) if self.busiest < len(meanings) else None
        is_asked = any(name_key(cell) in asked for cell in row.cells)
        names = any(meaning in NAMING for meaning in meanings)
        # "Ada, forgot code" speaks of a code too, so those words need another heading beside them.
        is_plain = bool(_PLAIN_HEADING.fullmatch(row.cell(self.busiest)))
        codes = (over_codes in ("code", "answer") and (names or is_plain)) or (
            over_codes in ("code", "answer", "name") and meanings[:1] == ["other"]
        )
        # A student gives a time where the others do, and asks no question in place of a name.
        times = [bool(_MOMENT.search(row.cell(at))) for at in self._timed if row.cell(at)]
        asks = row.cell(0 if self.busiest else 1).endswith("?")
        if not row.cell(self.busiest) or (times and all(times)):
            return 4 * is_asked
        return 4 * is_asked + (2 * names + codes or bool(times or (asks and over_codes)))

    def _code_column(self) -> int:
        most = self.code_counts[self.busiest]
        headed = [column for column in sorted(self.code_counts) if self.meaning(column) == "code"]
        full = [
            column
            for column, count in sorted(self.code_counts.items())
            if 2 * count >= most and (count == most or self.meaning(column) not in NAMING)
        ]
        if len(headed) == 1 and headed[0] in full:
            return headed[0]
        return self._only(sorted({*headed, *full}), "code")

    def _name_columns(self, codes: int) -> list[int]:
        """The column of names, or those of first and last names. There are none if the form took no names."""
        # Microsoft Forms writes "anonymous" where it has no account to name.
        filled = [
            column
            for column in range(self.width)
            if column != codes
            and 2 * self.code_counts[column] <= len(self.coded)
            and set(self._values(column)) - {"", "anonymous"}
        ]
        headed = {kind: [column for column in filled if self.meaning(column) == kind] for kind in NAMING}
        first, last, whole = headed["first"], headed["last"], self._distinct(headed["name"])
        if first and last:
            return [self._only(first, "name"), self._only(last, "name")]
        # Beside "Prénom" or "Surname", a plain "Nom" or "Name" is the other half, unless it holds the whole.
        if len(whole) == len(first + last) == 1 and not self._holds(whole[0], (first + last)[0]):
            return first + whole + last
        if columns := whole or next((found for found in headed.values() if found), []):
            return [self._only(columns, "name")]
        has_words = 2 * sum(bool(_beside_code(row, codes)) for row in self.coded) > len(self.coded)
        if has_words and self.meaning(codes) in NAMING:
            return [codes]
        columns = self._namelike(filled) or [codes] * has_words
        if any(map(self.heading.cell, columns)):
            raise ParseError(
                f"No heading asks for a name, though the names could be in {self._described(columns, 'or')}. "
                f"Choose by heading or by letter, as in name={letter(columns[0])!r}, "
                "or give name=[] if the form took no names."
            )
        return [self._only(columns, "name")] if columns else []

    def _namelike(self, filled: list[int]) -> list[int]:
        """With no heading to go by: the columns that are not times, and of those the likeliest kind."""
        columns = [
            column
            for column in filled
            if self.meaning(column) is None and not self._mostly(column, _MOMENT.search)
        ]
        varied = [column for column in columns if len(set(self._values(column))) > 1] or columns
        words = [column for column in varied if not self._mostly(column, _NUMBER.fullmatch)]
        plain = [column for column in words if not self._mostly(column, lambda value: "@" in value)]
        return self._distinct(plain or words or varied)

    def _values(self, column: int) -> list[str]:
        return [name_key(row.cell(column)) for row in self.coded]

    def _mostly(self, column: int, test: Callable[[str], object]) -> bool:
        values = [value for value in self._values(column) if value]
        return 2 * sum(bool(test(value)) for value in values) > len(values)

    def _holds(self, whole: int, part: int) -> bool:
        pairs = zip(self._values(whole), self._values(part), strict=True)
        return 2 * sum(piece in name for name, piece in pairs) > len(self.coded)

    def _distinct(self, columns: list[int]) -> list[int]:
        return sorted({tuple(self._values(column)): column for column in reversed(columns)}.values())

    def _only(self, columns: list[int], argument: str) -> int:
        if len(columns) == 1:
            return columns[0]
        example = f"{argument}={letter(columns[0])!r}"
        if argument == "name":
            example += f", or join two with name={[letter(column) for column in columns[:2]]!r}"
        raise ParseError(
            f"The {argument}s could be in {self._described(columns, 'or')}. "
            f"Choose by heading or by letter, as in {example}."
        )

    def _column(self, asked: str) -> int:
        key = name_key(asked)
        headed = [column for column, cell in enumerate(self.heading.cells) if key and name_key(cell) == key]
        if len(headed) > 1:
            raise ParseError(f"{quote(asked)} heads {self._described(headed, 'and')}. Give a letter instead.")
        if columns := headed or [column for column in range(self.width) if letter(column) == key.upper()]:
            return columns[0]
        raise ParseError(
            f"There is no column {quote(asked)}. Give the heading or the letter of "
            f"{self._described(range(self.width), 'or')}."
        )

    def _described(self, columns: Sequence[int], joint: str) -> str:
        shown = [
            f"column {letter(column)} ({quote(self.heading.cell(column) or self.coded[0].cell(column))})"
            for column in columns[:_MOST_LISTED]
        ]
        if len(columns) > _MOST_LISTED:
            shown.append(counted(len(columns) - _MOST_LISTED, "other"))
        return listed(shown, joint)


def _beside_code(row: Row, column: int) -> str:
    """The name in a cell that holds a code too."""
    text = " ".join(row.cell(column).split())
    return next((message.sender for message in named_codes(row.number, text)), text)


def letter(column: int) -> str:
    """A column's letter in a spreadsheet.

    >>> letter(0), letter(26)
    ('A', 'AA')
    """
    before, last = divmod(column, len(ascii_uppercase))
    return (letter(before - 1) if before else "") + ascii_uppercase[last]
