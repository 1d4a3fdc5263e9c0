"""What typed arithmetic comes to, in exact fractions. Nothing is run as code.

An exported page has no Python, so js/src/lesson/arithmetic.js does the same. One table of cases tests both.
"""

import re
from contextlib import suppress
from fractions import Fraction
from math import comb, perm
from typing import NamedTuple

from ..engine.text import tidy

#: No power or factorial is worked out if it could need more bits than this.
_MAX_BITS = 10_000
_LARGEST = 10**200

_WHOLE = r"[1-9]\d{0,2}(?:[, ]\d{3})+(?!\d)|\d+"
_DECIMAL = rf"(?=\.?\d)({_WHOLE})?(?:\.((?:\d{{3}} )+\d{{1,3}}(?!\d)|\d+))?(?:e([+-]?\d\d?))?"
_TOKEN = re.compile(rf"(\d+) ?([cp]) ?(\d+)|{_DECIMAL}|frac|\S", re.ASCII)
_MIXED = re.compile(rf"(?<![\d.,^/])(?<!\d )(\d+) (\d\d?|[1-9]\d+) ?/ ?({_WHOLE})", re.ASCII)
_PAIR = r" ?\( ?(\d+) ?(?:[,;]|\) ?\() ?(\d+) ?\)"

#: Each is a pattern and its plain spelling. They are applied in this order.
_SPELLINGS = (
    (r"[−–]", "-"),
    (r"[⁄∕÷]|\\div", "/"),
    (r"\*\*", "^"),
    (r"[×·⋅∗]|\\times|\\cdot|(?<![a-z])x(?![a-z])", "*"),
    (r"[≈≃~]|\\approx", "="),
    (r"\\(?:text[a-z]*|math[a-z]+)\{([^{}]*)\}", r" \1"),
    (r"\{,\}", ","),
    (r"\\[ ,;:!()\[\]]|\$|\\(?:left|right|boxed|displaystyle)", " "),
    (r"\\[dt]?(?=frac|binom)|\\(?=%|choose)", ""),
    (r"[{\[]", "("),
    (r"[}\]]", ")"),
    (r" +", " "),
    (r"(?:(?<![a-z])(?:outs?|points?|pts?|cards?|ways?|hands?|games?|squares?|deals?))?\.? ?$|about", ""),
    (r"per ?cent", "%"),
    (r"ᴇ", "e"),
    (rf"(?<![a-z])(?:math\.)?(?:c|ncr|comb|combin|choose|binom|binomial){_PAIR}", r"(\1c\2)"),
    (rf"(?<![a-z])(?:math\.)?(?:p|npr|perm|permut){_PAIR}", r"(\1p\2)"),
    (r"choose|ncr", "c"),
    (r"npr", "p"),
)
#: These apply only to the whole of one side of an equals sign.
_WHOLE_SPELLINGS = (
    (r"^([+-]?[\d, ]+)(?:in|out of|of)([\d., ]+%?)$", r"\1/\2"),
    (r"^([+-]?[\d., ]+/[\d., ]+)%$", r"(\1)%"),
    (r"^([+-]?[\d., ]*\d) ?\* ?10 ?\^ ?(?:\( ?([+-]?\d\d?) ?\)|([+-]?\d\d?))$", r"\1e\2\3"),
)


class Written(NamedTuple):
    """One number in decimals."""

    value: Fraction
    text: str
    #: What the last digit is worth, and how many significant figures there are.
    unit: Fraction
    figures: int


#: A sign or a bracket, a number, or the value of something like 8C2.
Token = str | Written | Fraction


def sides(typed: str) -> list[str]:
    r"""What stands between a text's equals signs, each in plain spelling.

    >>> sides(r"$p = \binom{8}{2} \times 2⁻³$")
    ['p', '(8c2) * 2^(-3)']
    """
    # Without this, tidying would turn "1½" into "11/2", and "10²" into "102".
    text = re.sub("[⁺⁻]?[²³¹⁰⁴-⁹]++(?![CP])", r"^(\g<0>)", re.sub("(?=[¼-¾⅐-⅞])", " ", typed))
    text = " ".join(tidy(text, "a number").lower().split()).strip("\"'`‘’“”")
    return [_respelt(side.strip(), _WHOLE_SPELLINGS) for side in _respelt(text, _SPELLINGS).split("=")]


