"""Every kind of entrant, as each of the two tables needs it."""

from collections.abc import Sequence

from arena.bots import Entrant
from arena.outside.process import BotProcess
from arena.outside.relay import Relay
from arena.sparring.bot import SparringBot
from arena.table.fast import Player
from arena.table.guest import StrategyGuest
from bot.player import FeltedPlayer


def take_seats(entrants: Sequence[Entrant], seed: int) -> list[Player]:
    """The players for the fast table. They must all sit at the same one, in any order."""

    def seated(entrant: Entrant) -> Player:
        if isinstance(entrant, SparringBot):
            return entrant
        if isinstance(entrant, BotProcess):
            return Relay(entrant, seed)
        return StrategyGuest(entrant, seed)

    return [seated(entrant) for entrant in entrants]


def for_engine(entrant: Entrant, seed: int, hero: str) -> FeltedPlayer | BotProcess:
    """A player for PyPokerEngine. `hero` is the name that an ambusher picks on."""
    if isinstance(entrant, BotProcess):
        return entrant
    strategy = entrant.strategy(seed, hero) if isinstance(entrant, SparringBot) else entrant
    return FeltedPlayer(strategy, seed=seed)
