"""Game text: a game as a few lines that can be stored, mailed and read by eye."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...wording import listed
from ..board import Board
from ..cards import spell
from ..deal import deal
from ..errors import ParseError, PokerSolitaireError, quote
from ..game import Game
from ..position import Position
from ..scoring import Scoring
from ..squares import parse_grid
from ..text import require_text, tidy

FORMAT = 2
HEADING = f"Poker Solitaire game, format {FORMAT}"

_HEADING = re.compile(r"poker\s+solitaire\s+game\W+format\s+(\d{1,9})", re.IGNORECASE)
_FIELDS = ("grid", "scoring", "start", "seed", "cards", "moves", "undone", "assisted", "seen before")
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


def write_game(game: Game) -> str:
    fields = {
        "grid": game.grid,
        "scoring": str(game.scoring),
        "start": game.start.one_line() if game.start.count else None,
        "seed": game.seed,
        "cards": spell(game.cards),
        "moves": spell(move.square for move in game.moves),
        "undone": spell(game.undone) or None,
        "assisted": "yes" if game.assisted else "no",
        "seen before": "yes" if game.seen_before else None,
    }
    lines = [f"{name}: {value}".rstrip() for name, value in fields.items() if value is not None]
    return "\n".join([HEADING, *lines, ""])


def may_hold_deal(game: Game) -> Callable[[str], bool]:
    """A quick test of written games, which passes all that have this game's seed or cards."""
    seed, cards = f"seed: {game.seed}".rstrip() + "\n", spell(game.cards)
    return lambda text: cards in text or seed in text


def read_game(text: str) -> Game:
    fields = _Fields(text)
    with fields.reading("scoring", "american") as value:
        scoring = Scoring.parse(value)
    with fields.reading("grid", "fixed") as value:
        start = Board(grid=parse_grid(value))
    if "start" in fields:
        with fields.reading("start") as value:
            typed = Board.parse(value)
            if "grid" in fields and typed.grid != start.grid:
                raise ParseError(f"This board is {typed.grid}, but the grid is given as {start.grid}.")
            start = typed
    game = _dealt(fields, start, scoring)
    if fields.says_yes("seen before"):
        game.mark_seen_before()
    with fields.reading("moves") as value:
        _play(game, value)
    with fields.reading("undone") as value:
        for _ in range(_play(game, value)):
            game.undo()
    return game


class _Fields(dict[str, tuple[int, str]]):
    """The text's values by name, each with the number of its line."""

    def __init__(self, text: str) -> None:
        numbered = enumerate(require_text(text, "a game").splitlines(), start=1)
        lines = [(number, line) for number, line in numbered if tidy(line, "a game").strip()]
        heading = _HEADING.fullmatch(tidy(lines[0][1], "a game").strip()) if lines else None
        if heading is None:
            raise ParseError(f"{quote(text)} is not a saved game. The first line must be {HEADING!r}.")
        if not 1 <= int(heading[1]) <= FORMAT:
            raise ParseError(
                f"This game is in format {heading[1]}, and this release reads up to format {FORMAT}. "
                "Upgrade pokersol_widget to open it."
            )
        for number, line in lines[1:]:
            name, colon, value = line.partition(":")
            name = " ".join(tidy(name, "a game").lower().split())
            if not colon or name not in _FIELDS:
                starts = listed([f"'{field}:'" for field in _FIELDS], "or")
                raise ParseError(f"Line {number}: cannot read {quote(line)}. A line starts with {starts}.")
            if name in self:
                raise ParseError(f"Line {number}: '{name}:' is on line {self[name][0]} too. Keep one.")
            self[name] = number, value.strip()

    @contextmanager
    def reading(self, name: str, default: str = "") -> Iterator[str]:
        """Give a field's value, and put its line number on any error that the value causes."""
        number, value = self.get(name, (0, default))
        try:
            yield value
        except PokerSolitaireError as error:
            raise ParseError(f"Line {number}: {error}") from None

    def says_yes(self, name: str) -> bool:
        with self.reading(name, "no") as value:
            if value.lower() not in _ANSWERS:
                raise ParseError(f"{quote(value)} must be yes or no.")
            return _ANSWERS[value.lower()]


def _dealt(fields: _Fields, start: Board, scoring: Scoring) -> Game:
    if "cards" not in fields and "seed" not in fields:
        raise ParseError("This game has no deal. Add a 'seed:' line or a 'cards:' line.")
    assisted = fields.says_yes("assisted")
    with fields.reading("cards") as value:
        cards = Game(cards=value, start=start).cards if "cards" in fields else None
    with fields.reading("seed") as value:
        seed = value if "seed" in fields else None
        return Game.restore(
            cards or deal(value, Position(start)), start, scoring, seed=seed, assisted=assisted
        )


def _play(game: Game, squares: str) -> int:
    names = re.findall(r"[^\s,;]+", tidy(squares, "squares"))
    for name in names:
        game.place(name)
    return len(names)
