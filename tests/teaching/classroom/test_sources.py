import datetime
import zipfile

import pytest
from openpyxl import Workbook

import pokersol_widget as ps
from pokersol_widget.teaching.classroom.sources import MAX_BYTES, MAX_ROWS

BOTH = {"Zoë": "a", "Šárka O’Neil": "b"}
TEXT = "Name,Code\nZoë,{a}\nŠárka O’Neil,{b}\n"


@pytest.fixture
def workbook(tmp_path):
    def save(**sheets):
        book = Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
            for [cell] in sheet.iter_rows(max_col=1):
                cell.number_format = "000" if cell.value == 8 else cell.number_format
        book.save(tmp_path / "answers.xlsx")
        return tmp_path / "answers.xlsx"

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(("delimiter", "ending"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_any_usual_encoding_delimiter_and_line_ending_is_read(
    read, codes, tmp_path, encoding, delimiter, ending
):
    text = TEXT.format(**codes).replace(",", delimiter).replace("\n", ending)
    (tmp_path / "answers.csv").write_bytes(text.encode(encoding))
    assert read(str(tmp_path / "answers.csv")) == (BOTH, [])


def test_a_zipped_csv_is_read(read, codes, tmp_path):
    with zipfile.ZipFile(tmp_path / "Form.csv.zip", "w") as archive:
        archive.writestr("Form.csv", TEXT.format(**codes))
    assert read(tmp_path / "Form.csv.zip") == (BOTH, [])


def test_a_workbook_keeps_its_names_and_row_numbers(read, codes, workbook):
    when = datetime.datetime(2026, 1, 5, 10, 15)
    rows = [["Results"], [], ["Name", "Time", "Code"], ["007", when, codes["a"]], [8, when, codes["b"]]]
    path = workbook(Notes=[["Nothing"]], Form=[*rows, [12.0, when, codes["c"]], [], ["Nan", when]])
    assert read(path) == ({"007": "a", "008": "b", "12": "c"}, [(8, "Nan", "no code")])


def test_a_list_pasted_into_a_workbook_is_a_list(read, codes, workbook):
    path = workbook(Chat=[[f"Ada: {codes['a']}"], [f"Bo: {codes['b']}"]])
    assert read(path) == ({"Ada": "a", "Bo": "b"}, [])


def test_codes_on_two_sheets_need_a_choice(read, codes, workbook):
    path = workbook(Monday=[["Ada", codes["a"]]], Friday=[["Bo", codes["b"]]])
    with pytest.raises(ps.ParseError, match=r"'Monday' and 'Friday'.*sheet="):
        read(path)
    assert read(path, sheet="friday") == ({"Bo": "b"}, [])


@pytest.mark.parametrize("path", ["responses.csv", "my class/answers", "~nobody-at-all/answers.csv"])
def test_a_missing_file_is_an_error(path):
    with pytest.raises(ps.PokerSolitaireError, match="There is no file"):
        ps.collect(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no result code"),
        (b"Name,Code\n", "no result code"),
        (b"\xd0\xcf\x11\xe0 old Excel", "Save the answers as CSV"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"<!DOCTYPE html><p>Sign in", "no result code"),
        (b'[{"name": "Ada"}]', "no result code"),
    ],
)
def test_a_file_without_answers_is_an_error_with_its_cause(tmp_path, content, message):
    (tmp_path / "answers.csv").write_bytes(content)
    with pytest.raises(ps.ParseError, match=message):
        ps.collect(tmp_path / "answers.csv")


def test_an_empty_folder_or_a_number_is_refused(tmp_path):
    with pytest.raises(ps.PokerSolitaireError, match="no result code"):
        ps.collect(tmp_path)
    with pytest.raises(ps.PokerSolitaireError, match="Cannot read 7"):
        ps.collect(7)


def test_answers_past_the_limits_are_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(ps.PokerSolitaireError, match="limit of 20,000,000 bytes"):
        ps.collect(tmp_path / "big.csv")
    with pytest.raises(ps.PokerSolitaireError, match="limit of 50,000 lines"):
        ps.collect("x\n" * (MAX_ROWS + 1))


@pytest.mark.parametrize("name", ["PS1responses2026.csv", "PS1responses2026", f"PS1{'responses' * 5}.csv"])
def test_a_file_named_like_a_code_is_a_file(read, codes, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ps.PokerSolitaireError, match="There is no file"):
        read(name)
    (tmp_path / name).write_text(TEXT.format(**codes), encoding="utf-8")
    assert read(name) == (BOTH, [])


@pytest.mark.parametrize("path", ["class\responses.csv", "C:\new\term.xlsx", "class\answers", "term\1.csv"])
def test_a_backslash_that_python_took_is_named(path):
    with pytest.raises(ps.PokerSolitaireError, match=r"backslash.*forward slash"):
        ps.collect(path)


def test_quotation_marks_that_never_balance_are_refused():
    with pytest.raises(ps.ParseError, match="no result code"):
        ps.collect('a","b\n' * 8000)
