"""Fitting action models, player types and clones to played hands."""

OWN_NAME = "felted"
"""The user's own entrant in a replay, unless they name another."""
