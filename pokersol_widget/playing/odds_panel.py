"""The panel of exact odds for one line of a game."""

from dataclasses import dataclass

from ..analysis.chance.odds import Odds, chance_to_draw, exclusive_note, odds
from ..analysis.chance.outs import hand_so_far
from ..analysis.chance.outs import outs as helpful_cards
from ..engine.board import Board
from ..engine.cards import Card
from ..engine.hands import Hand, classify
from ..engine.position import Position
from ..engine.scoring import Scoring
from ..engine.squares import SIDE, SQUARES_IN_GRID
from ..views import blocks
from ..views.blocks import Block, Scene, action, request
from ..wording import capital, counted, number, percent


@dataclass(frozen=True)
class OddsChoice:
    """The line to look at, the hand whose outs are lit, and whether the card in hand is tried in the line."""

    line: str | None = None
    hand: Hand | None = None
    with_card: bool = False


def lines_in_reach(board: Board) -> dict[str, tuple[Card, ...]]:
    """Every line on show. A floating grid that has yet to settle has more than ten."""
    rows, held = board.reach.rows(), board.lines
    names = [row[0].lines[0] for row in rows] + [square.lines[1] for square in rows[0]]
    return dict.fromkeys(names, ()) | dict(held)


def odds_scene(
    position: Position, choice: OddsChoice, *, with_events: bool = False
) -> tuple[Scene, list[Card]]:
    """What a line can still become, with the outs of one hand: the one chosen, or else the one worth most."""
    line, card, lines = choice.line, position.card, lines_in_reach(position.board)
    buttons = [action("Two events", request("two_events"))] * with_events
    if line is None or line not in lines or card is None:
        invitation = "Choose a line, by the % at its end, to see what it can still become."
        return Scene(
            [blocks.title("Odds"), blocks.text(invitation), blocks.buttons(*buttons) if buttons else None]
        ), []
    held = lines[line]
    outs: list[Card] = []
    shown: list[Block | None] = [blocks.title(f"Odds for {line}", "exact")]
    if all(line in square.lines for square in position.legal):
        held = (*held, card)
        shown.append(blocks.note(f"The {card.symbol} in hand has to go in this line, so it is counted in."))
    elif any(line in square.lines for square in position.legal):
        held = (*held, card) if choice.with_card else held
        switches = (
            action(
                f"{word} the {card.symbol}",
                request("odds_card", value=tried),
                pressed=tried == choice.with_card,
            )
            for word, tried in (("Without", False), ("With", True))
        )
        buttons[:0] = switches
    shown.append(blocks.buttons(*buttons) if buttons else None)
    shown.insert(1, blocks.cards("Holds", held))
    if len(held) == SIDE:
        made = classify(held)
        shown.append(blocks.text(f"That is {made.phrase}, for {counted(position.scoring[made], 'point')}."))
    else:
        line_odds = odds(held, seen=position)
        hand = (
            choice.hand
            if choice.hand and line_odds.ways[choice.hand]
            else worth_most(line_odds, position.scoring)
        )
        outs = _outs(line_odds, hand)
        shown += _unfinished(position, line_odds, hand, outs)
    return Scene(shown, lines={line: {"lit": True}}), outs


def _unfinished(position: Position, line_odds: Odds, hand: Hand, outs: list[Card]) -> list[Block | None]:
    left = SQUARES_IN_GRID - position.board.count - 1
    # Beside a hand that needs several cards, the chance that one of them comes would mislead.
    needs_one = len(line_odds.line) == SIDE - 1
    ways, total = line_odds.ways, line_odds.total
    rows = [
        blocks.row(
            capital(each.label),
            number(ways[each]),
            percent(ways[each] / total),
            *([_comes(line_odds, ways[each], left)] if needs_one else []),
            bar=round(ways[each] / total, 3),
            request=request("odds_hand", hand=str(each)),
            pressed=each is hand,
        )
        for each in line_odds.possible
    ]
    head = [
        "Hand",
        f"Ways of {number(total)}",
        "Filled at random",
        *(["An out comes"] if needs_one else []),
    ]
    return [
        blocks.table(head, rows),
        blocks.text(_outs_in_words(line_odds, hand, outs, left)),
        blocks.note(
            f"Filled at random: the next cards drawn go here, whatever they are. {exclusive_note(line_odds)}"
        ),
    ]


def _outs(line_odds: Odds, hand: Hand) -> list[Card]:
    """The cards that finish a hand, or in a shorter line those that build on what it holds.

    Nearly every card is in some way to finish a short line, so ``Odds.outs`` would light them all.
    """
    line = line_odds.line
    if len(line) < SIDE - 1 and (not line or hand is hand_so_far(line)):
        return []
    return helpful_cards(line_odds.line, hand, line_odds.unseen)


def worth_most(line_odds: Odds, scoring: Scoring) -> Hand:
    """The improvement that adds most to the line's mean."""
    floor = scoring[hand_so_far(line_odds.line)]

    def merit(hand: Hand) -> tuple[bool, int]:
        return scoring[hand] > floor, line_odds.ways[hand] * (scoring[hand] - floor)

    return max(line_odds.possible, key=merit)


def _comes(line_odds: Odds, outs: int, left: int) -> str:
    return percent(chance_to_draw(outs=outs, unseen=len(line_odds.unseen), draws=left))


def _outs_in_words(line_odds: Odds, hand: Hand, outs: list[Card], left: int) -> str:
    line = line_odds.line
    if not outs:
        return f"{capital(hand.phrase)} waits on no particular card here."
    chance = _comes(line_odds, len(outs), left)
    comes = f"In the {counted(left, 'draw')} left, the chance that one comes at all is {chance}."
    if len(line) == SIDE - 1:
        return f"{capital(hand.phrase)} has {counted(len(outs), 'out')}, ringed below. {comes}"
    ringed = f"Ringed below: {counted(len(outs), 'card')} that would"
    if all(hand_so_far((*line, card)) is hand for card in outs):
        return f"{ringed} make {hand.phrase}. {comes}"
    return f"{ringed} build towards {hand.phrase}. {comes} The hand needs more than one."
