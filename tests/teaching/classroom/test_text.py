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
def test_in_any_chat_the_names_are_those_in_the_codes(read, paste):
    counted, problems = read(PASTES[paste].replace("{a", "{A").replace("{b", "{B"))
    assert counted == BOTH
    # Two of them quote the start of a code, and one quotes a whole code.
    assert bool(problems) == (paste in ("Zoom, a reply", "Teams, with previews"))


@pytest.mark.parametrize("paste", sorted(PASTES.keys() - {"Zoom, recorded"}))
def test_a_chat_of_codes_with_no_names_is_refused_and_nobody_is_guessed(read, paste):
    with pytest.raises(ps.ParseError, match=r"Put each name on its code's line|names could be in"):
        read(PASTES[paste])


@pytest.mark.parametrize("names", [("007", "Nan"), ("Li, Bo", "Ng, Al"), ("李明", "Zoë O'Neil-Day")])
def test_a_name_and_a_colon_on_each_line_stand_in_for_the_name_in_a_code(read, names):
    assert read(f"{names[0]}: {{a}}\n\n  {names[1]}:  `{{b}}`") == (dict(zip(names, "ab", strict=True)), [])


def test_one_line_is_text_and_not_a_path(read):
    assert read("Ada: {a}") == ({"Ada": "a"}, [])


def test_a_code_that_lost_its_start_is_mistyped_and_a_link_is_no_code(read, codes):
    link = "https://example.org/d/1FAIpQLSeA0uXoEi9aLo1bUe7YxOiEa0lK3mNqUoAeIy/view"
    assert read(f"{link}\n{{A}}\n{codes['B'][2:]}") == ({"Ada Lovelace": "a"}, [(3, "", "mistyped")])
