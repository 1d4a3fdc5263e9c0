"""Chances, means and variances of events and variables: exact where they can be counted, and otherwise estimated."""

from __future__ import annotations

import operator
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import compress, product
from math import floor, log10, prod, sqrt
from typing import Any, Self, TypeAlias

import numpy as np

from ...engine.errors import PokerSolitaireError, quote
from ...wording import counted, number
from ..intervals import Z, estimate
from .events import Event, Values, Variable, divide, power
from .outcomes import TooManyOutcomesError
from .space import Cards, Space, meanings

#: A condition must hold in this many deals before anything is estimated from them.
FEWEST_DEALS = 30
_MOST_TERMS = 5_000


class Estimated(float):
    """A number from a sample of deals, with its 95% confidence interval."""

    interval: tuple[float, float]
    deals: int

    def __new__(cls, value: float, interval: tuple[float, float] = (0, 0), deals: int = 0) -> Self:
        made = super().__new__(cls, value)
        made.interval, made.deals = interval, deals
        return made

    @classmethod
    def share(cls, hits: int, deals: int) -> Self:
        """Wilson's interval, which stays honest when there are few hits or none."""
        middle, spread = hits + Z**2 / 2, Z * sqrt(hits * (deals - hits) / deals + Z**2 / 4)
        low, high = ((middle + sign * spread) / (deals + Z**2) for sign in (-1, 1))
        return cls(hits / deals, (low if hits else 0.0, high if hits < deals else 1.0), deals)

    def rounded(self) -> tuple[str, str]:
        """The value and its interval, to as many places as the sample can bear."""
        low, high = self.interval
        places = max(0, 1 - floor(log10(high - low))) if high > low else 3
        value, *ends = (number(each, places) for each in (self, low, high))
        return value, " to ".join(ends)

    def __repr__(self) -> str:
        value, interval = self.rounded()
        return f"about {value} (95% interval {interval}, from {counted(self.deals, 'deal')})"


Answer: TypeAlias = Fraction | Estimated
#: For each tuple of some variables' values, a whole number in proportion to its chance.
Weights: TypeAlias = dict[tuple[Any, ...], int]
#: A sum of products. A product is its factors, in the order of their ids.
_Terms: TypeAlias = dict[tuple[int, ...], Any]


def P(event: Event, *, given: Event | None = None) -> Answer:
    """The chance of an event, if the event ``given`` happens.

    >>> from pokersol_widget import space
    >>> s = space(seen="Ah Kh 7h")
    >>> P(s.card(2).has("hearts"), given=s.card(1).has("hearts"))
    Fraction(3, 16)
    """
    require_event(event, "P")
    weights, is_exact = weigh([event], given)
    return chance(weights.get((True,), 0), sum(weights.values()), is_exact=is_exact)


def E(variable: Variable, *, given: Event | None = None) -> Answer:
    """The expected value of a variable.

    >>> from pokersol_widget import space
    >>> E(space().first("ace"))
    Fraction(53, 5)
    """
    _space_of([variable], given, numeric=True)
    with suppress(TooManyOutcomesError):
        return _exact_mean(variable, given)
    [values] = _sample([variable], given)
    return _mean_of(_numbers(variable, values))


def Var(variable: Variable, *, given: Event | None = None) -> Answer:
    """The variance of a variable.

    >>> from pokersol_widget import space
    >>> round(float(Var(space().score)), 2)
    57.98
    """
    return Cov(variable, variable, given=given)


def Cov(one: Variable, other: Variable, *, given: Event | None = None) -> Answer:
    """The covariance of two variables: positive if they tend to be high together."""
    _space_of([one, other], given, numeric=True)
    with suppress(TooManyOutcomesError):
        return _exact_mean(one * other, given) - _exact_mean(one, given) * _exact_mean(other, given)
    first, second = map(_numbers, (one, other), _sample([one, other], given))
    return _mean_of((first - first.mean()) * (second - second.mean()) * len(first) / (len(first) - 1))


def independent(one: Variable, other: Variable, *more: Variable, given: Event | None = None) -> bool:
    """Whether every joint chance of some events or variables is exactly the product of their own."""
    variables = [one, other, *more]
    _space_of(variables, given)
    try:
        weights = _count(variables, given)
    except TooManyOutcomesError:
        raise PokerSolitaireError(
            f"The chances of '{one}' and '{other}' can only be estimated, and no sample can show that two things are "
            "independent. Set P(A, given=B) beside P(A), each with its interval."
        ) from None
    margins, total = [margin(weights, at) for at in range(len(variables))], sum(weights.values())
    return len(weights) == prod(map(len, margins)) and all(
        weight * total ** (len(variables) - 1) == prod(map(operator.getitem, margins, values))
        for values, weight in weights.items()
    )


def weigh(variables: Sequence[Variable], given: Event | None = None) -> tuple[Weights, bool]:
    """The weight of each tuple of values that can happen, and whether that is exact. If not, it is a count of deals."""
    _space_of(variables, given)
    with suppress(TooManyOutcomesError):
        return _count(variables, given), True
    return Counter(zip(*_sample(variables, given), strict=True)), False


def margin(weights: Weights, at: int) -> dict[Hashable, int]:
    """The weights of one variable's values, whatever the others are."""
    found: dict[Hashable, int] = defaultdict(int)
    for values, weight in weights.items():
        found[values[at]] += weight
    return found


def chance(weight: int, total: int, *, is_exact: bool) -> Answer:
    return Fraction(weight, total) if is_exact else Estimated.share(weight, total)


