"""Chances: the odds and outs of a line, and events and random variables with their pictures."""
