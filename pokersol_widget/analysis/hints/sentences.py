"""A hint in plain sentences: the reason first, and then what it is worth."""

from collections.abc import Sequence

from ... import wording
from ...engine.squares import SQUARES_IN_GRID, Square
from ...wording import listed
from ..model.forecast import margin, slots_of
from ..model.inputs import stand_ins
from .comparison import Comparison, Reason, Shift, Swap, compare, gap, rival
from .effects import LIVE, REAL_SHARE
from .phrases import briefly, contrasted, doing, rough
from .principles import Principle
from .valuation import Valuation, loss_places

#: The squares that are as good as the best are left out if they would take the text past so many words.
_WORDS_WITH_OTHERS = 45
_MOST_NAMED = 3
#: The words of these principles measure the other square against the best, which must therefore come first.
_MEASURED = (Principle.COUNT_OUTS, Principle.CHEAPEST_DRAW, None)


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
    found = compare(hint, other).reason
    purpose = f" to {found.heading.lower()}" if found and found.principle else ""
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
    words = why(hint, other)
    longer = f"{words} {others} {verb} {standing}."
    return longer if level and len(longer.split()) <= _WORDS_WITH_OTHERS else words


def reason(hint: Valuation, square: Square) -> str:
    """The principle that a clear mistake breaks, and the facts of the board that show it."""
    both, close = compare(hint, square), margin(hint.position.scoring)
    found = both.reason
    if found and found.principle:
        heading = found.heading
    elif both.loss < 2 * close:
        heading = f"It is {'all but level' if both.loss < close / 4 else 'close'}, and no single rule decides"
    else:
        heading = "No single rule decides"
    return f"{heading}. {_evidence(both)}"


def _evidence(both: Comparison) -> str:
    found = both.reason
    if found and found.waiting:
        instead = f"goes in {listed(line.name for line in found.lines[2:])}"
        return f"{_each(both, instead, _blocking(found), is_reversed=True)} {_better(both, found.lines[0])}"
    if found is None or found.swap is None:
        return _elsewhere(both)
    ours, theirs = found.swap
    if found.lines[2:]:
        places = loss_places(gap(found.lines), ours.line.scoring)
        gain, loss = (wording.number(each, places) for each in (theirs.gain, theirs.gain + gap(found.lines)))
        cost = f"adding {gain} expected points there but taking {loss} from the other four {ours.line.direction}s"
        return _each(both, doing(ours), f"{doing(theirs, found.principle)}, {cost}")
    is_spoilt = (
        found.principle not in _MEASURED
        and bool(theirs.spoils and theirs.line.held)
        and -theirs.gain > abs(ours.weight)
    )
    words = _each(both, *contrasted(ours, theirs, found.principle), is_reversed=is_spoilt)
    rest = both.rest(found.swap)
    return f"{words} {_remark(both, rest, found.swap) if rest else ''}".strip()


def _each(both: Comparison, ours: str, theirs: str, *, is_reversed: bool = False) -> str:
    """What the card does on each square, as one sentence."""
    sides = [(both.best, ours), (both.other, theirs)]
    (first, does), (second, instead) = sides[::-1] if is_reversed else sides
    if does == instead:
        return f"On either square the {both.hint.card.symbol} {does}."
    return f"On {first} the {both.hint.card.symbol} {does}; on {second} it {instead}."


