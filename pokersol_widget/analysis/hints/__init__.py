"""Hints, exact endgames and reviews, with the sentences that explain them."""
