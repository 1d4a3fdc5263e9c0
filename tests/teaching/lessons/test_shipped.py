"""What the shipped lessons say, against the engine and against counts made here."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, prod

import pytest

import pokersol_widget as ps
from pokersol_widget.teaching.questions import Ask, Quiz, accepted, judge
from tests.teaching.lessons.examples import SHIPPED

LESSONS = [ps.Lesson.load(path) for path in SHIPPED]
CHAPTERS = {chapter.title: chapter for lesson in LESSONS for chapter in lesson.content.chapters}
each_chapter = pytest.mark.parametrize("chapter", CHAPTERS.values(), ids=CHAPTERS)


def questions(chapter, kind):
    return [
        (chapter.line.before(number), question)
        for number, note in chapter.notes.items()
        for question in note.questions
        if isinstance(question, kind)
    ]


def cited(quiz):
    return [one for one in ps.Principle if f"**{one.label.lower()}**" in quiz.explanation.lower()]


@each_chapter
def test_a_move_is_a_mistake_just_if_it_is_marked_as_one(chapter):
    for branch in (chapter, *chapter.variations()):
        for number, _, square in branch.line.moves:
            is_mistake = ps.hint(branch.line.before(number)).is_mistake(square)
            assert is_mistake == (branch.note(number).mark == "?"), (number, square)


@each_chapter
def test_a_quiz_accepts_the_engines_best_squares_for_the_principle_that_it_cites(chapter):
    ((position, quiz),) = questions(chapter, Quiz)
    hint, right, wrong = (
        ps.hint(position),
        accepted(quiz, position),
        {slip.wrong: slip.reply for slip in quiz.slips},
    )
    assert right == hint.best_squares or (quiz.within and hint.exact)
    assert hint.exact or quiz.accept, "An estimate can change, so list the squares."
    assert all(hint.is_mistake(square) for square in set(position.legal) - set(right))
    assert not set(right) & set(wrong)
    assert set(cited(quiz)) <= {principle for square in wrong for principle in hint.principles(square)}


def test_the_course_has_each_principle_in_two_positions():
    quizzes = [quiz for chapter in CHAPTERS.values() for _, quiz in questions(chapter, Quiz)]
    counts = Counter(principle for quiz in quizzes for principle in cited(quiz))
    assert [principle for principle in ps.Principle if counts[principle] < 2] == []


def test_a_hand_that_a_comment_names_is_on_the_board():
    sizes = {"pair": [2], "two pair": [2, 2], "three of a kind": [3], "four of a kind": [4]}
    checked = 0
    for branch in (part for chapter in CHAPTERS.values() for part in (chapter, *chapter.variations())):
        for number, note in branch.notes.items():
            board = branch.line.after(number)
            for hand, line in re.findall(r"makes (?:a )?([a-z ]+?) in (row \d|column [A-E])", note.comment):
                checked += 1
                assert line in branch.line.played(number).lines
                if hand in sizes:
                    counts = Counter(card.rank for card in board.lines[line]).values()
                    assert [count for count in counts if count > 1] == sizes[hand], note.comment
                else:
                    assert board.hands[line] == ps.Hand.parse(hand), note.comment
    assert checked > 30


def at(title, number=None):
    """The position of a chapter's questions, or of one of its moves."""
    chapter = CHAPTERS[title]
    return chapter.line.before(number) if number else questions(chapter, Quiz)[0][0]


def outs(position, wanted):
    """How many unseen cards are among some cards, ranks or suits, as in "6c Jc", "5 T" and "h"."""
    return sum(any(part in str(card) for part in wanted.split()) for card in position.unseen)


def comes(position, wanted, at_least=1):
    hits, total, draws = outs(position, wanted), len(position.unseen), 24 - position.board.count
    ways = sum(comb(hits, count) * comb(total - hits, draws - count) for count in range(at_least, draws + 1))
    return Fraction(ways, comb(total, draws))


def straights_with(*ranks):
    return sum(set(ranks) <= set(range(low, low + 5)) for low in range(1, 11))


