"""A BasePokerPlayer at the fast table, hearing the very messages that the tester would send."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from arena.guest import Guest
from arena.process import DAILY_CLOCK
from bot.guard import MOVES
from holdem.betting import Betting
from holdem.hand import Hand, Kind, Street
from holdem.player import Turn
from holdem.rules import Move, Rules
from replays.narration import (
    PARTICIPATING,
    Narration,
    card_names,
    describe_offer,
    describe_rules,
    draw_uuids,
    tester_record,
)


class Relay(Guest):
    """Events are sent in order, when the player is next asked or when the hand ends.

    A player with a `failure`, as a `BotProcess` has, is sent nothing more.
    """

    def __init__(self, player: Any, seed: int = 0) -> None:
        self.player = player
        self._rng = random.Random(seed)
        self._round: tuple[Narration, Betting] | None = None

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
        self.player.receive_game_start_message(
            {"player_num": len(names), "rule": describe_rules(rules), "seats": seats}
        )

    def decide(self, turn: Turn) -> Move:
        if self.failure:
            return Move(Kind.FOLD)
        hand = turn.hand
        narration = self._catch_up(hand)
        self._open_streets(narration, hand, max(len(hand.board) - 2, 0))
        action, amount = self.player.declare_action(
            describe_offer(turn.offer),
            card_names(hand.seats[self.seat].hole),
            narration.round_state(hand.board, self.seat),
        )
        return Move(MOVES[action], amount)

    def observe(self, hand: Hand) -> None:
        if self.failure:
            return
        narration = self._catch_up(hand)
        if narration.contested:
            self._open_streets(narration, hand, Street.RIVER)
        self.player.receive_round_result_message(*narration.result(hand).values())
        self._round = None

    def _catch_up(self, hand: Hand) -> Narration:
        """Send everything up to the hand's last action."""
        narration, betting = self._round = self._round or self._start_round(hand)
        bank = getattr(self.player, "clock", DAILY_CLOCK).bank
        for action in hand.actions[narration.told :]:
            self._open_streets(narration, hand, action.street)
            failed = hand.seats[action.seat].failed and action.kind is Kind.FOLD
            narration.add(action, tester_record(action, betting.offer, failed=failed, bank=bank))
            betting.play(Move(action.kind, action.amount))
            declared = {
                "player_uuid": self._uuids[action.seat],
                "action": action.kind.name.lower(),
                "amount": action.amount,
            }
            state = narration.round_state(hand.board, action.seat)
            self.player.receive_game_update_message(declared, state)
        return narration

    def _start_round(self, hand: Hand) -> tuple[Narration, Betting]:
        narration = Narration(hand, self._uuids)
        hole = card_names(hand.seats[self.seat].hole)
        self.player.receive_round_start_message(narration.round, hole, narration.seats())
        self._announce_street(narration, hand)
        return narration, Betting.after(replace(hand, actions=hand.actions[: narration.told]))

    def _open_streets(self, narration: Narration, hand: Hand, last: int) -> None:
        while narration.street < last:
            narration.close_street()
            narration.street = Street(narration.street + 1)
            self._announce_street(narration, hand)

    def _announce_street(self, narration: Narration, hand: Hand) -> None:
        state = narration.round_state(hand.board, narration.first_to_act())
        self.player.receive_street_start_message(state["street"], state)
