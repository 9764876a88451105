"""felted on PyPI's PyPokerEngine itself, at tables that the contest never deals."""

import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from pypokerengine.api.emulator import Emulator
from pypokerengine.api.game import setup_config, start_poker
from pypokerengine.engine import game_evaluator
from pypokerengine.engine.card import Card
from pypokerengine.engine.deck import Deck
from pypokerengine.players import BasePokerPlayer

from arena.sparring.styles import STYLES
from arena.table import play_game
from bot.adapter import CROWDED
from bot.player import FeltedPlayer
from bot.protocol import GuardedSession
from holdem.cards import CARD_BY_SPELLING, parse_cards
from holdem.hand import Kind
from holdem.ranking import Ranking, rank
from holdem.rules import Move, Rules
from knockouts.listener import KnockoutMixin
from strategy.config import Config, Think
from strategy.factory import make_strategy
from tests.bot.test_player import Scripted
from tests.relayed import relayed

DATA = Path(__file__).with_name("data")
DUST = 1e-6
WHEEL, STRAIGHT_ON_THE_BOARD = "SA D2 HK CQ C3 H4 S5 DK H9", "C2 D3 H4 S6 ST HJ DQ CK HA"


def hasty(seed=1, **settings):
    return make_strategy(Config(quick_rollouts=200, **settings), Think.QUICK, seed)


class Rival(BasePokerPlayer):
    """Calls, unless `bet` gives an amount for the least and the most that it may raise."""

    def __init__(self, bet=lambda least, most, state: None, folds=0.0):
        self.bet, self.folds = bet, folds

    def declare_action(self, valid_actions, hole_card, round_state):
        _, call, raises = (action["amount"] for action in valid_actions)
        if call and random.random() < self.folds:
            return "fold", 0
        amount = raises["max"] > 0 and self.bet(raises["min"], raises["max"], round_state)
        return ("raise", amount) if amount else ("call", call)

    def ignore(self, *_):
        pass

    receive_game_start_message = receive_round_start_message = ignore
    receive_street_start_message = receive_game_update_message = ignore
    receive_round_result_message = ignore


class Watched(FeltedPlayer):
    """Holds each answer to the offer, and keeps the stacks that each round ended with."""

    def __init__(self, *arguments, **named):
        super().__init__(*arguments, **named)
        self.answers, self.ends = [], []

    def declare_action(self, valid_actions, hole_card, round_state):
        action, amount = super().declare_action(valid_actions, hole_card, round_state)
        offered = {each["action"]: each["amount"] for each in valid_actions}[action]
        assert (
            offered["min"] <= amount <= offered["max"] if action == "raise" else amount == offered
        )
        self.answers.append((action, amount))
        return action, amount

    def receive_round_result_message(self, winners, hand_info, round_state):
        super().receive_round_result_message(winners, hand_info, round_state)
        self.ends.append({seat["name"]: seat["stack"] for seat in round_state["seats"]})


def play(players, rounds, stack, small_blind, ante=0, levels=None):
    config = setup_config(rounds, stack, small_blind, ante)
    config.set_blind_structure(levels or {})
    for seat, player in enumerate(players):
        config.register_player(f"p{seat}", player)
    return {each["name"]: each["stack"] for each in start_poker(config, verbose=0)["players"]}


def record_pot_winners(monkeypatch):
    """For each round, who the engine itself says won the pot with each player's last chips."""
    rounds, judge = [], game_evaluator.GameEvaluator.judge

    def judged(table):
        players, board = table.seats.players, table.get_community_card()
        if len(players[0].uuid) < 22:  # the bot, asking how this engine ranks
            return judge(table)
        rounds.append(by := {})
        for victim in players:
            stake = victim.pay_info.amount - DUST
            rivals = [each for each in players if each.is_active() and each.pay_info.amount > stake]
            scores = {
                each.name: game_evaluator.HandEvaluator.eval_hand(each.hole_card, board)
                for each in rivals
            }
            below = [each.pay_info.amount for each in players if each.pay_info.amount < stake]
            is_worth_chips = stake - max(below, default=0) > 1
            if is_worth_chips and rivals:
                by[victim.name] = {name for name in scores if scores[name] == max(scores.values())}
        return judge(table)

    monkeypatch.setattr(game_evaluator.GameEvaluator, "judge", judged)
    return rounds


