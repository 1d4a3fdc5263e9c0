"""Getting better: what to practise next, and the report on a player's progress."""
