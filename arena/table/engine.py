"""A game on PyPokerEngine itself: PyPI's release, or the tester's fork if that is installed."""

import io
import random
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from typing import Any

from pypokerengine.api.game import setup_config, start_poker
from pypokerengine.players import BasePokerPlayer

from arena.table.fast import CONTEST, check_rules
from arena.table.record import PlayedGame
from bot.engine import installed_ranking
from holdem.blinds import next_button, open_round
from holdem.messages import Message, finished_hand
from holdem.rules import Ranking, Rules
from replays.contest.engine_view import describe_rules


class _Chair(BasePokerPlayer):  # type: ignore[misc]
    """Stands between the engine and a player: it keeps what was dealt, and does the tester's job
    of marking a failed bot's folds, which PyPI's engine has no place for."""

    def __init__(self, player: Any, marked: dict[int, set[str]], ranking: Ranking) -> None:
        super().__init__()
        self.player, self._marked, self._ranking = player, marked, ranking
        self.starts: list[Message] = []
        self.results: list[Message] = []

    def set_uuid(self, uuid: str) -> None:
        self.uuid = uuid
        self.player.set_uuid(uuid)

    def respond_to_ask(self, message: Message) -> Any:
        self._mark(message["round_state"])
        answer = self.player.respond_to_ask(message)
        if getattr(self.player, "failure", None):
            self._marked.setdefault(message["round_state"]["round_count"], set()).add(self.uuid)
        return answer

    def receive_notification(self, message: Message) -> None:
        if "round_state" in message:
            self._mark(message["round_state"])
        if message["message_type"] == "game_start_message" and self._ranking != Ranking.TESTER:
            # A bot in another process has no other way of knowing.
            message["game_information"]["rule"]["ranking"] = self._ranking.name.lower()
        elif message["message_type"] == "round_start_message":
            self.starts.append(message)
        elif message["message_type"] == "round_result_message":
            self.results.append(message)
        self.player.receive_notification(message)

    def _mark(self, round_state: Message) -> None:
        if failed := self._marked.get(round_state["round_count"]):
            for entries in round_state["action_histories"].values():
                for entry in entries:
                    if entry["action"] == "FOLD" and entry["uuid"] in failed:
                        entry["bot"] = {"failed": True, "time_elapsed": 0, "time_bank": 0}


def play_engine_game(
    players: Sequence[Any],
    names: Sequence[str],
    *,
    seed: int,
    rules: Rules = CONTEST,
    game: str = "",
) -> PlayedGame:
    """Play one game between BasePokerPlayers, in seat order, under the engine's own ranking."""
    check_rules(rules, len(players))
    rules = replace(rules, ranking=installed_ranking())
    marked: dict[int, set[str]] = {}
    chairs = [_Chair(player, marked, rules.ranking) for player in players]
    config = setup_config(rules.rounds, rules.stack, rules.small_blind, rules.ante)
    config.set_blind_structure(describe_rules(rules)["blind_structure"])
    for name, chair in zip(names, chairs, strict=True):
        config.register_player(name, chair)
    callers_state = random.getstate()
    random.seed(seed)  # the engine shuffles with the global generator
    try:
        # The engine raises this when nobody can pay the small blind, which simply ends the game.
        # It also prints at each new level of blinds, however quiet it is told to be.
        with suppress(StopIteration), redirect_stdout(io.StringIO()):
            start_poker(config, verbose=0)
    finally:
        random.setstate(callers_state)

    hands = []
    for index, result in enumerate(chairs[0].results):
        stacks = [seat["stack"] for seat in chairs[0].starts[index]["seats"]]
        holes = {seat: chair.starts[index]["hole_card"] for seat, chair in enumerate(chairs)}
        hands.append(finished_hand(result["round_state"], stacks, None, holes, game))
    final = tuple(hands[-1].final_stacks)
    if len(hands) < rules.rounds:
        button = next_button(final, hands[-1].button)
        final = open_round(final, button, rules.level(len(hands) + 1)).stacks
    return PlayedGame.of(hands, rules, final)
