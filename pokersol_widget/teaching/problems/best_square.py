"""The better of the last two squares.

Level 1 has them in one line. Level 2 has them in different lines. Level 3 is a close call. At every level, the
most points now are right half the time.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from ...engine.cards import Card
from ...engine.hands import HANDS, classify
from ...engine.position import Position
from ...engine.squares import Square
from ...wording import capital, listed, number
from ..questions import Slip
from .notation import frac, paragraphs, times, working
from .problem import Problem

CARDS_DOWN = dict.fromkeys((1, 2, 3), range(23, 24))

#: The better square gains between these many points, so that the choice is clear but has to be worked out.
_GAINS = {1: (0.25, 10), 2: (1.5, 6), 3: (0.25, 1.5)}


@dataclass(frozen=True)
class _Choice:
    """Putting the card on one square, and so the last card on the other."""

    square: Square
    now: int
    later: Fraction
    words: str

    @property
    def value(self) -> Fraction:
        return self.now + self.later


def best_square(position: Position, rng: Random, level: int) -> Iterator[Problem]:
    """Decisions by expected value: the best square in an ending."""
    one, other = position.legal
    shared = set(one.lines) & set(other.lines)
    if bool(shared) != (level == 1):
        return
    points, held = position.scoring, position.board.lines

    def scored(square: Square, card: Card) -> int:
        return sum(points[classify((*held[name], card))] for name in square.lines if name not in shared)

    leads = {card: scored(one, card) - scored(other, card) for card in position.unseen}
    total, (least, most) = sum(leads.values()), _GAINS[level]
    take, wait = list[Card](), list[Card]()
    for card, now in leads.items():
        later = (now - total) / (len(leads) - 1)
        if now * later < 0 and least <= abs(now + later) <= most:
            (take if abs(now) > abs(later) else wait).append(card)
    # Only a board that offers both kinds of card is used, so that nothing gives the kind away.
    if take and wait:
        holding = Position(position.board, rng.choice(rng.choice((take, wait))))
        choices = _choice(holding, one, other), _choice(holding, other, one)
        worse, best = sorted(choices, key=lambda choice: choice.value)
        yield _problem(holding, choices, best, worse, shared)


def _problem(
    position: Position, choices: tuple[_Choice, _Choice], best: _Choice, worse: _Choice, shared: set[str]
) -> Problem:
    assert position.card is not None
    if worse.now > best.now:
        slip = Slip(
            worse.square,
            "taking the most points now",
            "That scores more now, but see what it leaves for the last card.",
        )
    else:
        slip = Slip(
            worse.square,
            "overrating a draw",
            "That leaves more for the last card, but not enough to make up for the points that it passes up now.",
        )
    same = "".join(f" {capital(name)} gets both cards either way, so it can be left out." for name in shared)
    return Problem(
        position=position,
        prompt=f"Two squares are left, {listed(position.legal)}, and the last card will have to go on whichever you "
        f"leave. Where should the {position.card.symbol} go, for the higher expected score under the American table?",
        answer=(best.square,),
        hint="For each square, add the points that the card scores there now to the expected points of the lines that "
        "the last card would finish.",
        solution=paragraphs(
            f"The last card is equally likely to be any of the {len(position.unseen)} unseen cards. "
            f"Let $X$ be the points from the unfinished lines.{same}",
            *(choice.words for choice in choices),
            f"So **{best.square}** is better, by about {number(best.value - worse.value, 2)} points.",
        ),
        highlight=tuple(name for square in position.legal for name in square.lines if name not in shared),
        slips=(slip,),
    )


def _choice(position: Position, square: Square, last: Square) -> _Choice:
    assert position.card is not None
    points, held, unseen = position.scoring, position.board.lines, position.unseen
    hands = {name: classify((*held[name], position.card)) for name in square.lines if name not in last.lines}
    now = sum(points[hand] for hand in hands.values())
    made = listed(f"{points[hand]} in {name} ({hand.label})" for name, hand in hands.items())
    terms, chances, total = [], [], 0
    for name in last.lines:
        if name not in square.lines:
            ways = Counter(classify((*held[name], card)) for card in unseen)
            scoring = [hand for hand in reversed(HANDS) if ways[hand] and points[hand]]
            listing = listed(
                f"{points[hand]} ({hand.label}) with chance {ways[hand]}/{len(unseen)}" for hand in scoring
            )
            chances.append(f"- {name} scores {listing or 'nothing, whatever comes'}")
            terms += [times(points[hand], frac(ways[hand], len(unseen))) for hand in scoring]
            total += sum(points[hand] * ways[hand] for hand in scoring)
    later = Fraction(total, len(unseen))
    words = paragraphs(
        f"**On {square}** the {position.card.symbol} scores {made}. Then the last card goes on {last}, where",
        "\n".join(chances),
        working(rf"E[X \mid \text{{{square}}}]", " + ".join([str(now), *terms]), value=now + later),
    )
    return _Choice(square, now, later, words)
