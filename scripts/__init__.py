"""Scripts that build the project and its shipped data."""
