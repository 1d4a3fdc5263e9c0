"""A chapter's moves as a tree: each variation follows the move that it stands in for."""

from typing import TypedDict

from ....teaching.lessons.content import Content, Place
from ....teaching.lessons.editing.pages import Page
from ..reader_snapshot import name_of


class ListedMove(TypedDict):
    page: str
    number: int
    card: str | None
    square: str | None
    mark: str
    asks: bool
    noted: bool
    variations: list[list["ListedMove"]]


def move_list(content: Content, place: Place) -> list[ListedMove]:
    branch = content.branch(place)
    return [
        {
            "page": str(Page(place, number)),
            "number": number,
            "card": name_of(branch.line.before(number).card),
            "square": name_of(branch.line.played(number)),
            "mark": note.mark,
            "asks": bool(note.questions),
            "noted": bool(note.comment or note.highlight),
            "variations": [move_list(content, place.into(variation.first)) for variation in note.branches],
        }
        for number, note in zip(branch.numbers, map(branch.note, branch.numbers), strict=True)
    ]
