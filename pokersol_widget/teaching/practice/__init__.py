"""Practice without end: what to ask next, and the problems that ask where a card goes."""
