"""The PyPokerEngine player and the contest's line protocol."""
