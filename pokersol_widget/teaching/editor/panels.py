"""The editor's panels for a chapter and for a move."""

from decimal import Context
from fractions import Fraction

from ...engine.position import Position
from ...engine.scoring import TABLES
from ...playing import history
from ...views.blocks import Block, action, buttons, field, group, menu, note, summary, title
from ...wording import counted, listed, local_time, minus
from ..answers import Number, accepted_range
from ..lessons import advice
from ..lessons.content import Branch, Place
from ..lessons.notes import MARKS
from ..questions import Ask, Choice, Question, Quiz, accepted
from .actions import edit
from .form import MARKDOWN, Form
from .pages import Page

#: How many of the latest finished games are offered.
PAST_GAMES = 10


def chapter_choice(form: Form) -> list[Block]:
    count = len(form.content.chapters)
    titles = {str(Page(Place(at))): f"{at + 1}. {form.content.chapter_title(at)}" for at in range(count)}
    return [menu("Chapter", {"type": "chapter"}, str(Page(form.chapter)), titles)] if count > 1 else []


def new_chapter_panel() -> Block:
    fields = {"title": "new/chapter/title"}
    return group(
        "panel",
        title("A new chapter"),
        field(fields["title"], "Title"),
        *_game_choice(
            "new/chapter", "add_chapter", fields, action("The position in view", edit("add_chapter", fields))
        ),
        label="A new chapter",
    )


def start_panels(form: Form) -> list[Block | None]:
    page, chapters = form.page, form.content.chapters
    at, chapter = page.place.chapter, chapters[page.place.chapter]
    lesson = group(
        "panel",
        form.field("title", "Title"),
        form.field("introduction", "Introduction", rows=4, placeholder=MARKDOWN),
    )
    own = group(
        "panel",
        title(f"Chapter {at + 1} of {len(chapters)}"),
        form.field(f"{page}/title", "Chapter title", placeholder=form.content.chapter_title(at)),
        form.field(f"{page}/introduction", "Chapter introduction", rows=3, placeholder=MARKDOWN),
        buttons(
            action("Move earlier", edit("move_chapter", by=-1), off=at == 0),
            action("Move later", edit("move_chapter", by=1), off=at == len(chapters) - 1),
            action("Remove chapter", edit("remove_chapter"), off=len(chapters) == 1),
        ),
        label="This chapter",
    )
    table = chapter.line.start.scoring
    tables = {str(each): each.title for each in (*TABLES.values(), table)}
    game = group(
        "panel",
        menu("Point table", edit("scoring"), str(table), tables),
        buttons(
            action("Draft notes from a review", edit("draft")) if chapter.line.squares else None,
            form.fold("Use another game", "new/game"),
        ),
        *(_game_choice("new/game", "start", {}) if "new/game" in form.folds else []),
        label="The game",
    )
    has_own = len(chapters) > 1 or chapter.title or chapter.introduction
    return [None if at else lesson, own if has_own else None, game]


def end_panel(form: Form) -> Block:
    return group(
        "panel",
        form.field("conclusion", "Conclusion", rows=6, placeholder=MARKDOWN),
        note("The reader sees this last, above the tally."),
    )


