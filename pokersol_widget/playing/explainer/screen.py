"""Where a reader is in the explanation of one hint, beside a board or as a screen of its own."""

from ...analysis.arguments import whole_number
from ...analysis.hints.hint import Hint
from ...engine.squares import Square, SquareLike, parse_line
from ...views import blocks
from ...views.blocks import Block, Panels, Scene, action, request, spoken
from ...views.grid import GridMarks, board_json
from ...views.screen import Screen, never_stale
from ...wording import basis
from . import all_squares, side_by_side
from .focus import Focus

STEPS = (
    ("What each line is playing for", side_by_side.what_lines_play_for),
    ("What the card does", side_by_side.what_the_card_does),
    ("Chance times points", side_by_side.chance_times_points),
    ("Ten lines added up", side_by_side.ten_lines_added),
    ("Every square compared", all_squares.all_squares),
    ("What could come next", all_squares.what_comes_next),
)
GUESS, LINES, PRODUCTS, SUM, ANSWER = 0, 1, 3, 4, 5


class Explainer:
    """A hint, the step on show, and the square and line that the reader is looking at.

    Step 0 asks for a guess. ``chosen`` is that guess, or the square that was played in a reviewed move. Where
    both are known, the guess gets a verdict, and the steps are about the move played.
    """

    def __init__(self, hint: Hint, *, step: int, played: Square | None = None) -> None:
        self.hint, self.step = hint, step
        self.square = played or hint.square
        self._first = min(step, LINES)
        self._line: str | None = None
        self._detail = False
        self._chosen, self._chosen_as = played, "played"
        self._guess: Square | None = None

    def go_to(self, step: int) -> None:
        self.step = whole_number("step", step, self._first, len(STEPS))
        self._line, self._detail = None, False

    def pick_square(self, square: SquareLike) -> None:
        self.square = self.hint.position.board.require_legal(square)
        if self.step == GUESS:
            if self._chosen and self._chosen_as == "played":
                self._guess, self.square = self.square, self._chosen
            else:
                self._chosen, self._chosen_as = self.square, "yours"
            self.step = LINES
        self._line = None

    _request_step = go_to
    _request_square = pick_square

    @never_stale
    def _request_step_by(self, steps: int) -> None:
        self.go_to(min(max(self.step + steps, self._first), len(STEPS)))

    def _request_detail(self, value: bool) -> None:
        self._detail = bool(value)

    def _request_line(self, line: str) -> None:
        if self.step != LINES:
            self.step = PRODUCTS
        self._line = parse_line(line)

    def show(self, *extras: Block) -> tuple[Block, GridMarks]:
        """The panel, with any more buttons at its foot, and the marks for the grid."""
        heading, scene = self._scene()
        marks: GridMarks = {
            "squares": dict(scene.squares),
            "lines": dict(scene.lines),
            "preview": str(self.hint.card),
            "onSquare": "square",
            "onLine": "line" if self.step in (LINES, PRODUCTS, SUM) else None,
        }
        foot = blocks.buttons(*extras) if extras else None
        return blocks.panel(
            "explainer", "Explanation", [self._stepper(), heading, *scene.blocks, foot]
        ), marks

    def _scene(self) -> tuple[Block, Scene]:
        hint = self.hint
        if self.step == GUESS:
            then = (
                "or press Next, and the steps will set the best square beside the move played."
                if self._chosen and self._chosen_as == "played"
                else "and the steps will set it beside the best. Or press Next to follow the best square."
            )
            words = f"Where would you put the {hint.card.symbol}? Choose a square, {then}"
            return blocks.title("Guess first"), Scene([blocks.text(words)])
        name, build = STEPS[self.step - 1]
        focus = Focus(hint, self.square, self._chosen, self._line, self._detail)
        scene = build(focus)
        if self._chosen and self.step == ANSWER:
            mark = scene.squares[str(self._chosen)]
            mark["tag"] = mark.get("tag", self._chosen_as)
        if self._chosen and self._chosen in focus.squares and self.step in (LINES, ANSWER):
            guess = [self._verdict(self._guess, "yours")] if self._guess and self.step == LINES else []
            told = focus.why if self.step == ANSWER else focus.opening
            why = " ".join([*guess, self._verdict(self._chosen, self._chosen_as), told])
            scene = scene._replace(blocks=[blocks.text(why), *scene.blocks[1:]])
        return blocks.title(name, basis(hint.exact)), scene

    def _verdict(self, chosen: Square, whose: str) -> str:
        loss = self.hint.loss(chosen)
        who = f"Your choice, {chosen}," if whose == "yours" else f"The move played, {chosen},"
        if not loss:
            return f"{who} is {'the best' if len(self.hint.best_squares) == 1 else 'one of the best'}."
        if not self.hint.is_mistake(chosen):
            return f"{who} is too close to the best to call."
        return f"{who} is not the best: {self.hint.square} is."

    def _stepper(self) -> Block:
        numbers = [
            action(
                str(step), request("step", step=step), name=f"Step {step}: {name}", pressed=step == self.step
            )
            for step, (name, _) in enumerate(STEPS, start=1)
        ]
        back = action(
            "Back", request("step_by", steps=-1), name="Back", off=self.step == self._first, repeat=True
        )
        onward = action(
            "Next", request("step_by", steps=1), name="Next", off=self.step == len(STEPS), repeat=True
        )
        return blocks.group("steps", back, *numbers, onward)


class ExplainScreen(Screen[Panels]):
    def __init__(self, advice: Hint, *, four_color: bool = False, played: Square | None = None) -> None:
        super().__init__()
        self.explainer = Explainer(advice, step=GUESS, played=played)
        self.four_color = bool(four_color)
        self.publish()

    def _parts(self) -> list[object]:
        return [self.explainer]

    def _build(self) -> Panels:
        position = self.explainer.hint.position
        panel, marks = self.explainer.show()
        return {
            "label": "A hint, step by step",
            "board": board_json(position.board, position.scoring),
            "marks": marks,
            "card": str(position.card),
            "figures": [
                ["Score", position.board.score(position.scoring)],
                ["Move", position.board.count + 1],
                ["Table", position.scoring.title],
            ],
            "panels": [panel],
            "longPanel": True,
            "four_color": self.four_color,
            "announcement": spoken(panel),
        }
