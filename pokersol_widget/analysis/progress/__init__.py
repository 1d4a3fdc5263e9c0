"""How a player's games have gone over time, and what their mistakes cost."""
