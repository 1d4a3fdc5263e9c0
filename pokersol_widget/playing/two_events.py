"""Two events chosen by clicking: their exact chances, a picture of them, and deals that settle on them."""

import random
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..analysis.arguments import whole_number
from ..analysis.chance.events import MAX_DEALS, Event
from ..analysis.chance.odds import odds
from ..analysis.chance.pictures import Chances, decimal, figure, joint, tree, venn
from ..analysis.chance.probability import independent
from ..analysis.chance.space import Cards, Space
from ..engine.board import Board
from ..engine.cards import DECK, RANK_NAMES, RANKS, SUIT_NAMES, Card, spell
from ..engine.errors import PokerSolitaireError, quote
from ..engine.hands import HANDS
from ..engine.squares import SIDE, SQUARES_IN_GRID, parse_line
from ..views import blocks
from ..views.blocks import Block, Panels, action, request
from ..views.board import board_svg, describe
from ..views.drawing import with_theme_colours
from ..views.screen import Screen, never_stale
from ..wording import capital, counted, listed, number
from .explore import deal_buttons, settling
from .odds_panel import lines_in_reach, worth_most

_KINDS = [*SUIT_NAMES.values(), "red", "black", "face", *(RANK_NAMES[rank] for rank in reversed(RANKS))]
_PICTURES: dict[str, Callable[[Event, Event], Chances]] = {"table": joint, "tree": tree, "venn": venn}
#: The four things that a deal can do. A deal is stored as its place in this list.
_OUTCOMES = [(False, False), (False, True), (True, False), (True, True)]
_POINTS_ON_CHART = 120


class _Question(NamedTuple):
    python: str
    #: The outcomes that count for it, and those that it is asked among.
    hits: list[int]
    among: Sequence[int] = range(4)


_QUESTIONS = {
    "P(A)": _Question("A", [2, 3]),
    "P(B)": _Question("B", [1, 3]),
    "P(A and B)": _Question("A & B", [3]),
    "P(A or B)": _Question("A | B", [1, 2, 3]),
    "P(A given B)": _Question("A, given=B", [3], [1, 3]),
    "P(B given A)": _Question("B, given=A", [3], [2, 3]),
}


