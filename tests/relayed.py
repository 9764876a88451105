"""A BasePokerPlayer of this process at the fast table, hearing what an outside bot would."""

from arena.outside.narrator import Narrator
from arena.outside.process import DAILY_CLOCK
from arena.outside.relay import Relay
from bot.guard import MOVES
from holdem.rules import Move


class _Nearby:
    clock, failure, unheard = DAILY_CLOCK, None, ()

    def __init__(self, player):
        self.player, self.narrator = player, Narrator(player)

    def tell(self, reports):
        for report in reports:
            self.narrator.follow(report)

    def ask(self, reports, offer, round_number):
        self.tell(reports)
        *asked, _ = self.narrator.ask(*self.clock).values()
        action, amount = self.player.declare_action(*asked)
        move = Move(MOVES[action], amount)
        assert offer.allows(move)
        return move


def relayed(player):
    return Relay(_Nearby(player))
