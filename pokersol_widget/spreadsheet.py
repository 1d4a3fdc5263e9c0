"""Rows of results as a file that a spreadsheet opens, in which text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO
from pathlib import Path

from .engine.errors import PokerSolitaireError
from .files import PathLike, as_path, write_file

# A spreadsheet in another locale splits at semicolons, so a formula could start after one too.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")
# Text that it would read as a date, or as a number that it shows otherwise: 7/46, 1.5, 007, March 3, but not 4411.
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_CONVERTED = re.compile(
    rf"(?!(?:0|[1-9]\d{{0,10}})$)(?=.*\d)(?:[\d\s/.,:%()$€£+\-]|(?<=\d)e|[ap]m|{_MONTH})+", re.IGNORECASE
)
#: The characters that XML cannot hold.
NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDEST_COLUMN = 50


def save_rows(
    path: PathLike, rows: Iterable[Sequence[object]], kind: str, title: str, *, source: Path | None = None
) -> None:
    """Write a .csv or an .xlsx file, in which None is an empty cell. It never replaces the ``source`` file."""
    target = as_path(path)
    write = {".csv": _csv_bytes, ".xlsx": _xlsx_bytes}.get(target.suffix.lower())
    if write is None:
        raise PokerSolitaireError(f"Cannot save as {target.name!r}. End the name with .csv or .xlsx.")
    if source and source.exists() and target.exists() and target.samefile(source):
        raise PokerSolitaireError(f"{target.name!r} holds the class's answers. Save under another name.")
    write_file(target, write(rows), kind, title)


def _csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that a spreadsheet would run or convert gets an apostrophe."""
    text = StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig", "replace")


def without_formula(text: str) -> str:
    return _FORMULA.sub(r"\1'", text)


def _guarded(text: str) -> str:
    safe = without_formula(text)
    return f"'{safe}" if _CONVERTED.fullmatch(safe) else safe


def _xlsx_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """A workbook whose text cells are marked as text, so that 007 and =1+1 stay as they are."""
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    for row in rows:
        sheet.append([NOT_XML.sub("\ufffd", cell) if isinstance(cell, str) else cell for cell in row])
    sheet.freeze_panes = "A2"
    for column, cells in enumerate(sheet.iter_cols(), start=1):
        longest = max(len(str(cell.value)) for cell in cells)
        sheet.column_dimensions[get_column_letter(column)].width = min(longest + 2, _WIDEST_COLUMN)
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"
    buffer = BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()
