"""A report's rows as a file that a spreadsheet opens, with every name as text."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO

# A spreadsheet in another locale splits at semicolons, so a formula could start after one too.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that would run as a formula gets a leading apostrophe."""
    text = StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig", "replace")


def xlsx_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """A workbook whose text cells are marked as text, so that 007 and =1+1 stay as they are."""
    from openpyxl import Workbook

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    for row in rows:
        sheet.append([_CONTROL.sub("\ufffd", cell) if isinstance(cell, str) else cell for cell in row])
    for cells in sheet.iter_rows():
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type, cell.number_format = "s", "@"
    buffer = BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()
