"""The snapshot of the playing board."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, TypedDict

from ..engine.cards import Card
from ..engine.game import Game
from ..engine.hands import HANDS, Hand, classify
from ..engine.position import Position
from ..engine.squares import CENTRE, SIDE, SQUARES_IN_GRID
from ..views import blocks
from ..views.blocks import Block, action, request
from ..views.grid import BoardJson, GridMarks, board_json
from ..wording import capital, counted, minus
from . import records, store
from .odds_panel import OddsChoice, odds_scene
from .panels import coach_panel, grids, hint_panel, review_panel, summary_panel
from .state import Advice, PlayState
from .stored_games import Offer, offer_panel, todays_seed

if TYPE_CHECKING:
    from .explainer.screen import Explainer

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
_OTHER_GRIDS = {"expert": "This is the expert’s grid.", "best": "This is the best grid found."}


class Confirmation(TypedDict):
    """A question that the front end asks before it sends a request."""

    title: str
    text: str
    yes: str
    no: str


class PlaySnapshot(TypedDict):
    board: BoardJson
    marks: GridMarks
    card: str | None
    left: int
    score: int
    best: int | None
    status: str
    can: dict[str, bool]
    hinting: bool
    show_odds: bool
    four_color: bool
    #: The student's name, or None on a board that does not ask for one.
    name: str | None
    #: Buttons that take the place of Undo and the rest, while an explanation or the review is open.
    actions: list[Block]
    panels: list[Block]
    #: Each hand's name, meaning and points, when no panel needs the room.
    points: list[list[str]]
    tracker: Block | None
    tabs: list[str]
    #: The question to ask first, by type of request.
    questions: dict[str, Confirmation]
    announcement: str
    #: What to do if the kernel stops.
    after_restart: str
    #: How many times Close can be pressed, on the explainer and the review. So can a browser's Back.
    depth: int


class Beside(NamedTuple):
    """What is open beside the grid."""

    advice: Advice
    odds: OddsChoice
    offers: list[Offer]
    tab: Block | None
    #: The buttons that lead to other pages.
    links: list[Block]


class _View(NamedTuple):
    position: Position
    status: str
    marks: GridMarks
    panels: list[Block]
    actions: list[Block]
    outs: list[Card]


def play_snapshot(state: PlayState, beside: Beside) -> PlaySnapshot:
    game, advice, helped = state.game, beside.advice, state.allow_help
    view = _explaining(game, advice.explainer) if advice.explainer else _playing(state, beside)
    shown = view.position
    board = board_json(shown.board, shown.scoring)
    score = sum(result["points"] for result in board["results"].values())
    spoken = [blocks.spoken(panel) for panel in view.panels]
    hands = [] if view.panels else reversed(HANDS)
    has_tracker = not (game.is_over or view.actions or beside.tab)
    kept, trouble = records.entry(game), store.trouble()
    is_stored = bool(game.moves) and not (game.is_over or kept.ending or trouble)
    going_on = helped and not advice.is_looking_back(game)
    return {
        "board": board,
        "marks": view.marks,
        "card": str(shown.card) if shown.card else None,
        "left": SQUARES_IN_GRID - shown.board.count,
        "score": score,
        "best": state.best,
        "status": f"{trouble} {view.status}".strip(),
        "can": {
            "help": helped,
            "undo": going_on and bool(game.moves),
            "redo": going_on and bool(game.undone),
            "hint": going_on and not game.is_over,
            "deal": state.can_deal,
        },
        "hinting": advice.hint is not None,
        "show_odds": state.show_odds,
        "four_color": state.four_color,
        "name": None if helped else kept.name,
        "actions": view.actions,
        "panels": view.panels,
        "points": [[hand.label, _MEANINGS[hand], minus(game.scoring[hand])] for hand in hands],
        "tracker": blocks.deck("Unseen cards", shown.seen, view.outs) if has_tracker else None,
        "tabs": [] if view.actions else ["Games"] * helped + ["Rules", "Options"],
        "after_restart": "Run the cell again"
        + (", and the board will offer to carry on." if is_stored else "."),
        "depth": bool(advice.explainer) + bool(advice.review),
        "questions": _questions(game, in_options=bool(beside.tab), has_odds=state.show_odds and helped),
        "announcement": " ".join(
            spoken if advice.is_open or beside.tab else [_announcement(game, score), *spoken]
        ),
    }


def _explaining(game: Game, explainer: Explainer) -> _View:
    position, actions = explainer.hint.position, [action("Close", request("close"))]
    status = f"Looking back at move {position.board.count + 1}."
    if position == game.position:
        actions.insert(0, action(f"Play {explainer.square}", request("place", square=str(explainer.square))))
        status = f"{game.scoring.title} table."
    panel, marks = explainer.show()
    return _View(position, status, marks, [panel], actions, [])


def _playing(state: PlayState, beside: Beside) -> _View:
    game, advice = state.game, beside.advice
    position, status = game.position, _status(state, beside)
    panels: list[Block] = []
    outs: list[Card] = []
    marks: GridMarks = {
        "preview": str(position.card) if position.card else None,
        "last": str(game.moves[-1].square) if game.moves else None,
        "onSquare": "place",
    }
    if game.grid == "floating" and not game.board.count:
        marks["squares"] = {str(CENTRE): {"ring": True, "tag": "start"}}
    if beside.offers and not state.can_deal:
        marks["preview"] = None
    if beside.tab:
        return _View(position, status, marks, [beside.tab], [], [])
    if advice.review:
        review = review_panel(advice.review, advice.opened)
        status = "Choose any move to have it explained."
        return _View(position, status, marks, [review], [action("Close", request("close"))], [])
    if game.is_over:
        if advice.grid_shown in _OTHER_GRIDS and (grid := grids(state, advice)[advice.grid_shown]):
            position, status, marks = (
                Position(grid, scoring=game.scoring),
                _OTHER_GRIDS[advice.grid_shown],
                {},
            )
        return _View(position, status, marks, [summary_panel(state, advice, beside.links)], [], [])
    if advice.hint:
        panels.append(hint_panel(advice.hint))
        ties = advice.hint.best_squares
        marks["squares"] = {str(square): {"ring": True, "tag": "tie"} for square in ties}
        marks["squares"][str(ties[0])] |= {
            "ghost": str(game.card),
            "tag": "best" if len(ties) == 1 else "tie",
        }
    elif beside.offers:
        panels.append(offer_panel(beside.offers, must_choose=not state.can_deal))
    elif state.coach:
        panels.append(coach_panel(game))
    if state.show_odds:
        scene, outs = odds_scene(position, beside.odds, with_events=state.allow_help)
        panels.append(blocks.panel("odds", "Odds", scene.blocks))
        marks |= {"lines": dict(scene.lines), "onLine": "odds_line", "invite": True}
    return _View(position, status, marks, panels, [], outs)


def _questions(game: Game, *, in_options: bool, has_odds: bool) -> dict[str, Confirmation]:
    questions: dict[str, Confirmation] = {}
    if (game.moves or game.undone) and not game.is_over:
        title = "Give up this game for a new deal?"
        questions["new_deal"] = Confirmation(title=title, text="", yes="Give up and deal", no="Keep playing")
    if has_odds and records.can_count(game):
        cost = "It is help, so this game will no longer count for Best."
        questions["two_events"] = Confirmation(
            title="Open Two events?", text=cost, yes="Open it", no="Keep playing"
        )
    if in_options and records.can_count(game):
        cost = "This game will no longer count for Best, even if you change back."
        questions["coach"] = Confirmation(
            title="Turn the coach on?", text=cost, yes="Turn it on", no="Leave it off"
        )
        if game.moves:
            questions["table"] = Confirmation(
                title="Change the table?", text=cost, yes="Change it", no="Keep this one"
            )
    return questions


def _status(state: PlayState, beside: Beside) -> str:
    game, kept = state.game, records.entry(state.game)
    seed = f"Seed “{game.shown_seed}”" if game.shown_seed else "A set deal"
    parts = [f"{game.scoring.title} table."]
    if not game.board.count:
        parts.append("Make poker hands in the rows and columns.")
    if not state.can_deal:
        parts.append(f"{seed}.")
    elif game.assisted and kept.ending and kept.ending.counted:
        parts.append("This game counted as it first ended. Changes since then do not.")
    elif game.assisted:
        parts.append("Assisted: this game no longer counts for Best.")
    elif game.seed == todays_seed():
        parts.append("Today’s deal: it does not count for Best.")
    elif not kept.random:
        parts.append(f"{'A set deal' if game.is_over else seed}: it does not count for Best.")
    elif kept.ending and not kept.ending.counted:
        parts.append("This game was finished on another board first, and counts only once.")
    elif not game.moves:
        parts.append(
            "Put the card on the middle square." if game.grid == "floating" else "Put the card on any square."
        )
    # An offer says what each choice would mean, and so does the summary.
    if game.seen_before and not (state.allow_help or beside.offers or game.is_over):
        parts.append("Your code will say that this deal was seen before.")
    return " ".join(parts)


def _announcement(game: Game, score: int) -> str:
    parts = []
    if game.moves:
        move = game.moves[-1]
        lines = zip(move.square.lines, game.board.lines_through(move.square), strict=True)
        hands = {line: classify(cards) for line, cards in lines if len(cards) == SIDE}
        parts.append(f"{capital(move.card.name)} on {move.square}.")
        parts += [
            f"{capital(line)} is {hand.phrase}, {counted(game.scoring[hand], 'point')}."
            for line, hand in hands.items()
        ]
    if game.card:
        parts.append(f"Score {score}. In hand: {game.card.name}.")
    return " ".join(parts)
