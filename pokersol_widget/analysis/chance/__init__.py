"""Exact chances: the odds of a line, and its outs."""
