"""Grading decisions, explaining them, and the trainer."""
