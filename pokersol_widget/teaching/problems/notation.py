"""Working, written as a textbook writes it: LaTeX for the sums, and words for the cards."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import floor, log10

from ...engine.cards import DECK, Card, rank_name
from ...engine.hands import Hand
from ...engine.position import Position
from ...wording import capital, listed

#: A reduced fraction with a longer denominator than this tells a reader nothing.
_LONGEST_DENOMINATOR = 99_999


def frac(above: int | str, below: int | str) -> str:
    return rf"\frac{{{above}}}{{{below}}}"


def exact(value: Fraction | int) -> str:
    if value.denominator == 1:
        return str(value)
    return "-" * (value < 0) + frac(abs(value.numerator), value.denominator)


def power(base: Fraction, exponent: int) -> str:
    shown = exact(base) if base.denominator == 1 or exponent == 1 else rf"\left({exact(base)}\right)"
    return shown + f"^{{{exponent}}}" * (exponent != 1)


def choose(among: int, taken: int) -> str:
    return rf"\binom{{{among}}}{{{taken}}}"


def times(*factors: object) -> str:
    return r" \times ".join(map(str, factors))


def falling(above: int, below: int, factors: int) -> str:
    r"""The chance that so many cards in a row are of one sort, drawn without replacement.

    >>> print(falling(7, 33, 2))
    \frac{7}{33} \times \frac{6}{32}
    """
    return times(*(frac(above - drawn, below - drawn) for drawn in range(factors)))


def chance_of(event: str, given: str = "") -> str:
    """P(event | given), for events that are named in words."""
    return rf"P(\text{{{event}}}" + (rf" \mid \text{{{given}}})" if given else ")")


def working(*steps: str, value: Fraction | int) -> str:
    r"""A displayed chain of equal things, which ends with its value as a fraction and as a decimal.

    >>> print(working("p", frac(6, 28), value=Fraction(6, 28)))
    $$p = \frac{6}{28} = \frac{3}{14} \approx 0.214$$
    """
    reduced = [exact(value)] if value.denominator <= _LONGEST_DENOMINATOR else []
    chain = " = ".join(dict.fromkeys([*steps, *reduced]))
    if value.denominator == 1:
        return f"$${chain}$$"
    decimal = f"{float(value):.{max(2, 2 - floor(log10(abs(value))))}f}"
    ending = f"= {decimal.rstrip('0')}" if Fraction(decimal) == value else rf"\approx {decimal}"
    return f"$${chain} {ending}$$"


def paragraphs(*parts: str) -> str:
    return "\n\n".join(parts)


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table, with words in its first column and figures in the rest."""
    rule = ["---", *["--:"] * (len(head) - 1)]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (head, rule, *rows))


def unseen_words(position: Position) -> str:
    down = position.board.count
    return f"With {down} cards on the board, {len(DECK)} − {down} = {len(DECK) - down} are unseen."


def scores_words(position: Position, hands: Iterable[Hand]) -> str:
    return f"{capital(listed(f'{hand.phrase} scores {position.scoring[hand]}' for hand in hands))}."


def symbols(cards: Iterable[Card], last: str = "and") -> str:
    """Cards as a sentence lists them: "3♥, 4♥ and K♥"."""
    return listed((card.symbol for card in cards), last)


def a_rank(rank: int) -> str:
    return f"{'an' if rank_name(rank)[0] in 'ae' else 'a'} {rank_name(rank)}"


def of_rank(count: int, rank: int) -> str:
    """So many cards of a rank: "1 six", "3 sixes"."""
    return f"{count} {rank_name(rank, count)}"
