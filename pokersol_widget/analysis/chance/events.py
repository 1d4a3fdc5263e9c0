"""Random variables and events: formulas in what a deal shows, each of which can say what it is in words."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Mapping
from copy import copy
from fractions import Fraction
from math import isfinite
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, NoReturn, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...engine.cards import SUIT_NAMES
from ...engine.errors import PokerSolitaireError, quote
from ...wording import minus
from ..arguments import whole_number
from .measures import Measure, Tally

if TYPE_CHECKING:
    from .space import Space

#: Python's own values, so that whole numbers and fractions stay exact.
Values: TypeAlias = NDArray[np.object_]

MAX_DEALS = 1_000_000
_BRACKETS = (
    "Put brackets round each comparison, as in (X >= 1) & A. Without them Python works out the & or | first."
)
_COMPARISONS: dict[Callable[[Any, Any], Any], tuple[str, str, str]] = {
    operator.eq: ("is", "is not", "exactly"),
    operator.ne: ("is not", "is", ""),
    operator.lt: ("is less than", "is at least", "fewer than"),
    operator.le: ("is at most", "is more than", "at most"),
    operator.gt: ("is more than", "is at most", "more than"),
    operator.ge: ("is at least", "is less than", "at least"),
}


def divide(one: Any, other: Any) -> Any:
    return one / other if isinstance(one, float) else Fraction(one) / other


def power(one: Any, other: Any) -> Any:
    return one**other if isinstance(other, int) and other >= 0 else Fraction(one) ** other


def _arithmetic(
    function: Callable[[Any, Any], Any], sign: str
) -> tuple[Callable[[Variable, Any], Variable], ...]:
    def apply(one: Variable, other: Variable) -> Variable:
        for each in (one, other):
            each.require_number()
        left = one.label(within=sign) if one._sign != sign or sign == "^" else str(one)
        # Python's sum() starts from 0.
        words = f"{left} {sign} {other.label(within=sign)}".removeprefix("0 + ")
        return Variable.of(function, (one, other), words, sign)

    return lambda self, other: apply(self, self._like(other)), lambda self, other: apply(
        self._like(other), self
    )


def _comparison(function: Callable[[Any, Any], Any]) -> Callable[[Variable, Any], Event]:
    def compare(self: Variable, given: Any) -> Event:
        other = self._like(given)
        if function not in (operator.eq, operator.ne):
            self.require_number()
            other.require_number()
        elif "" not in (self.kind, other.kind) and self.kind != other.kind:
            raise PokerSolitaireError(
                f"'{self}' is a {self.kind} and '{other}' is a {other.kind}, so they are never equal."
            )
        elif self.read and not other.measures:
            # An ace is 14, so a rank of 1 is a slip.
            self.read(given)
        verb, opposite, amount = _COMPARISONS[function]
        left, right = (each.label() if isinstance(each, Event) else each for each in (self, other))
        words = f"{left} {verb} {right}", f"{left} {opposite} {right}"
        if self.counted and amount and not other.measures and not self.name:
            words = self.counted(amount, str(other))
        return Event.of(function, (self, other), "").worded(*words)

    return compare


class Variable:
    """A number, a hand or a suit that depends on the deal. Arithmetic makes more, and a comparison makes an event."""

    # NumPy must hand a sum such as np.int64(2) * X back to us.
    __array_ufunc__ = None

    def __init__(
        self, space: Space, words: str, source: Measure | Callable[..., Any], kind: str = "number"
    ) -> None:
        self.space, self.words, self.source = space, words, source
        #: "number", "hand" or "suit". It is empty for a user's function, which may give anything.
        self.kind = kind
        self.name = ""
        #: The short names in its words, its own included, each with what it stands for.
        self.names: tuple[tuple[str, str], ...] = ()
        #: What ``source`` is given, if it is a function and not a measure.
        self.operands: tuple[Variable, ...] = ()
        self.measures: tuple[Measure, ...] = () if callable(source) else (source,)
        #: Reads text that it is compared with, such as "flush" or "ace".
        self.read: Callable[[str], Hashable] | None = None
        #: For a count: the words for having so many, such as "at least", "2", and for not having them.
        self.counted: Callable[[str, str], tuple[str, str]] | None = None
        self._sign = self._opposite = ""

    @classmethod
    def of(
        cls, function: Callable[..., Any], operands: tuple[Variable, ...], words: str, sign: str = ""
    ) -> Self:
        """A function of other variables."""
        made = cls(operands[0].space, words, function)
        made.operands, made._sign = operands, sign
        made.measures = tuple(dict.fromkeys(measure for each in operands for measure in each.measures))
        made.names = tuple(dict.fromkeys(name for each in operands for name in each.names))
        [only, *others] = made.measures or [None]
        # The fewer values that a card can give, the fewer classes the deck has to be sorted into.
        if cls is Event and not others and isinstance(only, Tally) and len(only.places) == 1:
            try:
                values = made.values({only: np.array(only.meanings, object)}, len(only.meanings))
            except PokerSolitaireError:
                return made
            made.source = Tally.of_card(only.places[0], [values[code] for code in only.table])
            made.measures = (made.source,)
        return made

    def called(self, name: str) -> Self:
        """The same, under a short name for formulas and pictures."""
        if not isinstance(name, str) or not name.strip():
            raise PokerSolitaireError(f"{quote(name)} is not a name. Give a short text, such as 'A'.")
        named = copy(self)
        named.name = " ".join(name.split())
        named.names = (*self.names, (named.name, self.words))
        return named

    def worded(self, words: str, opposite: str = "") -> Self:
        """The same, in other words."""
        made = copy(self)
        made.words, made._opposite, made._sign, made.name = words, opposite, "", ""
        return made

    def sample(self, deals: int = 1, *, seed: object = None) -> NDArray[Any]:
        """Its values in so many deals. Every variable of a space sees the same deals, unless you give a seed."""
        deals = whole_number("deals", deals, 1, MAX_DEALS)
        values = self.values(self.space.observe(self.measures, deals, seed), deals).tolist()
        is_plain = all(isinstance(each, int | float | Fraction) for each in values)
        return (
            np.array([float(each) if isinstance(each, Fraction) else each for each in values])
            if is_plain
            else np.fromiter(values, object)
        )

    def values(self, measured: Mapping[Measure, Values], count: int) -> Values:
        """Its value in each of so many outcomes."""
        if not callable(self.source):
            return measured[self.source]
        if not self.operands:
            return np.fromiter((self.source(),) * count, object, count)
        operands = [each.values(measured, count) for each in self.operands]
        try:
            found: Values = np.frompyfunc(self.source, len(operands), 1)(*operands)
        except ZeroDivisionError:
            raise PokerSolitaireError(
                f"'{self.words}' can divide by zero. Rule that out with given=."
            ) from None
        except (TypeError, ValueError) as error:
            raise PokerSolitaireError(f"Cannot work out '{self.words}': {error}.") from None
        return found

    def require_number(self) -> None:
        if self.kind not in ("number", ""):
            advice = (
                "Use .points for what it scores, or .makes(...) to list hands."
                if self.kind == "hand"
                else "Compare it with ==."
            )
            raise PokerSolitaireError(
                f"'{self}' is a {self.kind}, which is not a number and has no order. {advice}"
            )

    def label(self, within: str = "") -> str:
        """Its name or its words, in brackets if they could be misread beside a sign."""
        is_clause = isinstance(self, Event) and within not in ("and", "or")
        return (
            f"({self})"
            if not self.name and (is_clause or self._sign not in ("", "×" * (within in "+−")))
            else str(self)
        )

    def say(self, value: Any) -> str:
        """One of its values, in words."""
        if self.kind == "suit":
            return SUIT_NAMES[value]
        if isinstance(value, Real) and self.kind:
            return minus(value + 0)
        return str(getattr(value, "label", value))

    def value_of(self, given: object) -> Any:
        """The value that something typed stands for: "h" for "hearts", say."""
        other = self._like(given)
        if other.measures or self.kind not in ("", other.kind):
            raise PokerSolitaireError(f"{quote(str(other))} is not a value that '{self}' can have.")
        return other.values({}, 1)[0]

    def _like(self, other: object) -> Variable:
        """The other side of a sum or a comparison, as a variable."""
        if isinstance(other, Variable):
            return self.space.require_own(other)
        if isinstance(other, bool | np.bool_):
            value: Any = bool(other)
        elif isinstance(other, Real) and isfinite(other):
            # 0.1 means one tenth.
            value = int(other) if isinstance(other, Integral) else Fraction(str(other))
        elif self.read or (not self.kind and isinstance(other, Hashable)):
            value = self.read(other) if self.read else other  # type: ignore[arg-type]
        else:
            raise PokerSolitaireError(
                f"'{self}' cannot be set beside {quote(other)}. Use a number or another variable."
            )
        if isinstance(other, Real):
            return Variable(self.space, minus(other), lambda: value)
        words = self.say(value) if self.kind == "suit" else getattr(value, "phrase", str(other))
        return Variable(self.space, words, lambda: value, self.kind)

    __add__, __radd__ = _arithmetic(operator.add, "+")
    __sub__, __rsub__ = _arithmetic(operator.sub, "−")
    __mul__, __rmul__ = _arithmetic(operator.mul, "×")
    __truediv__, __rtruediv__ = _arithmetic(divide, "÷")
    __floordiv__, __rfloordiv__ = _arithmetic(operator.floordiv, "//")
    __mod__, __rmod__ = _arithmetic(operator.mod, "mod")
    __pow__, __rpow__ = _arithmetic(power, "^")
    __eq__, __ne__, __lt__, __le__, __gt__, __ge__ = map(_comparison, _COMPARISONS)  # type: ignore[assignment]
    __hash__ = object.__hash__

    def __neg__(self) -> Variable:
        return -1 * self

    def __abs__(self) -> Variable:
        self.require_number()
        return Variable.of(abs, (self,), f"|{self}|")

    def __bool__(self) -> NoReturn:
        raise PokerSolitaireError(
            f"'{self}' depends on the deal, so Python's and, or, not and if cannot use it. Write A & B for both, "
            "A | B for either and ~A for not. In place of 1 < X < 3, write (1 < X) & (X < 3)."
        )

    def __and__(self, other: object) -> Event:
        raise PokerSolitaireError(f"& and | join events, and '{self}' is not one. {_BRACKETS}")

    __or__ = __rand__ = __ror__ = __and__

    def __invert__(self) -> Event:
        raise PokerSolitaireError(
            f"~ is for an event, and '{self}' is not one. Use brackets, as in ~(X >= 1)."
        )

    def __str__(self) -> str:
        return self.name or self.words

    def __repr__(self) -> str:
        kind = "Event" if isinstance(self, Event) else "Random variable"
        where = "".join(f"; {name}: {words}" for name, words in self.names if name != self.name)
        return f"<{kind}{self.name and ' ' + self.name}: {self.words}{where}>"


class Event(Variable):
    """Something that happens or does not. In arithmetic it is 1 if it happens and 0 if not."""

    def _joined(self, other: object, function: Callable[[Any, Any], Any], word: str) -> Event:
        if not isinstance(other, Event):
            raise PokerSolitaireError(f"& and | join events, and {quote(str(other))} is not one. {_BRACKETS}")
        both = self, self.space.require_own(other)
        words = f" {word} ".join(
            str(each) if each._sign == word else each.label(within=word) for each in both
        )
        return Event.of(function, both, words, word)

    def __and__(self, other: object) -> Event:
        return self._joined(other, operator.and_, "and")

    def __or__(self, other: object) -> Event:
        return self._joined(other, operator.or_, "or")

    __rand__, __ror__ = __and__, __or__

    def __invert__(self) -> Event:
        words = f"not {self.name}" if self.name else self._opposite or f"not ({self.words})"
        return Event.of(operator.not_, (self,), "").worded(words, str(self))
