"""A lesson's Markdown file, read and written."""
