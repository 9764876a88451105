import random
from collections import Counter

import numpy as np
import pytest
from pypokerengine.api.game import start_poker

from bot.player import FeltedPlayer
from holdem.errors import FeltedError
from holdem.hand import CALL, FINE, RAISE, Action, Hand, Seat, Street
from holdem.messages import read_cards
from holdem.pots import pots
from knockouts.listener import KnockoutListener
from knockouts.rule import eliminations
from replays.analysis import Analysis
from replays.contest.recorder import record_poker
from replays.read import read_games
from replays.reports.narrative import told_pots
from replays.store.store import open_store
from replays.whole_chips import in_whole_chips
from tests.recorded import rows_of
from tests.thirds import Thirds, table_of


class Vandal(Thirds):
    """Keeps its cards, bets numpy's numbers, and scribbles on the messages that it is sent."""

    def __init__(self):
        self.dealt = []

    def declare_action(self, *arguments):
        action, amount = super().declare_action(*arguments)
        return action, np.float64(amount) if amount % 1 else np.int64(amount)

    def receive_round_start_message(self, round_count, hole_card, seats):
        self.dealt.append(read_cards(hole_card))
        hole_card.clear()

    def receive_round_result_message(self, winners, hand_info, round_state):
        round_state["community_card"].clear()


def only_game(folder):
    reading = read_games([folder])
    (game,) = reading
    assert reading.skipped == []
    return game


def test_a_recorded_game_plays_alike_and_shows_every_hole_card(tmp_path):
    random.seed(3)
    plain = start_poker(table_of([Vandal() for _ in range(4)]), verbose=0)
    random.seed(3)
    players = [Vandal() for _ in range(4)]
    assert record_poker(table_of(players), tmp_path / "new", verbose=0) == plain
    game = only_game(tmp_path / "new")
    assert [[seat.hole for seat in hand.seats] for hand in game.hands] == [
        list(holes) for holes in zip(*(player.dealt for player in players), strict=True)
    ]
    assert all(len(hand.board) == 5 and hand.chip == 1 for hand in game.hands)
    stacks = {each["name"]: each["stack"] for each in plain["players"]}
    assert game.final_stacks == pytest.approx(stacks, abs=0.5)


def test_each_game_gets_a_file_and_analyse_agrees_with_the_listener(tmp_path):
    players = [Thirds() for _ in range(5)]
    listener = KnockoutListener().attach(players[0])
    for seed in range(4):
        random.seed(seed)
        record_poker(table_of(players, stack=300), tmp_path, verbose=0)
    games = sorted(read_games([tmp_path]), key=lambda game: game.started)
    recorded = [out for game in games for out in game.eliminations]
    assert rows_of(recorded) == rows_of(listener.eliminations)
    knockouts = Counter(name for out in recorded for name in out.by)
    with open_store() as store:
        store.add(games)
        players = Analysis.of(store).players
    assert Counter({each.name: each.standing.tally.knockouts for each in players}) == knockouts
    assert (len(games), knockouts.total() > 5) == (4, True)


def test_a_hand_whose_caller_was_shut_out_still_has_its_pots_in_whole_chips(tmp_path):
    random.seed(2)
    record_poker(table_of([Thirds() for _ in range(5)]), tmp_path, verbose=0)
    hand = only_game(tmp_path).hands[6]
    assert [(pot.amount, pot.winners) for pot in pots(hand)] == [(726, (4,)), (6, (3,))]


def test_felteds_reasons_are_recorded(tmp_path):
    class Caller(Thirds):
        def declare_action(self, offers, hole, state):
            return "call", offers[1]["amount"]

    random.seed(0)
    table = table_of([Caller(), FeltedPlayer(seed=1), Caller()])
    table.max_round = 3
    record_poker(table, tmp_path, verbose=0)
    for hand, setting, _ in only_game(tmp_path).played():
        moves = enumerate(hand.actions)
        own = {at: each[2:4] for at, each in moves if each.seat == 1 and not each.kind.is_forced}
        assert {step: reasons.choice for step, reasons in setting.reasons} == own != {}


def test_one_player_in_every_seat_under_one_name(tmp_path):
    random.seed(0)
    table = table_of([Thirds()] * 3)
    for info in table.players_info:
        info["name"] = "bot"
    record_poker(table, tmp_path, verbose=0)
    seats = only_game(tmp_path).hands[0].seats
    assert [seat.name for seat in seats] == ["bot", "bot (2)", "bot (3)"]
    assert len({seat.hole for seat in seats}) == 3


def test_a_crash_keeps_the_finished_rounds(tmp_path):
    class Crasher(Thirds):
        def receive_round_start_message(self, round_count, hole_card, seats):
            assert round_count < 3

    random.seed(0)
    with pytest.raises(AssertionError):
        record_poker(table_of([Thirds(), Crasher()], stack=10**6), tmp_path, verbose=0)
    assert len(only_game(tmp_path).hands) == 2


def test_a_folder_that_cannot_be_made_is_named_before_any_play(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(FeltedError, match="taken"):
        record_poker(table_of([first := Vandal(), Thirds()]), tmp_path / "taken")
    assert first.dealt == []


def test_a_part_of_a_chip_that_the_engine_pays_to_nobody_still_busts_its_owner():
    more, less = 100 * FINE + FINE // 3, 100 * FINE
    seats = (Seat("more", more), Seat("less", less))
    bets = (
        Action(0, Street.PREFLOP, RAISE, more, more),
        Action(1, Street.PREFLOP, CALL, less, less),
    )
    hand = in_whole_chips(Hand("g", "1", seats, 0, 2 * FINE, bets, (), (0, 2 * less), chip=FINE))
    assert [(out.victim, out.by) for out in eliminations(hand)] == [("more", ("less",))]
    assert [(pot.amount, pot.winners) for pot in told_pots(hand)] == [(200, (1,))]
