"""The explainer's first four steps, which build up one square's value from its lines."""

from fractions import Fraction

from ... import wording
from ...analysis.hints.hint import Hint
from ...analysis.hints.line_forecasts import Line, lines_through
from ...analysis.hints.line_phrases import needs
from ...analysis.hints.valuation import Value
from ...analysis.odds.odds import odds
from ...analysis.odds.outs import hand_so_far, outs
from ...engine.board import Board
from ...engine.hands import HANDS
from ...engine.squares import SIDE, Square
from ...wording import capital, listed, percent
from .. import blocks
from ..blocks import Scene
from ..grid import LineMark, SquareMark
from ..play.odds_panel import lines_in_reach, possible_hands

#: Hands below this estimated chance are summed into one row, unless they hold over this share of the points.
_RARE, _SLIGHT = 0.005, 0.1
#: A fraction with a larger denominator fits no table, and teaches nothing.
_READABLE = 1_000_000
_ROUNDED = "Each figure is rounded, so the last digit of the sum may differ."


def board_after(hint: Hint, square: Square) -> Board:
    return hint.position.board.with_card(square, hint.card)


def trying(hint: Hint, square: Square) -> dict[str, SquareMark]:
    """Marks that show the card in hand on a square."""
    return {str(square): {"ghost": str(hint.card), "ring": True}}


def points(hint: Hint, value: Value, *, signed: bool = False) -> str:
    return wording.points(value, hint.position.scoring, signed=signed)


def worked(hint: Hint, value: Value, joint: str = " ≈ ") -> str:
    """Points as a fraction too, where they are exact."""
    if not isinstance(value, Fraction):
        return points(hint, value)
    exactly = wording.minus(value)
    if value.denominator == 1:
        return exactly
    return f"{exactly}{joint}{points(hint, value)}" if value.denominator < _READABLE else points(hint, value)


def line_points(hint: Hint, square: Square) -> dict[str, Value]:
    """Each line's expected points, with the card on a square."""
    scoring = hint.position.scoring
    return {
        line: sum((chance * scoring[hand] for hand, chance in chances.items()), Fraction(0))
        for line, chances in hint.forecast(square).items()
    }


def _play(hint: Hint) -> str:
    return "best play" if hint.exact else "good play"


def what_lines_can_become(hint: Hint, _square: Square, line: str | None) -> Scene:
    board, scoring = hint.position.board, hint.position.scoring
    unfinished = {
        name: odds(held, seen=board) for name, held in lines_in_reach(board).items() if len(held) < SIDE
    }
    if line is None or line not in unfinished:
        line = max(unfinished, key=lambda name: len(unfinished[name].line))
    marks: dict[str, LineMark] = {}
    for name, line_odds in unfinished.items():
        top = max(possible_hands(line_odds), key=scoring.__getitem__)
        marks[name] = {"figure": f"≤{scoring[top]}", "text": top.label, "lit": name == line}
    chosen = unfinished[line]
    hands = possible_hands(chosen)
    gone = [hand.label for hand in reversed(HANDS) if hand not in hands]
    rows = [blocks.row(capital(hand.label), scoring[hand], f"{chosen.ways[hand]:,}") for hand in hands]
    return Scene(
        [
            blocks.text(
                "Each card in a line rules some hands out. The end of every open line shows the most that it "
                "can still make. Choose one to see all that is left to it."
            ),
            blocks.cards(f"{capital(line)} holds", chosen.line) or blocks.note(f"{capital(line)} is empty."),
            blocks.table(["Still possible", "Points", f"Ways of {chosen.total:,}"], rows),
            blocks.note(
                (f"Ruled out: {listed(gone)}. " if gone else "")
                + f"The ways are exact counts, and may use the {hint.card.symbol} in hand."
            ),
        ],
        lines=marks,
    )


def what_the_card_does(hint: Hint, square: Square, _line: str | None) -> Scene:
    shown = [
        blocks.text(
            f"A card always joins two lines. Try the {hint.card.symbol} on {square}, or choose another square."
        )
    ]
    marks: dict[str, LineMark] = {}
    for line in lines_through(hint, square):
        shown += [
            blocks.title(capital(line.name)),
            blocks.text(f"It {line.doing}{_prospect(hint, line)}."),
        ]
        marks[line.name] = {"lit": True}
        if len(line.cards) == SIDE:
            made = board_after(hint, square).hands[line.name]
            marks[line.name] |= {"figure": str(hint.position.scoring[made]), "text": made.label}
        elif line.aim:
            marks[line.name] |= {"figure": _short(line.chances[line.aim]), "text": line.aim.label}
            label = "Outs" if len(line.cards) == SIDE - 1 else "Cards that help"
            shown.append(blocks.cards(label, outs(line.cards, line.aim, hint.position.unseen)))
    if any(str(mark.get("figure")).endswith("%") for mark in marks.values()):
        shown.append(blocks.note(f"A percentage is the chance that the hand is made under {_play(hint)}."))
    return Scene(shown, trying(hint, square), marks)


