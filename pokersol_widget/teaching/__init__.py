"""Lessons and the classroom."""
