"""Lessons, practice, homework and class games."""