def _prospect(hint: Hint, line: Line) -> str:
    """A clause to follow ``line.doing``: the line's points if it is full, or else its aim, with the outs."""
    if len(line.cards) == SIDE:
        made = line.scoring[hand_so_far(line.cards)]
        return f", for {wording.counted(made, 'point')}" if made else ""
    if line.aim is None:
        return ""
    chance = percent(line.chances[line.aim], rough=True)
    about = "" if hint.exact or not chance[0].isdigit() else "about "
    wanted = needs(line.cards, line.aim, line.unseen)
    return f", which with {_play(hint)} ends as {line.aim.phrase} {about}{chance} of the time" + (
        f" ({wanted})" if wanted else ""
    )


def chance_times_points(hint: Hint, square: Square, line: str | None) -> Scene:
    forecast, scoring = hint.forecast(square), hint.position.scoring
    totals = line_points(hint, square)
    if line is None or line not in forecast:
        line = min(square.lines, key=lambda name: (max(forecast[name].values()) == 1, -totals[name]))
    chances = {hand: forecast[line][hand] for hand in reversed(HANDS) if forecast[line][hand]}
    slight = _SLIGHT * abs(float(totals[line]))
    rare = {
        hand: chance
        for hand, chance in chances.items()
        if not hint.exact and chance < _RARE and abs(float(chance * scoring[hand])) <= slight
    }
    rows = [
        blocks.row(
            capital(hand.label),
            f"{chance}\n{percent(chance)}" if hint.exact and chance != 1 else percent(chance),
            f"× {scoring[hand]}",
            worked(hint, chance * scoring[hand], "\n"),
            bar=float(chance),
        )
        for hand, chance in chances.items()
        if hand not in rare
    ]
    if rare:
        rest = sum(chance * scoring[hand] for hand, chance in rare.items())
        rows.append(blocks.row("Rarer hands", percent(sum(rare.values())), "", points(hint, rest)))
    rows.append(blocks.row(capital(line), "100%", "", worked(hint, totals[line], "\n"), total=True))
    switches = [
        blocks.action(capital(name), blocks.request("line", line=name), pressed=name == line)
        for name in square.lines
    ]
    return Scene(
        [
            blocks.text(
                f"A line ends as exactly one hand. Multiply each hand's points by the chance that {_play(hint)} "
                f"makes it, and add: that is what {line} is worth with the {hint.card.symbol} on {square}."
            ),
            blocks.buttons(*switches),
            blocks.table(["Hand", "Chance", "Points", "Product"], rows),
            blocks.note(_ROUNDED),
        ],
        trying(hint, square),
        {line: {"lit": True, "figure": points(hint, totals[line]), "text": "expected"}},
    )


def ten_lines_added(hint: Hint, square: Square, _line: str | None) -> Scene:
    totals, forecast = line_points(hint, square), hint.forecast(square)
    largest = max(abs(float(value)) for value in totals.values()) or 1
    rows = []
    for line, value in totals.items():
        likeliest = max(HANDS, key=forecast[line].__getitem__)
        outlook = f"{likeliest.label} {_short(forecast[line][likeliest])}"
        rows.append(blocks.row(capital(line), outlook, points(hint, value), bar=abs(float(value)) / largest))
    rows.append(blocks.row(f"With {square}", "", worked(hint, hint.expected[square], "\n"), total=True))
    return Scene(
        [
            blocks.text(
                "Do that for all ten lines, and add. The lines share cards and compete for them, "
                "but expected values add all the same."
            ),
            blocks.table(["Line", "Likeliest", "Expected points"], rows),
            blocks.note(_ROUNDED),
        ],
        trying(hint, square),
        {
            line: {"figure": points(hint, value), "lit": line in square.lines}
            for line, value in totals.items()
        },
    )


def _short(chance: Value) -> str:
    return wording.percent(chance, rough=True).replace("under ", "<").replace("over ", ">")
