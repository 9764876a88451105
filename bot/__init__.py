"""The PyPokerEngine player and the contest's line protocol."""

from bot.names import refuse_hidden_packages

refuse_hidden_packages()
