"""A BasePokerPlayer at the fast table, hearing the very messages that the tester would send."""

import random
from collections.abc import Sequence
from typing import Any

from arena.outside.process import DAILY_CLOCK
from arena.table.guest import Guest
from bot.guard import MOVES
from holdem.hand import Hand, Kind, Street
from holdem.player import Turn
from holdem.rules import Move, Ranking, Rules
from replays.contest.engine_view import (
    PARTICIPATING,
    EngineView,
    card_names,
    describe_offer,
    describe_rules,
    draw_uuids,
)


class Relay(Guest):
    """Events are sent in order, when the player is next asked or when the hand ends.

    A player with a `failure`, as a `BotProcess` has, is sent nothing more.
    """

    def __init__(self, player: Any, seed: int = 0) -> None:
        self.player = player
        self._rng = random.Random(seed)
        self._round: EngineView | None = None

    @property
    def failure(self) -> str | None:
        return getattr(self.player, "failure", None)

    def start_game(self, rules: Rules, names: Sequence[str], seat: int) -> None:
        super().start_game(rules, names, seat)
        self._uuids, self._round = draw_uuids(self._rng, len(names)), None
        seats = [
            {"name": name, "uuid": uuid, "stack": rules.stack, "state": PARTICIPATING}
            for name, uuid in zip(names, self._uuids, strict=True)
        ]
        self.player.set_uuid(self._uuids[seat])
        rule = describe_rules(rules)
        if rules.ranking is not Ranking.TESTER:
            rule["ranking"] = rules.ranking.name.lower()
        self.player.receive_game_start_message(
            {"player_num": len(names), "rule": rule, "seats": seats, "uuid": self._uuids[seat]}
        )

    def decide(self, turn: Turn) -> Move:
        if self.failure:
            return Move(Kind.FOLD)
        hand = turn.hand
        view = self._catch_up(hand)
        self._open_streets(view, hand, max(len(hand.board) - 2, 0))
        action, amount = self.player.declare_action(
            describe_offer(turn.offer),
            card_names(hand.seats[self.seat].hole),
            view.round_state(hand.board, self.seat),
        )
        return Move(MOVES[action], amount)

    def observe(self, hand: Hand) -> None:
        if self.failure:
            return
        view = self._catch_up(hand)
        if view.contested:
            self._open_streets(view, hand, Street.RIVER)
        self.player.receive_round_result_message(*view.result(hand).values())
        self._round = None

    def _catch_up(self, hand: Hand) -> EngineView:
        """Send everything up to the hand's last action."""
        view = self._round = self._round or self._start_round(hand)
        bank = getattr(self.player, "clock", DAILY_CLOCK).bank
        for action in hand.actions[view.told :]:
            self._open_streets(view, hand, action.street)
            view.add_next(hand, bank)
            declared = {
                "player_uuid": self._uuids[action.seat],
                "action": action.kind.name.lower(),
                "amount": action.amount,
            }
            state = view.round_state(hand.board, action.seat)
            self.player.receive_game_update_message(declared, state)
        return view

    def _start_round(self, hand: Hand) -> EngineView:
        view = EngineView(hand, self._uuids)
        hole = card_names(hand.seats[self.seat].hole)
        self.player.receive_round_start_message(view.round, hole, view.seats())
        self._announce_street(view, hand)
        return view

    def _open_streets(self, view: EngineView, hand: Hand, last: int) -> None:
        while view.street < last:
            view.close_street()
            view.street = Street(view.street + 1)
            self._announce_street(view, hand)

    def _announce_street(self, view: EngineView, hand: Hand) -> None:
        state = view.round_state(hand.board, view.first_to_act())
        self.player.receive_street_start_message(state["street"], state)
