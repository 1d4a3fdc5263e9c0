"""Poker Shuffle: with all 25 cards in view, swap any two, and try to match the best arrangement found."""

from ..analysis.hindsight import best_grid, fixed_grid, laid_out
from ..engine.board import Board
from ..engine.cards import Card, CardsLike
from ..engine.errors import IllegalMoveError
from ..engine.game import Game
from ..engine.position import Position
from ..engine.scoring import ScoringLike
from ..engine.squares import Square, SquareLike
from ..views import blocks
from ..views.blocks import Panels, action, request
from ..views.grid import GridMarks, board_json
from ..views.screen import Screen, never_stale
from ..wording import capital, counted, number


class RearrangeScreen(Screen[Panels]):
    def __init__(
        self,
        game: Game | Position | Board | CardsLike,
        scoring: ScoringLike | None = None,
        *,
        four_color: bool = False,
    ) -> None:
        super().__init__()
        first, self.scoring = laid_out(game, scoring)
        self.best_found = best_grid(first, self.scoring)
        self.four_color = bool(four_color)
        #: Each arrangement so far, for undo.
        self._boards = [first]
        self._picked: Square | None = None
        self._swapped = ""
        self._showing_best = False
        self.publish()

    @property
    def board(self) -> Board:
        return self._boards[-1]

    def swap(self, first: SquareLike, second: SquareLike) -> None:
        with self.one_change():
            one, other = self._card_on(first), self._card_on(second)
            if one != other:
                self._show(
                    fixed_grid([{one: other, other: one}.get(card, card) for card in self.board.cards])
                )
                self._swapped = f"Swapping the {one.symbol} and the {other.symbol}"

    @never_stale
    def undo(self) -> None:
        with self.one_change():
            if len(self._boards) == 1:
                raise IllegalMoveError("There is no swap to undo.")
            self._boards.pop()
            self._show(self._boards.pop())

    @never_stale
    def restart(self) -> None:
        with self.one_change():
            self._show(self._boards[0])

    _request_undo = undo
    _request_restart = restart

    @never_stale
    def _request_square(self, square: str) -> None:
        self._card_on(square)
        if self._picked is None:
            self._picked = Square.parse(square)
        else:
            picked, self._picked = self._picked, None
            self.swap(picked, square)

    @never_stale
    def _request_show_best(self, value: bool) -> None:
        self._showing_best, self._picked = bool(value), None

    @never_stale
    def _request_close(self) -> None:
        self._showing_best, self._picked = False, None

    def _card_on(self, square: SquareLike) -> Card:
        card = self.board[square]
        assert card is not None
        return card

    def _show(self, board: Board) -> None:
        self._boards.append(board)
        self._picked, self._swapped, self._showing_best = None, "", False

    def _build(self) -> Panels:
        showing_best, score = self._showing_best, self.board.score(self.scoring)
        target = self.best_found.score(self.scoring)
        marks: GridMarks = {} if showing_best else {"onSquare": "square", "anySquare": True}
        if self._picked:
            marks["squares"] = {str(self._picked): {"ring": True, "tag": "swap"}}
        panel = blocks.panel(
            "rearrange",
            "Rearrange",
            [
                blocks.title("The best grid found" if showing_best else "Rearrange the cards"),
                blocks.text(self._next_step()),
                None if showing_best else blocks.text(_standing(score, target)),
                blocks.buttons(
                    action("Undo", request("undo"), off=len(self._boards) == 1, repeat=True),
                    action("Start again", request("restart"), off=self.board == self._boards[0]),
                    action(
                        "Show best found", request("show_best", value=not showing_best), pressed=showing_best
                    ),
                    action("Cancel", request("close")) if self._picked or showing_best else None,
                ),
                blocks.note(
                    f"{capital(self.scoring.label)} table. The best found comes from a short search, "
                    "which does not prove that no grid scores more."
                ),
            ],
        )
        return {
            "label": "Rearrange the cards",
            "board": board_json(self.best_found if showing_best else self.board, self.scoring),
            "marks": marks,
            "figures": [
                ["Score", score],
                ["At first", self._boards[0].score(self.scoring)],
                ["Best found", target],
            ],
            "panels": [panel],
            "four_color": self.four_color,
            "announcement": blocks.spoken(panel),
        }

    def _next_step(self) -> str:
        if self._showing_best:
            return "Cancel goes back to your own grid, which is as you left it."
        if self._picked:
            card = self._card_on(self._picked).symbol
            return f"Now choose the card to swap with the {card}."
        if not self._swapped:
            return "Choose any two cards to swap them. Their rows and columns are scored again at once."
        change = self.board.score(self.scoring) - self._boards[-2].score(self.scoring)
        effect = f"{'gained' if change > 0 else 'lost'} {counted(abs(change), 'point')}"
        return f"{self._swapped} {effect if change else 'left the score as it was'}."


def _standing(score: int, target: int) -> str:
    if score < target:
        return f"You are {counted(target - score, 'point')} short of the best found."
    return f"With {number(score)} you have {'matched' if score == target else 'beaten'} the best found!"
