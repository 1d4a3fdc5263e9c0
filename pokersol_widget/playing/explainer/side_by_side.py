"""The explainer's first four steps, which build up two squares' values from their lines, side by side."""

from collections.abc import Sequence
from fractions import Fraction

from ...analysis.hints.effects import SETS
from ...analysis.hints.lines import Line
from ...analysis.hints.phrases import rough, some, symbols
from ...analysis.hints.valuation import Value, adding_up
from ...engine.hands import HANDS, Hand
from ...views import blocks
from ...views.blocks import Block, Scene, request
from ...views.grid import LineMark
from ...wording import capital, counted, listed, number, percent
from .focus import READABLE, Focus

#: A step must fit a laptop's screen, so its table lists only so many hands.
_HANDS_PLAYED_FOR, _HANDS_MULTIPLIED = 4, 3


def what_lines_play_for(focus: Focus) -> Scene:
    legend = f"Each line shows the hand that it is playing for, and how often {focus.play} makes it. Choose any line."
    if focus.chosen_line not in focus.lines:
        rows = [
            blocks.row(
                capital(name),
                *(f"{symbols(line.cards) or 'empty'}\n{_aim(line)}" for line in focus.lines[name]),
            )
            for name in focus.detailed
        ]
        table = blocks.table(["Line", *focus.heads], [*rows, *focus.totals("Total points")])
        return Scene(
            [blocks.text(focus.opening), table, blocks.note(legend)],
            focus.trying,
            _aims(focus, focus.key_lines),
        )
    line = focus.here(focus.chosen_line)
    shown = [
        blocks.text(focus.opening),
        blocks.cards(f"After {focus.square}, {line.name} holds", line.cards),
        blocks.text(f"That is {line.made.phrase}, for {counted(line.scoring[line.made], 'point')}.")
        if line.is_full
        else _prospects(line),
    ]
    return Scene([*shown, blocks.note(legend)], focus.trying, _aims(focus, [focus.chosen_line]))


def _prospects(line: Line) -> Block:
    """The hands that matter most to a line, with their exact counts, and then the others that it could make."""
    possible = [hand for hand in reversed(HANDS) if line.ways[hand]]
    ranked = sorted(possible, key=lambda hand: (hand is not line.aim, -line.gains.get(hand, 0)))
    rows = [
        blocks.row(
            capital(hand.label),
            number(line.scoring[hand]),
            number(line.ways[hand]),
            percent(line.chances[hand], rough=True),
            bar=float(line.chances[hand]),
        )
        for hand in ranked[:_HANDS_PLAYED_FOR]
    ]
    if rest := ranked[_HANDS_PLAYED_FOR:]:
        chance = sum(line.chances[hand] for hand in rest)
        name = capital(rest[0].label) if len(rest) == 1 else f"{len(rest)} other hands"
        points = number(line.scoring[rest[0]]) if len(rest) == 1 else ""
        rows.append(
            blocks.row(
                name, points, number(line.ways_to(rest)), percent(chance, rough=True), bar=float(chance)
            )
        )
    head = [f"{capital(line.name)} can make", "Points", f"Ways of {number(line.ways_to(HANDS))}", "Made"]
    return blocks.table(head, rows)


def what_the_card_does(focus: Focus) -> Scene:
    reason = focus.comparison and focus.comparison.reason
    rows, outs = [], []
    for name in focus.detailed:
        lines = focus.lines[name]
        for hand in _most_changed(lines):
            rows.append(
                blocks.row(f"{capital(name)} makes {hand.phrase}", *(rough(line, hand) for line in lines))
            )
            line = max(lines, key=lambda line: line.chances[hand])
            is_begun = len(line.cards) > 1 or (line.cards and hand not in SETS)
            if is_begun and not line.is_full and hand is not line.made and line.outs(hand):
                outs.append(f"{some(line.outs(hand), hand)} towards {hand.phrase} in {name}")
    shown = [
        blocks.text(f"The rule: {reason.principle.rule}") if reason and reason.principle else None,
        blocks.table([f"Chance under {focus.play}", *focus.heads], [*rows, *focus.totals()]),
        blocks.text(f"Still unseen: {'; '.join(outs)}.") if outs else None,
        blocks.note("Choose another square to try the card there."),
    ]
    return Scene(shown, focus.trying, _aims(focus, focus.key_lines))


def _most_changed(lines: Sequence[Line]) -> list[Hand]:
    """The hand that each placement does most for in a line. With nothing to tell apart, it is the line's aim."""
    first, last = lines[0], lines[-1]
    gaps = {hand: first.points_from([hand]) - last.points_from([hand]) for hand in HANDS}
    widest = max(map(abs, gaps.values()))
    hands = dict.fromkeys(pick(gaps, key=gaps.__getitem__) for pick in (max, min))
    changed = [
        hand for hand in hands if abs(gaps[hand]) > widest / 4 and rough(first, hand) != rough(last, hand)
    ]
    return changed or [first.aim or max(HANDS, key=first.chances.__getitem__)]


