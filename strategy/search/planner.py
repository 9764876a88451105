"""The bot's way of playing: read the ranges, value each move by looking ahead, and choose."""

import math
import random
import time
from collections.abc import Sequence

from holdem.betting import NOBODY, Betting
from holdem.hand import Hand, Kind
from holdem.player import Turn
from holdem.reasons import Moment, Reasons
from holdem.rules import Move, Rules
from strategy.config import Config, Think
from strategy.opponents.history import History
from strategy.opponents.members import shipped_members
from strategy.opponents.model import Model
from strategy.opponents.model_file import load_model
from strategy.opponents.ranges import RangeReader
from strategy.opponents.read import traits_by_seat
from strategy.opponents.rivals import Rivals
from strategy.search.effort import Effort
from strategy.search.ensemble import Ensemble
from strategy.search.estimates import Valued
from strategy.search.policy import Policy, shipped_policy
from strategy.search.rollouts import Rollouts
from strategy.search.schedule import schedule_after
from strategy.search.table_value import TableValue, rewards_of
from strategy.search.thought import Thought
from strategy.search.tree import Tree
from strategy.search.utility import utility_at
from strategy.search.weighing import weigh_moves

MOST_EQUITY_WAITED_FOR = 0.9
"""Where nobody has bet, patience folds no good hand, so the bot may have more of it."""
MOST_EQUITY_AGAINST_A_STRANGER = 0.6
"""For a shove before the flop. An edge over unknown players is too unsure to fold queens for."""


class Planner:
    """A `holdem.player.Strategy`. With a seed and no clock, it always decides alike."""

    def __init__(
        self,
        config: Config | None = None,
        think: Think = Think.QUICK,
        seed: int | None = None,
        model: Model | None = None,
        policy: Policy | None = None,
        members: Sequence[Model] | None = None,
    ) -> None:
        """`members` are the ensemble's other models, which are by default the shipped ones."""
        self.config = config = config or Config()
        self.model = model or load_model(config.model)
        self.rivals = Rivals(self.model, config)
        self._scoring = config.scoring
        self._rollouts = config.quick_rollouts if think is Think.QUICK else config.full_rollouts
        self._policy = policy = policy or shipped_policy()
        self._honed = Policy({**policy.weights, **self.model.honed}) if self.model.honed else None
        models = [self.model, *(shipped_members() if members is None else members)]
        self._trees = [(each, Tree(policy, config)) for each in models]
        self._seed = random.getrandbits(60) if seed is None else seed
        self._rules, self._games = Rules(), 0
        self._seating: tuple[tuple[str, ...], int] = ((), 0)
        self._thought: Thought | None = None

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        self._rules = rules
        self.sit(names, seat)

    def sit(self, names: Sequence[str], seat: int) -> None:
        """Start a game under the same rules as the last, or else the contest's."""
        self._seating, self._thought = (tuple(names), seat), None
        self._games += 1
        self.rivals.start_game(names, seat)

    def observe(self, hand: Hand) -> None:
        self._thought = None
        if tuple(seat.name for seat in hand.seats) == self._seating[0]:
            self.rivals.observe(hand)

    def decide(self, turn: Turn) -> Move:
        return self.think(turn).choice

    def reasons(self, moment: Moment) -> Reasons | None:
        """As `holdem.reasons.Reasoning` asks. They cost nothing until then."""
        if self._thought is None or Moment.of(self._thought.turn) != moment:
            return None
        return self._thought.reasons()

    def think(self, turn: Turn) -> Thought:
        started, self._thought = time.monotonic(), None
        hand, hero, config = turn.hand, turn.seat, self.config
        if (seating := (tuple(seat.name for seat in hand.seats), hero)) != self._seating:
            self.sit(*seating)
        history = History(hand, self.rivals.game)
        betting = history.turn_of(hero)
        # Seeded by the spot, so that two versions of the bot roll the same dice there.
        spot = (self._seed, self._games, betting.round, betting.street, len(hand.actions))
        dice = random.Random(hash(spot))

        table = self._table_value(hand, betting)
        effort = Effort.for_turn(turn, betting, self._rollouts, started)
        if table.is_unusual(betting):
            effort = effort.without_the_policy(self._rollouts)
        ensemble = self._ensemble(turn, history, betting, table, effort.members)
        if table.is_won_by_folding(betting):
            safest = Move(Kind.FOLD) if betting.to_call else Move(Kind.CALL, turn.offer.call)
            values = [Valued(safest, 0.0)]
        else:
            values = weigh_moves(ensemble, effort, dice.getrandbits(60), config)
        choice = choose(values, config.mixing * (betting.pot + betting.to_call), dice)
        self._thought = Thought(turn, self._rules, ensemble, table, values, choice)
        return self._thought

    def _ensemble(
        self, turn: Turn, history: History, betting: Betting, table: TableValue, size: int
    ) -> Ensemble:
        hole, members = turn.hand.seats[turn.seat].hole, []
        policy, reads = self._policy, self.rivals.reads
        if self._faces_profiled_players(betting):
            # The other members know nothing of the profiles, and would only blur them.
            policy, size = self._honed or self._policy, 1
        for model, tree in self._trees[:size]:
            tree.follow(policy)
            tree.seat(turn.hand, turn.seat, reads, model)
            tree.value(table, self._rules.ranking)
            reader = RangeReader(model, history, self.config.likelihood_floor, hole)
            members.append(Rollouts(tree, reader, betting, hole, turn.offer))
        return Ensemble(members)

    def _table_value(self, hand: Hand, betting: Betting) -> TableValue:
        policy, hero = self._policy, betting.to_act
        stacks, players = [seat.stack for seat in hand.seats], betting.dealt.bit_count()
        schedule = schedule_after(self._rules, betting.round, hand.big_blind, players)
        traits, weights = traits_by_seat(hand, hero, self.rivals.reads), policy.weights["utility"]
        utility = utility_at(stacks, hero, traits, schedule, weights, self.config)
        utility = utility.within(hero, stacks, self._most_equity_needed(betting))
        rewards = rewards_of(self._scoring, utility.chips, hand.chip)
        return TableValue(utility, schedule, rewards, policy.forecast)

    def _most_equity_needed(self, betting: Betting) -> float:
        if not betting.raises[betting.street]:
            return MOST_EQUITY_WAITED_FOR
        if self._faces_a_strangers_shove(betting):
            return min(self.config.most_equity_needed, MOST_EQUITY_AGAINST_A_STRANGER)
        return self.config.most_equity_needed

    def _faces_a_strangers_shove(self, betting: Betting) -> bool:
        raiser = betting.aggressor
        if betting.street or raiser in (NOBODY, betting.to_act):
            return False
        is_shove = not betting.stack[raiser] or betting.to_call >= betting.stack[betting.to_act]
        return is_shove and self.rivals.is_stranger(raiser)

    def _faces_profiled_players(self, betting: Betting) -> bool:
        """Whether most of the opponents in the hand have a profile of the user's."""
        opponents = [seat for seat in betting.live_seats if seat != betting.to_act]
        return 2 * sum(map(self.rivals.is_profiled, opponents)) > len(opponents)


def choose(values: Sequence[Valued], near: float, dice: random.Random) -> Move:
    """The best move, or at random another within about `near` chips of it."""
    contenders = [each for each in values if each.contender]
    best = max(each.value for each in contenders)
    weights = [math.exp((each.value - best) / (near + 1e-9)) for each in contenders]
    return dice.choices(contenders, weights)[0].move
