"""A hint in plain sentences: the reason first, and then what it is worth."""

import re
from collections.abc import Iterator, Sequence

from ... import wording
from ...engine.hands import Hand
from ...engine.squares import SIDE, SQUARES_IN_GRID, Square
from ...wording import listed
from ..model.forecast import slots_of
from ..model.inputs import stand_ins
from .comparison import ANY_FLUSH, STRAIGHT_FLUSHES, Contrast, compare, rival
from .line_forecasts import Line, lines_through
from .reasons import reasons
from .valuation import Valuation

#: A remark that can be spared is left out if it would take the text past this many words.
_WORDS = 48
#: A remark on a hand that the card would complete is harder to spare.
_WORDS_WITH_A_HAND = 61
_MOST_WORDS, _MOST_FIGURES = 70, 3
_MOST_NAMED = 3
_FIGURE = re.compile(r"(?<!row )(?<![A-I\d.,])\d[\d,.]*(?![\d♣♦♥♠])")


def headline(hint: Valuation) -> str:
    """One sentence: where the card goes, and by how much that is best."""
    best, card = hint.best_squares, hint.card.symbol
    close, other = _too_close(hint), rival(hint)
    if len(hint.expected) == 1:
        return f"{hint.square} is the only square for the {card}."
    if len(best) == len(hint.expected):
        return f"Put the {card} anywhere: every square has the same expected score."
    start = f"Put the {card} on {_squares(best, 'or')}"
    if close or other is None:
        return f"{start}, though it is too close to call against {_squares(close, 'and')}."
    purpose = "".join(f" to {reason.principle.label.lower()}" for reason in reasons(hint, other)[:1])
    return f"{start}{purpose}: that beats {other} by {_gap(hint, other)} on average."


def why(hint: Valuation, square: Square) -> str:
    """Why the best square beats the one given, or if that is the best, why it beats its rival."""
    if hint.is_mistake(square):
        return _beats(compare(hint, square), [])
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
    others = listed(level) if len(level) <= _MOST_NAMED else f"{level[0]} and several others"
    return _beats(compare(hint, other), [f"{others} {verb} {standing}."] if level else [])


def reason(hint: Valuation, square: Square) -> str:
    """The principle that a clear mistake breaks, and the fact of the board that shows it."""
    for found in reasons(hint, square):
        words = f"{found.principle.label}. {found.words}"
        for remark, most_words in _unsaid(compare(hint, square), words):
            if _fits([words, remark], most_words):
                words = f"{words} {remark}"
        return words
    return f"No single rule puts the {hint.card.symbol} on {hint.square}: {_small_differences(compare(hint, square))}."


def objection(hint: Valuation, square: Square) -> str:
    """``reason``, in words that do not give the best square away."""
    there = f"On {square} the {hint.card.symbol}"
    for found in reasons(hint, square):
        return f"{found.principle.label}. {there} {found.fault}."
    doings = listed(line.doing for line in lines_through(hint, square))
    return f"{there} {doings}. No single rule is against that: {_small_differences(compare(hint, square))}."


def fault(hint: Valuation, square: Square) -> str:
    """What a quiz says of a clear mistake: the objection to it, its cost, and the rule to try again with."""
    rules = [found.principle.rule for found in reasons(hint, square)[:1]]
    return " ".join(
        [objection(hint, square), f"That is {_gap(hint, square)} behind the best square.", *rules]
    )


def _unsaid(both: Contrast, said: str) -> Iterator[tuple[str, int]]:
    """What a reader can see that either square does well, and that the reason has not spoken of.

    Each remark comes with the number of words that the text may reach for its sake.
    """
    # A pair that the card makes on either square is a merit of neither.
    one, other = ({line.made for line, _ in side if line.added > 0} for side in (both.ours, both.theirs))
    unsaid = both.sides(
        lambda each: (
            not _is_said(each.line, said) and (each.line.is_full or each.line.made not in one & other)
        )
    )
    ours, theirs = (sorted(side, key=lambda each: -each.line.added) for side in unsaid)
    for line, without in theirs:
        if line.is_full and line.added > 0:
            others = without.ways[line.made]
            but = f"so would {wording.counted(others, 'other card')}" if others else "that is not enough"
            yield f"True, on {both.other} it {line.doing}, but {but}.", _WORDS_WITH_A_HAND
            break
        if line.added > 0 or (_is_draw(line) and "joins only" not in said):
            is_close = len(line.cards) == SIDE - 1 and line.ways_to(STRAIGHT_FLUSHES)
            doing = line.doing + ", one card from a straight flush" * bool(is_close)
            yield f"True, on {both.other} it {doing}, but that is not enough.", _WORDS
            break
    for line, _ in ours:
        if line.added > 0:
            yield f"{both.best} also {line.doing}.", _WORDS_WITH_A_HAND if line.is_full else _WORDS
        elif len(line.cards) == SIDE - 1 and _is_draw(line):
            yield f"On {both.best} it {line.doing}, too.", _WORDS


def _is_said(line: Line, said: str) -> bool:
    """Whether a reason has spoken of what the card gains in a line. It may have named only what is lost there."""
    if line.name not in said:
        return False
    if line.is_full and line.added > 0:
        return line.doing in said or f"completes {line.made.phrase} in {line.name}" in said
    draw = Hand.STRAIGHT if line.aim is Hand.STRAIGHT else Hand.FLUSH
    return line.added > 0 or len(line.cards) < 3 or draw.label in said


def _is_draw(line: Line) -> bool:
    return bool(
        (len(line.cards) > 2 and line.ways_to(ANY_FLUSH)) or (line.held and line.aim is Hand.STRAIGHT)
    )


def _beats(both: Contrast, standing: list[str]) -> str:
    hint, best, other = both.hint, both.best, both.other
    opening, worth = [reason(hint, other)], [f"{best} beats {other} by {_gap(hint, other)} on average."]
    if card := both.deciding_card:
        gap = both.next_card_gaps[card]
        watch = (
            f"Watch for the {card.symbol}: "
            f"if it comes next, that lead grows to {wording.loss(gap, hint.position.scoring)}."
        )
        if not _fits([*opening, *worth, watch, *standing], _MOST_WORDS):
            watch = f"Much rests on the {card.symbol}."
        worth.append(watch)
    family = min(both.by_family, key=both.by_family.__getitem__)
    concession = f"{other} is better for {family}, but not by enough."
    concedes = -both.by_family[family] >= both.loss and "True, " not in opening[0]
    if concedes and _fits([*opening, concession, *worth, *standing], _WORDS):
        opening.append(concession)
    said = [*opening, *worth]
    return " ".join([*said, *standing] if _fits([*said, *standing], _MOST_WORDS) else said)


def _fits(sentences: list[str], words: int) -> bool:
    text = " ".join(sentences)
    return len(text.split()) <= words and len(_FIGURE.findall(text)) <= _MOST_FIGURES


def _small_differences(both: Contrast) -> str:
    family = max(both.by_family, key=both.by_family.__getitem__)
    return f"small differences in many lines add up, above all in {family}"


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
