"""A hint in plain sentences. Each claim is read off the hint's own numbers or off the cards."""

from collections.abc import Sequence
from fractions import Fraction

from ... import wording
from ...engine.hands import HANDS
from ...engine.squares import SIDE, SQUARES_IN_GRID, Square
from ...wording import listed
from ..model.forecast import slots_of
from ..model.inputs import stand_ins
from ..odds.outs import hand_so_far
from .line_forecasts import Line, is_dump, lines_through, matched_lines
from .line_phrases import needs
from .valuation import Valuation

#: A line is named if it moves by this share of the largest move. One hand must explain as much of it.
_NOTABLE = 0.5
_MOST_NAMED = 4
#: A fraction with a longer denominator says nothing to a reader.
_READABLE_DENOMINATOR = 999


def headline(hint: Valuation) -> str:
    """One sentence: where the card goes, and by how much that is best."""
    best, card = hint.best_squares, hint.card.symbol
    close, rival = _runners_up(hint)
    if len(hint.expected) == 1:
        return f"{hint.square} is the only square for the {card}."
    if len(best) == len(hint.expected):
        return f"Put the {card} anywhere: every square has the same expected score."
    start = f"Put the {card} on {_squares(best, 'or')}"
    if close or rival is None:
        return f"{start}, though it is too close to call against {_squares(close, 'and')}."
    doings = [line.doing for line in lines_through(hint, hint.square) if line.is_built_on]
    reason = f"it {listed(doings)}, and" if doings and len(best) == 1 else "that"
    return f"{start}: {reason} beats {rival} by {_gap(hint, rival)} on average."


def why_best(hint: Valuation) -> str:
    """The verdict, what the card does on the best square, and what the next best would give up."""
    best, card, score = hint.best_squares, hint.card.symbol, _score(hint, hint.square)
    close, rival = _runners_up(hint)
    if len(hint.expected) == 1:
        sentences = [f"{hint.square} is the only square for the {card}, with {score}."]
        return " ".join(sentences + (_doings(hint, hint.square) if hint.position.board.count else []))
    if len(best) == len(hint.expected):
        return f"Every square for the {card} gives {score}. {_tie(hint, best)}"
    if len(best) == 1:
        sentences = [f"The {card} {'looks' if close else 'is'} best on {hint.square}, with {score}."]
    else:
        sentences = [f"{_squares(best, 'and')} tie for the {card}, with {score}.", _tie(hint, best)]
    sentences += _doings(hint, hint.square)
    if close:
        sentences.append(_too_close(hint, close))
    if rival:
        standing = "The best of the rest" if close else "The next best square"
        if len(hint.expected) == len(best) + len(close) + 1:
            standing = "The remaining square" if close else "The other square"
        sentences.append(f"{standing}, {rival}, is {_gap(hint, rival)} behind.")
        sentences.append(_trade(hint, rival))
    return " ".join(sentences)


def why_not(hint: Valuation, square: Square) -> str:
    """How a square falls short of the best one, if it does."""
    if square == hint.square:
        return why_best(hint)
    if not hint.loss(square):
        tie = _tie(hint, (hint.square, square))
        return f"{square} is as good as {hint.square}: each gives {_score(hint, square)}. {tie}"
    if not hint.is_mistake(square):
        return " ".join([_too_close(hint, [square]), *_doings(hint, square)])
    return (
        f"{square} is {_gap(hint, square)} behind {hint.square}, with {_score(hint, square)}. "
        f"On {hint.square} the {hint.card.symbol} {_differences(hint, hint.square, square)}; "
        f"on {square} it {_differences(hint, square, hint.square)}. {_trade(hint, square)}"
    )


def prospect(hint: Valuation, line: Line) -> str:
    """A clause to follow ``line.doing``: the line's points if it is full, or else its aim, with the outs."""
    if len(line.cards) == SIDE:
        points = line.scoring[hand_so_far(line.cards)]
        return f", for {_points(wording.minus(f'{points:,}'))}" if points else ""
    if line.aim is None:
        return ""
    chance = wording.percent(line.chances[line.aim], rough=True)
    about = "" if hint.exact or not chance[0].isdigit() else "about "
    wanted = needs(line.cards, line.aim, hint.position.unseen)
    return (
        f", which with {'best' if hint.exact else 'good'} play ends as {line.aim.phrase} "
        f"{about}{chance} of the time{f' ({wanted})' if wanted else ''}"
    )


def _doings(hint: Valuation, square: Square) -> list[str]:
    """What the card does for a square's row and column, the line that it helps more first."""
    first, second = sorted(lines_through(hint, square), key=lambda line: (not line.is_built_on, -line.points))
    subject = "It" if hint.best_squares == (square,) else f"On {square} the {hint.card.symbol}"
    if not first.held and not second.held:
        return [f"{subject} starts a new row and a new column, and leaves the other lines as they are."]
    sentences = []
    for line in (first, second):
        kind = line.name.split()[0]
        if len(line.cards) < SIDE and is_dump(hint, square, line):
            ending = f", but that is the dump line: no other {kind} expects so few points"
        elif line is first or line.is_built_on or len(line.cards) == SIDE:
            ending = prospect(hint, line)
        else:
            ending = ""
        opening = f"{subject} {line.doing}" if line is first else f"It {_also(line.doing)}"
        sentences.append(f"{opening}{ending}.")
    return sentences