def _subjects(space: Space, line: str) -> dict[str, tuple[Cards, str]]:
    """The cards that an event may be about, by their words, each with the Python for it."""
    rows = space.position.board.reach.rows()
    found = []
    for names in ([row[0].lines[0] for row in rows], [square.lines[1] for square in rows[0]]):
        # A floating grid shows more than five, which cannot all be in the final grid.
        start = max(0, (len(names) - SIDE) // 2)
        if line in names:
            start = min(max(start, names.index(line) - SIDE + 1), names.index(line))
        found += [(space[name], f's["{name}"]') for name in names[start : start + SIDE]]
    left = len(space.unseen)
    draws = SQUARES_IN_GRID - space.position.board.count - bool(space.position.card)
    found += [(space.card(at), f"s.card({at})") for at in (1, 2) if at <= left]
    found += [
        (space.next(count), f"s.next({count})") for count in sorted({2, SIDE, draws}) if 1 < count <= left
    ]
    return {str(cards): (cards, python) for cards, python in found}


def _one_of(choices: Collection[str], given: object) -> str:
    if not isinstance(given, str) or given not in choices:
        raise PokerSolitaireError(
            f"{quote(given)} is not a choice here. Use {listed(map(repr, choices), 'or')}."
        )
    return given


class TwoEventsScreen(Screen[Panels]):
    """It opens on the fullest unfinished lines, or on ``line`` and the fullest other; with none, on cards to come."""

    def __init__(self, space: Space, line: str = "") -> None:
        super().__init__()
        line = line and parse_line(space.position.board.require_shown(line))
        self._space, self._subjects = space, _subjects(space, line)
        self._known: dict[str, dict[str, tuple[Event, str]]] = {}
        held = lines_in_reach(space.position.board)
        self._lines = {name: held[name] for name in self._subjects if name in held}
        begun = [name for name, cards in self._lines.items() if name == line or 0 < len(cards) < SIDE]
        begun.sort(key=lambda name: (name != line, -len(held[name])))
        first = [(name, self._hope(held[name])) for name in begun[:2]]
        first += [(name, "hearts") for name in [*self._subjects][len(self._lines) :] or self._lines]
        self._chosen = dict(zip("AB", first * 2, strict=False))
        self.picture, self._followed = "tree", "P(A and B)"
        self._rng = random.Random(space.seed)
        self._dealt = np.zeros(0, np.uint8)
        #: The cards of the last deal, by their words.
        self._last: dict[str, list[Card]] = {}
        self.publish()

    def _hope(self, held: tuple[Card, ...]) -> str:
        return worth_most(odds(held, seen=self._seen()), self._space.position.scoring).label

    def _seen(self) -> list[Card]:
        return sorted({*DECK} - {*self._space.unseen})

    def _options(self, about: str) -> dict[str, tuple[Event, str]]:
        """The events that can be asked of some cards, each with the Python for it."""
        if about not in self._known:
            cards, python = self._subjects[about]
            hands = [hand.label for hand in HANDS] if about in self._lines else []
            made = {hand: (cards.makes(hand), f'{python}.makes("{hand}")') for hand in hands}
            self._known[about] = made | {
                kind: (cards.has(kind), f'{python}.has("{kind}")') for kind in _KINDS
            }
        return self._known[about]

    @property
    def events(self) -> tuple[Event, Event]:
        one, other = (self._options(about)[asks][0] for about, asks in self._chosen.values())
        return one, other

    @property
    def counts(self) -> dict[tuple[bool, bool], int]:
        return dict(zip(_OUTCOMES, np.bincount(self._dealt, minlength=4).tolist(), strict=True))

    def drawing(self) -> Chances:
        return _PICTURES[self.picture](*self.events)

    def choose(self, letter: str, about: str, asks: str) -> None:
        with self.one_change():
            options = self._options(_one_of(self._subjects, about))
            self._chosen[_one_of(self._chosen, letter)] = about, _one_of(options, asks)
            self._request_reset()

    @never_stale
    def show(self, picture: str) -> None:
        with self.one_change():
            self.picture = _one_of(_PICTURES, picture)

    @never_stale
    def deal(self, times: int) -> None:
        with self.one_change():
            times = whole_number("times", times, 1, MAX_DEALS)
            seed = self._rng.getrandbits(64)
            one, other = (event.sample(times, seed=seed) for event in self.events)
            # Backwards, so that the last deal is the seed's first, whose cards cost little to look at.
            self._dealt = np.concatenate([self._dealt, (2 * one + other).astype(np.uint8)[::-1]])
            self._last = {
                about: sorted(self._subjects[about][0].apply(frozenset).sample(seed=seed)[0])
                for about, _ in self._chosen.values()
            }

    _request_deal, _request_show = deal, show

    @never_stale
    def _request_about(self, letter: str, value: str) -> None:
        asks = self._chosen[letter][1]
        self.choose(letter, value, asks if value in self._lines or asks in _KINDS else _KINDS[0])

    @never_stale
    def _request_asks(self, letter: str, value: str) -> None:
        self.choose(letter, self._chosen[letter][0], value)

    @never_stale
    def _request_follow(self, name: str) -> None:
        self._followed = _one_of(_QUESTIONS, name)

    @never_stale
    def _request_reset(self) -> None:
        self._dealt = self._dealt[:0]

    def _build(self) -> Panels:
        events, position = self.events, self._space.position
        drawn = self.drawing()
        chances = [Fraction(drawn[outcome]) for outcome in _OUTCOMES]
        exact = {
            name: sum(chances[at] for at in hits) / whole
            for name, (_, hits, among) in _QUESTIONS.items()
            if (whole := sum((chances[at] for at in among), Fraction(0)))
        }
        verdict, deals = _verdict(exact, independent(*events)), self._deals(exact)
        switches = (
            action(capital(name), request("show", picture=name), pressed=name == self.picture)
            for name in _PICTURES
        )
        lines = [about for about, _ in self._chosen.values() if about in self._lines]
        board = board_svg(position.board, card=position.card, highlight=lines)
        held = f" The {position.card.symbol} in hand is only a seen card." if position.card else ""
        rows = [
            [
                blocks.panel(
                    "events",
                    "Two events",
                    [blocks.title("Two events", "exact"), *self._menus(), self._table(exact)],
                ),
                blocks.panel(
                    "drawing",
                    "Picture",
                    [
                        blocks.buttons(*switches),
                        blocks.picture(with_theme_colours(drawn.svg), drawn.alt),
                        blocks.text(verdict),
                    ],
                ),
            ],
            [
                deals,
                blocks.panel(
                    "experiment",
                    "The experiment",
                    [
                        blocks.picture(board, describe(position.board, position.card)),
                        blocks.cards(
                            "Also seen", [card for card in self._seen() if card not in position.seen]
                        ),
                        blocks.note(
                            f"The {counted(len(self._space.unseen), 'unseen card')} are shuffled, and the empty "
                            f"squares are filled at random as they come.{held}"
                        ),
                    ],
                ),
            ],
        ]
        python = blocks.panel("python", "In Python", [blocks.copy("The same in Python", self._python(exact))])
        return {
            "label": "Two events",
            "announcement": blocks.spoken(deals)
            if len(self._dealt)
            else f"A: {events[0]}. B: {events[1]}. {verdict}",
            "panels": [*(blocks.group("gallery", *row) for row in rows), python],
        }

    def _menus(self) -> list[Block]:
        subjects, menus = {name: name for name in self._subjects}, []
        for letter, (about, asks) in self._chosen.items():
            options = {name: str(event) for name, (event, _) in self._options(about).items()}
            menus += [
                blocks.menu(f"{letter} is about", request("about", letter=letter), about, subjects),
                blocks.menu(f"Event {letter}", request("asks", letter=letter), asks, options),
            ]
        return menus

    def _table(self, exact: dict[str, Fraction]) -> Block:
        counts, rows = np.bincount(self._dealt, minlength=4), []
        for name, (_, hits, among) in _QUESTIONS.items():
            deals = int(counts[list(among)].sum())
            rows.append(
                blocks.row(
                    name,
                    figure(exact[name]) if name in exact else "undefined",
                    decimal(int(counts[hits].sum()) / deals) if deals else "–",
                    bar=float(exact.get(name, 0)),
                    request=request("follow", name=name),
                    pressed=name == self._followed,
                )
            )
        return blocks.table(["Chance", "Exact", "Dealt"], rows)

    def _deals(self, exact: dict[str, Fraction]) -> Block:
        name = self._followed
        shown: list[Block | None] = [deal_buttons(len(self._dealt))]
        if not len(self._dealt):
            invitation = blocks.note("Deal, and watch the frequencies settle on the exact chances.")
            return blocks.panel("deals", "Deals", [*shown, invitation])
        _, hits, among = _QUESTIONS[name]
        running = np.isin(self._dealt[np.isin(self._dealt, among)], hits).cumsum(dtype=np.int64)
        kept = f"Of {counted(len(self._dealt), 'deal')}, {name[-2]} happened in {number(len(running))}. " * (
            len(among) < 4
        )
        words = kept
        if len(running):
            what = name[2:-1].partition(" given")[0]
            among_words = "those" if kept else counted(len(running), "deal")
            words += (
                f"{what} happened in {number(int(running[-1]))} of {among_words}: "
                f"{decimal(running[-1] / len(running))}, against an exact {decimal(exact[name])} (dashed)."
            )
            marks = np.unique(np.geomspace(1, len(running), _POINTS_ON_CHART).round().astype(np.int64))
            points = [[int(mark), float(running[mark - 1] / mark)] for mark in marks]
            shown.append(settling(words, float(exact[name]), points, decimal))
        happened = ("neither A nor B", "only B", "only A", "both A and B")[self._dealt[-1]]
        last = [blocks.cards(capital(about), cards) for about, cards in self._last.items()]
        note = blocks.note(f"In the last deal, {happened} happened. Choose any chance above to follow it.")
        return blocks.panel("deals", "Deals", [*shown, blocks.text(words.strip()), *last, note])

    def _python(self, exact: Collection[str]) -> str:
        position = self._space.position
        given = [] if position.board == Board() else [f'"{position.board.one_line()}"']
        if others := [card for card in self._seen() if card not in position.board.cards]:
            given.append(f'seen="{spell(others)}"')
        lines = [
            "import pokersol_widget as ps",
            f"s = ps.space({', '.join(given)})",
            *(
                f"{letter} = {self._options(about)[asks][1]}"
                for letter, (about, asks) in self._chosen.items()
            ),
            f"print({', '.join(f'ps.P({_QUESTIONS[name].python})' for name in exact)})",
            "print(ps.independent(A, B))",
            f"ps.{_PICTURES[self.picture].__name__}(A, B)",
        ]
        return "\n".join(lines)


def _verdict(exact: dict[str, Fraction], is_independent: bool) -> str:
    chances = exact["P(A)"] * exact["P(B)"], exact["P(A and B)"]
    product, both = map(figure, chances)
    if is_independent:
        return f"A and B are independent: P(A) × P(B) and P(A and B) are both {both}."
    if decimal(chances[0]) == decimal(chances[1]):
        gap = decimal(abs(chances[0] - chances[1]))
        return f"A and B are not quite independent: P(A) × P(B) and P(A and B) differ by {gap}."
    return f"A and B are not independent: P(A) × P(B) is {product}, but P(A and B) is {both}."