def _space_of(variables: Sequence[Variable], given: Event | None, *, numeric: bool = False) -> Space:
    """The one space of a question, once its parts have been checked."""
    for each in variables:
        if not isinstance(each, Variable):
            advice = (
                "Ask about them with count(), has(), makes() or points."
                if isinstance(each, Cards)
                else "Make one from s = ps.space(), as in s['row 1'].points."
            )
            raise PokerSolitaireError(f"{quote(str(each))} is not an event or a random variable. {advice}")
        variables[0].space.require_own(each)
        if numeric:
            each.require_number()
    if given is not None:
        require_event(given, "given=")
        variables[0].space.require_own(given)
    return variables[0].space


def require_event(event: object, taker: str) -> None:
    if not isinstance(event, Event):
        advice = (
            "Compare it with something, as in X >= 3."
            if isinstance(event, Variable)
            else "Make one from s = ps.space(), as in s['row 1'].makes('flush')."
        )
        raise PokerSolitaireError(f"{taker} takes an event, and {quote(str(event))} is not one. {advice}")


def _count(variables: Sequence[Variable], given: Event | None) -> Weights:
    space, asked = variables[0].space, [*variables, *([] if given is None else [given])]
    if space.player:
        raise TooManyOutcomesError
    measures = tuple(sorted(dict.fromkeys(measure for each in asked for measure in each.measures), key=hash))
    ways = space.count(measures)
    measured = {each: meanings(each, [codes[at] for codes in ways]) for at, each in enumerate(measures)}
    holds, values = _where(variables, given, measured, len(ways))
    if not holds.any():
        raise PokerSolitaireError(
            f"The condition '{given}' cannot happen, so nothing has a chance given it. Use one that can."
        )
    weights: Weights = defaultdict(int)
    for key, weight in zip(zip(*values, strict=True), compress(ways.values(), holds), strict=True):
        weights[key] += weight
    return dict(weights)


def _sample(variables: Sequence[Variable], given: Event | None) -> list[Values]:
    """Each variable's values, in the space's deals in which the condition holds."""
    space, asked = variables[0].space, [*variables, *([] if given is None else [given])]
    measures = list(dict.fromkeys(measure for each in asked for measure in each.measures))
    holds, values = _where(variables, given, space.observe(measures, space.deals), space.deals)
    if (hits := int(holds.sum())) < FEWEST_DEALS:
        raise PokerSolitaireError(
            f"This has to be estimated, and the condition '{given}' held in {number(hits)} of "
            f"{counted(space.deals, 'deal')}, which is too few. "
            "Put the condition's cards on the board, or give ps.space a larger deals=."
        )
    return values


def _where(
    variables: Sequence[Variable], given: Event | None, measured: dict[Any, Values], count: int
) -> tuple[Any, list[Values]]:
    """In which outcomes the condition holds, and each variable's values in those."""
    holds = np.ones(count, np.bool_) if given is None else given.values(measured, count).astype(np.bool_)
    kept = {measure: values[holds] for measure, values in measured.items()}
    return holds, [each.values(kept, int(holds.sum())) for each in variables]


def _exact_mean(variable: Variable, given: Event | None) -> Fraction:
    """By linearity, term by term, so that a sum of many things needs only a few of them at a time."""
    factors: dict[int, Variable] = {}
    mean: Any = Fraction(0)
    for ids, coefficient in sorted(_terms(variable, factors).items(), key=lambda term: -len(term[0])):
        weights = _count([factors[each] for each in ids] or [variable._like(1)], given)
        for at, each in enumerate(ids):
            _numbers(factors[each], margin(weights, at))
        total = sum(prod(values) * weight for values, weight in weights.items())
        mean += coefficient * divide(total, sum(weights.values()))
    return mean  # type: ignore[no-any-return]


def _terms(variable: Variable, factors: dict[int, Variable]) -> _Terms:
    """A variable multiplied out. ``factors`` gains whatever could not be taken apart."""
    function, operands = variable.source, variable.operands
    if not variable.measures:
        return {(): variable.values({}, 1)[0]}
    constant = operands[1].values({}, 1)[0] if len(operands) == 2 and not operands[1].measures else None
    if function in (operator.add, operator.sub):
        terms = defaultdict(int, _terms(operands[0], factors))
        for ids, coefficient in _terms(operands[1], factors).items():
            terms[ids] = function(terms[ids], coefficient)
        return terms
    if function is divide and constant:
        return {ids: divide(each, constant) for ids, each in _terms(operands[0], factors).items()}
    if function is operator.mul or (function is power and constant in (1, 2, 3, 4)):
        parts = operands if function is operator.mul else operands[:1] * int(constant or 0)
        return reduce(_times, [_terms(each, factors) for each in parts])
    factors[id(variable)] = variable
    return {(id(variable),): 1}


def _times(one: _Terms, other: _Terms) -> _Terms:
    if len(one) * len(other) > _MOST_TERMS:
        raise TooManyOutcomesError
    terms: _Terms = defaultdict(int)
    for (ids, coefficient), (more, factor) in product(one.items(), other.items()):
        terms[tuple(sorted(ids + more))] += coefficient * factor
    return terms


def _numbers(variable: Variable, values: Any) -> Any:
    if odd := [each for each in set(values) if not isinstance(each, int | float | Fraction)]:
        raise PokerSolitaireError(
            f"'{variable}' can be {quote(odd[0])}, which is not a number. Use ps.distribution for it."
        )
    return np.array(list(values), np.float64)


def _mean_of(values: Any) -> Estimated:
    if set(np.unique(values).tolist()) <= {0, 1}:
        return Estimated.share(int(values.sum()), len(values))
    found = estimate(values)
    return Estimated(found.mean, found.interval, len(values))
