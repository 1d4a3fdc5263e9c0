"""Annotated lessons: the model, its file, and a reader's way through one."""
