"""Each kind of problem solved the slow way, from its prompt and its board alone: by listing the deals."""

import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations, product
from math import comb, isqrt, perm, prod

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


SUITS = {"club": "c", "diamond": "d", "heart": "h", "spade": "s"}
TOPS = dict(zip(["four", "five", "six", "seven", "eight", "nine", "ten"], range(4, 11), strict=True))


def kinds(prompt):
    """A test for each kind of card that a prompt names."""
    tests = {word: lambda card, suit=suit: card.suit == suit for word, suit in SUITS.items()}
    tests |= {f"two to {word}": lambda card, top=top: card.rank <= top for word, top in TOPS.items()}
    tests |= {"is red": lambda card: card.suit in "dh", "is black": lambda card: card.suit in "cs"}
    tests["jack"] = lambda card: card.rank in (11, 12, 13)
    return [tests[word] for word in re.findall("|".join(tests), prompt)]


def aims(problem):
    """For each line that a prompt shows, whether a card makes the hand that the prompt names for it."""
    held = re.findall(r"(?:Row \d|Column \w) holds (.+?)\.", problem.prompt)
    hands = [ps.Hand.parse(words.removeprefix("a ")) for words in re.findall(HAND, problem.prompt)]
    return [
        lambda card, line=line, hand=hand: ps.classify((*line, card)) is hand
        for line, hand in zip(map(ps.parse_cards, held), hands, strict=True)
    ]


def scores(problem):
    """For each line that a prompt shows, what it scores with each unseen card."""
    lines = map(ps.parse_cards, re.findall(r"holds (.+?)\.", problem.prompt))
    return [[ps.AMERICAN[ps.classify((*line, card))] for card in problem.position.unseen] for line in lines]


def figure(problem, pattern):
    return Fraction(re.search(pattern, problem.prompt)[1])


def hands_of(problem, sort):
    """How many sets of the cards that a prompt deals have each count of each sort of card."""
    dealt, found = int(figure(problem, r"(\d+) (?:more )?cards")), {(): 1}
    sizes = Counter(map(sort, problem.position.unseen))
    for size in sizes.values():
        found = {
            (*counts, taken): ways * comb(size, taken)
            for counts, ways in found.items()
            for taken in range(min(size, dealt - sum(counts)) + 1)
        }
    return [
        (Counter(dict(zip(sizes, counts, strict=True))), ways)
        for counts, ways in found.items()
        if sum(counts) == dealt
    ]


def mean(weighted):
    values, weights = zip(*weighted, strict=True)
    return Fraction(sum(value * weight for value, weight in zip(values, weights, strict=True)), sum(weights))


def comoment(weighted):
    """The mean product of two values' distances from their means."""
    x_mean, y_mean = (mean((pair[at], weight) for pair, weight in weighted) for at in (0, 1))
    return mean(((x - x_mean) * (y - y_mean), weight) for (x, y), weight in weighted)


def by_kinds(problem):
    tests = kinds(problem.prompt)
    sets = hands_of(problem, lambda card: next((at for at, test in enumerate(tests) if test(card)), None))
    return [([counts[at] for at in range(len(tests))], ways) for counts, ways in sets]


def addition_rule(problem):
    if "each of these suits" in problem.prompt:
        return mean((all(counts), ways) for counts, ways in by_kinds(problem))
    one, other = aims(problem) or kinds(problem.prompt)
    return share(problem.position.unseen, lambda card: one(card) or other(card))


def independence(problem):
    unseen = problem.position.unseen
    if problem.choices:
        one, other = kinds(problem.prompt)
        return "yes" if share(unseen, one, other) == share(unseen, one) else "no"
    if "exactly one" in problem.prompt:
        mine, theirs = (list(map(aim, unseen)) for aim in aims(problem))
        return share(product(mine, theirs), lambda both: both[0] != both[1])
    (aim,), right = aims(problem), figure(problem, r"(\d+/\d+)")
    peeks = product(map(aim, unseen), *[[(True, right), (False, 1 - right)]] * 2)
    return mean((out == one == other, p * q) for out, (one, p), (other, q) in peeks)


def total_probability(problem):
    unseen, (aim, *others) = problem.position.unseen, aims(problem)
    if others:
        most = figure(problem, r"shows (\d)")
        return share(product(range(1, 7), unseen), lambda one: (aim if one[0] <= most else others[0])(one[1]))
    outs = set(filter(aim, unseen))
    if shares := re.findall(r"\d+/\d+", problem.prompt):
        is_out = [card in outs for card in unseen]
        return sum(Fraction(each) * share(combinations(is_out, at), any) for at, each in enumerate(shares, 1))
    (kind,) = kinds(problem.prompt)
    return mean(((one if kind(one) else other) in outs, 1) for one, other in permutations(unseen, 2))


