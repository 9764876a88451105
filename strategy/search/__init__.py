"""Looking ahead to the end of the hand, and the bot that decides by it."""