TABLES = [
    # seats, stack, small blind, ante
    (4, 1500, 15, 0),
    (2, 200.5, 2.5, 0),
    (6, 40, 0.5, 0.25),
    (3, 12.3, 0.1, 0),
    (5, 300, 0, 10),
    (4, 55.5, 0, 1.5),
    (3, 100, 0, 0),
    (10, 400, 15, 0),
    (11, 400, 15, 1),
    (23, 300, 10, 0),
    (4, 10**12, 10**10, 0),
    (3, 10**12, 15, 0),
    (3, 10**20, 10**18, 0),
]


@pytest.mark.parametrize("seed", range(2 * len(TABLES)))
def test_nothing_is_swallowed_and_the_knockouts_match_the_stacks(seed, monkeypatch):
    seats, stack, small_blind, ante = TABLES[seed % len(TABLES)]
    random.seed(seed)

    def bet(least, most, state):
        if random.random() > 1.2 / seats:
            return None
        amount = random.choice([least + 0.5, least * 1.37, np.float64(least + most / 7), most])
        return min(amount, most) if most < 2**40 else min(int(amount), most)

    pot_winners = record_pot_winners(monkeypatch)
    hero = Watched(hasty(seed, strategy="equity" if seed % 5 == 4 else "search"), seed=seed)
    players = [Rival(bet, folds=0.3 if seats < 10 else 0.6) for _ in range(seats - 1)]
    players.insert(seed % seats, hero)
    levels = {4: {"small_blind": small_blind * 1.5, "ante": ante}} if stack < 10**6 else {}
    try:
        stacks = play(players, 3 if seats > 20 else 7, stack, small_blind, ante, levels)
    except ValueError as error:  # the engine's own sum can make an all-in exceed the stack
        assert "Failed to collect" in str(error)
        stacks = None

    assert hero.swallowed == 0
    assert set(hero.mishaps.first) <= ({CROWDED} if seats > 10 else set())
    found = hero.knockouts.eliminations
    for each in found:
        if each.cause == "pot":
            assert hero.ends[int(each.hand) - 1][each.victim] < DUST
            winners = pot_winners[int(each.hand) - 1].get(each.victim)
            assert winners is None or set(each.by) == winners
    if stacks:
        assert hero.answers
        busted = [name for name, chips in stacks.items() if chips < DUST]
        assert sorted(each.victim for each in found) == sorted(busted)


def test_a_rivals_half_chip_changes_nothing():
    def turns_after(amount):
        random.seed(3)
        once, strategy = iter([amount]), Scripted(Move(Kind.CALL))
        hero = Watched(strategy, seed=1)
        play([Rival(lambda *_: next(once, None)), hero, Rival(), Rival()], 5, 1500, 15)
        assert hero.swallowed == 0 and "fold" not in dict(hero.answers)
        return strategy.turns

    whole, fractional = turns_after(68), turns_after(67.5)
    assert len(whole) == len(fractional)
    assert (whole[0].hand.seats, whole[0].hand.actions) == (
        fractional[0].hand.seats,
        fractional[0].hand.actions,
    )


@pytest.mark.parametrize("name", ["fraction", "11_seats"])
@pytest.mark.parametrize("strategy", ["search", "equity"])
def test_aces_play_on(name, strategy):
    session = GuardedSession(FeltedPlayer(hasty(strategy=strategy), seed=1))
    *_, answer = map(session.hear, (DATA / f"aces_{name}.events").read_bytes().splitlines())
    assert answer[0] != "fold"
    assert session.mishaps.first == []


def first_to_act(player, hole, seats=3, offer=None, shovers=0):
    """The answer of the player after the big blind and some all-ins, with 100 big blinds."""
    me = (3 + shovers) % seats
    stacks = [200, 199, 198, *[0] * shovers, *[200] * seats][:seats]
    listed = [{"name": f"p{n}", "uuid": f"u{n}", "stack": each} for n, each in enumerate(stacks)]
    history = [
        {"action": "SMALLBLIND", "amount": 1, "uuid": "u1"},
        {"action": "BIGBLIND", "amount": 2, "uuid": "u2"},
        *(
            {"action": "RAISE", "amount": 200, "paid": 200, "uuid": f"u{3 + n}"}
            for n in range(shovers)
        ),
    ]
    state = {"community_card": [], "dealer_btn": 0, "next_player": me, "round_count": 1}
    state |= {"small_blind_amount": 1, "seats": listed, "action_histories": {"preflop": history}}
    amounts = {"fold": 0, "call": 2, "raise": {"min": 3, "max": 200}}
    if shovers:
        amounts |= {"call": 200, "raise": {"min": -1, "max": -1}}
    offer = offer or [{"action": action, "amount": each} for action, each in amounts.items()]
    return player.declare_action(offer, hole, state)


