"""The editor's state and requests.

No request is dropped as stale, since a click often comes straight after typed text. Instead each says which page
it was made on.
"""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

from ...engine.cards import Card
from ...engine.errors import ParseError, PokerSolitaireError
from ...views.blocks import Block, action, buttons, group, text
from ...views.pictures import Pictures
from ...views.screen import Screen, never_stale
from ...wording import capital, listed
from ..lessons.content import Content, Place
from ..lessons.lesson import Lesson
from ..lessons.reader import Reader, ReaderView
from .actions import Actions, edit
from .fields import TypedText, Typing, page_of
from .files import Autosave, Files, OpenLesson
from .form import BoardView, Choices, Form, ListedMove, board_view, move_list
from .pages import Page
from .panels import chapter_choice, end_panel, move_panels, new_chapter_panel, start_panels

#: These take the place of the page's own panels, so only one is open at a time.
_TOOLBAR_FOLDS = {"new/chapter", "new/file"}


class EditorView(BoardView):
    title: str
    #: The name of the page in view, the name of its chapter's first page, and how to speak of the page.
    page: str
    start: str
    where: str
    toolbar: list[Block]
    alerts: list[Block]
    moves: list[ListedMove]
    panels: list[Block]
    preview: ReaderView | None
    save_error: str
    save_status: str
    #: What just happened to a file.
    status: str
    #: The name under which the browser keeps unsaved text, for the next editor of the same lesson.
    storage_key: str
    typed: dict[str, TypedText]
    #: In the answer to a button: the "new/" fields whose text it used up, and the field to type in next.
    #: If that is a fold's or a question's name, its first field is meant.
    used: list[str]
    focus: str


