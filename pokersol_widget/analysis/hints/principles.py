"""The rules of thumb that hints, reviews and lessons give as reasons."""

from enum import Enum


class Principle(Enum):
    """A rule of good play, with a short ``label`` and a ``rule`` of one sentence to remember.

    >>> Principle.KEEP_SUITS.label
    'Keep a suit together'
    """

    KEEP_SUITS = (
        "Keep a suit together",
        "Add a card to a line of its own suit, because one card of another suit rules out the flush.",
    )
    GATHER_RANKS = (
        "Gather equal ranks",
        "Put a card with others of its rank, and keep that line to two ranks so that it can make a full house.",
    )
    BUILD_STRAIGHTS = (
        "Keep close ranks together",
        "Put a card with ranks near its own, because a straight needs five ranks in a row.",
    )
    SUITED_NEIGHBOURS = (
        "Keep suited neighbours together",
        "Close ranks of one suit belong in one line, where they may make a straight flush.",
    )
    KEEP_APART = (
        "Keep unrelated cards apart",
        "While there is room, keep a card away from those that share neither its suit nor its rank.",
    )
    PROTECT_DRAWS = (
        "Protect a live draw",
        "If a line can still make a good hand, do not spoil it with a card that does not fit.",
    )
    CHEAPEST_DRAW = (
        "Give up the cheapest draw",
        "When a card must spoil something, spoil the draw whose chance times points is least.",
    )
    COUNT_OUTS = (
        "Count the outs that are left",
        "A draw is only as good as the unseen cards that can finish it, so keep the one that has more.",
    )
    NEEDY_DRAW = (
        "Help the draw that needs it",
        "A card adds less to a draw that is well on its way, so put it where it raises a chance more.",
    )
    DUMP_LINE = (
        "Use the dump line",
        "Keep a line with little to lose, broken or still empty, for the cards that fit nowhere else.",
    )
    LEAVE_CROSSINGS = (
        "Leave a crossing square open",
        "Keep a square free for the card that would serve both its row and its column.",
    )
    SURE_POINTS = (
        "Take sure points",
        "When a card finishes a hand, take the points, because another such card may never come.",
    )

    def __init__(self, label: str, rule: str) -> None:
        self.label, self.rule = label, rule

    def __str__(self) -> str:
        return self.label

    def __repr__(self) -> str:
        return f"Principle.{self.name}"
