"""The panel of exact odds for one line of a game."""

from fractions import Fraction

from ..analysis.chances import percent
from ..analysis.draws import a_hand, hand_so_far
from ..analysis.odds import Odds, chance_to_draw, odds
from ..engine.hands import HANDS, Hand, classify
from ..engine.position import Position
from ..engine.scoring import Scoring
from ..engine.squares import SIDE, SQUARES_IN_GRID
from ..engine.text import counted
from ..views.odds import exclusive_note
from . import blocks
from .base import Json
from .blocks import Scene, capital


def possible_hands(line_odds: Odds) -> list[Hand]:
    """The hands that a line can still become, from the royal flush down."""
    return [hand for hand in reversed(HANDS) if line_odds.ways[hand]]


def odds_scene(position: Position, line: str | None, hand: Hand | None) -> Scene:
    """What a line can still become, with the outs of one hand: the one given, or else the one worth most."""
    board, scoring = position.board, position.scoring
    if line is None or line not in board.lines:
        invitation = "Choose a line, by the % at its end, to see what it can still become."
        return Scene([blocks.title("Odds"), blocks.text(invitation)])
    held = board.lines[line]
    heading = [blocks.title(f"Odds for {line}", "exact"), blocks.cards("Holds", held)]
    if len(held) == SIDE:
        made = classify(held)
        done = f"{capital(line)} is finished: {a_hand(made)}, for {counted(scoring[made], 'point')}."
        return Scene([*heading, blocks.text(done)], lines={line: {"lit": True}})
    line_odds = odds(held, seen=position)
    hands = possible_hands(line_odds)
    if hand not in hands:
        hand = _worth_most(line_odds, scoring)
    assert hand is not None
    draws = SQUARES_IN_GRID - board.count - 1
    outs = line_odds.outs(hand)
    head = [
        "Hand",
        f"Ways of {line_odds.total:,}",
        "Filled at random",
        "An out comes" if len(held) == SIDE - 1 else "Outs",
    ]
    return Scene(
        [
            *heading,
            blocks.table(head, [_row(line_odds, each, draws, each is hand) for each in hands]),
            blocks.text(_outs_in_words(line_odds, hand, draws)),
            blocks.deck(f"Unseen cards, and the outs for {a_hand(hand)}", position.seen, outs),
            blocks.text(_card_in_hand(position, line)),
            blocks.note(
                "Filled at random: the next cards drawn go here, whatever they are. "
                f"The card in hand counts as seen. {exclusive_note(line_odds)}"
            ),
        ],
        lines={line: {"lit": True}},
    )


def _worth_most(line_odds: Odds, scoring: Scoring) -> Hand:
    """The improvement that adds most to the line's mean, of those that not just any card would help."""
    floor = scoring[hand_so_far(line_odds.line)]

    def merit(hand: Hand) -> tuple[bool, bool, Fraction]:
        gain = scoring[hand] - floor
        return gain > 0, len(line_odds.outs(hand)) < len(line_odds.unseen), line_odds[hand] * gain

    return max(possible_hands(line_odds), key=merit)


def _comes(line_odds: Odds, hand: Hand, draws: int) -> str:
    return percent(chance_to_draw(outs=len(line_odds.outs(hand)), unseen=len(line_odds.unseen), draws=draws))


def _row(line_odds: Odds, hand: Hand, draws: int, chosen: bool) -> Json:
    return blocks.row(
        capital(hand.label),
        f"{line_odds.ways[hand]:,}",
        percent(line_odds[hand]),
        # Beside a hand that needs several cards, the chance of one of them would mislead.
        _comes(line_odds, hand, draws) if len(line_odds.line) == SIDE - 1 else len(line_odds.outs(hand)),
        bar=float(line_odds[hand]),
        request=blocks.request("odds_hand", hand=str(hand)),
        pressed=chosen,
    )


def _outs_in_words(line_odds: Odds, hand: Hand, draws: int) -> str:
    missing = SIDE - len(line_odds.line)
    words = f"{capital(a_hand(hand))} has {counted(len(line_odds.outs(hand)), 'out')}, ringed below. "
    if not draws:
        return words + "No draws are left, so none will come."
    words += f"In the {counted(draws, 'draw')} left, the chance that one comes at all is "
    words += f"{_comes(line_odds, hand, draws)}."
    return words + (f" The line needs {missing} cards, so one out is only a start." if missing > 1 else "")


def _card_in_hand(position: Position, line: str) -> str:
    held, card = position.board.lines[line], position.card
    if card is None:
        return ""
    must = all(line in square.lines for square in position.legal)
    if len(held) == SIDE - 1:
        return f"The {card.symbol} in hand {'will' if must else 'would'} make it {a_hand(classify([*held, card]))}."
    return f"The {card.symbol} in hand has to go in this line, and the table leaves it out." if must else ""
