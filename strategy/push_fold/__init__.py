"""Equilibria of short-stacked preflop play, where each player goes all-in or folds."""
