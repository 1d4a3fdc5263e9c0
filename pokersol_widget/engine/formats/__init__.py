"""Boards and games as text: typed boards, game text and result codes."""
