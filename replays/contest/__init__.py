"""The contest's JSON replays, read and written."""