def chance_times_points(focus: Focus) -> Scene:
    names, points = focus.detailed, focus.line_points
    name = max(names, key=lambda name: points[name][0] - points[name][-1])
    name = focus.chosen_line if focus.chosen_line in focus.lines else name
    lines, scoring = focus.lines[name], focus.hint.position.scoring
    hands = [hand for hand in reversed(HANDS) if any(line.chances[hand] for line in lines)]
    groups = [[hand] for hand in hands]
    if len(hands) > _HANDS_MULTIPLIED + 1:
        changed = _most_changed(lines)
        weights = {
            hand: (hand in changed, max(abs(line.points_from([hand])) for line in lines)) for hand in hands
        }
        chief = sorted(hands, key=weights.__getitem__)[-_HANDS_MULTIPLIED:]
        groups = [*([hand] for hand in hands if hand in chief), [hand for hand in hands if hand not in chief]]
    columns = []
    for line, total in zip(lines, points[name], strict=True):
        products = [sum(line.chances[hand] * scoring[hand] for hand in group) for group in groups]
        shown = [number(each, focus.places) for each in adding_up(products, total, focus.places)]
        columns.append(
            [
                f"{_chance(line.chances[hand])} × {number(scoring[hand])} = {product}"
                if not rest and line.chances[hand]
                else product
                for (hand, *rest), product in zip(groups, shown, strict=True)
            ]
        )
    rows = [
        blocks.row("Other hands" if rest else capital(hand.label), *cells)
        for (hand, *rest), *cells in zip(groups, *columns, strict=True)
    ]
    rows.append(blocks.row(capital(name), *focus.figures([name]), total=True))
    if focus.is_spread:
        rest = [each for each in focus.lines if each != name]
        rows.append(blocks.row("The other nine", *focus.figures(rest)))
        rows.append(blocks.row("All ten lines", *focus.figures(focus.lines), total=True))
    elif name in names:
        rows += [blocks.row(capital(each), *focus.figures([each])) for each in names if each != name]
        if more := focus.key_lines[len(names) :]:
            rows.append(blocks.row(f"{len(more)} more lines", *focus.figures(more)))
        # A longer label would make the products wrap.
        rows += focus.totals("Together") if names[1:] else []
    switches = [
        blocks.action(capital(each), request("line", line=each), pressed=each == name) for each in names
    ]
    return Scene(
        [
            blocks.text(f"Multiply each hand's points by the chance that {focus.play} makes it, and add."),
            blocks.buttons(*switches),
            blocks.table([f"{capital(name)} ends as", *focus.heads], rows),
            blocks.note("Figures are rounded so that they add up."),
        ],
        focus.trying,
        _expected(focus, list(dict.fromkeys([*focus.key_lines, name])), [name]),
    )


def _chance(chance: Value) -> str:
    if isinstance(chance, Fraction) and chance.denominator <= READABLE:
        return str(chance)
    return "<0.1%" if chance < 0.001 else percent(chance)


def ten_lines_added(focus: Focus) -> Scene:
    names = focus.key_lines
    rows = [blocks.row(capital(name), *focus.figures([name]), pressed=name in names) for name in focus.lines]
    rows.append(blocks.row("All ten lines", *focus.figures(focus.lines), total=True))
    together = listed(
        (
            f"{figure} after {square}"
            for figure, square in zip(focus.figures(names), focus.squares, strict=True)
        )
    )
    words = f"Expected values add, even when lines compete for cards. The part in bold comes to {together}."
    return Scene(
        [blocks.text(words), blocks.table(["Expected points", *focus.heads], rows)],
        focus.trying,
        _expected(focus, list(focus.lines), names),
    )


def _expected(focus: Focus, names: Sequence[str], lit: Sequence[str]) -> dict[str, LineMark]:
    at = focus.squares.index(focus.square)
    return {name: {"figure": focus.figures([name])[at], "lit": name in lit} for name in names}


def _aims(focus: Focus, lit: Sequence[str]) -> dict[str, LineMark]:
    return {name: _aim_mark(focus.here(name)) | {"lit": name in lit} for name in focus.lines}


def _aim(line: Line) -> str:
    mark = _aim_mark(line)
    return (
        f"{mark['text']}, {counted(line.scoring[line.made], 'point')}"
        if line.is_full
        else f"{mark['text']} {mark['figure']}".strip()
    )


def _aim_mark(line: Line) -> LineMark:
    """What a line has made, or the hand that it is playing for and the chance of that."""
    if line.is_full:
        return {"figure": number(line.scoring[line.made]), "text": line.made.label}
    if line.aim is None and len(line.cards) < 2:
        return {"figure": "", "text": "open"}
    hand: Hand = line.aim or max(HANDS, key=line.chances.__getitem__)
    chance = percent(line.chances[hand], rough=True)
    return {"figure": chance.replace("under ", "<").replace("over ", ">"), "text": hand.label}