@pytest.mark.parametrize("hole", [["As", "Ah"], ["AS", "AH"], ["sa", "ha"]])
def test_cards_may_be_spelled_either_way(hole):
    usual = first_to_act(FeltedPlayer(hasty(), seed=1), ["SA", "HA"])
    assert first_to_act(FeltedPlayer(hasty(), seed=1), hole) == usual != ("fold", 0)
    assert CARD_BY_SPELLING["10h"] == CARD_BY_SPELLING["HT"]


@pytest.mark.parametrize("seats", [11, 23])
def test_the_search_serves_a_big_table(seats):
    player = FeltedPlayer(hasty(), seed=1)
    assert first_to_act(player, ["SA", "HA"], seats)[0] != "fold"
    assert first_to_act(player, ["S7", "H2"], seats, shovers=2)[0] == "fold"
    assert player.mishaps.first == []


def test_the_fallback_plays_a_crowded_pot_with_one_warning(capfd):
    player = FeltedPlayer(hasty(), seed=1)
    assert first_to_act(player, ["SA", "HA"], 20, shovers=11) == ("call", 200)
    assert first_to_act(player, ["S7", "H2"], 20, shovers=11) == ("fold", 0)
    assert (player.swallowed, capfd.readouterr().err) == (0, f"felted: {CROWDED}\n")


def test_the_fallback_calls_a_shove_with_aces_however_many_are_yet_to_act():
    assert first_to_act(FeltedPlayer(Scripted(KeyError()), seed=1), ["SA", "HA"], 9, shovers=1)[1]


def test_a_limit_fork_gets_one_clear_warning(capfd):
    player, offer = FeltedPlayer(hasty()), [{"action": each} for each in ("fold", "call", "raise")]
    assert [first_to_act(player, ["SA", "HA"], offer=offer) for _ in range(3)] == [("fold", 0)] * 3
    (warning,) = capfd.readouterr().err.splitlines()
    assert "fixed-limit forks are not supported" in warning


class RiverOnly(Watched):
    def declare_action(self, valid_actions, hole_card, round_state):
        if round_state["street"] != "river":
            return "call", valid_actions[1]["amount"]
        return super().declare_action(valid_actions, hole_card, round_state)


def answer_to_a_river_shove(strategy, cards, monkeypatch):
    def stack_the_deck(deck):
        deck.deck = [Card.from_str(card) for card in reversed(cards.split())]

    monkeypatch.setattr(Deck, "shuffle", stack_the_deck)
    hero = RiverOnly(strategy, seed=1)
    play([hero, Rival(lambda least, most, state: state["street"] == "river" and most)], 1, 1000, 10)
    return hero.answers[-1][0]


@pytest.mark.parametrize("cards", [WHEEL, STRAIGHT_ON_THE_BOARD])
@pytest.mark.parametrize(
    "strategy",
    [lambda: None, lambda: hasty(strategy="equity"), lambda: Scripted(KeyError())],
    ids=["search", "equity", "fallback"],
)
def test_what_pypis_engine_ranks_a_loser_is_folded(cards, strategy, monkeypatch):
    assert answer_to_a_river_shove(strategy(), cards, monkeypatch) == "fold"


def test_the_engine_setting_overrides_what_is_recognised(monkeypatch):
    told = make_strategy(Config(engine="standard"), Think.QUICK, 1)
    assert answer_to_a_river_shove(told, WHEEL, monkeypatch) == "call"


@pytest.mark.parametrize("ranking", Ranking)
def test_the_installed_engines_ranking_is_recognised(ranking, monkeypatch):
    def evaluate(hole, board):
        return rank([CARD_BY_SPELLING[str(card)] for card in hole + board], ranking)

    class Evaluator:
        gen_hand_rank_info = game_evaluator.HandEvaluator.gen_hand_rank_info
        eval_hand = staticmethod(evaluate)

    if ranking is not Ranking.PYPI:
        monkeypatch.setattr(game_evaluator, "HandEvaluator", Evaluator)
    play([FeltedPlayer(strategy := Scripted(Move(Kind.CALL))), Rival()], 2, 100, 1)
    assert [rules.ranking for rules, _ in strategy.games] == [ranking]


