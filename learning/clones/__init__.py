"""Clones: models that imitate the players of an archive, one player each."""
