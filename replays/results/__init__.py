"""A player's results at the rooms: each tournament's money and knockouts, and their totals."""
