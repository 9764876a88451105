"""Playing the games from which the shipped networks learn."""
