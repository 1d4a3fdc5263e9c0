"""A problem, for static display."""

from ...teaching.problems.problem import Problem
from ..board import picture
from ..prose.markdown import markdown_html


def problem_html(problem: Problem, *, folds: bool = True) -> str:
    """The board and the question, and beneath them, if ``folds``, the hint and the solution folded away."""
    position = problem.position
    board = picture(position.board, card=position.card, scoring=position.scoring, highlight=problem.highlight)
    folded = "".join(
        f'<details><summary style="cursor:pointer">{label}</summary>{markdown_html(text)}</details>'
        for label, text in (("Hint", problem.hint), ("Solution", problem.solution))
        if folds
    )
    opening = '<div class="tex2jax_ignore mathjax_ignore" style="max-width:44em">'
    return f"{board['text/html']}{opening}{markdown_html(problem.prompt)}{folded}</div>"
