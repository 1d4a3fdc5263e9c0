"""A hint, worked out step by step."""