@pytest.mark.parametrize(("least", "ranking"), [(3, Ranking.PYPI), (4, Ranking.TESTER)])
def test_an_engine_in_another_process_is_known_by_its_least_raise(least, ranking):
    class Relayed(FeltedPlayer):
        def declare_action(self, *ask):
            return super().declare_action(*ask, bot_state={})

    offer = [
        {"action": "call", "amount": 2},
        {"action": "raise", "amount": {"min": least, "max": 9}},
    ]
    first_to_act(Relayed(strategy := Scripted(Move(Kind.CALL))), ["SA", "HA"], offer=offer)
    assert strategy.games[-1][0].ranking is ranking


@pytest.mark.parametrize("ranking", Ranking)
def test_the_fast_table_plays_and_tells_any_ranking(ranking):
    strategy, fish = Scripted(Move(Kind.CALL)), STYLES["fish"](np.random.default_rng(0))
    wheel = parse_cards("As2d KhQc 3c4h5sKd9h")
    players, rules = [relayed(FeltedPlayer(strategy)), fish], Rules(rounds=1, ranking=ranking)
    game = play_game(players, "AB", seed=0, rules=rules, decks=[wheel])
    assert (game.final_stacks[0] < 1500) == (ranking is Ranking.PYPI)
    assert [told.ranking for told, _ in strategy.games] == [ranking]


def test_one_player_in_every_emulator_seat_knows_whose_turn_it_is():
    asked, strategy = [], Scripted(Move(Kind.CALL))

    class Spy(FeltedPlayer):
        def declare_action(self, valid_actions, hole_card, round_state):
            asked.append(round_state["next_player"])
            return super().declare_action(valid_actions, hole_card, round_state)

    emulator, player = Emulator(), Spy(strategy)
    player.set_uuid("b")
    emulator.set_game_rule(3, 2, 15, 0)
    for uuid in "abc":
        emulator.register_player(uuid, player)
    table = {uuid: {"name": uuid, "stack": 1500} for uuid in "abc"}
    state, _ = emulator.start_new_round(emulator.generate_initial_game_state(table))
    emulator.run_until_game_finish(state)
    assert [turn.seat for turn in strategy.turns] == asked
    assert (set(asked), player.swallowed) == ({0, 1, 2}, 0)


def test_one_player_in_every_seat_of_a_game_counts_each_knockout_once():
    random.seed(1)
    player = FeltedPlayer(Scripted(Move(Kind.RAISE, 9999)))
    stacks = play([player] * 3, 5, 300, 15)
    assert (player.swallowed, len(player.knockouts.entries)) == (0, Counter(stacks.values())[0])


class Meddler(Rival):
    def __init__(self, written):
        super().__init__()
        self.written = written

    def receive_game_start_message(self, game_info):
        game_info["uuid"] = self.written or self.uuid


class Late:
    """Has its uuid only after the game's start, as in PyPokerGUI."""

    def set_uuid(self, uuid):
        self.pending = uuid

    def receive_game_start_message(self, game_info):
        super().receive_game_start_message(game_info)
        self.uuid = self.pending


class Tracker(KnockoutMixin, Rival):
    def __init__(self, strategy):
        super().__init__(lambda least, most, state: most)


@pytest.mark.parametrize("kind", [FeltedPlayer, Tracker])
@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize("written", [None, "nobody", ["a list"]])
def test_its_own_knockouts_survive_a_late_uuid_and_a_meddler(kind, late, written):
    random.seed(1)
    kind = type("Player", (Late, kind), {}) if late else kind
    players = [kind(Scripted(Move(Kind.RAISE, 9999))) for _ in range(3)]
    play([Meddler(written), *players], 5, 1500, 15)
    assert any(player.knockouts.own for player in players)
    for seat, player in enumerate(players, 1):
        found = player.knockouts
        assert found.own == [each for each in found.eliminations if f"p{seat}" in each.by]
        assert found.mishaps.count == 0
