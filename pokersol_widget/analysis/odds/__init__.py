"""Exact chances for one line, and the cards that it needs."""
