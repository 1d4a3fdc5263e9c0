import pytest

import pokersol_widget as ps

BOTH = {"Ada Lovelace": "a", "Bo Li": "b"}

PASTES = {
    "Zoom, saved": (
        "10:15:02 From Ada Lovelace to Everyone:\n\t{a}\n10:15:09 From Bo Li To Dr X(Direct Message):\n\t{b}"
    ),
    "Zoom, dated": (
        "2026-01-05 10:15:02 From Ada Lovelace to Everyone:\n"
        "\t{a}\n\n2026-01-05 10:15:09 From Bo Li to Me:\n\t{b}"
    ),
    "Zoom, older": "10:15:02\t From  Ada Lovelace : {a}\n10:15:09\t From  Bo Li  to  Dr X(Privately) : {b}",
    "Zoom, recorded": "00:15:02\tAda Lovelace:\t{a}\n00:15:09\tBo Li:\t{b}",
    "Zoom, window": "Ada Lovelace to Everyone 10:15 AM\nAL\n{a}\n\nBo Li  to  Everyone (10:16)\n{b}",
    "Zoom, older window": "From Ada Lovelace to Everyone: 10:15 AM\n{a}\nFrom Bo Li to Everyone:\n{b}",
    "Zoom, a reply": (
        "10:15:02 From Ada Lovelace to Everyone:\n\t{a}\n"
        '10:15:09 From Bo Li to Everyone:\n\tReplying to "{a:.17}..."\n\t\n\t{b}'
    ),
    "WhatsApp, Android": "05/01/2026, 10:15 - Ada Lovelace: {a}\n05/01/2026, 10:16 - Bo Li: done, at last\n{b}",
    "WhatsApp, iPhone": (
        "\u200e[1/5/26, 10:15:02\u202fAM] Ada Lovelace: {a}\n"
        "[1/5/26, 10:16:02\u202fAM] ~\u202fBo Li: code: {b}"
    ),
    "WhatsApp, older": "5/1/26, 10:11:15 AM: Ada Lovelace: {a}\n5/1/26, 10:11:45 AM: Bo Li: {b}",
    "WhatsApp, in German": "05.01.26, 10:11:15: Ada Lovelace: {a}\n05.01.26, 10:12:15: Bo Li: {b}",
    "WhatsApp, a notice": "9:15 p. m. - Ada Lovelace: {a}\n9:16 p. m. - Cy left\n9:17 p. m. - Bo Li: {b}",
    "WhatsApp, web": "[10:15, 05/01/2026] Ada Lovelace: {a}\n[10:16, 05/01/2026] Bo Li: {b}",
    "Slack": (
        "Ada Lovelace\n  10:15 AM\nso close\n10:16\n{a}\n:tada:\n"
        "2\n\n\nBo Li\n:palm_tree:\n  10:17 AM\n{b} (edited)"
    ),
    "Slack, 24 hours": "Ada Lovelace\n  10:15\nso close\n10:16\n{a}\nBo Li\n  10:17\n{b}",
    "Slack, one line": (
        "Ada Lovelace  [10:15 AM]\nso close\n[10:16 AM] {a}\n"
        "Bo Li :palm_tree:  [10:17 AM]\nhm\n[10:17 AM]code: {b}"
    ),
    "Teams": "[10:15 AM] Ada Lovelace\n{a}\n like 1\n[Yesterday 10:16 AM] Bo Li\n    done, {b}",
    "Teams, with previews": (
        "{a:.40}... by Ada Lovelace\nAda Lovelace\n10:15 AM\n"
        "\n{a}\n\n{b} by Bo Li\nBo Li\n1/5 10:16 AM\n\n{b}"
    ),
    "Teams, by day": "Ada Lovelace\nMon 10:15 AM\n{a}\nBo Li\nYesterday\n{b}",
    "times ago": "Ada Lovelace\n2 minutes ago\nhello\n{a}\nBo Li\nJust now\n{b}",
    "a number like a time": "Ada Lovelace 10:15\nmy mean 12.50\n{a}\nBo Li 10:16\nthat took 12:30\n{b}",
    "a code after the time": "Ada Lovelace (10:15)\n{a}\nBo Li (10:16): {b}",
    "another language": "Ada Lovelace — heute um 10:15 Uhr\n{a}\nBo Li — heute um 10:16 Uhr\n{b}",
    "Google Meet": "Ada Lovelace\n10:15\nhello\n{a}\nBo Li\n10:16\n{b}",
    "Discord": "Ada Lovelace — Today at 10:15 AM\nI have to go at 10:30\n{a}\nBo Li — 05/01/2026 10:16\n{b}",
    "Telegram": "Ada Lovelace, [05.01.2026 10:15]\n{a}\n\nBo Li, [05.01.2026 10:16]\n{b}",
    "Discord, a dash alone": "Ada Lovelace\n — \n10:15 AM\n{a}\nBo Li\n — \n10:16\n{b}",
    "Discord, roles": (
        "Ada Lovelace\nRole icon, Student — 10:15 AM\n{a}\nBo Li\nRole icon, Student\n — \n10:16 AM\n{b}"
    ),
    "no space before the time": "Ada Lovelace10:15\n{a}\nBo Li10:16\n{b}",
    "Google Chat": "Bo Li, Mon 9:00 AM\nhi\nAda Lovelace, 5 min\n{a}\nBo Li, Now\n{b}",
    "a message ends in a time": "Ada Lovelace  10:15 AM\nlate, got here 10:05\n{a}\nBo Li  10:16 AM\n{b}",
    "the same in Meet": "Ada Lovelace\n10:15\nhi\ngot here 10:05\n{a}\nBo Li\n10:16\n{b}",
    "a label between": "Ada Lovelace\nHere is my code:\n{a}\nBo Li\nCode:\n{b}",
    "colons": "Ada Lovelace: {a}\nBo Li: phew, here: {b}",
    "dashes and numbers": "1. Ada Lovelace - {a}\n2) Bo Li — '{b}'",
    "spaces": "    Ada Lovelace {a}\n    Bo Li    `{b}`\n",
    "codes first": "{a} Ada Lovelace\n{b} - Bo Li",
    "names above": "Ada Lovelace\n{a}\n\nBo Li:\nMy code is {b}",
    "labels": "Name: Ada Lovelace\nCode: {a}\nName: Bo Li\nCode: {b}",
    "a mixture": "Ada Lovelace,{a}\nBo Li\n{b}",
}


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("indent", ["", "    "])
def test_each_code_goes_to_its_sender(read, paste, indent):
    assert read("".join(indent + line for line in PASTES[paste].splitlines(keepends=True))) == (BOTH, [])


