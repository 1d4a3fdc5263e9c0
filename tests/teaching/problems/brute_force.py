"""Each kind of problem solved the slow way, from its prompt and its board alone: by listing the deals."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import perm, prod

import pokersol_widget as ps

HAND = "a flush|a straight|a full house|two pair"


class Read:
    """What a student reads in a problem."""

    def __init__(self, problem):
        self.prompt, self.position = problem.prompt, problem.position
        self.unseen = problem.position.unseen
        self.to_come = 25 - problem.position.board.count
        name, cards = re.match(r"(Row \d|Column \w) holds (.+?)\.", self.prompt).groups()
        self.line = ps.parse_cards(cards)
        assert self.line == self.position.board.lines[name]
        hand = re.search(HAND, self.prompt)
        self.hand = hand and ps.Hand.parse(hand[0].removeprefix("a "))
        for said in re.findall(r"(\d+) (?:more cards to deal|cards (?:still )?to be dealt)", self.prompt):
            assert int(said) == self.to_come

    def number(self, pattern):
        return int(re.search(pattern, self.prompt)[1])

    def fraction(self):
        return Fraction(re.search(r"\d+/\d+", self.prompt)[0])

    def makes(self, *cards):
        return ps.classify((*self.line, *cards)) is self.hand

    def is_suited(self, card):
        return card.suit == self.line[0].suit

    def fillings(self):
        return list(combinations(self.unseen, 5 - len(self.line)))

    def deals(self, is_hit):
        """Every order of hits and misses in the cards to come, with the number of deals that give it."""
        hits = sum(map(is_hit, self.unseen))
        found = {
            order: perm(hits, sum(order)) * perm(len(self.unseen) - hits, self.to_come - sum(order))
            for order in product((True, False), repeat=self.to_come)
        }
        assert sum(found.values()) == perm(len(self.unseen), self.to_come)
        return found


def share(weights, event, given=lambda _: True):
    allowed = {outcome: weight for outcome, weight in Counter(weights).items() if given(outcome)}
    return Fraction(
        sum(weight for outcome, weight in allowed.items() if event(outcome)), sum(allowed.values())
    )


def ways(read):
    return sum(read.makes(*cards) for cards in read.fillings())


def random_line(read):
    return share(read.fillings(), lambda cards: read.makes(*cards))


def out_comes(read):
    return share(read.deals(read.makes), any)


def at_least(read):
    needed = read.number(r"at least (\d)")
    return share(read.deals(read.is_suited), lambda order: sum(order) >= needed)


def conditional(read):
    if colour := re.search(r"only that it is (\w+)", read.prompt):
        return share(read.unseen, read.makes, lambda card: (card.suit in "dh") == (colour[1] == "red"))
    if "none of the next" in read.prompt:
        misses = read.number(r"none of the next (\d+)")
        assert misses + read.number(r"the last (\d+)") == read.to_come
        return share(read.deals(read.makes), any, lambda order: not any(order[:misses]))
    suited = [tuple(map(read.is_suited, cards)) for cards in read.fillings()]
    return share(suited, all, any)


def bayes(read):
    if "peeks" in read.prompt:
        right = read.fraction()
        told = {(card, true): right if true else 1 - right for card in read.unseen for true in (True, False)}
        return share(told, lambda one: read.makes(one[0]), lambda one: read.makes(one[0]) == one[1])
    deals = read.deals(read.makes)
    if "Later you hear" in read.prompt:
        return share(deals, lambda order: order[0], any)
    chosen = {True: read.fraction(), False: 1 - read.fraction()}
    games = {(waits, order): chosen[waits] * deals[order] for waits in chosen for order in deals}
    return share(games, lambda game: game[0], lambda game: any(game[1]) if game[0] else game[1][0])


def expected_points(read):
    scores = [ps.AMERICAN[ps.classify((*read.line, card))] for card in read.unseen]
    if "filled at random" in read.prompt:
        return Fraction(sum(scores), len(scores))
    (missed, made), deals = sorted(set(scores)), read.deals(read.makes)
    return Fraction(
        sum((made if any(order) else missed) * n for order, n in deals.items()), sum(deals.values())
    )


def best_squares(position):
    totals = {}
    for square in position.legal:
        board = position.board.place(square, position.card)
        (last,) = board.legal
        totals[square] = sum(board.place(last, card).score() for card in position.unseen)
    return tuple(square for square, total in totals.items() if total == max(totals.values()))


BY_TOPIC = {
    "outs": ways,
    "random line": random_line,
    "ways": ways,
    "out comes": out_comes,
    "at least": at_least,
    "conditional": conditional,
    "bayes": bayes,
    "expected points": expected_points,
}


def solve(problem):
    if problem.topic == "best square":
        return best_squares(problem.position)
    return BY_TOPIC[problem.topic](Read(problem))


def evaluate(latex):
    """The value of a sum in LaTeX, or None if it names an event."""
    text = latex.replace(r"\times", "*")
    text = re.sub(r"\\binom\{(\d+)\}\{(\d+)\}", r"[\1,\2]", text).replace("][", "]*[")
    text = re.sub(r"\\frac\{([^{}]+)\}\{([^{}]+)\}", r"((\1)/(\2))", text).replace(r"\div", "/")
    if re.search("[A-Za-z]", text):
        return None
    text = re.sub(r"[\d.]+", r"F('\g<0>')", text).replace("[", "C(").replace("]", ")")
    return eval(text, {"F": Fraction, "C": lambda n, k: prod((n - i) / (i + 1) for i in range(int(k)))})
