import re
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pokersol_widget as ps
from pokersol_widget.files import OverwriteGuard
from pokersol_widget.teaching.lessons.file import MAX_BYTES, encode, load
from tests.teaching.editor.front_end import type_in
from tests.teaching.lessons.examples import BOARD, SAMPLE, SHIPPED, course, endgame, played_in_reading_order

TEXT = SAMPLE.read_text(encoding="utf-8")
SAVED = TEXT.replace("format 1", "format 3")
SAMPLE_2 = SAMPLE.with_name("lesson-2.md")
TEXT_2 = SAMPLE_2.read_text(encoding="utf-8")
AWKWARD_LINES = [
    *[
        "## Chapter 2",
        "\\## Chapter 2: x",
        "#### Then move 24",
        "#### Hint",
        "highlight: C3",
        "## Exploration",
    ],
    *[
        "# Title",
        "## Game",
        "## Move 23",
        "## move 7: x",
        "### Quiz",
        "### Quizz",
        "###Ask:",
        "## Conclusion ##",
    ],
    *[
        "### Variation E3",
        "#### Feedback for A5",
        "#### Explanation",
        "＃＃ Game",
        "\ufeff## Game",
        "  ## Game",
    ],
    *[
        "- mark: !",
        "mark: !",
        "* Answer: 5",
        "answer: 5",
        "within: 1",
        "- higlight: C3",
        "- scoring: english",
    ],
    *["\\## Game", "\\\\## Move 23", "\\", "\\mark: !", "\\- mark: !", "23. 9d on E1", "\\# Title"],
    *[
        "---",
        "===",
        "```",
        "~~~text",
        "",
        " ",
        "\t",
        "    code",
        "two spaces  ",
        "a\u2028b\x0cc\x85d",
        "\ufeff",
    ],
    *["#### Answer", "\\#### Solution", "### Question", "### Quiz 1", "### Variation at E3", "## Mine"],
    *["- correct: E3", "- hearts: 9", "\\- hearts: 9", "**Answer:** E3", "#### Feedback if A5"],
    *["- choice: yes", "Choice: yours", "#### Feedback for yes"],
    "<!-- Poker Solitaire lesson, format 2 -->",
]
LINES = st.sampled_from(AWKWARD_LINES) | st.text(st.characters(codec="utf-8"), max_size=12)


def decode(data, name):
    with TemporaryDirectory() as folder:
        path = Path(folder, name or "lesson.md")
        path.write_bytes(data)
        return load(path, OverwriteGuard())


def read(text):
    return decode(text.encode("utf-8"), "lesson.md")


def filled_with(text, version):
    lesson = ps.Lesson(endgame(), title=text[:100], introduction=text, conclusion=text)
    lesson.annotate(23, comment=text)
    lesson.annotate(24, comment=text, mark="!")
    lesson.variation(23, "E3", text)
    lesson.quiz(23, text, feedback={"A5": text}, explanation=text)
    lesson.ask(23, text + "?", "1/2", feedback={"1/3": text, "-1e-3": text}, explanation=text)
    if version == 2:
        chapter = lesson.add_chapter(endgame(), text[:100], introduction=text)
        chapter.variation(23, "E3 A5", text).annotate(24, text)
        chapter.quiz(23, text, hint=text)
    return lesson.content


def test_format_1_means_what_it_always_has():
    lesson = ps.Lesson(
        endgame("E1"),
        title="Three “draws”, one nine",
        introduction="An introduction, with $\\frac{1}{2}$.\n\n## A heading of the author's own\n\n## Move 23",
        conclusion="That is all.",
    )
    comment = "The straight is the cheapest.\n\n- mark: this line is text"
    lesson.annotate(23, comment, mark="!?", highlight=["row 1", "C3"])
    lesson.ask(
        23,
        "Chance that a seven comes?",
        Fraction(53, 203),
        tolerance=0.001,
        feedback={"4/29": "You have two draws."},
        explanation="Count the misses.",
    )
    lesson.quiz(23, "Where does the nine go?", within=0.25, feedback={"A5": "That gives up the flush."})
    lesson.variation(23, "E3", "Best under the English table.")
    lesson.quiz(24, accept="E3")
    assert ps.Lesson.load(SAMPLE) == lesson