@pytest.mark.parametrize(
    "shape",
    [
        "NAME: CODE",
        "NAME\nCODE",
        "[10:15] NAME\nCODE",
        "NAME  10:15 AM\nCODE",
        "NAME\n10:15 AM\nCODE",
        "[1/5/26, 10:15] NAME: CODE",
        "From NAME to Everyone:\nCODE",
        "10:15:02 From NAME to Me:\n\tCODE",
    ],
)
@pytest.mark.parametrize(
    "names",
    [
        ("007", "Nan"),
        ("Li, Bo", "Ng, Al"),
        ("李明", "Zoë O'Neil-Day"),
        ("Jo (TA)", "Al To"),
        ("Bo (pronouns: he/him)", "Cy [talk to me: x]"),
    ],
)
def test_senders_stay_as_typed(read, shape, names):
    pairs = dict(zip(names, "ab", strict=True))
    text = "\n".join(
        shape.replace("NAME", name).replace("CODE", f"{{{code}}}") for name, code in pairs.items()
    )
    assert read(text) == (pairs, [])


def test_one_line_is_text_and_not_a_path(read):
    assert read("Ada: {a}") == ({"Ada": "a"}, [])


def test_a_sender_with_no_code_is_listed_once_and_chatter_is_not(read):
    text = "[10:15] Di: no laptop\n[10:15] Ada: wait\n[10:16] Di: sorry\n[10:17] Ada: {a}"
    assert read(text) == ({"Ada": "a"}, [(1, "Di", "no code")])


def test_quoting_a_classmate_does_not_displace_a_senders_own_code(read):
    text = "[10:15] Ada: {a}\n[10:16] Bo: > {a}\nwell done\n[10:17] Bo: {b}"
    assert read(text) == ({"Ada": "a", "Bo": "b"}, [(2, "Bo", "second entry")])


def test_a_name_with_no_code_does_not_shift_the_names_below(read):
    assert read("Di\nAda: {a}\nBo: {b}\nEd") == (
        {"Ada": "a", "Bo": "b"},
        [(1, "Di", "no code"), (4, "Ed", "no code")],
    )


