"""Reading a variation's moves, and adding them to a chapter's tree."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TypeAlias

from ... import wording
from ...engine.cards import Card
from ...engine.errors import ParseError, PokerSolitaireError, quote
from ...engine.position import Position
from ...engine.squares import SQUARES_IN_GRID, Square, SquareLike
from ...engine.text import QUOTES, tidy
from .content import Branch, Content, Place
from .moves import LessonMove, Moves

#: How deep variations may lie within variations, and how many moves they may have in all.
MAX_DEPTH = 12
MAX_MOVES = 1_000

TypedMoves: TypeAlias = SquareLike | Iterable[SquareLike]
#: A square, and the card for it unless that is the one which was dealt.
TypedMove: TypeAlias = tuple[Card | None, Square]

_ON = r"(?:on|at|to|->|→)"
_MOVE = re.compile(
    rf"[ ,;]*(?:(?:and|then) )*(?:\d\d?[.)] ?)?(?:the )?"
    rf"(?:((?![a-i]\d)[^,;]{{1,20}}?)(?: {_ON})? )??([a-i]\d)(?![^ ,;.])[ ,;.]*",
    re.IGNORECASE,
)


def read_moves(moves: TypedMoves) -> list[TypedMove]:
    """Read squares in the order of play, each with or without its card.

    >>> [(card and str(card), str(square)) for card, square in read_moves("E3, 7♣ on e1 A5")]
    [(None, 'E3'), ('7c', 'E1'), (None, 'A5')]
    """
    with suppress(ParseError):
        return [(None, Square.parse(moves))]  # type: ignore[arg-type]
    typed = ", ".join(map(str, moves)) if isinstance(moves, list | tuple) else moves
    rest = " ".join(tidy(typed, "a variation's moves").split()).strip(QUOTES)
    found: list[TypedMove] = []
    while rest or not found:
        move = _MOVE.match(rest)
        if move is None:
            raise ParseError(
                f"Cannot read {quote(rest)} as a variation's moves. Give squares, as in 'C5 D3', "
                "and name any card that is not the one dealt, as in 'C5, 7c on D3'."
            )
        found.append((Card.parse(move[1]) if move[1] else None, Square.parse(move[2])))
        rest = rest[move.end() :]
    return found


def with_variation(
    content: Content, place: Place, number: int, moves: Sequence[TypedMove]
) -> tuple[Content, Place]:
    """Play some moves from a branch, and give the branch where they end.

    Moves that the tree has already are followed, so variations that begin alike share their beginning.
    """
    start = place
    if number + len(moves) - 1 > SQUARES_IN_GRID:
        raise PokerSolitaireError(
            f"A variation of {len(moves)} moves from move {number} would run past move {SQUARES_IN_GRID}."
        )
    for at, (card, square) in enumerate(moves, start=number):
        try:
            content, place = _with_move(
                content, place, LessonMove(at, card or dealt_card(content, start, at), square)
            )
        except PokerSolitaireError as error:
            raise type(error)(f"Move {at} of the variation cannot be played. {error}") from None
    if len(place.forks) > MAX_DEPTH:
        raise PokerSolitaireError(
            f"Variations can lie {MAX_DEPTH} deep at most. Start a chapter from this position."
        )
    if sum(len(one.line.squares) for chapter in content.chapters for one in chapter.variations()) > MAX_MOVES:
        raise PokerSolitaireError(
            f"A lesson's variations can have {wording.number(MAX_MOVES)} moves in all. "
            "Remove some, or split the lesson."
        )
    return content, place


def already_played(square: Square, number: int) -> PokerSolitaireError:
    return PokerSolitaireError(
        f"{square} is the square that was played at move {number}. "
        "A variation needs another square or another card; a comment is the place for this one."
    )


def find_variation(branch: Branch, number: int, first: SquareLike) -> Branch:
    """The variation of a move that starts with "E3", or with "7c on E3" where that is needed to tell."""
    card, square = read_moves(first)[0]
    found = [one for one in branch.note(number).branches if one.first.square == square]
    if card or len(found) > 1:
        found = [one for one in found if one.first.card == (card or branch.line.before(number).card)]
    if not found:
        named = f"with {card} on {square}" if card else f"on {square}"
        others = "".join(f" There is '{one.first}'." for one in branch.note(number).branches[:3])
        raise PokerSolitaireError(f"Move {number} has no variation {named}.{others}")
    return found[0]


def dealt_card(content: Content, place: Place, number: int) -> Card:
    """The card that a branch has at a move, or else the card of the branch that it left."""
    line = content.branch(place).line
    if number in line.numbers and (card := line.before(number).card):
        return card
    if place.forks:
        return dealt_card(content, place.parent, number)
    raise PokerSolitaireError(f"The game has no card in hand at move {number}. Name one, as in '7c on E1'.")


def _with_move(content: Content, place: Place, move: LessonMove) -> tuple[Content, Place]:
    branch = content.branch(place)
    if move in branch.line.moves:
        return content, place
    if place.forks and place.forks[-1].number == move.number:
        return _with_move(content, place.parent, move)
    if move.number not in branch.numbers:
        return content.with_branch(place, Branch(branch.line.playing(move), branch.notes)), place
    siblings, before = branch.note(move.number).branches, branch.line.before(move.number)
    if all(one.first != move for one in siblings):
        new = Branch(Moves((Position(before.board, None, before.scoring),)).playing(move))
        content = content.with_note(place, move.number, branches=(*siblings, new))
    return content, place.into(move)
