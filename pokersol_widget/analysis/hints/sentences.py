"""A hint in plain sentences: the reason first, and then what it is worth."""

from collections.abc import Iterator, Sequence

from ... import wording
from ...engine.hands import HANDS
from ...engine.squares import SQUARES_IN_GRID, Square
from ...wording import listed
from ..model.forecast import margin, slots_of
from ..model.inputs import stand_ins
from .comparison import Comparison, Reason, Shift, compare, gap, rival
from .effects import REAL_SHARE
from .phrases import briefly, contrasted, doing, named
from .principles import Principle
from .valuation import Valuation, loss_places

#: A remark is left out if it would take the text past so many words. What does not bear on the gap is easiest to spare.
_WORDS_WITH_A_REMARK, _WORDS_WITH_OTHERS = 61, 45
_MOST_NAMED = 3
#: The words of these principles measure the other square against the best, which must therefore come first.
_MEASURED = (Principle.COUNT_OUTS, Principle.CHEAPEST_DRAW, Principle.SURE_POINTS)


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
    return _with(why(hint, other), [f"{others} {verb} {standing}."] if level else [], _WORDS_WITH_OTHERS)


def reason(hint: Valuation, square: Square) -> str:
    """The principle that a clear mistake breaks, and the facts of the board that show it."""
    both, card = compare(hint, square), hint.card.symbol
    found = both.reason
    if found is None or found.principle is None:
        return _trade(both)
    if not found.effects:
        instead = listed(line.name for line in found.lines[2:])
        own = [line for line in found.lines if line not in both.shared]
        more = ", and adds more there" if gap(found.lines[2:]) > gap(found.lines[:2]) and gap(own) > 0 else ""
        words = (
            f"On {square} the {card} {_blocking(found)}; on {both.best} it goes in {instead} instead{more}."
        )
        forgone = max(
            (line.effect() for line in found.lines[:2] if line not in both.shared), key=lambda each: each.gain
        )
        granted = (
            [f"True, on {square} it {doing(forgone, aside=True)}."]
            if forgone.builds and forgone.gain > 0
            else []
        )
        return _with(f"{found.heading}. {words}", granted, _WORDS_WITH_A_REMARK)
    ours, theirs = found.effects
    sides = list(zip((both.best, square), contrasted(ours, theirs, found.principle), strict=True))
    is_spoilt = (theirs.ends or theirs.cuts) and -theirs.gain > ours.gain and found.principle not in _MEASURED
    (first, does), (second, instead) = (
        sides[::-1] if is_spoilt and not (ours.builds and theirs.builds) else sides
    )
    words = f"{found.heading}. On {first} the {card} {does}; on {second} it {instead}."
    shared = [line.effect() for line in both.shared if not ours.builds]
    either = [f"Either way it {doing(each, aside=True)}." for each in shared if each.builds]
    words = _with(words, list(_remarks(both, found.lines)), _WORDS_WITH_A_REMARK)
    return _with(words, either, _WORDS_WITH_OTHERS - len(_worth(hint, square).split()))


def _trade(both: Comparison) -> str:
    """With no principle to go by: what the card adds to a line on each square, and what the other lines add to that."""
    scoring = both.hint.position.scoring
    places, close = loss_places(both.loss, scoring), margin(scoring)
    effects = [line.effect() for line in both.trade]
    gains = [round(each.gain, places) for each in effects]
    clauses = []
    for each, gain, unit in zip(effects, gains, (" expected points there", ""), strict=True):
        name = each.line.name if both.reason else f"its {each.line.direction}"
        change = f"{'losing' if gain < 0 else 'adding'} {wording.number(abs(gain), places)}{unit}"
        clauses.append(f"{briefly(each, name)}, {change}" if gain else f"leaves {name} worth about the same")
    ours, theirs = clauses
    start = "It is all but level" if both.loss < close / 4 else "It is close" if both.loss < 2 * close else ""
    words = (
        f"{f'{start}, and no' if start else 'No'} single rule decides. "
        f"On {both.best} the {both.hint.card.symbol} {ours}; on {both.other} it {theirs}."
    )
    rest = round(both.loss, places) - gains[0] + gains[1]
    if abs(rest) >= both.loss / 2 or (both.reason and both.reason.lines[2:]):
        words += f" {_elsewhere(both, rest, places)}"
    return _with(words, list(_remarks(both, both.trade)) if both.reason else [], _WORDS_WITH_A_REMARK)


