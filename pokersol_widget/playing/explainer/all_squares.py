"""The explainer's last two steps: all the squares side by side, and what could come next."""

from collections import defaultdict
from collections.abc import Mapping
from math import copysign, sqrt
from typing import TypedDict

from ...analysis.hints.comparison import Contrast
from ...analysis.hints.line_forecasts import Line
from ...analysis.hints.valuation import Value, adding_up, loss_places, rounded
from ...engine.cards import Card
from ...engine.squares import Square
from ...views import blocks
from ...views.blocks import Block, CardValue, Scene, action, request
from ...views.grid import SquareMark
from ...wording import capital, listed, minus, number, percent, places
from .focus import Focus

_LINES_COMPARED = 3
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
    shown = [blocks.text(hint.why(focus.square))]
    legend = "Each square shows its expected final score. Choose any to compare."
    if both:
        shown += [_switch(focus, "By family", "By line"), _gap_table(both, by_line=focus.detail)]
        legend = _closer_look(both) or legend
    return Scene([*shown, blocks.note(legend)], marks)


def _switch(focus: Focus, plain: str, detailed: str) -> Block:
    views = {plain: False, detailed: True}
    return blocks.buttons(
        *(
            action(name, request("detail", value=on), name=name, pressed=on == focus.detail)
            for name, on in views.items()
        )
    )


def _gap_table(both: Contrast, *, by_line: bool) -> Block:
    """Where the other square loses and gains against the best, in rows that add up to its loss."""
    if by_line:
        head, parts = ["Line", "Chance that moves most"], _by_line(both)
    else:
        head, parts = (
            ["Family of hands", "Better on"],
            [(capital(name), "", gap) for name, gap in both.by_family.items()],
        )
    digits = loss_places(both.loss, both.hint.position.scoring)
    gaps = adding_up([gap for *_, gap in parts], both.loss, digits)
    largest = max(map(abs, gaps))
    rows = []
    for (name, remark, _), gap in zip(parts, gaps, strict=True):
        if gap and not by_line:
            remark = str(both.best if gap > 0 else both.other)
        rows.append(
            blocks.row(name, remark, number(-gap, digits, signed=True), bar=float(abs(gap) / largest))
        )
    rows.append(blocks.row("All ten lines", "", number(-both.loss, digits), total=True))
    return blocks.table([*head, f"{both.other} against {both.best}"], rows)


def _by_line(both: Contrast) -> list[tuple[str, str, float]]:
    """The lines that differ most, and then the rest. Empty lines always count among the rest."""

    def gap(pair: tuple[Line, Line]) -> float:
        return pair[0].points - pair[1].points

    in_play = [pair for pair in both.pairs if any(line.cards for line in pair) and gap(pair)]
    parts = []
    for ours, theirs in sorted(in_play, key=lambda pair: -abs(gap(pair)))[:_LINES_COMPARED]:
        hand = ours.most_changed(theirs)
        before, after = (percent(line.chances[hand], rough=True) for line in (ours, theirs))
        name = " / ".join(dict.fromkeys(line.name for line in (ours, theirs) if line.cards))
        parts.append(
            (
                capital(name),
                f"{hand.label} {before} → {after}" if before != after else "",
                gap((ours, theirs)),
            )
        )
    return [*parts, ("Other lines", "", both.loss - sum(part for *_, part in parts))]


def _closer_look(both: Contrast) -> str:
    """Where two rounded scores do not differ by the rounded gap, the scores to more places."""
    scoring, values = (
        both.hint.position.scoring,
        [both.hint.expected[each] for each in (both.best, both.other)],
    )
    shown, digits = places(scoring), loss_places(both.loss, scoring)
    if rounded(values[0], shown) - rounded(values[1], shown) == rounded(both.loss, digits):
        return ""
    best, other = (number(value, digits + 1) for value in values)
    return f"Before rounding, {both.best} expects {best} and {both.other} expects {other}."


def what_comes_next(focus: Focus) -> Scene:
    hint, square = focus.hint, focus.square
    if all(line.is_full for line in focus.lines.values()):
        score = number(hint.expected[square])
        words = f"Nothing: the {hint.card.symbol} is the last card, and the game ends on {score}."
        return Scene([blocks.text(words)], focus.trying)
    switch = _switch(focus, "Card by card", "As a tree") if hint.exact else None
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
    both = focus.comparison
    if both and hint.is_mistake(both.other) and both.deciding_card:
        words += f" Much of {both.best}'s lead over {both.other} rests on the {both.deciding_card.symbol}."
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