def improving_both(position, square):
    def score(card, line):
        return position.scoring[position.board.place(square, card).hands[line]]

    lines = ps.Square.parse(square).lines
    return sum(
        all(score(card, line) > score(position.card, line) for line in lines) for card in position.unseen
    )


def test_every_answer_and_slip_is_what_a_count_gives():
    dump, draws, eights = (
        at("A line that scores nothing"),
        at("Three draws"),
        at("Two flushes and a straight"),
    )
    two, three = comes(dump, "d", 2), comes(dump, "d", 3)
    expected = {
        "Seven cards": [[ps.odds("Kh 7h", seen="7s")["flush"], Fraction(11, 49) ** 3, Fraction(11, 49)]],
        "Find the crossing": [[comes(at("Find the crossing"), "7c"), Fraction(1, 42)]],
        "The last crossing": [[improving_both(at("The last crossing"), "B2"), 1]],
        "A line that scores nothing": [[two, Fraction(10 * 9, 31 * 30), two - three]],
        "A draw worth waiting for": [
            [comes(at("A draw worth waiting for"), "6c Jc"), Fraction(2 * 8, 35), Fraction(2, 35)]
        ],
        "Three draws": [
            [comes(draws, "7"), Fraction(4, 29), Fraction(8, 29)],
            [comes(draws, "h"), Fraction(9, 29), Fraction(18, 29)],
        ],
        "Two flushes and a straight": [[comes(eights, "8"), comes(draws, "7")]],
        "One card from a royal flush": [[comes(at("One card from a royal flush"), "Ts"), Fraction(1, 29)]],
        "The second card": [
            [Fraction(outs(ps.Position(ps.Board(), "7d"), "7 d"), 51), Fraction(17, 52), Fraction(16, 51)]
        ],
        "Next-door clubs": [[straights_with(7, 8), straights_with(7)]],
        "Two straights, one card": [[outs(at("Two straights, one card"), "5 T"), 8]],
    }
    found = {
        title: [[ask.answer.value, *(slip.number.value for slip in ask.slips)] for _, ask in asks]
        for title, chapter in CHAPTERS.items()
        if (asks := questions(chapter, Ask))
    }
    assert found == expected


def test_a_question_accepts_the_figure_that_its_explanation_gives():
    asks = [ask for chapter in CHAPTERS.values() for _, ask in questions(chapter, Ask)]
    shown = [(ask, figure) for ask in asks for figure in re.findall(r"\\approx ([\d.]+)\\%", ask.explanation)]
    assert len(shown) == 6
    for ask, figure in shown:
        assert judge(ask, ps.Position(ps.Board()), f"{figure}%")[0] == "right", figure


def test_every_formula_comes_to_its_questions_answer():
    asks = [ask for chapter in CHAPTERS.values() for _, ask in questions(chapter, Ask)]
    formulas = [(ask, text) for ask in asks for text in re.findall(r"\$([^$]*frac[^$]*)\$", ask.explanation)]
    assert len(formulas) == 9
    for ask, formula in formulas:
        python = re.sub(r"(\d)\\binom", r"\1*\\binom", formula.partition("\\approx")[0]).replace(
            "\\cdot", "*"
        )
        python = re.sub(r"\\binom\{(\d+)\}\{(\d+)\}", r"comb(\1, \2)", python)
        python = re.sub(r"\\frac\{(.+?)\}\{(.+?)\}", r"Fraction(\1, \2)", python)
        assert {eval(side) for side in python.split("=")} == {ask.answer.value}, formula


