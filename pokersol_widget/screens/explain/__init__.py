"""A hint, explained step by step."""
