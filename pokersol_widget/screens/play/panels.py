"""What the board says about play: the hint, the coach and the review."""

from typing import TypedDict

from ... import wording
from ...analysis.hints.hint import Hint, hint_at
from ...analysis.hints.review import Review
from ...analysis.hints.sentences import reason
from ...engine.game import Game
from .. import blocks
from ..blocks import Block, Panel, action, request

_MISTAKES_LISTED = 4


class Swing(TypedDict):
    number: int
    luck: float
    loss: float
    label: str


class Swings(Block):
    """A chart of each move's luck and loss."""

    moves: list[Swing]
    #: The words over the luck, and those over the losses.
    headings: list[str]
    #: The move that the keyboard reaches first.
    stop: int


def hint_panel(advice: Hint) -> Panel:
    play = action(f"Play {advice.square}", request("place", square=str(advice.square)))
    return blocks.panel(
        "hint",
        "Hint",
        [
            blocks.title("Hint", wording.basis(advice.exact)),
            blocks.text(advice.why()),
            blocks.buttons(
                action("Explain", request("explain"), primary=True), play, action("Close", request("close"))
            ),
        ],
    )


def coach_panel(game: Game) -> Panel:
    if not game.moves:
        return blocks.panel(
            "coach", "Coach", [blocks.title("Coach"), blocks.text("Play a card, and see what it cost.")]
        )
    move, advice = game.moves[-1], hint_at(game.positions[-2])
    loss = advice.loss(move.square)
    played = f"{move.card.symbol} on {move.square}"
    if len(advice.expected) == 1:
        words = f"{played} was the only move."
    elif not loss:
        words = f"{played} cost nothing: it {'was the' if len(advice.best_squares) == 1 else 'tied for'} best square."
    elif not advice.is_mistake(move.square):
        words = f"{played} was fine: against {advice.square} it is too close to call."
    else:
        size = f"{'' if advice.exact else 'about '}{wording.loss(loss, game.scoring)}"
        # On a floating grid, the move may have put the better square off the board.
        gone = "" if game.board.reach.holds(advice.square) else ", which is now out of reach,"
        words = f"{played} cost {size} points on average. {advice.square}{gone} was better."
        words += f" {reason(advice, move.square)}"
    why = action("Explain that move", request("open_move", number=move.number))
    return blocks.panel(
        "coach",
        "Coach",
        [blocks.title("Coach", wording.basis(advice.exact)), blocks.text(words), blocks.buttons(why)],
    )


def review_panel(review: Review, opened: int | None) -> Panel:
    scoring = review.scoring

    lucks = review.luck_figures()
    swings = [
        Swing(
            number=move.number,
            luck=float(move.luck),
            loss=float(move.loss),
            label=f"Move {move.number}, {move.card.name} on {move.square}: "
            f"luck {luck}, lost {wording.loss(move.loss, scoring)}",
        )
        for move, luck in zip(review.moves, lucks, strict=True)
    ]
    by_luck = sorted(range(len(swings)), key=lambda at: swings[at]["luck"])
    headings = [
        f"Luck of the card, from {lucks[by_luck[0]]} to {lucks[by_luck[-1]]}",
        f"Points lost by the move, up to {wording.loss(max(move.loss for move in review.moves), scoring)}",
    ]
    mistakes = sorted((move for move in review.moves if move.is_mistake), key=lambda move: -move.loss)
    rows = [
        blocks.row(
            f"Move {move.number}: {move.card.symbol}",
            move.square,
            move.best_square,
            move.principles[0].label if move.principles else "No single rule",
            wording.loss(move.loss, scoring),
            request=request("open_move", number=move.number),
        )
        for move in mistakes[:_MISTAKES_LISTED]
    ]
    return blocks.panel(
        "review",
        "Review",
        [
            blocks.title("Luck and skill", wording.basis(review.exact)),
            blocks.text(review.summary()),
            Swings(kind="swings", moves=swings, headings=headings, stop=opened or review.moves[0].number),
            blocks.table(["Costliest", "Played", "Best", "Why", "Lost"], rows)
            if rows
            else blocks.text("No move was a clear mistake."),
        ],
    )
