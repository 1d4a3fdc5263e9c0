from hypothesis import given, settings
from hypothesis import strategies as st

import pokersol_widget as ps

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
        assert "could be" in str(error)  # noqa: PT017 (either outcome is right)
    else:
        last_line = text.count("\n") + 1
        is_counted = codes["c"] in [student.code for student in report.students]
        # A quoted line break starts no new row, so the last row may come before the last line.
        assert is_counted or report.problems[-1].row >= last_line - text.count("\n") * ('"' in text)
