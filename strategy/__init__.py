"""Ranges, equity, opponent models, search and the solver."""
