"""Chances: the odds of a line and its outs; events, random variables and their pictures."""