def figures_in_the_prose():
    """Each phrase that has a figure in it, written here from the engine."""
    american, english = ps.AMERICAN, ps.ENGLISH
    first, crossing, dump = at("Seven cards"), at("Find the crossing"), at("A line that scores nothing")
    waiting, draws, fourth = at("A draw worth waiting for"), at("Three draws"), at("Three draws", 24)
    eights, royal = at("Two flushes and a straight"), at("One card from a royal flush")
    splits = [counts for counts in product((0, 5, 10), repeat=4) if sum(counts) == 25]
    five_flushes = sum(prod(comb(13, count) for count in counts) for counts in splits) / comb(52, 25)
    chances = {"Straight": comes(draws, "7"), "Full house": comes(draws, "Q 4"), "Flush": comes(draws, "h")}
    royal_gain = american["royal flush"] - american["flush"]

    for position in (crossing, waiting):
        yield f"{len(position.unseen)} unseen cards, and {24 - position.board.count} of them"
    for table in (american, english):
        for hand, chance in chances.items():
            gain = table[hand] - (table["two pair"] if hand == "Full house" else 0)
            yield f"| {hand} | {float(chance):.0%} | {gain} | {float(chance * gain):.1f} |"
    yield from (f"| {hand} | {american[hand]} | {english[hand]} |" for hand in chances)
    yield f"flush scores {american['flush']}, a full house {american['full house']}"
    yield f"four of a kind {american['four of a kind']}"
    yield f"{len(first.unseen)} unseen cards, of which {outs(first, 'h')} are hearts"
    yield f"see {24 - first.board.count} more cards"
    yield f"among them is {float(comes(first, 'h', 3)):.1%}"
    yield f"only {five_flushes:.1%} of deals"
    yield f"{outs(dump, 'd')} diamonds among the {len(dump.unseen)} unseen"
    yield f"better than E3 by {float(ps.hint(dump).loss('E3')):.1f} points"
    yield f"the {52 - 25} cards that are never dealt"
    yield f"{outs(draws, 'h')} hearts among"
    yield f"the {len(draws.unseen)} unseen"
    yield f"straight scores {american['straight']} and a flush {american['flush']}"
    yield f"full house scores {american['full house']}, where row 3 has {american['two pair']}"
    yield f"flush has {outs(fourth, 'h')} outs, and the full house would have {outs(fourth, 'Q 4')}"
    yield f"spade flush, which has {outs(eights, 's')} outs"
    yield f"club flush, which has {outs(eights, 'c')} outs"
    alike, houses = at("Two flushes that look alike"), at("Two full houses")
    yield f"only {outs(alike, 'h')} hearts are unseen, against {outs(alike, 'c')} clubs"
    yield f"two pair has {outs(houses, 'Q 6')} out. The three jacks have {outs(houses, '5')} fives"
    yield f"for {american['flush']} points"
    yield f"straight flush, for {american['straight flush']}"
    yield f"only {float(comes(at('A flush now, or a straight flush later?'), '4h 9h')):.1%} of deals"
    yield f"gain {royal_gain} points over the flush"
    yield f"times its chance is only {float(royal_gain * comes(royal, 'Ts')):.1f}"
    yield f"{13 - 1} other diamonds and {4 - 1} other sevens"
    yield f"all {outs(at('Four in a row'), '5 T')} of them are unseen"
    yield f"needs a ten, and has {outs(at('Two straights, one card'), 'T')} outs"
    yield f"full house gains {english['full house'] - english['two pair']} here"
    yield f"each come {float(chances['Straight']):.0%} of the time, and the flush {float(chances['Flush']):.0%}"


def test_every_figure_in_the_prose_is_the_engines():
    text = "\n".join(path.read_text(encoding="utf-8") for path in SHIPPED)
    for phrase in figures_in_the_prose():
        assert phrase in text
        text = text.replace(phrase, "")
    structure = (
        r"^(?:#|<!--|- \w+: |\d+\.? ).*|\$+[^$]+\$+|(?:[Rr]ows?|move) \d+(?: and \d)?|[A-E]\d|\d+[♣♦♥♠]"
    )
    assert re.findall(r".*\d.*", re.sub(structure, "", text, flags=re.MULTILINE)) == []


def test_the_outcomes_that_the_comments_describe():
    def score(branch):
        return branch.line.end.board.score(ps.AMERICAN)

    draws, dump = CHAPTERS["Three draws"], CHAPTERS["A line that scores nothing"]
    assert list(ps.hint(at("Three draws")).expected) == ["E1", "E3", "A5"]
    assert score(draws.note(23).branches[0]) > score(draws)
    assert score(dump.note(21).branches[0]) < score(dump)
    assert dump.line.end.board.hands["column E"] == ps.Hand.HIGH_CARD
    assert (straights_with(8, 9), straights_with(9, 12), straights_with(7, 11)) == (4, 2, 1)
