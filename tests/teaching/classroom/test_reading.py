import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokersol_widget as ps

BOTH = {"Ada Lovelace": "a", "Bo Li": "b"}
PIECES = [
    "{a}",
    "{b}",
    "Ada",
    "Bo",
    "Name",
    "Code",
    "007",
    "10:15",
    "[10:16]",
    " AM",
    " From ",
    " to Everyone",
]
PIECES += ["\n", "\n", "\n", ",", ";", "\t", "|", '"', ":", " - ", "`", "\u3000"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=24))
def test_any_jumble_gives_a_clear_error_or_accounts_for_a_code(codes, pieces):
    text = (" ".join(pieces) + "\n{c}").format(**codes)
    try:
        report = ps.collect(text, review=False)
    except ps.ParseError as error:
        assert re.search("could be|quotation mark|hold no names", str(error))  # noqa: PT017 (either outcome is right)
    else:
        last_line = text.count("\n") + 1
        is_counted = codes["c"] in [student.code for student in report.students]
        # A quoted line break starts no new row, so the last row may come before the last line.
        assert is_counted or report.problems[-1].row >= last_line - text.count("\n") * ('"' in text)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES[2:]), max_size=12), st.lists(st.sampled_from(PIECES[2:]), max_size=12))
def test_codes_that_hold_names_are_read_from_any_jumble(read, before, between):
    text = f"Hello\n{' '.join(before)} {{A}} {' '.join(between)}\n{{B}}"
    counted, problems = read(text)
    assert counted == BOTH or (counted == {"Bo Li": "b"} and "Code" in before and problems)


@pytest.mark.parametrize(
    "text",
    [
        "10:11:02 De Ada Lee a Todos:\n\t{A}\n10:11:09 De Bo a Todos:\n\thola, mi código: {B} gracias",
        "2026年1月5日 10時15分 エイダ\nコードは{A}です\n2026年1月5日 10時16分 ボー\n{B}",
        "10:15:02 From iPad to Everyone:\n\t{A}\n10:15:09 From iPad to Everyone:\n\t{B}",
        "Ada 10:15\nCy 10:16\n{A}\nBo 10:17\n{B}",
        "Aikaleima,Kuka,Mielipide,Tulos\n5.1.2026 10.15,x,hyvä,{A}\n5.1.2026 10.16,y,huono,{B}",
        "Name,Code\nLovelace, Ada,{A}\nBo,{B}",
        'Ada, "{A}\nBo, {B}',
        '[{{"user": "U1", "text": "mine:\\n{A}"}},\n{{"user": "U2", "text": "{B}"}}]',
        "<html><p>{A}</p><p>{B}</p>",
        "{A} {B}",
        "Ada{A}10:15\ncode{B}thanks",
    ],
)
def test_a_code_that_holds_a_name_needs_no_help_from_the_text(read, text):
    assert read(text) == (BOTH, [])


def test_a_chosen_column_comes_before_the_name_in_a_code(read):
    assert read("Email,Code\na@x.org,{A}\nb@x.org,{B}", name="Email")[0] == {"a@x.org": "a", "b@x.org": "b"}


@pytest.mark.parametrize("text", ["Name,Code\nAda,{A}\nCy,{c}\nDi,", "Ada: {A}\n\nCy: {c}\nDi: no"])
def test_codes_with_and_without_names_mix_and_a_student_with_neither_is_listed(read, text):
    assert read(text) == ({"Ada Lovelace": "a", "Cy": "c"}, [(4, "Di", "no code")])


def test_in_an_unknown_chat_a_code_with_no_name_or_a_slip_is_listed(read, codes):
    text = f"10h15 Ada dit {{A}}\n10h16 Cy dit {{c}}\n10h17 Bo dit {codes['B'][:-1]}"
    assert read(text) == ({"Ada Lovelace": "a"}, [(2, "", "no name"), (3, "", "mistyped")])
