"""How long a notebook takes a student, by a count of what is in it.

``python -m tests.notebooks.minutes`` prints the minutes of every part of every notebook. The count leaves out the
wait for a simulation, and a last part headed "If you have time".
"""

import re
from math import ceil

from tests.notebooks.claims import NOTEBOOKS, cells_of

WORDS_A_MINUTE = 150
MINUTES_FOR_TEN_LINES_OF_CODE = 0.5
MINUTES_FOR_A_TABLE_OR_PICTURE = 1
MINUTES_IN_PROSE = {
    r"(?m)^\$\$.*\S": 1,  # A formula on a line of its own.
    r"(?m)^\|:?--": MINUTES_FOR_A_TABLE_OR_PICTURE,
    r"\*\*Predict\.\*\*": 1,
    r"\*\*Your turn\.\*\*": 3,
    r"\*\*Play a game": 10,
}
MINUTES_IN_CODE = {
    r"answer_\d = \.\.\.": 3,
    r"ps\.predict\(": 1,
    # A widget to try.
    r"ps\.(play|explain|explore|practice|rearrange|study|edit|two_events)\(|TableDesigner\(": 3,
}
OPTIONAL = "If you have time"


def minutes_of(cell):
    def priced(rates):
        return sum(minutes * len(re.findall(pattern, cell.source)) for pattern, minutes in rates.items())

    if cell.cell_type == "markdown":
        words = [word for word in cell.source.split() if re.search(r"\w", word)]
        return len(words) / WORDS_A_MINUTE + priced(MINUTES_IN_PROSE)
    lines = (
        0 if cell.source.startswith("ps.predict(") else len(cell.source.splitlines())
    )  # Its code is hidden.
    reading = MINUTES_FOR_TEN_LINES_OF_CODE * ceil(lines / 10)
    shown = sum(bool({"image/png", "text/html"} & set(output.get("data", {}))) for output in cell.outputs)
    return reading + (priced(MINUTES_IN_CODE) or MINUTES_FOR_A_TABLE_OR_PICTURE * shown)


def minutes_by_part(name):
    parts = {}
    for cell in cells_of(name):
        pieces = re.split(r"(?m)^(?=## )", cell.source) if cell.cell_type == "markdown" else [cell.source]
        for piece in filter(None, pieces):
            if cell.cell_type == "markdown" and re.match(r"##? ", piece):
                heading = piece.splitlines()[0].lstrip("# ")
            if heading == OPTIONAL:
                return parts
            parts[heading] = parts.get(heading, 0) + minutes_of(type(cell)(cell, source=piece))
    return parts


if __name__ == "__main__":
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        parts = minutes_by_part(path.stem)
        print(f"{sum(parts.values()):5.1f} {path.stem}")
        for heading, minutes in parts.items():
            print(f"{minutes:11.1f} {heading}")