@pytest.mark.parametrize(
    "path", [SAMPLE_2, SAMPLE.with_name("lesson-3.md"), *SHIPPED], ids=lambda path: path.name
)
def test_a_canonical_file_loads_and_saves_byte_for_byte_but_for_its_format(path, tmp_path):
    ps.Lesson.load(path).save(tmp_path / "again.md")
    assert (tmp_path / "again.md").read_bytes() == path.read_bytes().replace(b"format 2", b"format 3", 1)


@pytest.mark.parametrize("line", AWKWARD_LINES)
def test_a_line_that_looks_like_structure_stays_text(line):
    for text, version in ((line, 1), (line, 2), (f"before\n{line}\nafter", 2)):
        content = filled_with(text, version)
        assert decode(encode(content), "") == content


@settings(max_examples=80)
@given(st.lists(LINES, max_size=6), st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from([1, 2]))
def test_any_text_survives_its_file(lines, line_end, version):
    content = filled_with(line_end.join(lines), version)
    data = encode(content)
    assert decode(data, "") == content
    assert b"\r" not in data


@pytest.mark.parametrize(
    "source",
    [
        lambda: played_in_reading_order(grid="floating"),
        lambda: played_in_reading_order(grid="floating").positions[6],
        lambda: played_in_reading_order().position,
        lambda: ps.Game(seed=1, scoring=ps.Scoring(pair=-1, flush=4)),
        lambda: ps.Position(BOARD),
        lambda: ps.Position(ps.Board(grid="floating")),
    ],
)
def test_every_kind_of_game_survives_its_file(source):
    lesson = ps.Lesson(source())
    for number in lesson.content.chapters[0].line.numbers:
        lesson.annotate(number, "A note.")
    assert decode(encode(lesson.content), "") == lesson.content


