"""Which principles explain why the best square beats another.

Each finder looks for a plain fact about the lines that the two squares do not share, and weighs it by the
points that the forecast puts behind it. A fact with too little behind it is not given as a reason.
"""

from collections.abc import Iterable
from functools import lru_cache

from ....engine.squares import Square
from ..comparison import Contrast, compare
from ..principles import Principle
from ..valuation import Valuation
from . import building, spoiling
from .reason import Reason

#: A reason needs the support of this share of the loss...
_OF_LOSS = 0.2
#: ...and of this share of what supports the weightiest.
_OF_WEIGHTIEST = 0.4
#: Later finders are tried only if the earlier give nothing: one looks a card ahead, which is slow, and the last
#: says the least.
_TIERS = (
    (*building.FINDERS, *spoiling.FINDERS),
    (building.making_a_crossing,),
    (spoiling.starting_the_last_line,),
)


@lru_cache(maxsize=256)
def reasons(hint: Valuation, square: Square) -> tuple[Reason, ...]:
    """Why a square is clearly worse than the best: at most one reason for each principle, weightiest first."""
    if not hint.is_mistake(square):
        return ()
    both = compare(hint, square)
    for finders in _TIERS:
        if found := _supported(both, (reason for find in finders for reason in find(both))):
            return found
    return ()


def _supported(both: Contrast, candidates: Iterable[Reason]) -> tuple[Reason, ...]:
    found = sorted(candidates, key=lambda reason: -reason.weight)
    kept: dict[Principle, Reason] = {}
    for reason in found:
        if reason.weight >= max(_OF_LOSS * both.loss, _OF_WEIGHTIEST * found[0].weight):
            kept.setdefault(reason.principle, reason)
    return tuple(kept.values())
