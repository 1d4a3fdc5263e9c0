"""The screen that writes a lesson by clicking and typing."""