def outside_text(change):
    """Change the sample's structure, and leave the author's words alone."""
    structure = r"^(?:<!--.*|#{2,4} (?!A heading).*|- \w+: .*|\d.*)$"
    return re.sub(structure, lambda line: change(line[0]), TEXT, flags=re.MULTILINE)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.rstrip().encode(),
        TEXT.replace("# Three", "## Three").encode(),
        re.sub("^# (.*)", r"\1\n===", TEXT, flags=re.MULTILINE).encode(),
        re.sub(
            "^# (.*)", r"\1\n===", re.sub("\n## (?!A h)(.*)", r"\n\1\n----", TEXT), flags=re.MULTILINE
        ).encode(),
        re.sub("^(#.*)", "\x1b[1;34m\\1\x1b[0m", TEXT, flags=re.MULTILINE).encode(),
        re.sub(r"^2\d\.", "1.", TEXT, flags=re.MULTILINE).encode(),
        TEXT.replace("row 1, C3", "row\n  1,\n  C3").encode(),
        TEXT.replace("24. 4h", "01. 4h").replace("\\frac", "\\\\frac").encode(),
        f'<!-- #region editable=true slideshow={{"slide_type": ""}} -->\n{TEXT}<!-- #endregion -->\n'.encode(),
        TEXT.replace("3c\n", "3c\nIn hand: 9d. Table: american.\n").encode(),
        TEXT.replace("### Quiz", "### Quiz 1").replace("Variation E3", "Variation at E3").encode(),
        TEXT.replace("for A5", "for square A5").replace("for 4/29", "if 4/29").encode(),
        outside_text(str.upper).encode(),
        outside_text(str.lower).encode(),
        outside_text(lambda line: f"\n\n{line}  \n\n").encode(),
        outside_text(lambda line: line.replace(" ", "\xa0")).encode(),
        outside_text(lambda line: line.replace("--", "—")).encode(),
        outside_text(lambda line: re.sub(r"^- (\w+): (.*)", r"* \1 : “\2”", line)).encode(),
        outside_text(lambda line: line.removeprefix("- ")).encode(),
        outside_text(lambda line: re.sub("^#+", "##", line)).encode(),
        outside_text(lambda line: re.sub(r"(## Move \d+).*", r"\1", line)).encode(),
        TEXT.replace("23. 9d on E1", "23) 9♦ e1").replace("24. 4h in hand", "24. four of hearts").encode(),
        TEXT.replace("```text\n", "").replace("```\n", "").replace("- grid: fixed\n", "").encode(),
        TEXT.replace("within: 0.25", "within: 0,25").replace("for 4/29", "‘4 / 29’").encode(),
        TEXT.replace("- within: 0.25\n", "").replace("nine go?\n", "nine go?\n- within: 0.25\n").encode(),
    ],
    ids=lambda _: "",
)
def test_a_file_as_people_and_editors_write_it_reads_the_same(data):
    assert decode(data, "") == read(TEXT)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("<!-- Poker Solitaire lesson, format 1 -->", "Notes", "first line must be <!-- Poker"),
        ("lesson, format 1", "lesson, format 4", "format 4.*Upgrade"),
        ("scoring: american", "scoring: french", "'french' is not a point table"),
        ("scoring: american", "table: american", "no 'table:'"),
        ("grid: fixed", "grid: floating", "the board below is fixed"),
        ("3  Qh Qs 4d 4c --", "3  Qh Qs 4x 4c --", "Row 3: Cannot read '4x'"),
        ("5  -- Ts Ad Tc 3c", "5  -- Ts Ad Tc", "Row 5.*needs 5"),
        ("23. 9d on E1", "22. 9d on E1", "This is move 23, not 22"),
        ("23. 9d on E1", "23. 9d on A1", "A1 already holds"),
        ("23. 9d on E1", "23. Kh on E1", "king of hearts is on A2"),
        ("23. 9d on E1", "23. 9 on E1", "A move reads like"),
        ("24. 4h in hand", "A good move.", "a comment goes under"),
        ("## Move 24: 4h in hand", "## Move 25", "numbered 23 to 24"),
        ("## Move 24: 4h in hand", "## Move 24: 9d on E1", "move 24 is 4h in hand"),
        ("## Move 24: 4h in hand", "## Move 23", "Move 23 is on line 28 too"),
        ("## Move 24: 4h in hand", "## Move", "needs its number"),
        ("- mark: !?", "- mark: good", "'good' is not a mark"),
        ("- highlight: row 1, C3", "- highlight: row 7", "'row 7' is off the grid"),
        ("- highlight: row 1, C3", "- mark: !", "'mark:' is on line 30 too"),
        ("- highlight: row 1, C3", "- answer: 1/2", "belongs under a heading like '### Ask'"),
        ("- answer: 53/203", "- answer: lots", "Cannot read 'lots' as a number"),
        ("### Ask\n\n- answer: 53/203", "### Ask", "has no answer"),
        ("### Ask", "### Ask: how likely?", "on a line below the heading"),
        ("#### Feedback for 4/29", "#### Feedback for 106/406", "is the right answer"),
        ("#### Feedback for A5", "#### Feedback for B5", "B5 already holds"),
        ("- within: 0.25", "- within: -1", "0 or more"),
        ("- accept: E3", "- accept: E1", "E1 already holds"),
        ("### Variation E3", "### Variation E1", "the square that was played"),
        ("### Variation E3", "### Quiz", "has a quiz already"),
        ("## A heading of the author's own", "### Quiz", "belongs under a heading like '## Move 12'"),
        ("#### Feedback for A5", "#### Answer", "not part of a question"),
        ("#### Feedback for A5", "#### Solution", "not part of a question"),
        ("#### Feedback for A5", "**Correct answer:** E1", "not part of a question"),
        ("#### Feedback for A5", "- explanation: cheap", "not part of a question"),
        ("#### Feedback for A5", "#### Feedback when they say A5", "when they say A5"),
        ("- within: 0.25", "- correct: E3", "not part of a question"),
        ("- within: 0.25", "- key: E3", "not part of a question"),
        ("## Conclusion", "## Game", "'Game' is on line 11 too"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_what_would_work(right, wrong, message):
    line = TEXT[: TEXT.index(right)].count("\n") + 1
    with pytest.raises(ps.ParseError, match=rf"'lesson\.md'\. Line {line}: .*{message}"):
        read(TEXT.replace(right, wrong, 1))


def test_a_file_with_any_one_line_lost_is_read_or_refused_with_a_line_number():
    lines, refusals = TEXT.split("\n"), []
    for at in range(len(lines)):
        try:
            read("\n".join(lines[:at] + lines[at + 1 :]))
        except ps.ParseError as error:
            refusals.append(str(error))
    assert refusals
    assert all(re.search(r"Line \d+: ", refusal) for refusal in refusals)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "Line 1: .*first line must be"),
        (b"\x81\x8d\x8f", "is not text in a known"),
        (TEXT.encode().ljust(MAX_BYTES + 1), "1,000,000 bytes"),
        (TEXT.encode() + b"\n" * 20_000, "20,000 lines"),
        (None, "No such file"),
    ],
    ids=["empty", "no text", "too large", "too long", "missing"],
)
def test_a_file_that_is_no_lesson_is_refused(data, message, tmp_path):
    if data is not None:
        (tmp_path / "lesson.md").write_bytes(data)
    with pytest.raises(ps.PokerSolitaireError, match=message):
        ps.Lesson.load(tmp_path / "lesson.md")


