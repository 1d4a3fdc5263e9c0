"""A first draft of a lesson, from the review of a played game."""

from collections.abc import Sequence
from dataclasses import replace

from ... import wording
from ...analysis.hints.comparison import avoiding, rival
from ...analysis.hints.review import Review, ReviewedMove, review
from ...analysis.hints.sentences import headline
from ...analysis.strategies import greedy
from ...engine.errors import PokerSolitaireError, quote
from ...engine.game import Game
from ...engine.hands import Hand
from ...engine.scoring import AMERICAN, Scoring
from ...engine.squares import SQUARES_IN_GRID
from ...wording import counted, listed
from ..questions import Quiz
from .content import Branch, ChapterContent, Content, Place
from .moves import Moves
from .notes import read_title
from .worksheet import given_away

MOST_MISTAKES = 4
MOST_FINDS = 2
#: The least loss that earns each mark, in American points.
MISTAKE_MARKS = {"??": 5.0, "?": 1.5, "?!": 0.0}
#: A best move is a "find", and is marked as good, if it leads the obvious move by more than this.
FIND = 1.5

_COMMON_HANDS = (Hand.PAIR, Hand.TWO_PAIR, Hand.THREE_OF_A_KIND, Hand.STRAIGHT, Hand.FLUSH, Hand.FULL_HOUSE)


def draft(reviewed: Review, title: str = "") -> Content:
    if not isinstance(reviewed, Review):
        raise PokerSolitaireError(f"Cannot draft a lesson from {quote(reviewed)}. Pass review(game).")
    moves = _moves(reviewed)
    line = Moves(tuple(move.position for move in moves), tuple(move.square for move in moves[:-1]))
    default = f"A game of {counted(reviewed.score, 'point')}" if reviewed.is_over else "A game so far"
    blank = Content((ChapterContent(line.placing(moves[-1].square)),), read_title(title or default))
    return _filled(blank, 0, reviewed)


def with_draft(content: Content, index: int = 0) -> Content:
    """Fill a chapter's gaps from a review of its own game. A move that has notes is left as it is."""
    line = content.chapters[index].line
    known = [position.card for position in line.positions if position.card]
    cards = [*known, *line.end.unseen][: SQUARES_IN_GRID - line.start.board.count]
    game = Game(cards=cards, start=line.start)
    for square in line.squares:
        game.place(square)
    return _filled(content, index, review(game))


def _moves(reviewed: Review) -> Sequence[ReviewedMove]:
    if not reviewed.moves:
        raise PokerSolitaireError("This game has no moves to draft from. Play some, or use Lesson(game).")
    return reviewed.moves


def _filled(content: Content, index: int, reviewed: Review) -> Content:
    place, scale = Place(index), _scale(reviewed.scoring)
    moves, noted = _moves(reviewed), content.chapters[index].notes
    mistakes = sorted((move for move in moves if move.is_mistake), key=lambda move: -move.loss)
    finds = sorted(moves, key=lambda move: -_lead(move))
    finds = [move for move in finds if _lead(move) > FIND * scale]
    luckiest = max(moves, key=lambda move: abs(float(move.luck)))
    if abs(float(luckiest.luck)) > FIND * scale and luckiest.number not in noted:
        content = content.with_note(place, luckiest.number, comment=_luck(luckiest))
    for move in mistakes[:MOST_MISTAKES] + finds[:MOST_FINDS]:
        if move.number not in noted:
            content = _with_quiz(_with_turning_point(content, place, move, scale), place, move)
    chapter = content.chapters[index]
    if len(content.chapters) > 1:
        chapter = replace(chapter, introduction=chapter.introduction or _introduction(chapter))
        return content.with_branch(place, chapter)
    return replace(
        content,
        introduction=content.introduction or _introduction(chapter),
        conclusion=content.conclusion or reviewed.summary(),
    )


def _with_turning_point(content: Content, place: Place, move: ReviewedMove, scale: float) -> Content:
    earlier = content.branch(place).note(move.number).comment
    comment = "\n\n".join(filter(None, [earlier, move.hint.why(move.square)]))
    if not move.loss:
        return content.with_note(place, move.number, comment=comment, mark="!", highlight=move.square.lines)
    return content.with_note(
        place,
        move.number,
        comment=comment,
        mark=next(mark for mark, least in MISTAKE_MARKS.items() if move.loss >= least * scale),
        highlight=(str(move.best_square),),
        branches=(Branch(Moves((move.position,)).placing(move.best_square)),),
    )


def _with_quiz(content: Content, place: Place, move: ReviewedMove) -> Content:
    """Add a quiz, unless a worksheet would have to leave it out, or leave out another for it."""
    mistake = move.square if move.loss else rival(move.hint)
    assert mistake
    # The quiz's answer is brief, since the comment that follows it gives the whole reason.
    quiz = Quiz("", accept=avoiding(move.hint, mistake), explanation=headline(move.hint, mistake))
    quizzed = content.with_note(place, move.number, questions=(quiz,))
    return quizzed if given_away(quizzed).keys() <= given_away(content).keys() else content


def _lead(move: ReviewedMove) -> float:
    """How far a best move is ahead of the obvious one, which is taken to be greedy play's."""
    obvious = greedy(move.position)
    return float(move.hint.loss(obvious)) if move.hint.is_mistake(obvious) and not move.loss else 0


def _luck(move: ReviewedMove) -> str:
    way = "raised" if move.luck > 0 else "lowered"
    return (
        f"The {move.card.symbol} was the game's biggest swing of luck: it {way} the expected final score by "
        f"about {wording.points(abs(float(move.luck)), move.position.scoring)}."
    )


def _introduction(chapter: ChapterContent) -> str:
    """It promises only the quizzes that the chapter has."""
    opening = f"This game was played under the {chapter.line.start.scoring.label} table."
    quizzed = [
        at for at, note in chapter.notes.items() if any(isinstance(one, Quiz) for one in note.questions)
    ]
    if not quizzed:
        return opening
    return (
        f"{opening} At move{'s' * (len(quizzed) > 1)} {listed(quizzed)} "
        "you can choose a square before you see the one that was played."
    )


def _scale(scoring: Scoring) -> float:
    """What an American point is worth under a table, going by the hands that most lines make."""
    return sum(abs(scoring[hand]) for hand in _COMMON_HANDS) / sum(AMERICAN[hand] for hand in _COMMON_HANDS)
