import json
from collections import Counter
from pathlib import Path

import pytest

from pokersol_widget.engine.formats.checked_code import clean_name
from pokersol_widget.teaching.classroom.homework_formats import read_code, version_number, write_code
from pokersol_widget.teaching.classroom.names import PLAIN_LETTERS

# These may never change. js/test/homework.test.js holds the students' page to the same cases.
CASES = json.loads((Path(__file__).parents[2] / "samples/homework-codes-1.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["name"]))
def test_names_keep_their_versions_and_codes_their_meaning(case):
    name, typed = clean_name(case["name"]), tuple(" ".join(answer.split()) for answer in case["answers"])
    assert version_number(name, case["id"], 100, {}) == case["version"]
    assert write_code(name, case["id"], typed) == case["code"]
    assert read_code(case["code"].lower()) == (name, case["id"], typed)


@pytest.mark.parametrize(
    "spellings",
    [
        ["Ada Lee", "ADA  LEE", " adalee\n", "Ada\u00a0Lee", "Ａｄａ Ｌｅｅ"],
        ["Zoë O’Neil", "ZOE\u0308 O'NEIL", "zoe oneil"],
        ["İpek Işık", "ipek ışık", "IPEK ISIK"],
        ["Søren Łoś", "soren los"],
        ["Strauß", "STRAUSS", "STRAUẞ"],
        ["Οδυσσέας Λ", "ΟΔΥΣΣΕΑΣΛ"],
    ],
    ids=ascii,
)
def test_every_spelling_of_a_name_gets_one_version(spellings):
    assert len({version_number(clean_name(name), "3fa9c07e", 500, PLAIN_LETTERS) for name in spellings}) == 1


def test_student_numbers_spread_evenly_and_differently_for_each_homework():
    ids = [str(number) for number in range(20260000, 20262000)]
    one, other = (
        [version_number(each, homework, 20, {}) for each in ids] for homework in ("3fa9c07e", "00e1b2d4")
    )
    # Each count is binomial, with a mean of 100 and a standard deviation under 10.
    assert all(60 < count < 140 for count in Counter(one).values())
    assert len(set(zip(one, other, strict=True))) > 380


def test_the_longest_answers_fit():
    name, typed = "𠮷" * 60, ("😀" * 60,) * 40
    assert read_code(write_code(name, "3fa9c07e", typed)).typed == typed
