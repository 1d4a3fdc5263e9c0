"""A whole problem from an event or a variable: its prompt, its answer, its solution and its slips."""

import operator
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import TypeVar

from ...analysis.chance.events import Event, Variable
from ...analysis.chance.measures import FIRST_DRAW, HandOf, Tally
from ...analysis.chance.pictures import distribution, joint, tree
from ...analysis.chance.probability import Answer, E, Estimated, P, require_event, weigh
from ...engine.cards import DECK
from ...engine.errors import PokerSolitaireError, quote
from ...engine.hands import HANDS
from ...engine.squares import LINES
from ...wording import capital, counted
from ..answers import MAX_LENGTH
from ..questions import Slip
from . import slips
from .lines import ONE_HAND_ONLY
from .notation import exact, frac, paragraphs, scores_words, symbols, table, times, working
from .problem import Problem, UnsuitableError

V = TypeVar("V", bound=Variable)
#: A sum with more terms than this is not written out.
_MOST_TERMS = 10


def about(subject: Variable, given: Event | None) -> Problem:
    if not isinstance(subject, Variable):
        raise PokerSolitaireError(
            f"{quote(str(subject))} is not an event or a random variable. Make one from s = ps.space(position), "
            "as in s['row 1'].makes('flush')."
        )
    if given is not None:
        require_event(given, "given=")
    # Each of these is quicker to find than the answer, and rules out most boards.
    for each in (subject, given):
        if isinstance(each, Event):
            _uncertain(each)
    if isinstance(subject, Event):
        answer, question = _uncertain(subject, given), f"what is the chance that {subject.words}?"
        hint, solution = _event_method(subject, given, answer)
        wrong = _event_slips(subject, given, answer)
    else:
        answer, question = (
            _exactly(E(subject, given=given), subject),
            f"what is the expected value of {subject.words}?",
        )
        hint, solution, wrong = _mean_method(subject, given, answer)
    asked = [subject, *([] if given is None else [given])]
    return Problem(
        subject.space.position,
        " ".join(
            [
                *_setting(asked),
                capital(question) if given is None else f"Given that {given.words}, {question}",
                *_rules(asked),
            ]
        ),
        answer,
        hint=hint,
        solution=solution,
        slips=[
            slip
            for slip in wrong
            if slips.is_distinct(Fraction(str(slip.wrong)), answer) and len(str(slip.wrong)) <= MAX_LENGTH
        ],
        highlight=[name for each in asked for name in _where(each)],
    )


def _exactly(value: Answer, subject: Variable) -> Fraction:
    if isinstance(value, Estimated):
        raise PokerSolitaireError(
            f"A problem needs an exact answer, and '{subject.words}' gives only an estimate: {value!r}. "
            "Use a space with no player, and ask about fewer lines or cards."
        )
    return Fraction(value)


def _uncertain(event: Event, given: Event | None = None) -> Fraction:
    chance = _exactly(P(event, given=given), event)
    if chance in (0, 1):
        where = "on this board" if given is None else f"given that {given.words}"
        raise UnsuitableError(
            f"'{event.words}' {'is certain' if chance else 'cannot happen'} {where}, so there is nothing to work out."
        )
    return chance


def _setting(asked: list[Variable]) -> Iterator[str]:
    """The experiment, as far as the question needs it."""
    space = asked[0].space
    if aside := [card for card in DECK if card not in (*space.unseen, *space.position.board.cards)]:
        yield f"The {symbols(aside)} {'is' if len(aside) == 1 else 'are'} set aside, and cannot come."
    places = [place for each in asked for measure in each.measures for place in measure.places]
    if max(places, default=0) < FIRST_DRAW:
        yield "The empty squares are *filled at random* from the unseen cards."
    else:
        placed = " Each goes on a random empty square, until the grid is full." * (min(places) < FIRST_DRAW)
        yield f"The unseen cards are shuffled, and turned up one by one.{placed}"
    names = dict.fromkeys(pair for each in asked for part in each.operands for pair in part.names)
    yield from (f"“{name}” means: {words}." for name, words in names)


