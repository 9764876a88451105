"""Where one game is played: at the fast table, or on PyPokerEngine itself."""

from arena.table.fast import play_game

__all__ = ["play_game"]
