"""The Rules and Options tabs."""

from ...analysis.hints.principles import Principle
from ...engine.scoring import TABLES
from .. import blocks
from ..blocks import Block, Panel, action, request
from .fields import choice, tick
from .state import PlayState

_RULES = (
    "Put each of 25 cards, for good, on an empty square. Every row and column scores as a poker hand when its "
    "fifth card lands.",
    "An ace is high or low. Straights do not wrap, and diagonals score nothing.",
    "A floating grid starts on E5 and grows any way you like, up to five rows by five columns. Cards need not "
    "touch, though some rule books say that they must.",
    "Best counts random deals finished with no hint, coach, undo or change of table.",
    "Keys: arrows move, Enter places, U undoes, R redoes, H hints. In a notebook, G goes to the grid from its "
    "cell, and Escape goes back.",
)
_PRINCIPLES_PER_PAGE = 4


def rules_panel(page: int) -> Panel:
    """The rules, and on the next pages the principles that hints give as reasons."""
    principles, onward = list(Principle), request("page", by=1)
    if page:
        last = page * _PRINCIPLES_PER_PAGE
        some = principles[last - _PRINCIPLES_PER_PAGE : last]
        shown = [block for each in some for block in (blocks.title(each.label), blocks.text(each.rule))]
        turns = [
            action("Back", request("page", by=-1), name="Back"),
            action("More", onward, name="More", off=last >= len(principles)),
        ]
    else:
        shown, turns = [blocks.text(rule) for rule in _RULES], [action("How to play well", onward)]
    return blocks.panel("Rules", "Rules", [*shown, blocks.buttons(*turns)])


def options_panel(state: PlayState) -> Panel:
    game = state.game
    tables = {name: table.label + " (royal flush 30)" * (name == "british") for name, table in TABLES.items()}
    if state.custom_table is not None:
        tables[str(state.custom_table)] = "Custom"
    shown: list[Block | None] = []
    if state.can_deal:
        shown += [
            choice("Table", request("table"), str(game.scoring), tables),
            choice("Grid", request("new_deal"), game.grid, {"fixed": "Fixed", "floating": "Floating"}),
            blocks.note("A new table rescores the cards that are down. A new grid starts a new deal."),
        ]
    shown.append(tick("Four-colour cards", request("four_color"), state.four_color))
    if state.allow_help:
        shown.append(tick("Coach: say what each move cost", request("coach"), state.coach))
    return blocks.panel("Options", "Options", shown)