def _rules(asked: list[Variable]) -> Iterator[str]:
    if any(isinstance(measure, HandOf) for each in asked for measure in each.measures):
        yield ONE_HAND_ONLY
    parts = [part for each in asked for part in _parts(each)]
    if any(part.read and part.kind == "number" for part in parts):
        yield "A jack's rank is 11, a queen's 12, a king's 13 and an ace's 14."
    if any(map(_is_points, parts)):
        position = asked[0].space.position
        yield scores_words(position, [hand for hand in reversed(HANDS) if position.scoring[hand]])


def _is_points(variable: Variable) -> bool:
    return getattr(variable.source, "__self__", None) is variable.space.position.scoring


def _parts(variable: Variable) -> list[Variable]:
    return [variable, *(part for operand in variable.operands for part in _parts(operand))]


def _where(variable: Variable) -> Iterator[str]:
    """The lines that it depends on, or else the squares."""
    board = variable.space.position.board
    for measure in variable.measures:
        lines = [
            name
            for name, number in board.line_names.items()
            if {slot for slot in LINES[number] if not board.slots[slot]} == set(measure.places)
            and (not isinstance(measure, HandOf) or set(measure.down) == set(board.lines[name]))
        ]
        is_a_line = len(lines) == 1 and (isinstance(measure, HandOf) or len(measure.places) > 1)
        yield from (
            lines if is_a_line else (str(square) for square in board.legal if square.slot in measure.places)
        )


def _named(*variables: V) -> list[V]:
    """Each under its own short name, or under a letter that is free."""
    taken, named = {name for each in variables for name, _ in each.names}, []
    for each in variables:
        letter = next(
            one for one in ("ABC" if isinstance(each, Event) else "XY") + "DFGHJKLMN" if one not in taken
        )
        taken.add(letter)
        named.append(each if each.name else each.called(letter))
    return named


def _symbol(variable: Variable) -> str:
    return variable.name if len(variable.name) == 1 else rf"\text{{{variable.name}}}"


def _joined(event: Event) -> tuple[str, list[Event]]:
    """The word that joins two events into this one, and those events. Both are empty for any other."""
    parts = [part for part in event.operands if isinstance(part, Event)]
    return (event._sign, parts) if len(parts) == 2 and event._sign in ("and", "or") else ("", [])


def _event_method(event: Event, given: Event | None, answer: Fraction) -> tuple[str, str]:
    """A hint and a solution."""
    word, parts = _joined(event)
    if given is None and not word:
        return (
            "Count the equally likely ways in which it can happen, and divide by the number of all ways.",
            _by_cases(event, answer),
        )
    one, other = _named(*parts) if given is None else _named(event, given)
    a, b = _symbol(one), _symbol(other)
    first, second, both = (Fraction(P(each)) for each in (one, other, one & other))
    if given is not None:
        hint = "Divide the chance that both things happen by the chance of what is given."
        picture, rule = joint(one, other).markdown, "the definition of conditional probability"
        steps = [
            rf"P({a} \mid {b})",
            frac(rf"P({a} \cap {b})", f"P({b})"),
            rf"{exact(both)} \div {exact(second)}",
        ]
    elif word == "and":
        hint = "Multiply the chance of the first by the chance of the second, *given* the first."
        picture, rule = tree(one, other).markdown, "the multiplication rule"
        steps = [rf"P({a} \cap {b})", rf"P({a}) \, P({b} \mid {a})", times(exact(first), exact(both / first))]
    else:
        hint = "Add the two chances, and take away the chance of both."
        picture, rule = joint(one, other).markdown, "the addition rule"
        steps = [
            rf"P({a} \cup {b})",
            rf"P({a}) + P({b}) - P({a} \cap {b})",
            f"{exact(first)} + {exact(second)} - {exact(both)}",
        ]
    return hint, paragraphs(
        "Count the equally likely ways for each case.", picture, f"By {rule},", working(*steps, value=answer)
    )


