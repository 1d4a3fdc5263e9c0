"""The lesson reader, fed with one problem after another."""