def test_a_lesson_too_large_to_load_is_not_saved(tmp_path):
    lesson = ps.Lesson(played_in_reading_order())
    for number in range(1, 26):
        lesson.annotate(number, "x" * 50_000)
    with pytest.raises(ps.PokerSolitaireError, match="the limit is 1,000,000"):
        lesson.save(tmp_path / "lesson.md")
    assert not list(tmp_path.iterdir())


def test_saving_over_other_work_keeps_it_in_one_copy_and_warns(tmp_path):
    path, theirs = tmp_path / "r[1].md", TEXT.encode().ljust(2 * MAX_BYTES)
    for _ in range(2):
        path.write_bytes(theirs)
        with pytest.warns(UserWarning, match=r"now in 'r\[1\]-copy-1\.md'"):
            ps.Lesson(endgame()).save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir() if file != path] == [theirs]
    assert ps.Lesson.load(path) == ps.Lesson(endgame())


@pytest.mark.filterwarnings("error")
def test_saving_over_a_lessons_own_last_version_makes_no_copy(tmp_path):
    path = tmp_path / "lesson.md"
    for _ in range(2):
        ps.Lesson(endgame()).save(path)
    lesson = ps.Lesson.load(path)
    for title in ("One", "Two"):
        lesson.title = title
        lesson.save(path)
    assert list(tmp_path.iterdir()) == [path]


def test_the_example_in_the_manual_is_a_canonical_lesson():
    manual = (SAMPLE.parents[2] / "docs/lessons.md").read_text(encoding="utf-8")
    examples = re.findall(r"````markdown\n(.*?)````", manual, re.DOTALL)
    assert [encode(read(example)).decode() for example in examples] == examples != []


def test_format_2_means_what_it_always_has():
    assert ps.Lesson.load(SAMPLE_2) == course()


