import pytest

import pokersol_widget as ps

BOTH = {"Ada Lovelace": "a", "Bo Li": "b"}

EXPORTS = {
    "Google Forms": """"Timestamp","Username","What is your name?","Paste your result code"
"2026/01/05 10:15:02 AM GMT","ada@example.org","Ada Lovelace","{a}"
"2026/01/05 10:15:09 AM GMT","bo@example.org","Bo Li","{b}"
""",
    "a Google quiz": """Timestamp,Total score,Name,Name [Score],Name [Feedback],Code,Code [Score]
1/5/2026 10:15,0 / 0,Ada Lovelace,-- / 0,Good,{a},-- / 0
1/5/2026 10:16,0 / 0,Bo Li,-- / 0,,{b},-- / 0
""",
    "Microsoft Forms, signed in": """ID\tStart time\tEmail\tName\tLast modified time\tYour code
1\t1/5/26 10:15:02\tada@example.org\tAda Lovelace\t\t{a}
2\t1/5/26 10:15:09\tbo@example.org\tBo Li\t\t{b}
""",
    "Microsoft Forms, anonymous": """ID;Start time;Email;Name;Name2;Points - Name2;Code
1;05.01.26 10:15;anonymous;;Ada Lovelace;0;{a}
2;05.01.26 10:16;anonymous;;Bo Li;0;{b}
""",
    "Moodle": """"Last name","First name","Email address",State,"Grade/10.00","Response 1"
Lovelace,Ada,ada@example.org,Finished,"Not yet graded","<p>{a}</p>"
Li,Bo,bo@example.org,Finished,"Not yet graded","{b}"
""",
    "Canvas": """name,id,sis_id,section,section_id,submitted,attempt,8812: Paste your code,1.0,n correct,score
Ada Lovelace,4411,s01,Stats A,7,2026-01-05 10:15:02 UTC,1,{a},0.0,0,0.0
Bo Li,4412,s02,Stats B,8,2026-01-05 10:15:09 UTC,1,{b},0.0,0,0.0
""",
    "French halves": "Nom;Prénom;Réponse\nLovelace;Ada;{a}\nLi;Bo;{b}",
    "German halves": "Name;Vorname;Antwort\nLovelace;Ada;{a}\nLi;Bo;{b}",
    "whole beside a half": "Name,First name,Code\nAda Lovelace,Ada,{a}\nBo Li,Bo,{b}",
    "both halves in one": "Email,First and last name,Code\na@x.org,Ada Lovelace,{a}\nb@x.org,Bo Li,{b}",
    "other people's names": "Teacher's name,Team name,Student,Code\nX,Red,Ada Lovelace,{a}\nY,Tan,Bo Li,{b}",
    "the same names twice": "Name,Your name,Code\nAda Lovelace,ada lovelace,{a}\nBo Li,Bo Li,{b}",
    "titles and empty rows": (
        "Stats 101, names and codes\n\nCourse name,Stats\nName,Code\n,\nAda Lovelace,{a}\n\nBo Li,{b}"
    ),
    "quotes and spaces": 'Name, Code\n"Ada Lovelace" , " {a} " \nBo Li,“{b}”',
    "words round the code": "Name,Code\nAda Lovelace,here: {a} thanks\nBo Li,my code is {b}.",
    "a comment of two lines": 'Name,Comment,Code\nAda Lovelace,"Fun; hard,\n10:15 Cy: hm",{a}\nBo Li,,{b}',
    "code and score together": "Time,Name,Paste your code and score\n10:15,Ada Lovelace,{a} 85\n10:16,Bo Li,{b} 9",
    "questions that ask for no name": "Student,Name one thing,Who won?,Code\nAda Lovelace,x,Cy,{a}\nBo Li,y,Di,{b}",
    "two files joined": "Name,Code\nAda Lovelace,{a}\nName,Code\nBo Li,{b}",
    "Qualtrics": (
        "StartDate,RecipientLastName,Q1,Q2\nStart Date,Recipient Last Name,Name,Result code\n"
        "2026-01-05 10:15,,Ada Lovelace,{a}\n2026-01-05 10:16,,Bo Li,{b}"
    ),
    "Qualtrics, three headings": (
        "StartDate,RecipientLastName,Q1,Q2\nStart Date,Recipient Last Name,Name,Result code\n"
        '"{{""ImportId"":""startDate""}}","{{""ImportId"":""recipientLastName""}}",'
        '"{{""ImportId"":""QID1_TEXT""}}","{{""ImportId"":""QID2_TEXT""}}"\n'
        "2026-01-05 10:15,,Ada Lovelace,{a}\n2026-01-05 10:16,,Bo Li,{b}"
    ),
    "Qualtrics, renamed": (
        'Name,Code\nYour name,Your code\n{{"ImportId":"Q1"}},{{"ImportId":"Q2"}}\nAda Lovelace,{a}\nBo Li,{b}'
    ),
    "Markdown": "| Name | Code |\n|---|---|\n| Ada Lovelace | `{a}` |\n| Bo Li | `{b}` |",
    "no heading": "{a}\tAda Lovelace\n{b}\tBo Li",
    "no heading, many columns": (
        "1,2026-01-05 10:15,a@x.org,Ada Lovelace,12,{a}\n2,2026-01-05 10:16,b@x.org,Bo Li,9,{b}"
    ),
}