def _by_cases(event: Event, answer: Fraction) -> str:
    tally, unseen = event.source, event.space.unseen
    if isinstance(tally, Tally):
        cards = [card for card in unseen if tally.value(tally.table[card.index])]
        return paragraphs(
            f"The {len(unseen)} unseen cards are equally likely, and it happens with {counted(len(cards), 'card')}: "
            f"{symbols(cards)}. So its chance is",
            working(frac(len(cards), len(unseen)), value=answer),
        )
    parts = [part for part in event.operands if part.measures]
    weights, _ = weigh([*parts, event])
    terms = [
        Fraction(weight, sum(weights.values()))
        for values, weight in sorted(weights.items(), key=str)
        if values[-1]
    ]
    return paragraphs(
        "Count the equally likely ways for each case.",
        (joint(*parts) if parts[1:] else distribution(*parts)).markdown,
        f"Add the cases in which {event.words}:"
        if terms[1:]
        else f"There is one case in which {event.words}:",
        working(*[" + ".join(map(exact, terms))] * (len(terms) <= _MOST_TERMS), value=answer),
    )


def _event_slips(event: Event, given: Event | None, answer: Fraction) -> list[Slip]:
    wrong, (word, parts) = [slips.opposite(answer)], _joined(event)
    if given is not None:
        wrong += [
            Slip(
                Fraction(P(given, given=event)),
                "turning the condition round",
                "That swaps what is asked with what is given.",
            ),
            slips.ignoring_the_condition(Fraction(P(event))),
            Slip(
                Fraction(P(event & given)),
                "giving the joint chance",
                "That is the chance of both. Divide it by the chance of what is given.",
            ),
        ]
    if word:
        first, second = (Fraction(P(part, given=given)) for part in parts)
        wrong += (
            [slips.as_if_independent(first * second)]
            if word == "and"
            else [
                slips.overlap_twice(first + second),
                slips.as_if_independent(first + second - first * second),
            ]
        )
    return wrong


def _summands(variable: Variable) -> list[Variable]:
    if variable.source is not operator.add:
        return [variable]
    return [term for part in variable.operands for term in _summands(part) if term.measures or E(term)]


def _label(term: Variable) -> str:
    """The terms of the final score have no words of their own."""
    where = list(_where(term)) if _is_points(term) else []
    return f"The score of {where[0]}" if len(where) == 1 else capital(str(term)).replace("|", r"\|")


def _mean_method(variable: Variable, given: Event | None, answer: Fraction) -> tuple[str, str, list[Slip]]:
    """A hint, a solution and the slips."""
    wrong = []
    if given is not None:
        # Without its condition, a variable may divide by zero.
        with suppress(PokerSolitaireError):
            wrong.append(slips.ignoring_the_condition(_exactly(E(variable), variable)))
    [named] = _named(variable)
    mean = f"E[{_symbol(named)}" + ("]" if given is None else r" \mid \text{the condition}]")
    if (parts := _summands(variable))[1:]:
        means = [Fraction(E(part, given=given)) for part in parts]
        rows = [(_label(part), f"${exact(each)}$") for part, each in zip(parts, means, strict=True)]
        solution = paragraphs(
            table(("Term", "Expected value"), rows),
            f"Call the sum ${_symbol(named)}$. Expected values add, whether or not the terms are independent:",
            working(mean, " + ".join(map(exact, means)), value=answer),
        )
        return "Find the expected value of each term of the sum, and add them.", solution, wrong
    chances = distribution(named, given=given)
    hint = "List the values that it can have. Multiply each by its chance, and add."
    if not chances.exact:
        return (
            hint,
            paragraphs(
                "Multiply it out, and add the expected values of its terms:", working(mean, value=answer)
            ),
            wrong,
        )
    if len(chances) == 1:
        raise UnsuitableError(f"'{variable.words}' has only one value here, so there is nothing to work out.")
    terms = [
        times(exact(Fraction(value)), exact(Fraction(chance))) for value, chance in chances.items() if value
    ]
    solution = paragraphs(
        chances.markdown,
        "Multiply each value by its chance, and add:",
        working(mean, *[" + ".join(terms)] * (len(terms) <= _MOST_TERMS), value=answer),
    )
    return (
        hint,
        solution,
        [*wrong, slips.equal_cases(sum(map(Fraction, chances), Fraction(0)) / len(chances))],
    )