def _elsewhere(both: Comparison, rest: float, places: int) -> str:
    """What the lines outside the trade add to it: a third line's gain, or the gain of them all and its cause."""
    third = both.reason.lines[2:] if both.reason else ()
    lines = third or [line for line in both.lines.values() if line not in both.trade]
    rest = gap(third) or rest
    more = f"{wording.number(abs(rest), places)} more after {both.best if rest > 0 else both.other}"
    if rest > 0 and both.spares_a_line:
        return f"But an empty {both.trade[1].other.direction} can take awkward cards: the other lines expect {more}."
    hand = max(HANDS, key=lambda hand: gap(lines, [hand]))
    cause = f", as {hand.phrase} is likelier" if gap(lines, [hand]) > gap(lines) / 2 > 0 else ""
    return f"{f'Also, {third[0].name} expects' if third else 'The other lines expect'} {more}{cause}."


def fault(hint: Valuation, square: Square) -> str:
    """What a quiz says of a clear mistake, without giving the best square away."""
    found, behind = compare(hint, square).reason, f"{_gap(hint, square)} behind the best square"
    if found is None or found.principle is None:
        return f"No single rule is against {square}, but it is {behind}."
    harm = contrasted(*found.effects, found.principle)[1] if found.effects else _blocking(found)
    if found.effects and found.effects[0].builds:
        harm += ", and it could do more elsewhere"
    return f"{found.heading}. On {square} the {hint.card.symbol} {harm}. That is {behind}. {found.principle.rule}"


def _blocking(found: Reason) -> str:
    cards = [card.symbol for card in found.waiting]
    waiting = f"the {listed(cards, 'or')}" if len(cards) <= _MOST_NAMED else f"a card such as the {cards[-1]}"
    lines = listed(named(line.best, line.best.cards) for line in found.lines[:2])
    return f"takes the square where {waiting} would help both {lines}"


def _remarks(both: Comparison, told: tuple[Shift, ...]) -> Iterator[str]:
    """What a reader can see in the squares' other lines, whichever square it favours."""

    def granted(square: Square, does: str, points: float) -> str:
        but = "that counts for less" if abs(points) < gap(told) else "the other lines outweigh that"
        return f"True, on {square} it {does}, but {but}."

    for swap in (swap for swap in both.swaps if not any(line in told for line in swap)):
        ours, theirs = (line.effect() for line in swap)
        mine, yours = doing(ours, aside=True), doing(theirs, aside=True)
        share = gap(swap) / both.loss
        if ours.builds and theirs.builds:
            yield (
                f"Either way it {mine}."
                if mine == yours
                else f"Also, on {both.best} it {mine}; on {both.other} it {yours}."
            )
        elif theirs.builds and theirs.ends and theirs.gain < 0:
            yield f"On {both.other} it {yours}."
        elif theirs.builds and theirs.gain > 0 and (share < 0 or theirs.line.added or theirs.ends):
            yield granted(both.other, yours, theirs.gain)
        elif ours.builds and (share > -REAL_SHARE or (ours.ends and ours.gain < 0)):
            yield f"Also, on {both.best} it {mine}."
        elif ours.cost > max(2 * theirs.cost, both.loss / 8) and not ours.builds and share < -REAL_SHARE:
            yield granted(both.best, mine, ours.gain)
        elif theirs.cost > max(2 * ours.cost, both.loss / 8) and theirs.gain < 0 and share > REAL_SHARE:
            yield f"Also, on {both.other} it {yours}."
        elif gap(swap) > gap(told) / 2 and ours.gain > -theirs.gain and ours.gain > 0:
            yield f"Also, on {both.best} it {briefly(ours, f'its {ours.line.direction}')}, which gains by it."
        elif gap(swap) > gap(told) / 2 and theirs.gain < 0:
            yield f"Also, on {both.other} it {briefly(theirs, f'its {theirs.line.direction}')}."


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
