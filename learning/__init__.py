"""Fitting action models, player types and clones to played hands."""