def _game_choice(fold: str, change: str, fields: dict[str, str], *others: Block) -> list[Block | None]:
    """The ways to give a game: pasted, empty, or from the history."""
    played = [
        action(
            f"{counted(record.score, 'point')}, {local_time(record.finished)}",
            edit(change, fields, text=record.text),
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
        buttons(
            action("Use this", edit(change, fields | {"text": f"{fold}/text"}), primary=True),
            *others,
            action("Empty fixed grid", edit(change, fields, text="fixed")),
            action("Empty floating grid", edit(change, fields, text="floating")),
        ),
        note("Or one of your latest games:") if played else None,
        buttons(*played, label="Games that you played") if played else None,
    ]


#: A decimal that is a fraction with so small a denominator was probably meant as that fraction.
_SIMPLE_DENOMINATOR = 20


def move_panels(form: Form) -> list[Block | None]:
    questions = form.note.questions
    opened = form.choices.question if 0 < form.choices.question <= len(questions) else len(questions)
    return [
        _move(form),
        *(
            _question(form, at, question) if at == opened else _closed_question(form, at, question)
            for at, question in enumerate(questions, start=1)
        ),
        *(_variation(form, variation) for variation in form.note.branches),
    ]


def accepted_text(answer: Number, tolerance: Number | None) -> str:
    """What a number question accepts, with advice where the answer's few figures make that wide.

    >>> accepted_text(Number.parse("25%"), None)
    'Accepts 24.5% to 25.5%. If the answer is exactly 1/4, type that fraction instead.'
    """
    low, high = accepted_range(answer, tolerance)
    if low == high:
        return f"Accepts only {minus(answer.text)}, in any spelling."
    words = f"Accepts {_decimal(low, answer)} to {_decimal(high, answer)}"
    if tolerance is not None:
        return f"{words}."
    if not answer.figures or answer.figures > 2:
        words += ", and the answer rounded to two figures or more"
    if answer.figures < 2:
        return f"{words}."
    if answer.value.denominator <= _SIMPLE_DENOMINATOR:
        exact = "fraction" if answer.value.denominator > 1 else "whole number"
        return f"{words}. If the answer is exactly {minus(answer.value)}, type that {exact} instead."
    return f"{words}. If you know the exact fraction, type that instead."


def _decimal(value: Fraction, like: Number) -> str:
    scale, sign = (100, "%") if "%" in like.text else (1, "")
    digits = Context(prec=max(like.figures + 2, 5)).divide(value.numerator * scale, value.denominator)
    return f"{minus(format(digits, 'f'))}{sign}"


def _move(form: Form) -> Block:
    page, line, mark = form.page, form.branch.line, form.note.mark
    card, played, is_variation = form.position.card, line.played(page.number), bool(page.place.forks)
    heading = title(f"Move {page.number}", card=card, rest=f" on {played}" if played else "")
    is_last_played = played and not is_variation and not line.played(page.number + 1)
    marks = (
        action(
            sign,
            edit("mark", mark="" if sign == mark else sign),
            name=f"{sign} {meaning}",
            pressed=sign == mark,
        )
        for sign, meaning in MARKS.items()
    )
    return group(
        "panel",
        group("beside", heading, action("Take back", edit("take_back")) if is_last_played else None),
        note(f"A variation. {advice.variation_value(form.content, page.place, page.number)}")
        if is_variation
        else None,
        None if played else form.field(f"{page}/card", "Card in hand", placeholder="7d"),
        buttons(
            note("Click the board to:"),
            form.tool_button("Play the card", "place"),
            form.tool_button("Play the next card", "continue"),
            form.tool_button("Add variation", "variation"),
            form.tool_button("Highlight", "highlight"),
            label="What a click on the board does",
        ),
        _card_choice(form) if form.tool in ("variation", "continue") else None,
        form.field(
            f"{page}/comment",
            f"Comment on {played}" if is_variation else "Comment",
            rows=3,
            placeholder=MARKDOWN,
        ),
        group("marks", *marks, label="Mark"),
        *([buttons(action("Remove from here", edit("cut")))] if is_variation else _new_question(form)),
    )


def _card_choice(form: Form) -> Block:
    position = form.to_play
    unseen = Position(position.board, None, position.scoring).unseen
    cards = {str(card): f"{card.symbol} (as dealt)" if card == form.dealt else card.symbol for card in unseen}
    options = cards if position.card else {"": "Choose…"} | cards
    return menu("Card to play", {"type": "card"}, str(position.card or ""), options)


def _new_question(form: Form) -> list[Block | None]:
    number, choice = f"new/{form.page}/ask", f"new/{form.page}/choice"
    quiz = action("Add quiz", edit("quiz")) if form.position.card and not form.quiz else None
    return [
        buttons(quiz, form.fold("Add number question", number), form.fold("Add choice question", choice)),
        *(_question_form(number, has_choices=False) if number in form.folds else []),
        *(_question_form(choice, has_choices=True) if choice in form.folds else []),
    ]


def _question_form(fold: str, *, has_choices: bool) -> list[Block | None]:
    fields = {part: f"{fold}/{part}" for part in ("prompt", "answer", *["choices"] * has_choices)}
    return [
        field(fields["prompt"], "New question", rows=2),
        field(fields["choices"], "Its choices, one to a line", rows=3) if has_choices else None,
        field(fields["answer"], "Its answer", placeholder="One of the choices" if has_choices else "7/46"),
        buttons(action("Add question", edit("ask", fields), primary=True)),
    ]


def _title(form: Form, at: int) -> str:
    return "Quiz" if at == form.quiz else f"Question {at - 1 if 0 < form.quiz < at else at}"


def _closed_question(form: Form, at: int, question: Question) -> Block:
    heading = _title(form, at)
    opener = action("Edit", {"type": "question", "question": at}, name=f"Edit {heading.lower()}")
    return group("panel", group("beside", summary(f"{heading}: {question.prompt}".rstrip(": ")), opener))


def _question(form: Form, at: int, question: Question) -> Block:
    name, heading, is_quiz = f"{form.page}/question/{at}", _title(form, at), isinstance(question, Quiz)
    wrongs = [str(slip.wrong) for slip in question.slips]
    feedback = (
        group(
            "beside",
            form.field(f"{name}/feedback/{wrong}", f"Feedback for {wrong}", rows=2),
            action(
                "×", edit("remove_feedback", question=at, wrong=wrong), name=f"Remove feedback for {wrong}"
            ),
        )
        for wrong in wrongs
    )
    return group(
        "panel",
        group(
            "beside",
            title(heading),
            action("Remove", edit("remove", question=at), name=f"Remove {heading.lower()}"),
        ),
        form.field(
            f"{name}/prompt", "Question", rows=2, placeholder="Where does the card go?" if is_quiz else None
        ),
        *(_squares(form, at, question) if isinstance(question, Quiz) else _answer(form, at, question)),
        *feedback,
        form.field(
            f"{name}/explanation",
            "Explanation, shown with the answer",
            rows=2,
            placeholder="If you leave this empty, the engine explains." if is_quiz else None,
        ),
        form.field(f"{name}/hint", "Hint, shown if the reader asks", rows=2),
        form.field(f"{name}/highlight", "Highlight while it is asked", placeholder="row 1, C3"),
        label=heading,
    )


def _squares(form: Form, at: int, quiz: Quiz) -> list[Block | None]:
    right, who = listed(accepted(quiz, form.position)), "you" if quiz.accept else "the engine"
    within = f"{form.page}/question/{at}/within"
    return [
        None
        if quiz.accept
        else form.field(within, "Also accept squares within this many points of the best", placeholder="0"),
        note(f"The right squares, chosen by {who}: {right}."),
        buttons(
            form.tool_button("Choose right squares", "accept"),
            action("Let the engine choose", edit("accept", question=at, square=None))
            if quiz.accept
            else None,
            form.tool_button("Add feedback", "feedback"),
        ),
    ]


def _answer(form: Form, at: int, ask: Ask | Choice) -> list[Block | None]:
    name = f"{form.page}/question/{at}"
    wrong, answer = f"new/{name}/wrong", form.field(f"{name}/answer", "Answer")
    key: list[Block | None]
    if isinstance(ask, Choice):
        key = [form.field(f"{name}/choices", "Choices, one to a line", rows=3), answer]
    else:
        tolerance = form.field(f"{name}/tolerance", "Tolerance", placeholder="two figures")
        key = [group("beside", answer, tolerance), note(accepted_text(ask.answer, ask.tolerance))]
    return [
        *key,
        group(
            "beside",
            field(wrong, "A likely wrong answer"),
            action("Add feedback", edit("feedback", {"wrong": wrong}, question=at)),
        ),
    ]


def _variation(form: Form, variation: Branch) -> Block:
    first = variation.first
    page = Page(form.page.place.into(first), first.number)
    moves = ", ".join(f"{card.symbol} on {square}" for _, card, square in variation.line.moves)
    name = f"variation {first.card.symbol} on {first.square}"
    return group(
        "panel",
        group(
            "beside",
            summary(f"Variation: {moves}"),
            action("Open", {"type": "page", "page": str(page)}, name=f"Open {name}"),
            action("Remove", edit("remove", variation=str(first)), name=f"Remove {name}"),
        ),
    )