def _remark(both: Comparison, swap: Swap, told: Swap) -> str:
    """What happens in the squares' other two lines, if it bears on the gap or anyone would see it."""
    (ours, theirs), largest = swap, max(abs(each.gain) for each in told)
    # What favours the other square is admitted sooner.
    least = REAL_SHARE * max(both.loss, told.gap)
    matters = swap.gap <= -least or swap.gap >= max(least, told.gap / 2)
    shown = [
        (square, each)
        for square, each in ((both.best, ours), (both.other, theirs))
        if each.is_telling
        if (matters and abs(each.gain) >= abs(swap.gap) / 2)
        or (abs(each.gain) >= 2 * largest / 3 and each.line.held)
        or (each is ours and each.builds and each.gain > max(2 * told.ours.gain, least / 2))
        or (each is ours and each.spoils and each.gain < 2 * told.theirs.gain / 3 < 0)
        or (each.line.added > 0 and (theirs.line.added > 0 or abs(each.gain) >= largest / 2))
    ]
    if not shown:
        return ""
    (square, one), *more = shown
    if not more and (one.gain > 0) == (square == both.best):
        return f"Also, on {square} it {briefly(one)}." * bool(
            one.line.added > 0 or (swap.gap > -least and one.line.held)
        )
    is_offset = min(abs(ours.gain), abs(theirs.gain)) > abs(one.gain) / 2 and ours.gain * theirs.gain > 0
    if not (more or is_offset or (one.builds and one.gain < 0)):
        but = "that counts for less" if abs(one.gain) < 2 * largest / 3 else "the other lines outweigh that"
        return f"True, on {square} it {briefly(one)}, but {but}."
    verb, is_more = ("gains", swap.gap < 0) if ours.gain > 0 else ("costs", swap.gap > 0)
    size = (
        "about as much"
        if abs(swap.gap) < max(abs(ours.gain) / 5, both.hint.margin / 3)
        else "more"
        if is_more
        else "less"
    )
    tail = f", which {verb} {size}" * (ours.gain * theirs.gain > 0)
    if briefly(ours) == briefly(theirs):
        return (
            f"On either square it {briefly(ours)}"
            + f"{tail} on {both.other}" * (matters and bool(tail))
            + "."
        )
    lead = "Against that" if swap.gap <= -least else "Meanwhile"
    return f"{lead}, on {both.best} it {briefly(ours)}; on {both.other} it {briefly(theirs)}{tail}."


def _elsewhere(both: Comparison) -> str:
    """Where the gap is not in the lines that swap roles: what the card does there, and where the gap is."""
    does, own = _each(both, *map(briefly, both.striking)), gap(both.joined)
    line = both.reason.lines[0] if both.reason else None
    places = loss_places(max(both.loss, abs(own)), both.hint.position.scoring)
    if line and line in both.shared:
        words = f"{does} But {both.best} leaves {line.name} better squares to fill"
        worth = f", worth {wording.number(gap([line]), places)} expected points."
        return f"{words}. {_better(both, line)}" if line.lift >= LIVE / 2 else words + worth
    own = round(own, places)
    lead, rest = (wording.number(abs(each), places) for each in (own, round(both.loss, places) - own))
    total = f"favour {both.best if own > 0 else both.other} by {lead}" if own else "are level"
    words = f"{does} The lines through those squares {total}, {'and' if own > 0 else 'but'}"
    if line:
        return f"{words} the choice also changes what is left for {line.name}. {_better(both, line)}"
    return f"{words} changes spread over the other lines favour {both.best} by {rest}."


def _better(both: Comparison, line: Shift) -> str:
    ours, theirs = (
        f"{rough(each, line.hand)} after {at}" for each, at in zip(line, (both.best, both.other), strict=True)
    )
    return f"The chance of {line.hand.phrase} in {line.name} is {ours}, and {theirs}."


def fault(hint: Valuation, square: Square) -> str:
    """What a quiz says of a clear mistake, without giving the best square away."""
    found, behind = compare(hint, square).reason, f"{_gap(hint, square)} behind the best square"
    if found is None or found.principle is None:
        return f"No single rule is against {square}, but it is {behind}."
    harm = doing(found.swap.theirs, found.principle, chances=True) if found.swap else _blocking(found)
    if found.swap and found.swap.ours.gain > -found.swap.theirs.gain:
        harm += ", and it could do more elsewhere"
    return f"{found.heading}. On {square} the {hint.card.symbol} {harm}. That is {behind}. {found.principle.rule}"


def _blocking(found: Reason) -> str:
    cards = [card.symbol for card in found.waiting]
    waiting = f"the {listed(cards, 'or')}" if len(cards) <= _MOST_NAMED else f"a card such as the {cards[-1]}"
    return f"takes the square where {waiting} would help both {listed(line.name for line in found.lines[:2])}"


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
