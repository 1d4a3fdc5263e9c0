"""Blocks that only the playing board has. ``js/src/play/fields.js`` draws them.

A field's request is sent with the field's ``value`` added.
"""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from ..views.blocks import Action, Block, Request


class Choice(Block):
    label: str
    request: Request
    value: str
    #: The words for each value.
    options: dict[str, str]


class Tick(Block):
    label: str
    request: Request
    value: bool


class TextBox(Block):
    label: str
    request: Request
    #: The words on the button that sends the text, and any other buttons to stand beside it.
    submit: str
    actions: list[Action]


class Score(TypedDict):
    label: str
    figure: str
    request: NotRequired[Request]
    pressed: NotRequired[bool]


class Scores(Block):
    scores: list[Score]


def choice(label: str, request: Request, value: str, options: Mapping[str, str]) -> Choice:
    return Choice(kind="choice", label=label, request=request, value=value, options=dict(options))


def tick(label: str, request: Request, value: bool) -> Tick:
    return Tick(kind="tick", label=label, request=request, value=value)
