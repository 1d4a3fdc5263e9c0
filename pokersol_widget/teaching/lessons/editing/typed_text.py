"""Putting typed text into a lesson, and noting whether each text was taken or refused."""

from typing import TypedDict

from ....engine.errors import PokerSolitaireError
from .fields import read_field, write_field
from .open_lesson import OpenLesson


class TypedText(TypedDict):
    """The last text that came for a field."""

    text: str
    #: What the author saw in the field before typing.
    base: str
    #: What the field held afterwards, or None if it was changed elsewhere and the text has no place.
    held: str | None
    #: Why the text was refused, if it was.
    error: str


class Typing:
    def __init__(self, opened: OpenLesson) -> None:
        self._opened = opened
        self._last: dict[str, TypedText] = {}

    def put(self, field: str, text: str, base: str) -> None:
        """Change a field, unless it holds something that the author has neither seen nor typed."""
        lesson, earlier = self._opened.lesson, self._last.get(field)
        held = read_field(lesson.content, field)
        typed = self._last[field] = TypedText(text=text, base=base, held=None, error="")
        if held is None:
            return
        is_known = held == base or (earlier is not None and held == earlier["held"])
        try:
            changed = write_field(lesson.content, field, text)
        except PokerSolitaireError as error:
            typed.update({"held": held if is_known else None, "error": str(error)})
            return
        if is_known or changed == lesson.content:
            with self._opened.typing_in(field):
                lesson.change(lambda _: changed)
            if self._opened.save_error:
                self._opened.save()
            typed["held"] = read_field(changed, field)

    def refusal(self, field: str) -> str:
        """Why the text that a field shows is not in the lesson, if it was refused."""
        typed = self.outcomes().get(field)
        return typed["error"] if typed and typed["held"] is not None else ""

    def forget(self, field: str) -> None:
        self._last.pop(field, None)

    def outcomes(self) -> dict[str, TypedText]:
        """By field. Text that was taken is forgotten once the field changes in some other way."""
        for field, typed in list(self._last.items()):
            if typed["held"] not in (None, read_field(self._opened.lesson.content, field)):
                if typed["error"]:
                    typed["held"] = None
                else:
                    del self._last[field]
        return {field: typed.copy() for field, typed in self._last.items()}
