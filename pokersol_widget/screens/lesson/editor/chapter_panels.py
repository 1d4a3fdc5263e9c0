"""The editor's list of chapters, and its panels for a chapter's start and for the lesson's end."""

from ....engine.scoring import TABLES
from ....storage import history
from ....teaching.lessons.content import Place
from ....teaching.lessons.editing.pages import Page
from ....wording import counted, local_time
from .controls import Control, button, edit, field, group, select, text
from .form import MARKDOWN, Form

#: How many of the latest finished games are offered.
PAST_GAMES = 10


def chapter_choice(form: Form) -> list[Control]:
    count = len(form.content.chapters)
    titles = {str(Page(Place(at))): f"{at + 1}. {form.content.chapter_title(at)}" for at in range(count)}
    return [select("Chapter", str(Page(form.chapter)), titles, {"type": "chapter"})] if count > 1 else []


def new_chapter_panel() -> Control:
    title = {"title": "new/chapter/title"}
    return group(
        "panel",
        text("title", "A new chapter"),
        field(title["title"], "Title"),
        *_game_choice(
            "new/chapter", "add_chapter", title, button("The position in view", edit("add_chapter", title))
        ),
        label="A new chapter",
    )


def start_panels(form: Form) -> list[Control | None]:
    page, chapters = form.page, form.content.chapters
    at, chapter = page.place.chapter, chapters[page.place.chapter]
    lesson = group(
        "panel",
        form.field("title", "Title"),
        form.field("introduction", "Introduction", rows=4, placeholder=MARKDOWN),
    )
    own = group(
        "panel",
        text("title", f"Chapter {at + 1} of {len(chapters)}"),
        form.field(f"{page}/title", "Chapter title", placeholder=form.content.chapter_title(at)),
        form.field(f"{page}/introduction", "Chapter introduction", rows=3, placeholder=MARKDOWN),
        group(
            "buttons",
            button("Move earlier", edit("move_chapter", by=-1), disabled=at == 0),
            button("Move later", edit("move_chapter", by=1), disabled=at == len(chapters) - 1),
            button("Remove chapter", edit("remove_chapter"), disabled=len(chapters) == 1),
        ),
        label="This chapter",
    )
    table = chapter.line.start.scoring
    tables = {str(each): each.title for each in (*TABLES.values(), table)}
    game = group(
        "panel",
        select("Point table", str(table), tables, edit("scoring")),
        group(
            "buttons",
            button("Draft notes from a review", edit("draft")) if chapter.line.squares else None,
            form.fold("Use another game", "new/game"),
        ),
        *(_game_choice("new/game", "start", {}) if "new/game" in form.folds else []),
        label="The game",
    )
    has_own = len(chapters) > 1 or chapter.title or chapter.introduction
    return [None if at else lesson, own if has_own else None, game]


def end_panel(form: Form) -> Control:
    return group(
        "panel",
        form.field("conclusion", "Conclusion", rows=6, placeholder=MARKDOWN),
        text("note", "The reader sees this last, above the tally."),
    )


def _game_choice(fold: str, action: str, fields: dict[str, str], *others: Control) -> list[Control | None]:
    """The ways to give a game: pasted, empty, or from the history."""
    buttons = [
        button(
            f"{counted(record.score, 'point')}, {local_time(record.finished)}",
            edit(action, fields, text=record.text),
        )
        for record in history.games()[: -PAST_GAMES - 1 : -1]
    ]
    return [
        field(
            f"{fold}/text",
            "A board, a position, a saved game or a result code",
            rows=3,
            placeholder="Ah Kh -- -- --\n-- 7d -- -- --\n…",
        ),
        group(
            "buttons",
            button("Use this", edit(action, fields | {"text": f"{fold}/text"}), primary=True),
            *others,
            button("Empty fixed grid", edit(action, fields, text="fixed")),
            button("Empty floating grid", edit(action, fields, text="floating")),
        ),
        text("note", "Or one of your latest games:") if buttons else None,
        group("buttons", *buttons, label="Games that you played") if buttons else None,
    ]