def linearity(problem):
    unseen = problem.position.unseen
    if hopes := aims(problem):
        gaps = [
            next(square for square in problem.position.legal if name in square.lines)
            for name in problem.highlight
        ]
        places, hits = sorted(set(gaps)), [tuple(hope(card) for hope in hopes) for card in unseen]
        return mean(
            (sum(cards[places.index(gap)][at] for at, gap in enumerate(gaps)), ways)
            for cards, ways in Counter(permutations(hits, len(places))).items()
        )
    if "match" not in problem.prompt:
        return mean((count, ways) for (count,), ways in by_kinds(problem))
    # The number of sets with so many cards and so many matches, rank by rank.
    sets = Counter({(0, 0): 1})
    for size in Counter(card.rank for card in unseen).values():
        earlier, sets = sets, Counter()
        for ((cards, matches), ways), taken in product(earlier.items(), range(size + 1)):
            sets[cards + taken, matches + comb(taken, 2)] += ways * comb(size, taken)
    dealt = figure(problem, r"(\d+) more cards")
    return mean((matches, ways) for (cards, matches), ways in sets.items() if cards == dealt)


def variance(problem):
    if points := scores(problem):
        return comoment([((x, x), 1) for x in points[0]])
    return comoment([((x, x), ways) for (x,), ways in by_kinds(problem)])


def binomial(problem):
    (aim,), unseen = aims(problem), problem.position.unseen
    outs = sum(map(aim, unseen))
    if "one by one" in problem.prompt:
        # With the first out in one place, the others have the later places to choose from.
        return mean((at, comb(len(unseen) - at, outs - 1)) for at in range(1, len(unseen) + 1))
    tries = int(figure(problem, r"(\d) tries"))
    orders = {
        hits: prod(outs if hit else len(unseen) - outs for hit in hits)
        for hits in product((1, 0), repeat=tries)
    }
    if "until" in problem.prompt:
        return share(orders, lambda hits: sum(hits) == hits[-1] == 1)
    return share(orders, lambda hits: sum(hits) == figure(problem, r"exactly (\d)"))


def covariance(problem):
    if points := scores(problem):
        return comoment([(pair, 1) for pair in zip(*points, strict=True)])
    if asked := re.findall(r"[XY] = (\d)", problem.prompt):
        return mean((counts == list(map(int, asked)), ways) for counts, ways in by_kinds(problem))
    return comoment(by_kinds(problem))


def standard_error(problem):
    is_share = "share" in problem.prompt
    values = map(aims(problem)[0], problem.position.unseen) if is_share else scores(problem)[0]
    spread = comoment([((x, x), 1) for x in values])
    if "least number" in problem.prompt:
        margin = figure(problem, r"at most ([\d.]*\d)")
        return next(games for games in range(1, 999) if 2 * (spread / games) ** 0.5 <= margin)
    return root(spread / figure(problem, r"(\d+) times"))


def root(square):
    found = Fraction(isqrt(square.numerator), isqrt(square.denominator))
    assert found**2 == square
    return found


def solve(problem):
    for topic in (
        addition_rule,
        independence,
        total_probability,
        linearity,
        variance,
        binomial,
        covariance,
        standard_error,
    ):
        if topic.__name__ == problem.topic.replace(" ", "_"):
            return topic(problem)
    if problem.topic == "best square":
        return best_squares(problem.position)
    return BY_TOPIC[problem.topic](Read(problem))


def evaluate(latex):
    """The value of a sum in LaTeX, or None if it names an event."""
    text = re.sub(r"\\left|\\right", "", latex.replace(r"\times", "*"))
    text = re.sub(r"\^\{(\d)\}", r"**\1", text)
    text = re.sub(r"\\binom\{(\d+)\}\{(\d+)\}", r"[\1,\2]", text).replace("][", "]*[")
    text = re.sub(r"\\frac\{([^{}]+)\}\{([^{}]+)\}", r"((\1)/(\2))", text).replace(r"\div", "/")
    text = re.sub(r"\\sqrt\{(.+)\}", r"√(\1)", text)
    if re.search("[A-Za-z]", text):
        return None
    text = re.sub(r"[\d.]+", r"F('\g<0>')", text).replace("[", "C(").replace("]", ")")
    return eval(
        text.replace("√", "root"),
        {"root": root, "F": Fraction, "C": lambda n, k: prod((n - i) / (i + 1) for i in range(int(k)))},
    )
