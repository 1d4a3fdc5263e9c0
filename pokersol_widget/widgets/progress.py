"""The widget that a board opens for its Progress button."""

from collections.abc import Callable
from typing import Any

from ..screens.progress.screen import ProgressScreen
from ..views.html import paragraph
from .shell import STATIC, ScreenWidget


class ProgressPanel(ScreenWidget[ProgressScreen]):
    """``on_practice`` is called with a topic when the player asks to practise it."""

    _esm = STATIC / "progress.js"
    _css = STATIC / "progress.css"

    def __init__(self, on_practice: Callable[[str], object], **options: Any) -> None:
        super().__init__(ProgressScreen(on_practice), **options)

    def _picture(self) -> dict[str, str]:
        return {"text/html": paragraph("Your progress. ps.progress() gives it as a report.")}
