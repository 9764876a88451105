"""A `Hand` in the words of the contest's engine: the reverse of `holdem.messages`."""

import random
import string
from collections.abc import Sequence
from itertools import chain
from typing import Any

from pypokerengine.engine.card import Card
from pypokerengine.engine.hand_evaluator import HandEvaluator

from holdem.cards import ENGINE_NAMES, Cards
from holdem.hand import Hand
from holdem.pots import pots
from holdem.reasons import Reasons
from holdem.rules import Rules
from replays.contest.engine_round import Ending, EngineRound, Json, RoundStart

_ENGINE_CARDS = [Card.from_str(name) for name in ENGINE_NAMES]


def draw_uuids(rng: random.Random, count: int) -> list[str]:
    return ["".join(rng.choices(string.ascii_lowercase, k=22)) for _ in range(count)]


def card_names(cards: Cards) -> list[str]:
    return [ENGINE_NAMES[card] for card in cards]


def describe_rules(rules: Rules) -> Json:
    levels = {start: {"ante": ante, "small_blind": small} for start, small, ante in rules.levels}
    return {
        "initial_stack": rules.stack,
        "max_round": rules.rounds,
        "small_blind_amount": rules.small_blind,
        "ante": rules.ante,
        "blind_structure": levels,
    }


def describe_ending(hand: Hand) -> Ending:
    """`hand` must show the showdown's cards."""
    live = sorted({place for place, seat in enumerate(hand.seats) if seat.stack} - hand.folded)
    if len(live) < 2:
        return Ending(hand.final_stacks, live, [])
    shown = [(seat, _describe_cards(hand.seats[seat].hole, hand.board)) for seat in live]
    return Ending(hand.final_stacks, pots(hand)[0].winners, shown)


class EngineView:
    """The engine's view of a finished hand, from just after its blinds. `add_next` moves it on.

    With `offers`, the round follows the tester's betting rules and each offer is written out.
    """

    def __init__(
        self, hand: Hand, uuids: Sequence[str], bank: float, *, offers: bool = True
    ) -> None:
        posts = [action for action in hand.actions if action.kind.is_forced]
        self.round = int(hand.id)
        self.told = len(posts)
        """How many of the hand's actions have been added."""
        names, stacks = [seat.name for seat in hand.seats], [seat.stack for seat in hand.seats]
        opening = RoundStart(self.round, hand.button, hand.big_blind // 2, stacks)
        self._round = EngineRound(names, uuids, opening, posts, bank, offers=offers)
        self._reasons: dict[int, Reasons] = {}

    def add_next(self, hand: Hand, reasons: Reasons | None = None) -> None:
        action = hand.actions[self.told]
        if reasons:
            self._reasons[self.told] = reasons
        self.told += 1
        while self._round.street < action.street:
            self._round.next_street()
        self._round.add(action, hand.seats[action.seat].failed)

    def seats(self) -> list[Json]:
        return self._round.seats()

    def result(self, hand: Hand) -> Json:
        """The `round_result`, once every action is added."""
        result = self._round.result(card_names(hand.board), describe_ending(hand))
        entries = list(chain(*result["round_state"]["action_histories"].values()))
        for step, reasons in self._reasons.items():
            entries[step]["bot"] = {**entries[step]["bot"], "reasons": reasons}
        return result


def _describe_cards(hole: Cards, board: Cards) -> Any:
    cards = ([_ENGINE_CARDS[card] for card in each] for each in (hole, board))
    return HandEvaluator.gen_hand_rank_info(*cards)
