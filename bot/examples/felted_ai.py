"""felted for PyPokerGUI: give this file's path as a player's `path`."""

from bot.player import FeltedPlayer


def setup_ai() -> FeltedPlayer:
    return FeltedPlayer()