def _respelt(text: str, spellings: tuple[tuple[str, str], ...]) -> str:
    for pattern, plain in spellings:
        text = re.sub(pattern, plain, text)
    return text


def workings(side: str) -> list[tuple[Fraction, list[Token]]]:
    """Each value that one side can have, with the tokens that give it.

    Countries differ over points and commas, and a space can group digits or start a mixed number.

    >>> [str(value) for side in ("10 105/124", "905/3.596") for value, _ in workings(side)]
    ['10105/124', '1345/124', '226250/899', '905/3596']
    """
    found: dict[Fraction, list[Token]] = {}
    texts = side, side.translate(str.maketrans(".,", ",."))
    spellings = [one for text in texts for one in (text, _MIXED.sub(r"(\1+\2/\3)", text))]
    for spelling in dict.fromkeys(spellings):
        with suppress(ArithmeticError, RecursionError):
            tokens = [_token(match) for match in _TOKEN.finditer(spelling)]
            found.setdefault(_Sum(tokens).value(), tokens)
    return list(found.items())


def _token(match: re.Match[str]) -> Token:
    n, kind, k, whole, places, exponent = match.groups("")
    if kind:
        _require(int(n).bit_length() * int(k) <= _MAX_BITS)
        return Fraction((comb if kind == "c" else perm)(int(n), int(k)))
    if not whole + places:
        return match[0]
    whole, places, power = re.sub(r"\D", "", whole), places.replace(" ", ""), int(exponent or 0)
    unit = Fraction(10) ** (power - len(places))
    text = str(int(whole or 0)) + (places and f".{places}") + (f"e{power}" if power else "")
    return Written(int(whole + places) * unit, text, unit, len((whole + places).lstrip("0")))


def _require(condition: object) -> None:
    if not condition:
        raise ArithmeticError


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


class _Sum:
    """Works through tokens, with the usual order of operations."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._at = [*tokens, ""], 0

    def value(self) -> Fraction:
        value = self._sum()
        _require(self._tokens[self._at] == "" and _bits(value) <= _MAX_BITS)
        _require(not value or Fraction(1, _LARGEST) < abs(value) < _LARGEST)
        return value

    def _take(self, *wanted: str) -> Token | None:
        if self._tokens[self._at] not in wanted:
            return None
        self._at += 1
        return self._tokens[self._at - 1]

    def _sum(self) -> Fraction:
        value = self._product()
        while sign := self._take("+", "-"):
            value += self._product() * (1 if sign == "+" else -1)
        return value

    def _product(self) -> Fraction:
        value, sign = self._power(), None
        while (following := self._tokens[self._at]) not in ("+", "-", ")", ""):
            # People disagree on "1/2(3)" and on "2\frac{1}{2}", and "2 3" is no product.
            is_unclear = sign == "/" or (
                isinstance(self._tokens[self._at - 1], Written)
                and (isinstance(following, Written) or following == "frac")
            )
            sign = self._take("*", "/")
            _require(sign or not is_unclear)
            value = value / self._power() if sign == "/" else value * self._power()
        return value

    def _power(self) -> Fraction:
        if sign := self._take("+", "-"):
            return self._power() * (1 if sign == "+" else -1)
        value = self._atom()
        if self._take("!"):
            _require(value.denominator == 1 and 0 <= value * _bits(value) <= _MAX_BITS)
            value = Fraction(perm(int(value)))
        if self._take("%"):
            value /= 100
        if self._take("^"):
            power = self._power()
            _require(power.denominator == 1 and abs(power) * _bits(value) <= _MAX_BITS)
            value **= int(power)
        return value

    def _atom(self) -> Fraction:
        if self._take("frac"):
            return self._atom() / self._atom()
        if self._take("("):
            value = self._sum()
            _require(self._take(")"))
            return value
        token = self._tokens[self._at]
        if isinstance(token, str):
            raise ArithmeticError
        self._at += 1
        return token.value if isinstance(token, Written) else token
