"""Every kind of entrant, as each of the two tables needs it."""

from collections.abc import Sequence

from arena.bots import Entrant
from arena.outside.narrator import moment_of
from arena.outside.process import BotProcess
from arena.outside.relay import Relay
from arena.sparring.bot import SparringBot
from arena.table.fast import Player
from arena.table.guest import StrategyGuest
from bot.player import FeltedPlayer
from holdem.messages import Message
from holdem.player import Strategy
from holdem.reasons import Moment, Reasons

Filed = dict[Moment, Reasons]
"""The reasons for the decisions of one game, whichever seat made them."""


def take_seats(
    entrants: Sequence[Entrant], seed: int, reasons: Filed | None = None
) -> list[Player]:
    """The players for the fast table. They must all sit at the same one, in any order.

    Those that are built on felted file what they weighed in `reasons`. Empty it between games.
    """

    def seated(entrant: Entrant) -> Player:
        if isinstance(entrant, SparringBot):
            return entrant
        if isinstance(entrant, BotProcess):
            entrant.reasons = reasons
            return Relay(entrant, seed)
        return StrategyGuest(entrant, seed, reasons)

    return [seated(entrant) for entrant in entrants]


def for_engine(
    entrant: Entrant, seed: int, hero: str, reasons: Filed | None = None
) -> FeltedPlayer | BotProcess:
    """A player for PyPokerEngine. `hero` is the name that an ambusher picks on."""
    if isinstance(entrant, BotProcess):
        entrant.reasons = reasons
        return entrant
    strategy = entrant.strategy(seed, hero) if isinstance(entrant, SparringBot) else entrant
    if reasons is None:
        return FeltedPlayer(strategy, seed=seed)
    return _FilingPlayer(strategy, seed, reasons)


class _FilingPlayer(FeltedPlayer):
    def __init__(self, strategy: Strategy, seed: int, reasons: Filed) -> None:
        super().__init__(strategy, seed=seed)
        self._reasons = reasons

    def respond_to_ask(self, message: Message) -> object:
        answer = super().respond_to_ask(message)
        moment = moment_of(message["round_state"])
        if reasons := self.felted_reasons(moment):
            self._reasons[moment] = reasons
        return answer
