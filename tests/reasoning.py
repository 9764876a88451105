"""A game in which the bot's reasons were kept."""

from functools import cache

from arena.sparring.styles import STYLES
from holdem.reasons import Moment
from holdem.rules import Rules
from replays.contest.writer import Occasion, encode_replay
from strategy.search.planner import Planner
from tests.spots import play_as_hero, rule_bots


class Recording(Planner):
    def __init__(self, seed):
        super().__init__(seed=seed)
        self.kept = {}

    def decide(self, turn):
        move = super().decide(turn)
        self.kept[Moment.of(turn)] = self.reasons(Moment.of(turn))
        return move


@cache
def reasoned_game():
    """The replay of a short game of `hero`, and the reasons that went into it."""
    bot = Recording(seed=1)
    game = play_as_hero(bot, rule_bots(*list(STYLES)[:3]), seed=1, rules=Rules(rounds=8))
    occasion = Occasion("series", reasons=bot.kept)
    return encode_replay(game.hands, game.rules, game.final_stacks, occasion), bot.kept
