"""What is kept of games on plain PyPokerEngine: ledgers, and dumps of `round_result` messages."""
