"""Boards and games as text: typed boards, saved games, and the codes that students hand in."""
