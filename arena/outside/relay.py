"""An outside bot's seat at the fast table, from which it is sent reports for its `Narrator`."""

import json
import random
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any, Protocol

from arena.outside.narrator import Report
from arena.outside.process import Clock
from arena.table.guest import Guest
from arena.table.running import RunningHand
from holdem.hand import Kind, Street
from holdem.rules import Move, Offer, Ranking, Rules
from replays.contest.engine_round import PARTICIPATING
from replays.contest.engine_view import card_names, describe_ending, describe_rules, draw_uuids

EVENTS_OF_A_ROUND = frozenset({"round_start", "street_start", "game_update", "round_result"})


class Listener(Protocol):
    """A bot that hears the tester's events, as a `BotProcess` does."""

    clock: Clock
    failure: str | None
    unheard: Collection[str]
    """The events that it is known to ignore."""

    def tell(self, reports: Sequence[Report]) -> None: ...

    def ask(self, reports: Sequence[Report], offer: Offer, round_number: int) -> Move:
        """Tell it the reports, which lead up to its turn, and give its legal move."""


class Relay(Guest):
    """Reports go out when the bot is next asked, or when the hand ends.

    A bot that has been failed is sent nothing more. Relays with one `seed` draw the same uuids.
    """

    def __init__(self, listener: Listener, seed: int = 0) -> None:
        self._listener, self._rng = listener, random.Random(seed)
        self._hand: RunningHand | None = None
        self._told = 0
        """How much of that hand's log has been reported."""

    @property
    def failure(self) -> str | None:
        return self._listener.failure

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        super().start_game(rules, names, seat)
        uuids = draw_uuids(self._rng, len(names))
        seats = [
            {"name": name, "uuid": uuid, "stack": rules.stack, "state": PARTICIPATING}
            for name, uuid in zip(names, uuids, strict=True)
        ]
        rule = describe_rules(rules)
        if rules.ranking is not Ranking.TESTER:
            rule["ranking"] = rules.ranking.name.lower()
        game_info = {"player_num": len(names), "rule": rule, "seats": seats, "uuid": uuids[seat]}
        # The tester's JSON turns the round numbers of the blind structure into text.
        as_sent = json.loads(json.dumps(game_info))
        self._listener.tell([("start_game", as_sent, self._listener.clock.bank)])

    def act(self, hand: RunningHand) -> Move:
        if self._listener.failure:
            return Move(Kind.FOLD)
        reports = self._catch_up(hand, hand.betting.street)
        return self._listener.ask(reports, hand.betting.offer, hand.deal.round)

    def finish(self, hand: RunningHand) -> None:
        unheard = self._listener.unheard
        if not self.failure and not EVENTS_OF_A_ROUND.issubset(unheard):
            ending = None if "round_result" in unheard else _ending(hand)
            self._listener.tell([*self._catch_up(hand, Street.RIVER), ("finish_round", ending)])

    def _catch_up(self, hand: RunningHand, street: int) -> list[Report]:
        reports: list[Report] = []
        if hand is not self._hand:
            self._hand, self._told, deal = hand, hand.posts_size, hand.deal
            opening = (deal.round, deal.button, deal.small_blind, deal.stacks[: deal.seats])
            hole = card_names(hand.hole(self.seat))
            reports.append(("start_round", opening, hole, hand.log[: self._told]))
        board = _board_names(hand, street)
        reports.append(("play", hand.log[self._told :], board, hand.record.failed))
        self._told = len(hand.log)
        return reports


@lru_cache(maxsize=1)
def _board_names(hand: RunningHand, street: int) -> list[str]:
    return card_names(hand.board(street))


@lru_cache(maxsize=1)
def _ending(hand: RunningHand) -> tuple[Any, ...]:
    """Worked out once for all the seats."""
    return tuple(describe_ending(hand.finished))
