"""A class's work: hand-ins, the roster, the report on a game, homework and its marks."""