@pytest.mark.parametrize("export", EXPORTS)
def test_the_columns_are_found(read, export):
    assert read(EXPORTS[export]) == (BOTH, [])


@pytest.mark.parametrize("heading", ["Name,Code\n", ""])
@pytest.mark.parametrize(
    "names", [("007", "Nan", "NA"), ("007", "7", "1e3"), ("None", "TRUE", "Zoë  O'Neil")]
)
def test_names_stay_as_typed(read, heading, names):
    rows = "\n".join(f"{name},{{{letter}}}" for name, letter in zip(names, "abc", strict=True))
    assert read(heading + rows) == (dict(zip(names, "abc", strict=True)), [])


def test_a_comma_in_a_name_is_no_delimiter(read):
    assert read("Name;Code\nLovelace, Ada;{a}\nLi, Bo;{b}")[0] == {"Lovelace, Ada": "a", "Li, Bo": "b"}


def test_an_account_stands_in_for_a_name(read):
    assert read("Timestamp,Email Address,Code,Comments\n10:15,a@x.org,{a},fun")[0] == {"a@x.org": "a"}


@pytest.mark.parametrize("text", ["Timestamp,Code,Comments\n10:15,{a},fun\n10:16,{b},hard", "Code\n{a}\n{b}"])
def test_a_form_without_names_is_counted_by_row(read, text):
    assert read(text) == ({"Row 2": "a", "Row 3": "b"}, [])


@pytest.mark.parametrize("last", ["", ",Did you enjoy it?"])
@pytest.mark.parametrize("heading", ["School email", "School ID", "Team name", "Group name", "Team"])
def test_an_address_or_a_team_stands_in_for_a_name(read, heading, last):
    rows = ["10:15,Ada,{a}", "10:16,Bo,{b}", "10:17,Ada,{c}"]
    text = f"Timestamp,{heading},Result code{last}" + "".join(f"\n{row}{last and ',yes'}" for row in rows)
    assert read(text) == ({"Ada": "a", "Bo": "b"}, [(4, "Ada", "second entry")])


@pytest.mark.parametrize("heading", ["Aika,Kuka,Tulos", "Timestamp,Did you enjoy it?,Result code"])
def test_an_unknown_heading_is_never_taken_for_names_unasked(read, heading):
    text = heading + "\n10:15,Ada Lovelace,{a}\n10:16,Bo Li,{b}"
    with pytest.raises(ps.ParseError, match=r"could be in column B.*name='B'.*name=\[\]"):
        read(text)
    assert read(text, name="B") == (BOTH, [])
    assert read(text, name=[]) == ({"Row 2": "a", "Row 3": "b"}, [])


def test_a_name_beside_a_code_is_not_read_and_the_error_says_what_is(read):
    with pytest.raises(ps.ParseError, match="Put each name on its code's line"):
        read("Timestamp,Your name and code\n10:15,Ada Lovelace {a}\n10:16,{b} - Bo Li")


def test_every_row_counts_or_is_listed_by_its_row_in_the_spreadsheet(read):
    text = (
        'Title\nName,Code,Comment\nDi,I lost my code\nAda,{a},"two\nlines"\n\nBo,\n,{b}\nLi, Cy,{c}\n{c},Ed'
    )
    counted, problems = read(text)
    assert counted == {"Ada": "a"}
    assert [(row, kind) for row, _, kind in problems] == [
        (3, "no code"),
        (6, "no code"),
        (7, "no name"),
        (8, "no code"),
        (9, "no code"),
    ]


@pytest.mark.parametrize("excuse", ["I lost my code", "forgot code", "what code?", "lost code,no time"])
def test_a_student_with_no_code_is_not_taken_for_the_heading(read, excuse):
    assert read(f"Di,{excuse}\nAda Lovelace,{{a}}\nBo Li,{{b}}") == (BOTH, [(1, "Di", "no code")])


def test_a_student_who_writes_like_a_heading_is_listed(read):
    assert read("Name,Code\nNo name,no code\nAda,{a}") == ({"Ada": "a"}, [(2, "No name", "no code")])


def test_an_example_in_the_heading_is_not_counted(read):
    assert read("Name,Code (like {c})\nAda Lovelace,{a}\nBo Li,{b}") == (BOTH, [])


def test_the_report_says_which_columns_it_read(codes):
    report = ps.collect(EXPORTS["French halves"].format(**codes), review=False)
    assert "column B ('Prénom') and column A ('Nom')" in report.how_read


def test_a_name_split_by_a_comma_is_not_cut_short(read):
    assert read("Code,Name\n{a},Ada\n{b},Li, Bo") == ({"Ada": "a"}, [(3, "Li", "no code")])


