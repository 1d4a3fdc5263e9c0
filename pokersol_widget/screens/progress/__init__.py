"""The screen that shows a player's progress."""
