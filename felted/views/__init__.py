"""Results laid out for the terminal, where they are too long to stand in their command."""
