"""What is told of played games, for the terminal, the pages and CSV alike."""