def test_a_code_broken_by_a_space_is_mended(read, codes):
    assert read(f"Name,Code\nAda,{codes['a'][:30]} {codes['a'][30:].lower()}") == ({"Ada": "a"}, [])


@pytest.mark.parametrize(
    ("text", "message", "argument", "expected"),
    [
        (
            "Name,Code 1,Code 2\nAda,{a},{b}",
            "codes could be in column B .'Code 1'. or",
            {"code": "code 2"},
            "b",
        ),
        ("Name,Code 1,Code 2\nAda,{a},{b}", "code='B'", {"code": "b"}, "a"),
        ("Name,Your name,Code\nAL,Ada,{a}", "names could be in column A", {"name": "Your name"}, "a"),
        ("Red,Ada,{a}", r"column B \('Ada'\)", {"name": "B"}, "a"),
        ("Q1,Q2,Q3\nRed,Ada,{a}", "names could be", {"name": "Q2"}, "a"),
    ],
)
def test_doubt_is_an_error_that_an_argument_settles(read, text, message, argument, expected):
    with pytest.raises(ps.ParseError, match=message):
        read(text)
    assert read(text, **argument) == ({"Ada": expected}, [])


def test_columns_can_be_joined_into_a_name(read):
    assert read("Lovelace,Ada,{a}\nLi,Bo,{b}", name=["B", "A"]) == (BOTH, [])


@pytest.mark.parametrize(
    ("name", "message"), [("Pupil", r"no column 'Pupil'.*'Name'"), (0, "heading or its letter")]
)
def test_a_wrong_column_is_refused_with_what_would_work(read, name, message):
    with pytest.raises(ps.PokerSolitaireError, match=message):
        read("Name,Code\nAda,{a}", name=name)


@pytest.mark.parametrize("below", ["Bo,{b}", "x" * 200_000], ids=["a code", "a long cell"])
def test_a_quotation_mark_cannot_swallow_the_rows_below_it(read, below):
    with pytest.raises(ps.ParseError, match=r"row 2 .* quotation mark"):
        read('Name,Code\nAda,"{a}\n' + below)


@pytest.mark.parametrize(
    "heading",
    [
        "Name your best hand",
        "Name of your best hand",
        "Hand name",
        "Your pet's name",
        "First name of your partner",
        "Name (of your teacher)",
        "Which hand's name is hardest?",
        "Did you get the email?",
    ],
)
def test_a_question_that_only_mentions_a_name_gives_no_names(read, heading):
    text = f"Email Address,Result code,{heading}\na@x.org,{{a}},Flush\nb@x.org,{{b}},Straight"
    assert read(text) == ({"a@x.org": "a", "b@x.org": "b"}, [])


@pytest.mark.parametrize(
    "heading",
    [
        "Please enter your full name.",
        "Name (as on the register)",
        "Name (last, first)",
        "8811: What's your name?",
        "Student's name",
        "Name of student",
        "student_name",
        "Last name, first name",
        "Nom et prénom",
        "Nombre y apellidos",
        "Votre nom",
        "姓名",
    ],
)
def test_the_usual_ways_to_ask_for_a_name_are_known(read, heading):
    assert read(f"Email;{heading};Code\na@x.org;Ada Lovelace;{{a}}\nb@x.org;Bo Li;{{b}}") == (BOTH, [])


@pytest.mark.parametrize("heading", ["attempt", "Attempt #", "Attempt number"])
def test_the_first_attempt_counts_wherever_it_is(read, heading):
    text = f"name,id,{heading},Code\nAda,1,10,{{c}}\nAda,1,2,{{b}}\nAda,1,1,{{a}}"
    assert read(text) == ({"Ada": "a"}, [(2, "Ada", "second entry"), (3, "Ada", "second entry")])


@pytest.mark.parametrize("heading", ["id", "Student ID", "Email", "SIS User ID"])
def test_two_students_with_one_name_are_told_apart_by_their_ids(read, heading):
    text = f"name,{heading},Code\nAda Lee,1,{{a}}\nAda Lee,2,{{b}}\nAda Lee,1,{{c}}\nBo,3,{{c}}"
    assert read(text) == (
        {"Ada Lee (1)": "a", "Ada Lee (2)": "b", "Bo": "c"},
        [(4, "Ada Lee (1)", "second entry")],
    )


def test_so_are_two_students_whose_codes_hold_one_name(read, play):
    text = f"Email,Code\na@x,{play('a').to_code('Ada')}\nb@x,{play('b').to_code('Ada')}"
    assert read(text) == ({"Ada (a@x)": "a", "Ada (b@x)": "b"}, [(3, "Ada (b@x)", "same name")])


def test_the_number_of_a_response_is_no_students_id(read):
    text = "ID,Start time,Name,Code\n1,10:15,Ada,{a}\n2,10:16,Ada,{b}"
    assert read(text) == ({"Ada": "a"}, [(3, "Ada", "second entry")])
