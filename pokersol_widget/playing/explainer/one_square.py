"""The explainer's first four steps, which build up one square's value from its lines."""

from fractions import Fraction

from ... import wording
from ...analysis.chance.outs import outs
from ...analysis.hints.line_forecasts import Line
from ...analysis.hints.line_phrases import needs
from ...analysis.hints.valuation import Value, adding_up
from ...engine.hands import HANDS, Hand
from ...engine.squares import SIDE
from ...views import blocks
from ...views.blocks import Block, Scene
from ...views.grid import LineMark
from ...wording import capital, counted, number, percent
from .focus import READABLE, Focus

#: A step must fit a laptop's screen, so its table lists only so many hands.
_HANDS_PLAYED_FOR, _HANDS_MULTIPLIED = 4, 5


def what_lines_play_for(focus: Focus) -> Scene:
    line = focus.line(focus.key_lines)
    marks = {name: _aim_mark(each) | {"lit": name == line.name} for name, each in focus.lines.items()}
    shown = [blocks.text(focus.opening), blocks.cards(f"{capital(line.name)} would hold", line.cards)]
    if line.is_full:
        shown.append(
            blocks.text(f"That is {line.made.phrase}, for {counted(line.scoring[line.made], 'point')}.")
        )
    else:
        shown.append(_prospects(line))
    legend = (
        f"A line's end shows the hand that it is playing for, and how often {focus.play} makes it. "
        "Choose any line."
    )
    return Scene([*shown, blocks.note(legend)], focus.trying, marks)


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
    reason, card = focus.reason, focus.hint.card.symbol
    shown = [blocks.text(f"The rule: {reason.principle.rule}") if reason else None]
    names = dict.fromkeys([*focus.square.lines, *focus.key_lines[:1]])
    for line in (focus.lines[name] for name in names):
        if line.name not in focus.square.lines:
            shown.append(
                blocks.text(f"It stays out of {line.name}{_outlook(line)}.{_otherwise(focus, line)}")
            )
            continue
        subject = f"On {focus.square} the {card}" if line.name == focus.square.lines[0] else "It"
        shown.append(blocks.text(f"{subject} {line.doing}{_outlook(line)}.{_otherwise(focus, line)}"))
        if line.aim and len(line.cards) == SIDE - 1:
            shown.append(blocks.cards("Outs", outs(line.cards, line.aim, line.unseen)))
    marks = {name: _aim_mark(focus.lines[name]) | {"lit": True} for name in names}
    note = f"A card always joins two lines. Choose another square to try it there. Chances are under {focus.play}."
    return Scene([*shown, blocks.note(note)], focus.trying, marks)


def _outlook(line: Line) -> str:
    """A clause to follow a line's name: its points if it is full, or else its aim, with what that needs."""
    if line.is_full:
        return f", for {counted(line.scoring[line.made], 'point')}" if line.scoring[line.made] else ""
    if line.aim is None:
        return ""
    wanted = needs(line.cards, line.aim, line.unseen)
    chance = percent(line.chances[line.aim], rough=True)
    return f", which ends as {line.aim.phrase} {chance} of the time" + (f" ({wanted})" if wanted else "")


def _otherwise(focus: Focus, line: Line) -> str:
    """For a line that the reason is about, how its chief hand would fare with the card elsewhere."""
    other = focus.otherwise(line)
    if other is None or line.name not in focus.key_lines:
        return ""
    there = other.lines[line.name]
    hand, elsewhere = there.most_changed(line), focus.name_of(other)
    chance, here = (percent(each.chances[hand], rough=True) for each in (there, line))
    instead = f", not {here}" * (here != chance)
    return f" With the card on {elsewhere}, the line would make {hand.phrase} {chance} of the time{instead}."


def chance_times_points(focus: Focus) -> Scene:
    # A full line has nothing to multiply, so the step opens on another if it can.
    line, scoring = focus.line([*focus.key_lines, *focus.square.lines]), focus.hint.position.scoring
    total = focus.line_points[line.name]
    hands = [hand for hand in reversed(HANDS) if line.chances[hand]]
    products = {hand: line.chances[hand] * scoring[hand] for hand in hands}
    groups = [[hand] for hand in hands]
    if len(hands) > _HANDS_MULTIPLIED + 1:
        chief = sorted(hands, key=lambda hand: -abs(float(products[hand])) - line.chances[hand])[
            :_HANDS_MULTIPLIED
        ]
        groups = [*([hand] for hand in hands if hand in chief), [hand for hand in hands if hand not in chief]]
    chances = [sum(line.chances[hand] for hand in group) for group in groups]
    values = [sum(products[hand] for hand in group) for group in groups]
    percents = adding_up([100 * chance for chance in chances], 100, 1)
    rows = [
        blocks.row(
            capital(group[0].label) if len(group) == 1 else "Other hands",
            _chance(chance, percentage),
            f"× {number(scoring[group[0]])}" if len(group) == 1 else "",
            focus.worked(value, shown),
            bar=float(chance),
        )
        for group, chance, percentage, value, shown in zip(
            groups, chances, percents, values, adding_up(values, total, wording.places(scoring)), strict=True
        )
    ]
    rows.append(blocks.row(capital(line.name), "100%", "", focus.worked(sum(values), total), total=True))
    switches = [
        blocks.action(capital(name), blocks.request("line", line=name), pressed=name == line.name)
        for name in dict.fromkeys([*focus.square.lines, *focus.key_lines])
    ]
    words = f"A line ends as one hand. Multiply each hand's points by the chance that {focus.play} makes it, and add."
    note = "Figures are rounded so that they add up."
    if other := focus.otherwise(line):
        there = focus.points(other.line_points[line.name])
        note = f"With the card on {focus.name_of(other)}, this line would expect {there}. {note}"
    return Scene(
        [
            blocks.text(words),
            blocks.buttons(*switches),
            blocks.table(["Hand", "Chance", "Points", "Product"], rows),
            blocks.note(note),
        ],
        focus.trying,
        {line.name: {"lit": True, "figure": focus.points(total), "text": "expected"}},
    )


def _chance(chance: Value, percentage: Fraction) -> str:
    shown = (
        "100%"
        if chance >= 1
        else ">99.9%"
        if percentage == 100
        else f"{number(percentage, 1)}%"
        if percentage
        else "<0.1%"
    )
    return (
        f"{chance} ≈ {shown}"
        if isinstance(chance, Fraction) and 1 < chance.denominator <= READABLE
        else shown
    )


def ten_lines_added(focus: Focus) -> Scene:
    totals, key_lines = focus.line_points, focus.key_lines
    largest = max(abs(float(value)) for value in totals.values()) or 1
    rows = [
        blocks.row(
            capital(name),
            " ".join(filter(None, [mark.get("text"), None if line.is_full else mark.get("figure")])),
            focus.points(totals[name]),
            bar=abs(float(totals[name])) / largest,
            pressed=name in key_lines,
        )
        for name, line in focus.lines.items()
        for mark in [_aim_mark(line)]
    ]
    rows.append(
        blocks.row(f"With {focus.square}", "", focus.worked(focus.hint.expected[focus.square]), total=True)
    )
    words = "Expected values can be added, even when lines compete for the same cards. "
    words += "The reason is about the lines in bold." if focus.reason else "The card's two lines are in bold."
    return Scene(
        [
            blocks.text(words),
            blocks.table(["Line", "Playing for", "Expected points"], rows),
        ],
        focus.trying,
        {name: {"figure": focus.points(value), "lit": name in key_lines} for name, value in totals.items()},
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
