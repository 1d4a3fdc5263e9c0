"""Opening a class's answers, whatever they were saved as."""

import os
import re
import warnings
import zipfile
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from ...engine.errors import ParseError, PokerSolitaireError, quote
from ...engine.formats.checked_code import INVISIBLE, PREFIX, SHORTEST
from ...files import PathLike, as_path, as_text, read_bytes
from ...submissions import Submission, read_submissions
from ...wording import listed, number
from .codes import find_codes
from .tables import Row

MAX_BYTES = 20_000_000
MAX_ROWS = 50_000
#: A workbook's XML is several times the size of the text in it.
_MAX_UNPACKED = 5 * MAX_BYTES

_SAVE_AGAIN = "Save the answers as CSV or .xlsx, or paste them as text."
# Old Excel, PDF and rich text. The last two can hold codes in plain sight, among markup that is no name.
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_FILE_SUFFIX = re.compile(r"\.(?:csv|tsv|txt|xls[xm]?|ods|numbers|zip)$", re.IGNORECASE)


class Source(NamedTuple):
    lines: list[str]
    #: Its rows, if it is a workbook's table.
    rows: list[Row]
    code_page: str = ""


def path_of(source: PathLike) -> Path | None:
    """The file that a source names, or None if it is pasted text."""
    if not isinstance(source, str | os.PathLike):
        raise PokerSolitaireError(
            f"Cannot read {quote(source)}. Give the path of a file or a folder, or pasted text."
        )
    if isinstance(source, str):
        if _is_pasted(source):
            return None
        source = source.strip()
    return as_path(source)


def _is_pasted(text: str) -> bool:
    if not text.strip() or len(text) > 4096:
        return True
    # A file's name can start like a code: PS1responses.csv.
    has_code = any(len(found.code) > SHORTEST * 2 // 3 for found in find_codes(text))
    if "\n" in text or "\r" in text:
        # Python reads the "\r" of "class\responses.csv" as a line break. That is a path, which as_path explains.
        return has_code or ("\n" in text and not _FILE_SUFFIX.search(text.strip()))
    return has_code and not _FILE_SUFFIX.search(text) and not os.path.exists(text)  # noqa: PTH110 (Path's own raises on a long name)


def open_source(source: PathLike, sheet: str | None, *, any_sheet: bool = False) -> Source | list[Submission]:
    """A table or a text, or else each student's files. Of a workbook's sheets it takes the one with codes."""
    path = path_of(source)
    content = str(source) if path is None else _open_file(path)
    if isinstance(content, dict):
        rows = (
            next((rows for rows in content.values() if rows), [])
            if any_sheet
            else _chosen_sheet(content, sheet)
        )
        # One column may be a chat or a CSV file that was pasted in.
        is_table = any(sum(map(bool, row.cells)) > 1 for row in rows)
        lines = [" ".join(" ".join(filter(None, row.cells)).splitlines()) for row in rows]
        return Source(lines, [row for row in rows if is_table and any(row.cells)])
    if sheet is not None:
        raise PokerSolitaireError(
            f"These answers are no workbook, and have no sheet {quote(sheet)}. Leave sheet out."
        )
    return (
        content
        if isinstance(content, list)
        else Source(_lines(content), [], getattr(content, "code_page", ""))
    )


def _open_file(path: Path) -> str | dict[str, list[Row]] | list[Submission]:
    if not os.path.lexists(path):
        where = "" if path.is_absolute() else f" in {str(Path.cwd())!r}"
        raise PokerSolitaireError(
            f"There is no file {str(path)!r}{where}. Give the path of the file that you downloaded, "
            "or paste it as text."
        )
    if path.is_dir() or (path.suffix.lower() == ".zip" and zipfile.is_zipfile(path)):
        return _download(path)
    content = read_bytes(path, MAX_BYTES)
    _require_within(len(content), MAX_BYTES, "bytes")
    if content.startswith(_OTHER_FORMATS):
        raise ParseError(f"{path.name!r} is neither plain text nor an .xlsx workbook. {_SAVE_AGAIN}")
    return _workbook(content, path.name) if content.startswith(b"PK\x03\x04") else as_text(content, path.name)


def _download(path: Path) -> str | list[Submission]:
    found = []
    for each in read_submissions(path):
        # A folder may hold the downloads of several classes.
        is_download = (
            path.is_dir() and not each.from_site and [file.path[-4:] for file in each.files] == [".zip"]
        )
        found += read_submissions(path / each.files[0].path) if is_download else [each]
    # Google Forms and WhatsApp wrap their one file in an archive.
    if len(found) == 1 and not found[0].from_site and len(found[0].files) == 1:
        return as_text(found[0].files[0].content, found[0].files[0].name)
    return found


def _require_within(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise PokerSolitaireError(
            f"These answers are over the limit of {number(limit)} {unit}. "
            "Keep only the names and codes, or collect one part at a time."
        )


def _lines(text: str) -> list[str]:
    _require_within(len(text), MAX_BYTES, "characters")
    text = INVISIBLE.sub("", text)
    _require_within(len(PREFIX.findall(text)), MAX_ROWS, "codes")
    lines = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n").split("\n", MAX_ROWS)
    _require_within(len(lines), MAX_ROWS, "lines")
    return lines


def _workbook(content: bytes, name: str) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            _require_within(
                sum(each.file_size for each in archive.infolist()), _MAX_UNPACKED, "bytes when unpacked"
            )
        # The warnings are about styles and extensions, which have no bearing on the cells.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            workbook = load_workbook(BytesIO(content), read_only=True, data_only=True)
            return {sheet.title: _sheet_rows(sheet) for sheet in workbook.worksheets}
    except PokerSolitaireError:
        raise
    except Exception as error:  # A damaged workbook raises whatever the parser that trips on it raises.
        raise ParseError(
            f"{name!r} is damaged, locked or no .xlsx workbook ({quote(str(error))}). {_SAVE_AGAIN}"
        ) from error


def _chosen_sheet(sheets: dict[str, list[Row]], asked: str | None) -> list[Row]:
    coded = [title for title, rows in sheets.items() if any(find_codes(" ".join(row.cells)) for row in rows)]
    if not coded:
        return []
    chosen = [title for title in coded if asked is None or title.casefold() == str(asked).casefold()]
    if len(chosen) != 1:
        wrong = "" if asked is None else f"No sheet called {quote(asked)} has codes. "
        raise ParseError(
            f"{wrong}There are codes in {listed(map(repr, coded))}. Choose, as in sheet={coded[0]!r}."
        )
    return sheets[chosen[0]]


def _sheet_rows(sheet: Any) -> list[Row]:
    # Some exporters declare a smaller sheet than they write.
    sheet.reset_dimensions()
    rows = []
    for at, cells in enumerate(sheet.iter_rows(), start=1):
        rows.append(Row(at, [_cell_text(cell) for cell in cells]))
        if any(rows[-1].cells):
            _require_within(at, MAX_ROWS, "rows")
    return rows


def _cell_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and value % 1 == 0:
        # A sheet holds 007 as the number 7 with the format 000.
        padded = re.fullmatch("0+", cell.number_format or "")
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return INVISIBLE.sub("", str(value).replace("_x000D_", "")).strip()
