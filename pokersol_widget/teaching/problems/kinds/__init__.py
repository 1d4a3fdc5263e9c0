"""One file for each kind of problem.

Each has a ``TITLE``; ``ABOUT``, which says what it practises; ``CARDS_DOWN``, the sizes of board that suit each
level; and ``problems(position, level, rng)``, which yields the problems of that level that a position offers.
"""
