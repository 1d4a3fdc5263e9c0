"""A line's odds as a table that shows its work."""

from ...analysis.odds.odds import Odds
from ...engine.hands import Hand
from ...engine.squares import SIDE
from ...wording import capital, counted, listed, number, one_in, percent
from ..cards import cards_html
from ..html import paragraph, table

_MOST_OUTS_LISTED = 9


def odds_html(odds: Odds) -> str:
    """The line's cards, and a row for each hand that it can still become."""
    wanted = SIDE - len(odds.line)
    picture = cards_html(odds.line) if odds.line else ""
    if not wanted:
        return picture + paragraph(f"The line is finished: {odds.possible[0].label}.")
    headings = ["Hand", "Ways", "Fraction", "Chance", "How often", *(["Outs"] if wanted == 1 else [])]
    caption = (
        f"Filled at random: {counted(wanted, 'card')} from the {len(odds.unseen)} unseen, in "
        f"C({len(odds.unseen)}, {wanted}) = {counted(odds.total, 'equally likely way')}."
    )
    rows = [_row(odds, hand)[: len(headings)] for hand in odds.possible]
    return picture + table(headings, rows, caption=caption, left=(0, 5)) + paragraph(exclusive_note(odds))


def exclusive_note(odds: Odds) -> str:
    """Say that hands are exclusive, and name the ways that a reader might have counted twice."""
    note = "A line counts as one hand only, so the chances add up to 1."
    better = [hand for hand in (Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH) if odds.ways[hand]]
    if not better:
        return note
    ways = sum(odds.ways[hand] for hand in better)
    return (
        f"{note} The {counted(ways, 'way')} to {listed((f'a {hand.label}' for hand in better), 'or')} "
        f"{'is' if ways == 1 else 'are'} not counted again under flush or straight."
    )


def _row(odds: Odds, hand: Hand) -> list[str]:
    chance, outs = odds[hand], odds.outs(hand)
    return [
        capital(hand.label),
        f"{number(odds.ways[hand])} of {number(odds.total)}",
        str(chance),
        percent(chance),
        one_in(chance),
        " ".join(card.symbol for card in outs) if len(outs) <= _MOST_OUTS_LISTED else f"{len(outs)} cards",
    ]
