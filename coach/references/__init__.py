"""The strategies that a decision is held against."""
