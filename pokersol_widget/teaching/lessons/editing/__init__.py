"""Changing a lesson one step at a time, with undo and a file that keeps up."""
