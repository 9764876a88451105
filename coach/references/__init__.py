"""The three strategies that a decision is held against."""