class EditorScreen(Screen[EditorView]):
    def __init__(self, lesson: Lesson, file: Autosave | None = None) -> None:
        super().__init__()
        self.lesson, self.opened = lesson, OpenLesson(lesson, file)
        self._typing, self._files = Typing(self.opened), Files(self.opened)
        self._page, self._choices = Page(), Choices()
        self._folds: set[str] = set()
        self._preview: Reader | None = None
        self._used: list[str] = []
        self._status = self._recheck = self._focus = ""
        self._seen = lesson.content
        self._first_identity = (lesson.title, lesson.content.chapters[0].line)
        self.publish()
        lesson.watch(self._lesson_changed)
        lesson._exporting.watch(self._before_export)

    @property
    def path(self) -> Path | None:
        return self.opened.file.path if self.opened.file else None

    def close(self) -> None:
        self.lesson.unwatch(self._lesson_changed)
        self.lesson._exporting.unwatch(self._before_export)

    def _form(self) -> Form:
        return Form(self.lesson.content, self._page, self._choices, self._folds)

    def _build(self) -> EditorView:
        form, page, content = self._form(), self._page, self.lesson.content
        identity = self.path.resolve() if self.path else self._first_identity
        used, focus, self._used, self._focus = self._used, self._focus, [], ""
        pictures = Pictures(self.lesson.folder)
        return {
            **board_view(form),
            "title": content.title,
            "page": str(page),
            "start": str(Page(form.chapter)),
            "where": _where(content, page),
            "toolbar": self._toolbar(form),
            "alerts": self._alerts(),
            "moves": move_list(content, form.chapter),
            "panels": pictures.fill([panel for panel in self._panels(form) if panel]),
            "preview": pictures.fill(self._preview.view()) if self._preview else None,
            "save_error": self.opened.save_error,
            "save_status": self._files.save_status(),
            "status": self._status,
            "storage_key": sha256(ascii(identity).encode("ascii")).hexdigest()[:16],
            "typed": self._typing.outcomes(),
            "used": used,
            "focus": focus,
        }

    def _panels(self, form: Form) -> Sequence[Block | None]:
        if self._preview:
            return []
        if "new/file" in self._folds:
            return [self._files.panel()]
        if "new/chapter" in self._folds:
            return [new_chapter_panel()]
        if form.page.at == "end":
            return [end_panel(form)]
        return start_panels(form) if form.page.at == "start" else move_panels(form)

    def _toolbar(self, form: Form) -> list[Block]:
        previewing = self._preview is not None
        return [
            *([] if previewing else chapter_choice(form)),
            action("Undo", edit("undo"), repeat=True, off=not self.opened.past),
            action("Redo", edit("redo"), repeat=True, off=not self.opened.future),
            form.fold("Add chapter", "new/chapter"),
            form.fold("File", "new/file"),
            action("Preview", {"type": "preview", "on": not previewing}, pressed=previewing),
        ]

    def _alerts(self) -> list[Block]:
        checked = buttons(action("I have checked", {"type": "checked"}))
        recheck = [group("warning", text(self._recheck), checked)] if self._recheck else []
        return recheck + self._files.warnings()

    def _parts(self) -> list[object]:
        return [self._preview] if self._preview else []

    def _go(self, page: Page) -> None:
        page = page.nearest(self.lesson.content)
        if page != self._page:
            self._page, self._choices = page, Choices()

    def _lesson_changed(self) -> None:
        with self.one_change():
            self.opened.record()
            old, new = self._seen, self.lesson.content
            self._recheck, self._seen = _why_recheck(old, new) or self._recheck, new
            self._go(_followed(self._page, old, new))
            if self._preview:
                self._preview.follow(new)

    def _before_export(self) -> None:
        with self.one_change():
            try:
                self._catch_up(strict=True)
            except ParseError as error:
                raise ParseError(f"Nothing was exported, since the file has changed. {error}") from None

    def _catch_up(self, *, strict: bool = False) -> bool:
        """Take in a change that was made to the file outside, and say whether there was one."""
        self._status = ""
        changed = self.opened.catch_up(strict=strict)
        if changed and self.path:
            self._status = f"{self.path.name} was changed outside this editor, which now shows that version."
        return changed

    def _require_current(self, page: str | None = None) -> None:
        """Refuse a click if the lesson or the page has changed since the author saw it."""
        if self._catch_up():
            raise PokerSolitaireError("The lesson has just changed. Look it over, and try again.")
        if page not in (None, str(self._page)):
            raise PokerSolitaireError("That click came before the page had changed, so nothing was done.")

    def _act(self, action: str, **arguments: Any) -> None:
        actions = Actions(self.lesson, self._page)
        getattr(actions, action)(**arguments)
        self._go(actions.page)
        self._focus = actions.focus
        self._folds -= {"new/game", *_TOOLBAR_FOLDS}

    @never_stale
    def _request_set(self, field: str, value: str, base: str) -> None:
        self._catch_up()
        self._typing.put(field, value, base)

    @never_stale
    def _request_discard(self, field: str) -> None:
        self._typing.forget(field)

    @never_stale
    def _request_edit(self, action: str, page: str, fields: Sequence[str] = (), **arguments: Any) -> None:
        """A button that changes the lesson. The text of ``fields`` is among its arguments."""
        if action in ("undo", "redo", "reopen"):
            self._require_current()
            getattr(self.opened, action)()
            return
        self._require_current(page)
        self._act(action, **arguments)
        self._used = list(fields)
        if action == "ask":
            self._folds.discard(f"new/{page}/ask")
        if action in ("ask", "quiz", "remove"):
            self._choices = Choices()

    @never_stale
    def _request_square(self, page: str, square: str = "", line: str = "") -> None:
        """A click on the board, which does what the chosen tool does."""
        self._require_current(page)
        form = self._form()
        if form.tool == "highlight":
            self._act("highlight", name=square or line)
        elif form.tool in ("accept", "feedback"):
            self._act(form.tool, question=form.quiz, square=square)
        elif error := self._typing.refusal(f"{page}/card"):
            raise PokerSolitaireError(f"Nothing was played. Mend the card in hand first. {error}")
        elif form.tool == "place":
            self._act("place", square=square)
        elif card := form.to_play.card:
            self._act("variation", number=form.to_play.board.count + 1, card=card, square=square)
        else:
            raise PokerSolitaireError("Choose the card to play first.")

    @never_stale
    def _request_page(self, page: str) -> None:
        """Show a page, or the page that has a field."""
        self._catch_up()
        self._preview = None
        self._folds -= _TOOLBAR_FOLDS
        self._go(page_of(str(page)))

    @never_stale
    def _request_chapter(self, value: str) -> None:
        self._request_page(value)

    @never_stale
    def _request_tool(self, tool: str) -> None:
        self._choices.tool, self._choices.card = tool, None

    @never_stale
    def _request_card(self, value: str) -> None:
        self._choices.card = Card.parse(value) if value else None

    @never_stale
    def _request_question(self, question: int) -> None:
        self._choices = Choices(question=question)
        self._focus = f"{self._page}/question/{question}"

    @never_stale
    def _request_fold(self, name: str, on: bool) -> None:
        if name in _TOOLBAR_FOLDS:
            self._request_preview(on=False)
        (self._folds.add if on else self._folds.discard)(name)
        self._focus = name

    @never_stale
    def _request_checked(self) -> None:
        self._recheck = ""

    @never_stale
    def _request_save_as(self, name: str, fields: Sequence[str] = ()) -> None:
        self._require_current()
        self._status, self._used = self._files.save_as(name), list(fields)
        self._folds.discard("new/file")

    @never_stale
    def _request_export(self, name: str, answers: bool, instructions: str = "", fields: object = ()) -> None:
        """The typed name stays in its field, for the next export."""
        self._status = ""
        done = self._files.export(name, answers=answers, instructions=instructions)
        self._status = f"{self._status} {done}".strip()

    @never_stale
    def _request_dismiss(self) -> None:
        self._files.dismiss()

    @never_stale
    def _request_preview(self, on: bool) -> None:
        self._catch_up()
        self._folds -= _TOOLBAR_FOLDS
        page = self._page
        if on:
            self._preview = reader = Reader(self.lesson.content)
            if page.at == "end":
                reader.show(reader.route.length - 1)
            elif page.place.forks:
                reader.show(reader.route.move(page.place, page.number))
            elif page != Page():
                reader.go(None if page.at == "start" else page.number, page.place.chapter + 1)
        elif self._preview:
            step, self._preview = self._preview.step, None
            self._go(Page(at="end") if step.kind == "end" else Page(step.place, step.number or "start"))


