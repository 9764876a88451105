"""Tournament histories and summaries from GGPoker, PokerStars and rooms that copy their style."""
