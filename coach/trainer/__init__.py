"""The trainer: spots to play, a session that grades them, and its local server."""
