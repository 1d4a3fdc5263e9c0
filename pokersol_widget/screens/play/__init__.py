"""The playing board."""
