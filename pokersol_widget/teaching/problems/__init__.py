"""Probability problems, made afresh from a seed, each with its worked solution.

Each topic's file has a ``TITLE``; ``ABOUT``, which says what it practises; ``CARDS_DOWN``, the sizes of board that suit
each level; and ``problems(position, level, rng)``, which yields the problems of that level that a position offers.
"""
