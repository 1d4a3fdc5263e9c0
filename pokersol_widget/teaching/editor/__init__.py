"""Writing a lesson by clicking."""