def test_a_code_with_no_sender_is_given_to_nobody(read):
    assert read("Ada\n{a}\n{b}") == ({"Ada": "a"}, [(3, "", "no name")])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{a}\nAda\n{b}\nBo", "line 1 could belong to 'Ada'"),
        ("Results\n{a}\nAda\n{b}\nBo\n{c}\nCy", "line 6 could belong to 'Bo' .line 5. or to 'Cy'"),
        ("Ada\nhere you go\n{a}", "line 3 could belong to 'Ada' .line 1. or to 'here you go'"),
        ("Ada\nHere: {a}\nBo\n{b}", "line 2 could belong to 'Ada' .line 1. or to 'Here'"),
        ("Results\n{a}\n{b}\n{c}", "line 2 could belong to 'Results'"),
        ("Period 3\n{a}\nBo: {b}\nCy: {c}", "line 2 could belong to 'Period 3'"),
    ],
)
def test_a_code_that_could_belong_to_either_of_two_lines_is_refused(read, text, message):
    with pytest.raises(ps.ParseError, match=f"{message}.*Put each name on its code's line"):
        read(text)


def test_a_line_that_may_be_a_sender_or_a_message_is_refused_until_it_is_edited(read):
    text = "Ada 10:15\nLINE\n{a}\nBo 10:17\n{b}"
    with pytest.raises(ps.ParseError, match=r"Line 2, 'Cy 10:16', could be a sender.*'Cy — 10:16'"):
        read(text.replace("LINE", "Cy 10:16"))
    assert read(text.replace("LINE", "Cy — 10:16")) == ({"Cy": "a", "Bo": "b"}, [(1, "Ada", "no code")])
    assert read(text.replace("LINE", "")) == ({"Ada": "a", "Bo": "b"}, [])


@pytest.mark.parametrize(
    ("text", "has_columns"), [("Ada: {a}\nAda: {b}", False), ("Name,Code\nAda,{a}\nAda,{b}", True)]
)
def test_only_a_table_is_advised_to_choose_another_column(codes, text, has_columns):
    [problem] = ps.collect(text.format(**codes), review=False).problems
    assert ("name=" in problem.cause) == has_columns


def test_a_code_that_lost_its_start_is_mistyped_and_a_link_is_no_code(read, codes):
    link = "https://example.org/d/1FAIpQLSeA0uXoEi9aLo1bUe7YxOiEa0lK3mNqUoAeIy/view"
    text = f"[10:15] Ada: {link}\n[10:15] Ada: {{a}}\n[10:16] Bo: {codes['b'][2:]}"
    assert read(text) == ({"Ada": "a"}, [(3, "Bo", "mistyped")])


@pytest.mark.parametrize(
    "text",
    [
        "10:11:02 De Ada Lee a Todos:\n\t{a}\n10:11:09 De Bo a Todos:\n\t{b}",
        "10:11:02 De Ada Lee a Todos:\n{a}",
        "10:11:02 Von Ada Lee an Alle: {a}\n10:11:09 Von Bo an Alle: {b}",
        "10:11:02\t De  Ada Lee : {a}\n10:11:09\t De  Bo : {b}",
        "2026-01-05 10:11:02 从 Ada 到 所有人:\n\t{a}",
        "5/1/26, 10:11 nachm. - Ada: {a}\n5/1/26, 10:12 nachm. - Bo: {b}",
        "De Ada Lee a Todos:\n{a}\nDe Bo a Todos:\n{b}",
        "Von Ada an Alle 10:11\n{a}\nVon Bo an Alle 10:12\n{b}",
        "Ada says {a}\nI got {b}",
        "Ada 10h15\n{a}\nBo 10h16\n{b}",
        "Ada\nhace 2 minutos\n{a}\nBo\nhace 1 minuto\n{b}",
        "<Ada> {a}\n<Bo> {b}",
        "Ada: {a} Bo: {b}",
        "Ada\n{a} finally\nBo\n{b}",
        "Ada\n{a} finally\nBo\n{b} thanks",
        "Nom: Ada\nCode: {a}\nNom: Bo\nCode: {b}",
    ],
)
def test_any_other_shape_is_refused_with_advice(read, text):
    with pytest.raises(ps.ParseError, match=r"[Ll]ine \d.*Put each name on its code's line"):
        read(text)


def test_a_sender_in_an_unknown_shape_does_not_pass_for_the_one_before(read):
    text = (
        "10:11:02 From Di to Everyone:\n\thi\n10:11:05 De Cy a Todos:\n\t{c}\n10:11:09 From Bo to Me:\n\t{b}"
    )
    assert read(text) == ({"Bo": "b"}, [(1, "Di", "no code"), (4, "", "no name")])
