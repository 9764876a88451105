"""The bot's way of playing: read the ranges, value each move by looking ahead, and choose."""

import math
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass

from holdem.hand import Hand, Street
from holdem.player import Turn
from holdem.rules import Move, Rules
from strategy.config import Config, Think
from strategy.opponents.model import Model, load_model
from strategy.opponents.reading import Story
from strategy.opponents.rivals import Rivals
from strategy.opponents.traits import shifted
from strategy.search.rollouts import Rollouts
from strategy.search.stakes import Stakes, stakes_in
from strategy.search.tree import Tree, Villains, cast_villains, make_failed, shipped_instinct
from strategy.search.weighing import Valued, weigh_moves

# Rollouts from before the flop are the longest, and add the least to the instinct.
PREFLOP_SHARE = 0.4


@dataclass(frozen=True)
class Thought:
    """All that went into a decision. `strategy.search.trace` puts it in words."""

    turn: Turn
    rollouts: Rollouts
    stakes: Stakes
    values: list[Valued]
    choice: Move


class Planner:
    """A `holdem.player.Strategy`. With a seed and no clock, it always decides alike."""

    def __init__(
        self,
        config: Config | None = None,
        think: Think = Think.QUICK,
        seed: int | None = None,
        model: Model | None = None,
    ) -> None:
        self.config = config = config or Config()
        self.model = model or load_model(config.model)
        self.rivals = Rivals(self.model, config)
        self._budget = config.quick_rollouts if think is Think.QUICK else config.full_rollouts
        self._tree = Tree(self.model, shipped_instinct(), config.bet_scale)
        self._seed = random.getrandbits(60) if seed is None else seed
        self._rules, self._games = Rules(), 0
        self._seating: tuple[tuple[str, ...], int] = ((), 0)
        self._villains: Villains | None = None

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        self._rules = rules
        self.sit(names, seat)

    def sit(self, names: Sequence[str], seat: int) -> None:
        """Start a game under the same rules as the last, or else the contest's."""
        self._seating, self._villains = (tuple(names), seat), None
        self._games += 1
        self.rivals.start_game(names, seat)

    def observe(self, hand: Hand) -> None:
        self._villains = None
        if tuple(seat.name for seat in hand.seats) == self._seating[0]:
            self.rivals.observe(hand, self._seating[1])

    def decide(self, turn: Turn) -> Move:
        return self.think(turn).choice

    def think(self, turn: Turn) -> Thought:
        deadline = math.inf if turn.seconds is None else time.monotonic() + turn.seconds
        hand, hero, config = turn.hand, turn.seat, self.config
        if (seating := (tuple(seat.name for seat in hand.seats), hero)) != self._seating:
            self.sit(*seating)
        betting = self.rivals.game.copy().follow(hand, hero)
        # Seeded by the spot, so that two versions of the bot roll the same dice there.
        spot = (self._seed, self._games, betting.round, betting.street, len(hand.actions))
        dice = random.Random(hash(spot))

        villains = self._cast(hand, dice)
        stakes = stakes_in(
            hand,
            hero,
            villains["traits"][: len(hand.seats)],
            self._rules.rounds - betting.round,
            config,
        )
        self._tree.seat(hero, villains, stakes, self._rules.ranking)
        hole = hand.seats[hero].hole
        story = Story(hand, config.likelihood_floor, self.rivals.game, hole)
        rollouts = Rollouts(self._tree, story, betting, hole)

        budget = int(self._budget * (PREFLOP_SHARE if betting.street == Street.PREFLOP else 1))
        values = weigh_moves(rollouts, budget, dice.getrandbits(60), config, deadline)
        choice = choose(values, config.mixing * (betting.pot + betting.to_call), dice)
        return Thought(turn, rollouts, stakes, values, turn.offer.nearest(choice))

    def _cast(self, hand: Hand, dice: random.Random) -> Villains:
        if self._villains is None:
            beliefs = self.rivals.beliefs.items()
            self._villains = cast_villains(self.model, beliefs, self.config.doubt, dice.random())
            self._villains["traits"] = shifted(self._villains["traits"], self.rivals.trait_shifts)
        villains = self._villains
        for place, seat in enumerate(hand.seats):
            if seat.failed:
                make_failed(villains := villains.copy(), place)
        return villains


def choose(values: Sequence[Valued], near: float, dice: random.Random) -> Move:
    """The best move, or at random another within about `near` chips of it."""
    contenders = [each for each in values if each.contender]
    best = max(each.value for each in contenders)
    odds = [math.exp((each.value - best) / (near + 1e-9)) for each in contenders]
    return dice.choices(contenders, odds)[0].move
