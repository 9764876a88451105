"""From noisy scores to conclusions: luck, standard errors and the sequential test."""