def _followed(page: Page, old: Content, new: Content) -> Page:
    """The same page once the chapters have changed places, or the start of a chapter that has come back."""
    before, now = ([chapter.key for chapter in content.chapters] for content in (old, new))
    added = [at for at, key in enumerate(now) if key not in before]
    if len(added) == 1 and len(now) > len(before):
        return Page(Place(added[0]))
    if page.at == "end" or before[page.place.chapter] not in now:
        return page
    return Page(Place(now.index(before[page.place.chapter]), page.place.forks), page.at)


def _where(content: Content, page: Page) -> str:
    """The words that go before a field's label, where its page is not in view."""
    parts = [
        f"chapter {page.place.chapter + 1}" if len(content.chapters) > 1 and page.at != "end" else "",
        "variation" if page.place.forks else "",
        f"move {page.at}" if isinstance(page.at, int) else "",
    ]
    return f"{capital(', '.join(filter(None, parts)))}: " if any(parts) else ""


def _why_recheck(old: Content, new: Content) -> str:
    """What to tell an author whose notes have stayed while a table or a card changed under them."""
    earlier = {chapter.key: chapter for chapter in old.chapters}
    for at, chapter in enumerate(new.chapters):
        # A file that is read again has new keys.
        was = earlier.get(chapter.key) or (
            old.chapters[at] if len(old.chapters) == len(new.chapters) else chapter
        )
        kept = [number for number in chapter.notes if number in was.notes]
        of = f" of chapter {at + 1}" if len(new.chapters) > 1 else ""
        has_text = kept or chapter.introduction or new.introduction or new.conclusion
        if was.line.start.scoring != chapter.line.start.scoring and has_text:
            advice = "Recheck the notes: their numbers, marks and answers may be wrong now."
            return f"The point table{of} has changed. {advice}"
        if moved := [
            one for one in kept if was.line.before(one).card not in (None, chapter.line.before(one).card)
        ]:
            return f"The card has changed. Recheck the notes on move {listed(moved)}{of}."
    return ""