@pytest.mark.parametrize(
    "change",
    [
        lambda text: re.sub("^##+", "##", text, flags=re.MULTILINE),
        lambda text: text.replace("## Chapter 1\n", "").replace("Chapter 2:", "CHAPTER 7 –"),
        lambda text: text.replace("9d on A5, 7c on E1, 2h on E3", "a5, 7♣ on e1 2♥ e3"),
        lambda text: text.replace("Then move 24: 7c on E1", "then move 24").replace("- mark", "mark"),
    ],
)
def test_format_2_as_people_write_it_reads_the_same(change):
    assert change(TEXT_2) != TEXT_2
    assert read(change(TEXT_2)) == course().content


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("## Chapter 2: In England", "## Chapter 2\n\n## Chapter 3", "This chapter has no game"),
        ("##### Then move 24: 7c on E1", "##### Then move 22", "no move 22 of its own, only 23, 24 and 25"),
        ("##### Then move 24: 7c on E1", "##### Then move 24: 4h on E1", "move 24 is 7c on E1"),
        ("##### Then move 24: 7c on E1", "##### Then move 23", "move 23 is on line"),
        ("#### Variation 9d on A5, 7c on E3", "#### Variation A5", "is on line .* too"),
        ("#### Variation 9d on A5, 7c on E3", "#### Variation A5, Kh on E3", "king of hearts is on A2"),
        ("#### Variation E3", "#### Then move 24", "belongs under a heading like '### Variation"),
    ],
)
def test_a_mistake_in_format_2_is_reported_with_its_line(right, wrong, message):
    line = TEXT_2[: TEXT_2.index(right)].count("\n") + 1
    with pytest.raises(ps.ParseError, match=rf"Line {line}: .*{message}"):
        read(TEXT_2.replace(right, wrong, 1))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "heading", ["## Exploration", "## Chapter 2", "## Confusion", "## Mode 3", "## Hint"]
)
@pytest.mark.parametrize("before", ["## Game", "### Ask", "### Quiz", "## Conclusion"])
def test_an_authors_own_heading_is_text_in_format_1(heading, before):
    text = TEXT.replace("- accept: E3", "#### Explanation").replace(before, f"{heading}\n\n{before}", 1)
    assert heading in repr(read(text))


@pytest.mark.parametrize(
    "slip", ["### Quizz", "## Mvoe 24", "### Varation E3", "### Question", "### Quiz time"]
)
def test_a_likely_slip_in_a_heading_is_text_with_a_warning(slip):
    with pytest.warns(UserWarning, match="Line 37: .*read as text"):
        content = read(TEXT.replace("### Ask", f"{slip}\n\n### Ask"))
    assert content.chapters[0].note(23).comment.endswith(slip)


def test_an_empty_file_is_called_empty():
    with pytest.raises(ps.ParseError, match="The file is empty"):
        read("\n")


def test_a_hint_is_kept_out_of_the_prompt_in_format_1_too():
    content = read(TEXT.replace("nine go?", "nine go?\n\n#### Hint\n\nLook up."))
    quiz = content.chapters[0].note(23).questions[1]
    assert (quiz.prompt, quiz.hint) == ("Where does the nine go?", "Look up.")


def test_a_slip_in_a_heading_never_puts_the_answer_in_the_prompt():
    with pytest.warns(UserWarning, match="'Feedbak' meant to be 'feedback'. It was read as that"):
        assert read(TEXT.replace("Feedback for A5", "Feedbak for A5")) == read(TEXT)
    with pytest.warns(UserWarning, match="It was read as that"):
        content = read(TEXT.replace("nine go?", "nine go?\n\n#### Explantion\n\nE1."))
    assert content.chapters[0].note(23).questions[1].explanation == "E1."


