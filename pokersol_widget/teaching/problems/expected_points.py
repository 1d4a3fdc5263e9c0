"""A line's expected points.

Level 1 is a flush or straight draw that takes the next card. Level 2 is a pair that does so. Level 3 is two
pair that waits for an out.
"""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from ...analysis.chance.odds import odds
from ...analysis.chance.outs import hand_so_far
from ...engine.cards import DECK
from ...engine.hands import Hand
from ...engine.position import Position
from ..questions import Slip
from . import slips
from .lines import Draw, draws
from .notation import exact, falling, frac, paragraphs, scores_words, times, working
from .problem import Problem

CARDS_DOWN = {1: range(11, 20), 2: range(11, 20), 3: range(20, 23)}


def expected_points(position: Position, rng: Random, level: int) -> Iterator[Problem]:
    """Expected value: the points that a line is worth on average."""
    if level == 3:
        full_houses = draws(position, rng, Hand.FULL_HOUSE)
        return (_waiting(draw) for draw in full_houses if hand_so_far(draw.line.cards) is Hand.TWO_PAIR)
    hands = (Hand.FLUSH, Hand.STRAIGHT) if level == 1 else (Hand.TWO_PAIR,)
    return map(_next_card, draws(position, rng, *hands))


def _next_card(draw: Draw) -> Problem:
    line, points = draw.line, draw.line.position.scoring
    *_, commonest = ways = line.hands
    answer = line.odds.mean(points)
    terms = " + ".join(
        times(points[hand], frac(count, line.unseen)) for hand, count in ways.items() if points[hand]
    )
    wrong = [
        slips.seen_cards(odds(line.cards).mean(points)),
        slips.whole_deck(answer * line.unseen / len(DECK)),
        Slip(
            points[draw.hand] * line.odds[draw.hand],
            "missing a case",
            f"That counts only {draw.hand.phrase}. The line can score in other ways too.",
        ),
        slips.equal_cases(Fraction(sum(points[hand] for hand in ways), len(ways))),
    ]
    if points[commonest]:
        reply = f"If the card misses, the line still scores for {commonest.phrase}."
        wrong.append(Slip(answer - points[commonest] * line.odds[commonest], "missing a case", reply))
    return line.problem(
        ask="Suppose that it is *filled at random*: the next card dealt goes into it. What is the expected number "
        f"of points that it scores? {scores_words(line.position, ways)}",
        answer=answer,
        hint="Sort the unseen cards by the hand that each would make. "
        "Multiply each hand's points by its chance, and add.",
        solution=paragraphs(line.points_words, working("E[X]", terms, value=answer)),
        slips=wrong,
    )


def _waiting(draw: Draw) -> Problem:
    line, points = draw.line, draw.line.position.scoring
    made, missed = points[Hand.FULL_HOUSE], points[Hand.TWO_PAIR]
    comes = line.comes(draw.count)

    def mean(chance: Fraction) -> Fraction:
        return made * chance + missed * (1 - chance)

    return line.problem(
        ask=f"You keep its last square open until an out for a full house comes, or until the last of "
        f"the {line.to_come} cards to be dealt has to go there. What is the expected number of points that it scores? "
        f"{scores_words(line.position, [Hand.FULL_HOUSE, Hand.TWO_PAIR])}",
        answer=mean(comes),
        hint="The line ends in one of two ways. Find the chance that no out comes, "
        "and weight each score by its chance.",
        solution=paragraphs(
            f"{draw.counting_words} {line.unseen_words}",
            f"Let $X$ be the line's points. It stays as two pair only if all {line.to_come} cards miss:",
            working(
                f"P(X = {missed})",
                falling(line.unseen - draw.count, line.unseen, line.to_come),
                value=1 - comes,
            ),
            "Otherwise it is a full house, so",
            working(
                "E[X]", f"{times(made, exact(comes))} + {times(missed, exact(1 - comes))}", value=mean(comes)
            ),
        ),
        slips=[
            Slip(made * comes, "missing a case", "If no out comes, the line still scores for two pair."),
            slips.filled_at_random(mean(Fraction(draw.count, line.unseen))),
            slips.seen_cards(mean(line.comes(len(draw.fitting)))),
        ],
    )
