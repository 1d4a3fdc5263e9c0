"""A problem, for static display."""

from ..teaching.problems.problem import Problem
from .board import picture
from .markdown import markdown_html


def problem_html(problem: Problem) -> str:
    """The board and the question, with the hint and the solution folded away beneath."""
    position = problem.position
    board = picture(position.board, card=position.card, scoring=position.scoring, highlight=problem.highlight)
    folds = "".join(
        f'<details><summary style="cursor:pointer">{label}</summary>{markdown_html(text)}</details>'
        for label, text in (("Hint", problem.hint), ("Solution", problem.solution))
    )
    opening = '<div class="tex2jax_ignore mathjax_ignore" style="max-width:44em">'
    return f"{board['text/html']}{opening}{markdown_html(problem.prompt)}{folds}</div>"