def test_an_answer_under_a_quiz_is_told_to_use_accept():
    with pytest.raises(ps.ParseError, match="'- accept: E1'"):
        read(TEXT.replace("Where does the nine go?", "- answer: E1"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "line", ["## Exploration", "### Quizz", "### Question", "## Mvoe 3", "### Quiz time"]
)
def test_the_backslash_that_format_1_gave_a_near_miss_is_still_read_and_written(line):
    text = TEXT.replace("That is all.", f"\\{line}")
    assert (read(text).conclusion, encode(read(text)).decode()) == (
        line,
        text.replace("format 1", "format 3"),
    )


@pytest.mark.parametrize("heading", ["## Chapter 2", "#### Then move 24"])
def test_a_lesson_in_format_1_is_saved_in_the_newest_and_keeps_its_meaning(heading):
    content = read(TEXT.replace("That is all.", heading))
    saved = encode(content).decode()
    assert saved == SAVED.replace("That is all.", f"\\{heading}")
    assert read(saved) == content


def test_a_formula_in_a_file_may_break_its_line_anywhere():
    formula = "$1 \\le\ni \\le 5$"
    assert read(TEXT.replace("That is all.", formula)).conclusion == formula


FRONT_MATTER = "---\njupyter:\n  jupytext:\n    formats: ipynb,md\n# Game\n---\n\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_front_matter_is_no_part_of_the_lesson_and_survives_a_save(line_end, tmp_path):
    path = tmp_path / "lesson.md"
    path.write_text(FRONT_MATTER + TEXT, encoding="utf-8-sig", newline=line_end)
    lesson = ps.Lesson.load(path)
    assert lesson == ps.Lesson.load(SAMPLE)
    lesson.conclusion = "No more."
    for target in (path, tmp_path / "other.md"):
        lesson.save(target)
        assert target.read_text(encoding="utf-8") == FRONT_MATTER + SAVED.replace("That is all.", "No more.")


def test_front_matter_that_is_added_while_the_editor_is_open_survives(tmp_path):
    path = tmp_path / "lesson.md"
    path.write_text(TEXT, encoding="utf-8")
    w = ps.edit(path)
    path.write_text(FRONT_MATTER + TEXT, encoding="utf-8")
    type_in(w, "conclusion", "No more.", "That is all.")
    assert path.read_text(encoding="utf-8") == FRONT_MATTER + SAVED.replace("That is all.", "No more.")


def test_lines_are_counted_from_the_top_of_the_front_matter():
    with pytest.raises(ps.ParseError, match=r"Line 8: .*format 4"):
        read(FRONT_MATTER + TEXT.replace("format 1", "format 4"))


def test_a_title_in_the_front_matter_stands_in_for_a_heading():
    text = '---\ntitle: "Draws: three"\n---\n' + re.sub("\n# .*", "", TEXT)
    assert read(text).title == "Draws: three"


@pytest.mark.parametrize(
    ("printed", "message"),
    [("In hand: 2h.", "has 2h in hand, not 9d"), ("Table: english.", "given as american.*has english")],
)
def test_a_pasted_position_must_agree_with_the_lines_round_it(printed, message):
    with pytest.raises(ps.ParseError, match=message):
        read(TEXT.replace("3c\n", f"3c\n{printed}\n"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "![[tree.png]]",
        "![[my tree.png|300]]",
        "$`\\frac{1}{2}`$ and $`\\#A`$",
        "```math\n\\begin{aligned}\n\\#A &= 4 \\\\\n\n- x &= 1\n\\end{aligned}\n```",
        "$$a=1\\\\b=2$$ and `$\\\\frac{1}{2}$`",
    ],
)
def test_other_editors_pictures_and_maths_are_written_and_read_as_typed(text):
    content = filled_with(text, 2)
    assert decode(encode(content), "") == content
    assert encode(content).decode().count(f"\n{text}") == 17


def test_a_lost_backslash_is_noticed_in_fenced_maths():
    with pytest.raises(ps.PokerSolitaireError, match="Put an r before"):
        ps.Lesson(endgame(), introduction="```math\n\theta\n```")
