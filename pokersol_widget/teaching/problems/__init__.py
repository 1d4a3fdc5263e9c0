"""Probability problems, made afresh from a seed, each with its worked solution."""
