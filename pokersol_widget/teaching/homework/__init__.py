"""Homework that differs for each student and marks itself."""
