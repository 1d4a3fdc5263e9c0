"""One file for each kind of problem.

Each has ``ABOUT``, which says what it practises; ``CARDS_DOWN``, the sizes of board that suit each level; and
``problems(position, level, rng)``, which yields the problems of that level that the position offers, if any.
"""
