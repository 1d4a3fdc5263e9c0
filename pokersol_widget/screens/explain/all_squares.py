"""The explainer's last two steps: all the squares side by side, and what could come next."""

from collections import defaultdict
from collections.abc import Mapping
from math import copysign, sqrt
from typing import TypedDict, Unpack

from ...analysis.hints.comparison import compare
from ...analysis.hints.hint import Hint
from ...analysis.hints.line_forecasts import Line
from ...analysis.hints.valuation import Value
from ...engine.cards import Card
from ...engine.squares import Square
from ...wording import capital, listed, minus, number
from .. import blocks
from ..blocks import Block, CardValue, RowLook, Scene, Table
from ..grid import SquareMark
from .one_square import board_after, points, trying, worked

_LINES_COMPARED = 4
_CARDS_NAMED = 4
_BRANCHES_IN_VIEW = 8


class Branch(TypedDict, total=False):
    """A choice of square, or with ``chance`` some next cards that are played alike."""

    label: str
    value: str
    best: bool
    chance: bool
    cards: list[str]
    children: list["Branch"]


class Tree(Block):
    branches: list[Branch]


def all_squares(hint: Hint, square: Square, _line: str | None) -> Scene:
    heats = _heats(hint.expected)
    marks: dict[str, SquareMark] = {
        str(each): {"note": points(hint, value), "heat": heats[each]} for each, value in hint.expected.items()
    }
    if len(hint.best_squares) <= _CARDS_NAMED:
        for best in hint.best_squares:
            marks[str(best)]["tag"] = "best" if len(hint.best_squares) == 1 else "tie"
    marks[str(square)]["ring"] = True
    rival = (
        square if square != hint.square else next((each for each in hint.expected if hint.loss(each)), None)
    )
    return Scene(
        [
            blocks.note(
                "Each square shows its expected final score; brighter is higher. Choose any to compare."
            ),
            blocks.text(hint.why(square)),
            _comparison(hint, rival) if rival and hint.loss(rival) else None,
        ],
        marks,
    )


def what_comes_next(hint: Hint, square: Square, _line: str | None) -> Scene:
    card = hint.card
    if board_after(hint, square).is_full:
        words = f"Nothing: the {card.symbol} is the last card, and the game ends on {hint.expected[square]}."
        return Scene([blocks.text(words)], trying(hint, square))
    values = hint.by_next_card(square)
    mean = sum(values.values()) / len(values)
    high, low = max(values.values()), min(values.values())
    figures: dict[str, CardValue] = {
        str(each): {
            "note": _swing(value - mean, high - low),
            "heat": _warmth(value - mean, high - mean, mean - low),
        }
        for each, value in values.items()
    }
    words = f"With the {card.symbol} on {square}, each of the {len(values)} unseen cards is as likely to come next. "
    if high == low:
        words += f"Whichever does, the expected final score is {points(hint, high)}."
    else:
        words += (
            f"The best ({_named(values, high)}) makes the expected final score {points(hint, high)}, "
            f"and the worst ({_named(values, low)}) makes it {points(hint, low)}."
        )
    legend = f"Points above or below their mean of {points(hint, mean)}. Crossed cards have been seen."
    if not hint.exact:
        legend += (
            f" That is a fresh estimate, a card ahead; the hint's is {points(hint, hint.expected[square])}."
        )
    shown = [
        blocks.text(words),
        blocks.deck("What each next card would bring", hint.position.seen, values=figures),
        blocks.note(legend),
    ]
    if hint.exact:
        shown += [
            blocks.title("Choice and chance"),
            blocks.note(
                "At a square you choose, and take the largest value. At a circle the deck chooses: multiply "
                "each branch's chance by its value, and add."
            ),
            Tree(
                kind="tree", branches=[_choice(hint, each, opened=each == square) for each in hint.expected]
            ),
        ]
    return Scene(shown, trying(hint, square))


def _heats(values: Mapping[Square, Value]) -> dict[Square, float]:
    high, low = max(values.values()), min(values.values())
    return {
        key: round(float((value - low) / (high - low)), 3) if high > low else 1.0
        for key, value in values.items()
    }


def _warmth(change: Value, above: Value, below: Value) -> float:
    """From -1 to 1, on a root scale, so that one great card does not wash out the rest."""
    return round(copysign(sqrt(abs(float(change / max(above, below)))), change), 2) if change else 0


def _swing(change: Value, spread: Value) -> str:
    """A signed figure of about four characters, to fit a small cell."""
    if abs(float(change)) >= 1000:
        return f"{number(change / 1000, signed=True)}k"
    rounded = round(float(change), 0 if spread >= 6 else 1)
    return minus(f"{rounded:+g}") if rounded else "0"


def _named(values: Mapping[Card, Value], value: Value) -> str:
    cards = [card.symbol for card in values if values[card] == value]
    return listed(cards, "or") if len(cards) <= _CARDS_NAMED else f"any of {len(cards)} cards"


def _comparison(hint: Hint, rival: Square) -> Table:
    """The lines that differ most between the best square and another."""
    pairs = sorted(compare(hint, rival).pairs, key=lambda pair: -abs(pair[0].points - pair[1].points))
    named = [(ours, theirs) for ours, theirs in pairs[:_LINES_COMPARED] if ours.points != theirs.points]

    def row(label: str, lines: list[tuple[Line, Line]], **look: Unpack[RowLook]) -> blocks.Row:
        first, second = (sum(pair[side].points for pair in lines) for side in (0, 1))
        gap = points(hint, second - first, signed=True)
        return blocks.row(label, points(hint, first), points(hint, second), gap, **look)

    rows = [row(capital(" / ".join(dict.fromkeys(line.name for line in pair))), [pair]) for pair in named]
    rows += [row("Other lines", pairs[len(named) :]), row("All ten", pairs, total=True)]
    return blocks.table(["Expected points", f"On {hint.square}", f"On {rival}", "Change"], rows)


def _either(squares: tuple[Square, ...]) -> str:
    return listed(squares, "or") if len(squares) < 3 else f"any of {len(squares)}"


def _choice(hint: Hint, square: Square, *, opened: bool) -> Branch:
    branch: Branch = {
        "label": f"{hint.card.symbol} on {square}",
        "value": worked(hint, hint.expected[square]),
        "best": square in hint.best_squares,
    }
    if not opened:
        return branch
    replies = hint.replies(square)
    alike: dict[tuple[tuple[Square, ...], Value], list[Card]] = defaultdict(list)
    for card, reply in replies.items():
        alike[reply].append(card)
    if len(alike) > _BRANCHES_IN_VIEW:
        branch["label"] += f" ({len(alike)} branches: scroll)"
    branch["children"] = [
        {
            "chance": True,
            "label": f"{len(cards)}/{len(replies)}",
            "cards": [str(card) for card in cards],
            "value": f"on {_either(squares)}: {worked(hint, value)}",
        }
        for (squares, value), cards in sorted(alike.items(), key=lambda item: -item[0][1])
    ]
    return branch
