"""Probability problems, made afresh from a seed, each with its worked solution.

Each topic is a function in a file of its own, written as a teacher's is. ``catalogue.py`` lists them.
"""
