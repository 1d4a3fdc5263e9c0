"""The board and the screens round it, and the games that they store."""
