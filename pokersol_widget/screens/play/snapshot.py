"""The snapshot of the playing board."""

from typing import TypedDict

from ...engine.cards import DECK
from ...engine.game import Game
from ...engine.hands import HANDS, Hand
from ...engine.scoring import TABLES
from ...engine.squares import CENTRE, SQUARES_IN_GRID
from ...storage import history, records
from ...wording import capital, counted
from .. import blocks
from ..blocks import Block, Panel, action, request
from ..explain.explainer import Explainer
from ..grid import BoardJson, Marks, board_json
from .odds_panel import OddsChoice, odds_scene
from .open_advice import Advice
from .panels import coach_panel, hint_panel, review_panel, summary_panel
from .state import PlayState

_MEANINGS = {
    Hand.ROYAL_FLUSH: "10 J Q K A, one suit",
    Hand.STRAIGHT_FLUSH: "a straight in one suit",
    Hand.FOUR_OF_A_KIND: "four of one rank",
    Hand.FULL_HOUSE: "three and a pair",
    Hand.FLUSH: "five of one suit",
    Hand.STRAIGHT: "five consecutive ranks",
    Hand.THREE_OF_A_KIND: "three of one rank",
    Hand.TWO_PAIR: "two pairs",
    Hand.PAIR: "two of one rank",
    Hand.HIGH_CARD: "none of these",
}


class PlaySnapshot(TypedDict):
    board: BoardJson
    marks: Marks
    card: str | None
    left: int
    score: int
    best: int | None
    status: str
    in_progress: bool
    can: dict[str, bool]
    hinting: bool
    show_odds: bool
    coach: bool
    four_color: bool
    table: str
    #: The tables to choose from, each as its value and its label.
    tables: list[list[str]]
    points: list[Block]
    tracker: list[Block]
    panels: list[Panel]
    announcement: str


def play_snapshot(state: PlayState, advice: Advice, odds: OddsChoice) -> PlaySnapshot:
    game = state.game
    present = game.position
    shown = advice.explainer.hint.position if advice.explainer else present
    panels, marks = _explaining(game, advice.explainer) if advice.explainer else _playing(state, advice, odds)
    spoken = [blocks.spoken(panel) for panel in panels]
    lit = [
        block
        for panel in panels
        if panel["key"] == "odds"
        for block in panel["blocks"]
        if block["kind"] == "deck"
    ]
    seen, score = shown.seen, shown.board.score(shown.scoring)
    helped = state.allow_help
    tables = [
        [name, table.label + (" (royal flush 30)" * (name == "british"))] for name, table in TABLES.items()
    ]
    if state.custom_table is not None:
        tables.append([str(state.custom_table), "Custom"])
    points = [
        blocks.row(capital(hand.label), _MEANINGS[hand], game.scoring[hand]) for hand in reversed(HANDS)
    ]
    return {
        "board": board_json(shown.board, shown.scoring),
        "marks": marks,
        "card": str(shown.card) if shown.card else None,
        "left": SQUARES_IN_GRID - shown.board.count,
        "score": score,
        "best": state.best,
        "status": _status(game) if shown == present else f"Looking back at move {shown.board.count + 1}.",
        "in_progress": bool(game.moves or game.undone) and not game.is_over,
        "can": {
            "help": helped,
            "undo": helped and bool(game.moves),
            "redo": helped and bool(game.undone),
            "hint": helped and not game.is_over,
            "deal": state.can_deal,
        },
        "hinting": advice.hint is not None,
        "show_odds": state.show_odds,
        "coach": state.coach,
        "four_color": state.four_color,
        "table": str(game.scoring),
        "tables": tables,
        "points": [blocks.table([f"{game.scoring.name.capitalize()} table", "What it is", "Points"], points)],
        "tracker": [
            lit[0] if lit else blocks.deck("Unseen cards", seen),
            {
                "kind": "note",
                "text": f"{len(DECK) - len(seen)} cards are unseen. The crossed ones are on the board or in hand.",
            },
        ],
        "panels": panels,
        "announcement": " ".join(spoken if advice.is_open else [_announcement(game, score), *spoken]),
    }


def _explaining(game: Game, explainer: Explainer) -> tuple[list[Panel], Marks]:
    extras = [action("Close", request("close"))]
    if explainer.hint.position == game.position:
        extras.insert(0, action(f"Play {explainer.square}", request("place", square=str(explainer.square))))
    panel, marks = explainer.show(*extras)
    return [panel], marks


def _playing(state: PlayState, advice: Advice, odds: OddsChoice) -> tuple[list[Panel], Marks]:
    game = state.game
    panels: list[Panel] = []
    marks: Marks = {
        "preview": str(game.card) if game.card else None,
        "last": str(game.moves[-1].square) if game.moves else None,
        "onSquare": "place",
    }
    if game.grid == "floating" and not game.board.count:
        marks["squares"] = {str(CENTRE): {"ring": True, "tag": "start"}}
    if advice.review:
        panels.append(review_panel(advice.review, advice.opened))
    elif game.is_over:
        panels.append(summary_panel(game, can_replay=state.can_deal, with_code=not state.allow_help))
    elif advice.hint:
        panels.append(hint_panel(advice.hint))
        ties = advice.hint.best_squares
        marks["squares"] = {str(square): {"ring": True, "tag": "tie"} for square in ties}
        marks["squares"][str(ties[0])] |= {
            "ghost": str(game.card),
            "tag": "best" if len(ties) == 1 else "tie",
        }
    elif state.coach:
        panels.append(coach_panel(game))
    if state.show_odds and not game.is_over:
        scene = odds_scene(game.position, odds)
        panels.append(blocks.panel("odds", "Odds", scene.blocks))
        marks |= {"lines": dict(scene.lines), "onLine": "odds_line", "invite": True}
    return panels, marks


def _status(game: Game) -> str:
    parts = [f"{game.scoring.name.capitalize()} table."]
    if game.assisted and records.has_counted(game):
        parts.append("This game counted as it first ended. Changes since then do not.")
    elif game.assisted:
        parts.append("Assisted: this game no longer counts for Best.")
    elif not records.was_dealt_at_random(game):
        seed = f"Seed “{game.shown_seed}”" if game.shown_seed and not game.is_over else "A set deal"
        parts.append(f"{seed}: it does not count for Best.")
    elif not game.moves:
        parts.append(
            "Put the card on the middle square." if game.grid == "floating" else "Put the card on any square."
        )
    if history.is_in_memory():
        parts.append("History cannot be saved here.")
    return " ".join(parts)


def _announcement(game: Game, score: int) -> str:
    parts = []
    if game.moves:
        move, hands = game.moves[-1], game.board.hands
        parts.append(f"{capital(move.card.name)} on {move.square}.")
        parts += [
            f"{capital(line)} is {hands[line].phrase}, {counted(game.scoring[hands[line]], 'point')}."
            for line in move.square.lines
            if line in hands
        ]
    if game.card:
        parts.append(f"Score {score}. In hand: {game.card.name}.")
    return " ".join(parts)
