"""A hint in plain sentences: the reason first, and then what it is worth."""

from collections.abc import Iterator, Sequence

from ... import wording
from ...engine.hands import HANDS
from ...engine.squares import SQUARES_IN_GRID, Square
from ...wording import listed
from ..model.forecast import slots_of
from ..model.inputs import stand_ins
from .comparison import REAL_SHARE, Comparison, Reason, compare, gap, rival
from .phrases import contrasted, doing, named, rough
from .valuation import Valuation

#: A remark is left out if it would take the text past so many words. Other good squares are the easiest to spare.
_WORDS_WITH_A_REMARK, _WORDS_WITH_OTHERS = 61, 45
_MOST_NAMED = 3


def headline(hint: Valuation, other: Square | None) -> str:
    """One sentence: where the card goes, and by how much that beats a clear mistake."""
    best, card = hint.best_squares, hint.card.symbol
    close = _too_close(hint)
    if len(hint.expected) == 1:
        return f"{hint.square} is the only square for the {card}."
    if len(best) == len(hint.expected):
        return f"Put the {card} anywhere: every square has the same expected score."
    start = f"Put the {card} on {_squares(best, 'or')}"
    if close or other is None:
        return f"{start}, though it is too close to call against {_squares(close, 'and')}."
    purpose = "".join(f" to {each.label.lower()}" for each in compare(hint, other).principles[:1])
    return f"{start}{purpose}: that beats {other} by {_gap(hint, other)} on average."


def why(hint: Valuation, square: Square) -> str:
    """Why the best square beats the one given, or if that is the best, why it beats its rival."""
    if hint.is_mistake(square):
        return f"{reason(hint, square)} {_worth(hint, square)}"
    if square != hint.square:
        return _as_good(hint, square)
    best, card = hint.best_squares, hint.card.symbol
    close, other = _too_close(hint), rival(hint)
    if len(hint.expected) == 1:
        return f"{square} is the only square for the {card}, with {_score(hint)}."
    if len(best) == len(hint.expected):
        return f"Every square for the {card} gives {_score(hint)}. {_tie(hint, best)}"
    if other is None:
        return f"No rule favours one square for the {card}. {_as_good(hint, close[0])}"
    level = [*best[1:], *close]
    verb = "is" if len(level) == 1 else "are"
    standing = ("as good or " if len(best) > 1 else "") + "too close to call" if close else "as good"
    others = listed(level) if len(level) <= _MOST_NAMED else f"{level[0]} and others"
    return _with(why(hint, other), [f"{others} {verb} {standing}."] if level else [], _WORDS_WITH_OTHERS)


def reason(hint: Valuation, square: Square) -> str:
    """The principle that a clear mistake breaks, and the facts of the board that show it."""
    both, card = compare(hint, square), hint.card.symbol
    found = both.reason
    if found is None:
        return "No single rule decides: the gap is spread over several lines."
    if found.effects:
        merit, harm = contrasted(*found.effects, found.principle)
        words = f"{_label(found)}. On {both.best} the {card} {merit}; on {square} it {harm}."
        return _with(words, list(_remarks(both, found)), _WORDS_WITH_A_REMARK)
    if found.waiting:
        instead = listed(line.name for line in found.lines[2:])
        there = f"On {square} the {card} {_blocking(found)}"
        return f"{_label(found)}. {there}; on {both.best} it goes in {instead} instead."
    ((best, other),) = found.lines
    hand = max(HANDS, key=lambda hand: gap(found.lines, [hand]))
    return (
        f"{_label(found)}. The gap shows most in {named(best, best.cards)}, which goes on to make {hand.phrase} "
        f"{rough(best, hand)} of the time after {both.best}, and {rough(other, hand)} after {square}."
    )


def fault(hint: Valuation, square: Square) -> str:
    """What a quiz says of a clear mistake, without giving the best square away."""
    found, behind = compare(hint, square).reason, f"{_gap(hint, square)} behind the best square"
    if found is None or found.principle is None:
        return f"No single rule is against {square}, but it is {behind}."
    harm = contrasted(*found.effects, found.principle)[1] if found.effects else _blocking(found)
    if found.effects and found.effects[0].builds:
        harm += ", and it could do more elsewhere"
    return f"{_label(found)}. On {square} the {hint.card.symbol} {harm}. That is {behind}. {found.principle.rule}"


