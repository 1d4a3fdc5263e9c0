"""The end of a game: the player's score beside the expert's and the best found, and where to go next."""

from functools import lru_cache

from ...analysis.model.expert import expert_game
from ...engine.board import Board
from ...engine.cards import Card
from ...engine.game import Game
from ...engine.scoring import Scoring
from ...storage import records
from ...wording import counted, minus
from .. import blocks
from ..blocks import Action, Block, Panel, action, request
from .fields import Score, Scores
from .open_advice import Advice
from .state import PlayState


@lru_cache(maxsize=8)
def _expert_grid(cards: tuple[Card, ...], start: Board, scoring: Scoring) -> Board:
    return expert_game(Game(cards=cards, start=start, scoring=scoring)).board


def grids(game: Game, advice: Advice) -> dict[str, Board | None]:
    """The finished grids to choose among. The best is None until it has been asked for."""
    expert = _expert_grid(game.cards, game.start, game.scoring)
    best = advice.best_grid and max(
        advice.best_grid, expert, game.board, key=lambda grid: grid.score(game.scoring)
    )
    return {"player": game.board, "expert": expert, "best": best}


def summary_panel(state: PlayState, advice: Advice, links: list[Action]) -> Panel:
    game = state.game
    points = {whose: grid.score(game.scoring) for whose, grid in grids(game, advice).items() if grid}
    shown: list[Block | None] = [
        blocks.title(f"Final score: {minus(game.score)}", "★ New Best!" if records.is_new_best(game) else "")
    ]
    if not state.allow_help:
        shown += _hand_in(game)
    # A class is still playing this deal, so its board gives no better grid away.
    if state.can_deal:
        labels = {"player": "You", "expert": "The expert", "best": "Best found"}
        scores = [
            Score(
                label=label,
                figure=minus(points.get(whose, "Find it")),
                request=request("show_grid", whose=whose),
                pressed=whose == advice.grid_shown,
            )
            for whose, label in labels.items()
        ]
        shown.append(Scores(kind="scores", scores=scores))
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