def _also(doing: str) -> str:
    if doing.startswith("pairs nothing"):
        return doing
    return f"is also {doing.removeprefix('is ')}" if doing.startswith("is ") else f"also {doing}"


def _differences(hint: Valuation, square: Square, other: Square) -> str:
    """What the card does in those of a square's lines that the other square does not share."""
    lines = [line for line in lines_through(hint, square) if line.name not in other.lines]
    verbs = {line.doing.removesuffix(line.name) for line in lines}
    if len(verbs) == 1 and lines[0].doing.endswith(lines[0].name):
        (verb,) = verbs
        return verb + listed((line.name for line in lines), "or" if "nothing" in verb else "and")
    return listed(line.doing for line in lines)


def _trade(hint: Valuation, rival: Square) -> str:
    """What the rival loses and gains against the best square, line by line, adding up to the gap."""
    scoring = hint.position.scoring
    pairs = sorted(matched_lines(hint, hint.square, rival), key=lambda pair: -_lead(pair))
    notable = _NOTABLE * _lead(pairs[0])
    # Other lines move too, as they trade roles, but those that get the card are the ones a reader can check.
    worse = [pair for pair in pairs if _lead(pair) >= notable]
    worse = ([pair for pair in worse if any(hint.card in line.cards for line in pair)] or worse)[:2]
    better = [pair for pair in pairs[-1:] if -_lead(pair) >= notable]
    losses, gains = (
        [f"{_points(wording.loss(abs(_lead(pair)), scoring))} in {_change(*pair)}" for pair in named]
        for named in (worse, better)
    )
    places = wording.places(scoring)
    rest = round(float(hint.loss(rival)), places) - sum(round(_lead(pair), places) for pair in worse + better)
    if round(rest, places):
        (losses if rest > 0 else gains).append(f"{wording.points(abs(rest), scoring)} over the other lines")
    return f"{rival} gives up {listed(losses)}" + (f", and wins back {listed(gains)}." if gains else ".")


def _lead(pair: tuple[Line, Line]) -> float:
    return pair[0].points - pair[1].points


def _change(ours: Line, theirs: Line) -> str:
    """A line, with the hand or two that account for most of the change in its points between two moves."""
    lead, scoring = ours.points - theirs.points, ours.scoring
    floor = scoring[hand_so_far(ours.held)]
    shares = {h: (ours.chances[h] - theirs.chances[h]) * (scoring[h] - floor) / lead for h in HANDS}
    first, second = sorted(shares, key=shares.__getitem__, reverse=True)[:2]
    changes = []
    for hand in (first, second) if shares[first] < _NOTABLE else (first,):
        before, after = (
            wording.percent(ours.chances[hand], rough=True),
            wording.percent(theirs.chances[hand], rough=True),
        )
        way = "falls" if theirs.chances[hand] < ours.chances[hand] else "rises"
        if before != after:
            changes.append(f"of {hand.phrase} {way} from {before} to {after}")
    name = theirs.name if theirs.cards else ours.name
    return f"{name} (the chance {', and that '.join(changes)})" if changes else name


def _too_close(hint: Valuation, squares: Sequence[Square]) -> str:
    gap = _points(wording.loss(hint.loss(squares[-1]), hint.position.scoring))
    behind = f"is only {gap} behind" if len(squares) == 1 else f"are within {gap} of"
    return (
        f"{_squares(squares, 'and')} {behind} {hint.square}: too close to call, "
        f"since an estimated gap can be out by {wording.loss(hint.margin, hint.position.scoring)}."
    )


def _tie(hint: Valuation, squares: Sequence[Square]) -> str:
    first = stand_ins(slots_of([hint.position.board]))[0]
    if len({first[square.slot] for square in squares}) > 1:
        return "There is nothing to choose between them."
    kinds = {"rows": {square.y for square in squares}, "columns": {square.x for square in squares}}
    differing = listed(f"empty {kind}" for kind, places in kinds.items() if len(places) > 1)
    return f"They are the same move, since {differing} are interchangeable."


def _runners_up(hint: Valuation) -> tuple[list[Square], Square | None]:
    """The squares that are too close to the best to call, and the best of those that are clearly worse."""
    close = [square for square in hint.expected if hint.loss(square) and not hint.is_mistake(square)]
    return close, next(filter(hint.is_mistake, hint.expected), None)


def _score(hint: Valuation, square: Square) -> str:
    value = hint.expected[square]
    rounded = wording.points(value, hint.position.scoring)
    if not isinstance(value, Fraction):
        return f"an expected final score of about {rounded}"
    if hint.position.board.count == SQUARES_IN_GRID - 1:
        return f"a final score of {wording.minus(f'{int(value):,}')}"
    if value.denominator > _READABLE_DENOMINATOR:
        return f"an expected final score of {rounded} (solved exactly, then rounded)"
    decimal = f", or about {rounded}" if value.denominator > 1 else ""
    return f"an expected final score of exactly {wording.minus(str(value))}{decimal}"


def _gap(hint: Valuation, square: Square) -> str:
    return ("" if hint.exact else "about ") + _points(wording.loss(hint.loss(square), hint.position.scoring))


def _points(amount: str) -> str:
    return f"{amount} point{'' if amount == '1' else 's'}"


def _squares(squares: Sequence[Square], last: str) -> str:
    if len(squares) <= _MOST_NAMED:
        return listed(squares, last)
    others = f"{'any of ' if last == 'or' else ''}{len(squares) - 2} other squares"
    return listed([*squares[:2], others], last)
