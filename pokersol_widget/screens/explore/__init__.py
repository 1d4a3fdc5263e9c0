"""The odds of one line, with no game."""
