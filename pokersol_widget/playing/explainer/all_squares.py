"""The explainer's last two steps: all the squares side by side, and what could come next."""

from collections import defaultdict
from collections.abc import Mapping
from math import copysign, sqrt
from typing import TypedDict

from ...analysis.hints.comparison import Comparison
from ...analysis.hints.valuation import Value, loss_places, rounded
from ...engine.cards import Card
from ...engine.squares import Square
from ...views import blocks
from ...views.blocks import Block, CardValue, Scene, action, request
from ...views.grid import SquareMark
from ...wording import listed, minus, number
from .focus import Focus

_MOST_NAMED = 4
_BRANCHES_IN_VIEW = 5


class TreeBranch(TypedDict, total=False):
    """A choice of square, or with ``chance`` some next cards that are played alike."""

    label: str
    value: str
    best: bool
    chance: bool
    cards: list[str]
    children: list["TreeBranch"]


class Tree(TypedDict):
    kind: str
    branches: list[TreeBranch]


def all_squares(focus: Focus) -> Scene:
    hint, both = focus.hint, focus.comparison
    heats = _heats(hint.expected)
    marks: dict[str, SquareMark] = {
        str(each): {"note": focus.points(value), "heat": heats[each]} for each, value in hint.expected.items()
    }
    if len(hint.best_squares) <= _MOST_NAMED:
        for best in hint.best_squares:
            marks[str(best)]["tag"] = "best" if len(hint.best_squares) == 1 else "tie"
    marks[str(focus.square)]["ring"] = True
    legend = "Each square shows its expected final score. Choose any to compare."
    table = blocks.table(["Expected points", *focus.heads], focus.totals(whole=True))
    note = blocks.note((both and _closer_look(both, focus.places)) or legend)
    return Scene(
        [blocks.text(focus.why), table, note], marks, {name: {"lit": True} for name in focus.key_lines}
    )


def _closer_look(both: Comparison, shown: int) -> str:
    """Where two rounded scores do not differ by the rounded gap, the scores to more places."""
    values = [both.hint.expected[each] for each in (both.best, both.other)]
    digits = loss_places(both.loss, both.hint.position.scoring)
    if shown > digits or rounded(values[0], shown) - rounded(values[1], shown) == rounded(both.loss, digits):
        return ""
    best, other = (number(value, digits + 1) for value in values)
    return f"Before rounding, {both.best} expects {best} and {both.other} expects {other}."


def what_comes_next(focus: Focus) -> Scene:
    hint, square = focus.hint, focus.square
    if all(line.is_full for line, *_ in focus.lines.values()):
        score = number(hint.expected[square])
        words = f"Nothing: the {hint.card.symbol} is the last card, and the game ends on {score}."
        return Scene([blocks.text(words)], focus.trying)
    views = {"Card by card": False, "As a tree": True} if hint.exact else {}
    choices = [
        action(name, request("detail", value=on), name=name, pressed=on == focus.detail)
        for name, on in views.items()
    ]
    switch = blocks.buttons(*choices) if choices else None
    return Scene(
        [switch, *(_tree(focus) if hint.exact and focus.detail else _next_cards(focus))], focus.trying
    )


def _next_cards(focus: Focus) -> list[Block | None]:
    hint, square, points = focus.hint, focus.square, focus.points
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
    words = f"After {square}, the {len(values)} unseen cards are equally likely to come next. "
    best, worst = (_swing(value - mean, high - low) for value in (high, low))
    if best == worst:
        words += f"It makes {'no' if high == low else 'little'} difference which."
    else:
        words += f"The best brings {best} ({_marked(figures, best)}), "
        words += f"and the worst {worst} ({_marked(figures, worst)})."
    legend = f"Points above or below the mean final score, {points(mean)}. Crossed cards have been seen."
    if points(mean) != points(hint.expected[square]):
        legend += (
            f" This estimate looks a card further ahead than the hint's {points(hint.expected[square])}."
        )
    deck = blocks.deck("What each next card would bring", hint.position.seen, values=figures)
    return [blocks.text(words), deck, blocks.note(legend)]


def _marked(figures: Mapping[str, CardValue], note: str) -> str:
    """All the next cards that show some figure."""
    cards = [Card.parse(card).symbol for card, figure in figures.items() if figure["note"] == note]
    return listed(cards, "or") if len(cards) <= _MOST_NAMED else f"any of {len(cards)} cards"


def _tree(focus: Focus) -> list[Block | None]:
    note = (
        "At a box you choose, and take the largest value. At a circle the deck chooses: "
        "multiply each branch's chance by its value, and add."
    )
    return [
        Tree(kind="tree", branches=[_choice(focus, each) for each in focus.hint.expected]),
        blocks.note(note),
    ]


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


def _either(squares: tuple[Square, ...]) -> str:
    return listed(squares, "or") if len(squares) < 3 else f"any of {len(squares)}"


def _choice(focus: Focus, square: Square) -> TreeBranch:
    hint = focus.hint
    branch: TreeBranch = {
        "label": f"{hint.card.symbol} on {square}",
        "value": focus.worked(hint.expected[square]),
        "best": square in hint.best_squares,
    }
    if square != focus.square:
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
            "value": f"on {_either(squares)}: {focus.worked(value)}",
        }
        for (squares, value), cards in sorted(alike.items(), key=lambda item: -item[0][1])
    ]
    return branch