def _label(found: Reason) -> str:
    return found.principle.label if found.principle else "No single rule decides"


def _blocking(found: Reason) -> str:
    cards = [card.symbol for card in found.waiting]
    waiting = f"the {listed(cards, 'or')}" if len(cards) <= _MOST_NAMED else f"a card such as the {cards[-1]}"
    lines = listed(named(line.best, line.best.cards) for line in found.lines[:2])
    return f"takes the square where {waiting} would help both {lines}"


def _remarks(both: Comparison, found: Reason) -> Iterator[str]:
    """What a reader can see in the squares' other lines, whichever square it favours."""
    for either in (line.effect() for line in both.shared):
        if either.builds and found.effects and not found.effects[0].builds:
            yield f"Either way it {doing(either, aside=True)}."
    for swap in (swap for swap in both.swaps if swap != found.lines):
        ours, theirs = (line.effect() for line in swap)
        mine, yours = doing(ours, aside=True), doing(theirs, aside=True)
        share = gap(swap) / both.loss
        if ours.builds and theirs.builds:
            if (ours.builds, len(ours.line.cards)) != (
                theirs.builds,
                len(theirs.line.cards),
            ) or ours.line.is_full:
                yield f"On {both.best} it {mine}, too; on {both.other} it {yours}."
        elif theirs.builds and theirs.ends and share > 0:
            yield f"On {both.other} it {yours}, but rules out {theirs.ends[0].phrase} there."
        elif theirs.builds and (share < 0 or theirs.line.added):
            yield f"True, on {both.other} it {yours}, but that counts for less."
        elif ours.builds and share > -REAL_SHARE:
            yield f"On {both.best} it {mine}, too."
        elif ours.cost > max(2 * theirs.cost, both.loss / 8) and not ours.builds and share < -REAL_SHARE:
            yield f"True, on {both.best} it {mine}, but that counts for less."
        elif theirs.cost > max(2 * ours.cost, both.loss / 8) and not theirs.builds and share > REAL_SHARE:
            yield f"On {both.other} it also {yours}."


def _with(words: str, remarks: Sequence[str], most: int) -> str:
    longer = " ".join([words, *remarks])
    return longer if len(longer.split()) <= most else words


def _worth(hint: Valuation, square: Square) -> str:
    return f"{hint.square} beats {square} by {_gap(hint, square)} on average."


def _as_good(hint: Valuation, square: Square) -> str:
    if not hint.loss(square):
        return f"{square} is as good as {hint.square}: each gives {_score(hint)}. {_tie(hint, (hint.square, square))}"
    return (
        f"{square} is {_gap(hint, square)} behind {hint.square}, which is too close to call: "
        f"an estimated gap can be out by {wording.loss(hint.margin, hint.position.scoring)}."
    )


def _tie(hint: Valuation, squares: Sequence[Square]) -> str:
    first = stand_ins(slots_of([hint.position.board]))[0]
    if len({first[square.slot] for square in squares}) > 1:
        return "There is nothing to choose between them."
    kinds = {"rows": {square.y for square in squares}, "columns": {square.x for square in squares}}
    differing = listed(f"empty {kind}" for kind, places in kinds.items() if len(places) > 1)
    return f"They are the same move, since {differing} are interchangeable."


def _too_close(hint: Valuation) -> list[Square]:
    return [square for square in hint.expected if hint.loss(square) and not hint.is_mistake(square)]


def _score(hint: Valuation) -> str:
    value = hint.expected[hint.square]
    if hint.position.board.count == SQUARES_IN_GRID - 1:
        return f"a final score of {wording.number(value)}"
    return f"an expected final score of {'' if hint.exact else 'about '}{wording.points(value, hint.position.scoring)}"


def _gap(hint: Valuation, square: Square) -> str:
    return f"{'' if hint.exact else 'about '}{wording.loss(hint.loss(square), hint.position.scoring)} points"


def _squares(squares: Sequence[Square], last: str) -> str:
    if len(squares) <= _MOST_NAMED + 1:
        return listed(squares, last)
    others = f"{'any of ' if last == 'or' else ''}{len(squares) - 2} other squares"
    return listed([*squares[:2], others], last)
