"""Builds the static site. See docs/site.md."""
