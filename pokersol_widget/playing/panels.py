"""The panels beside the board: the hint, the coach, the review, the end of a game, the rules and the options."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, TypedDict

from .. import wording
from ..analysis.hints.principles import Principle
from ..engine.board import Board
from ..engine.cards import Card
from ..engine.game import Game
from ..engine.scoring import TABLES, Scoring
from ..views import blocks
from ..views.blocks import Block, action, request
from ..wording import counted, minus
from . import records
from .state import Advice, PlayState

if TYPE_CHECKING:
    from ..analysis.hints.hint import Hint
    from ..analysis.hints.review import Review

_MISTAKES_LISTED = 4


class Swing(TypedDict):
    number: int
    luck: float
    loss: float
    label: str


class Swings(TypedDict):
    """A chart of each move's luck and loss."""

    kind: str
    moves: list[Swing]
    #: The words over the luck, and those over the losses.
    headings: list[str]
    #: The move that the keyboard reaches first.
    stop: int


def hint_panel(advice: Hint) -> Block:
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


def coach_panel(game: Game) -> Block:
    if not game.moves:
        return blocks.panel(
            "coach", "Coach", [blocks.title("Coach"), blocks.text("Play a card, and see what it cost.")]
        )
    from ..analysis.hints.hint import hint_at
    from ..analysis.hints.sentences import reason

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


def review_panel(review: Review, opened: int | None) -> Block:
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


@lru_cache(maxsize=8)
def _expert_grid(cards: tuple[Card, ...], start: Board, scoring: Scoring) -> Board:
    from ..analysis.model.expert import expert_game

    return expert_game(Game(cards=cards, start=start, scoring=scoring)).board


def grids(state: PlayState, advice: Advice) -> dict[str, Board | None]:
    """The finished grids to choose among. The best is None until it has been asked for."""
    game = state.game
    if state.expert_waits:
        return {"player": game.board, "expert": None, "best": None}
    expert = _expert_grid(game.cards, game.start, game.scoring)
    best = advice.best_grid and max(
        advice.best_grid, expert, game.board, key=lambda grid: grid.score(game.scoring)
    )
    return {"player": game.board, "expert": expert, "best": best}


def summary_panel(state: PlayState, advice: Advice, links: list[Block]) -> Block:
    game = state.game
    points = {whose: grid.score(game.scoring) for whose, grid in grids(state, advice).items() if grid}
    shown: list[Block | None] = [
        blocks.title(f"Final score: {minus(game.score)}", "★ New Best!" if records.is_new_best(game) else "")
    ]
    if not state.allow_help:
        shown += _hand_in(game)
    # A class is still playing this deal, so its board gives no better grid away.
    if state.can_deal:
        labels = {"player": "You", "expert": "The expert", "best": "Best found"}
        scores = [
            {
                "label": label,
                "figure": minus(points.get(whose, "Find it" if whose == "best" else "…")),
                "request": request("show_grid", whose=whose),
                "pressed": whose == advice.grid_shown,
            }
            for whose, label in labels.items()
        ]
        shown.append({"kind": "scores", "scores": scores})
    seed_label = "Seed, from this starting position" if game.start.count else "Seed"
    shown += [
        blocks.text(_comparison(points, advice.grid_shown)),
        blocks.buttons(
            action("Review luck and skill", request("review"), primary=state.allow_help)
            if game.moves
            else None,
            action("Replay this deal", request("replay")) if state.can_deal else None,
        ),
        blocks.buttons(*links) if links else None,
        # Beside a result code, a seed would be handed in by mistake.
        blocks.copy(seed_label, game.seed) if game.seed and state.allow_help else None,
    ]
    return blocks.panel("summary", "The end of the game", shown)


def _hand_in(game: Game) -> list[Block | None]:
    name = records.entry(game).name
    if not name:
        return [blocks.text("Type your name above to get your result code.")]
    seen = ", and says that this deal was seen before on this device" * game.seen_before
    return [
        blocks.copy("Result code", game.to_code(name=name), primary=True),
        blocks.note(f"This code carries the name {name}{seen}."),
    ]


def _comparison(points: dict[str, int], whose: str) -> str:
    if "expert" not in points:
        return "The expert is playing the same cards…"
    if whose == "best":
        if points["best"] == points["player"]:
            return "The search found no better arrangement of these cards than yours."
        return "This grid was arranged with all 25 cards in view. A better one may exist."
    if whose == "expert":
        return "The expert saw the cards one at a time, as you did."
    lead = points["player"] - points["expert"]
    if not lead:
        return "You tied with the expert on this deal."
    margin = counted(abs(lead), "point")
    return (
        f"You beat the expert by {margin} on this deal."
        if lead > 0
        else f"The expert scores {margin} more on this deal."
    )


_RULES = (
    "Put each of 25 cards, for good, on an empty square. Every row and column scores as a poker hand when its "
    "fifth card lands.",
    "An ace is high or low. Straights do not wrap, and diagonals score nothing.",
    "A floating grid starts on E5 and grows any way you like, up to five rows by five columns. Cards need not "
    "touch, though some rule books say that they must.",
    "Best counts random deals finished with no hint, coach, undo or change of table.",
    "Keys: arrows move, Enter places, U undoes, R redoes, H hints.",
)
_NOTEBOOK_KEYS = " G goes to the grid from its cell, and Escape goes back."
_PRINCIPLES_PER_PAGE = 4


def rules_panel(page: int, *, in_notebook: bool) -> Block:
    """The rules, and on the next pages the principles that hints give as reasons."""
    principles, onward = list(Principle), request("page", by=1)
    if page:
        last = page * _PRINCIPLES_PER_PAGE
        some = principles[last - _PRINCIPLES_PER_PAGE : last]
        shown = [block for each in some for block in (blocks.title(each.label), blocks.text(each.rule))]
        turns = [
            action("Back", request("page", by=-1), name="Back"),
            action("More", onward, name="More", off=last >= len(principles)),
        ]
    else:
        rules = [*_RULES[:-1], _RULES[-1] + _NOTEBOOK_KEYS * in_notebook]
        shown, turns = [blocks.text(rule) for rule in rules], [action("How to play well", onward)]
    return blocks.panel("Rules", "Rules", [*shown, blocks.buttons(*turns)])


def options_panel(state: PlayState) -> Block:
    game = state.game
    tables = {name: table.label + " (royal flush 30)" * (name == "british") for name, table in TABLES.items()}
    if state.custom_table is not None:
        tables[str(state.custom_table)] = "Custom"
    shown: list[Block | None] = []
    if state.can_deal:
        shown += [
            blocks.menu("Table", request("table"), str(game.scoring), tables),
            blocks.menu("Grid", request("new_deal"), game.grid, {"fixed": "Fixed", "floating": "Floating"}),
            blocks.note("A new table rescores the cards that are down. A new grid starts a new deal."),
        ]
    shown.append(blocks.tick("Four-colour cards", request("four_color"), state.four_color))
    if state.allow_help:
        shown.append(blocks.tick("Coach: say what each move cost", request("coach"), state.coach))
    return blocks.panel("Options", "Options", shown)
