from dataclasses import replace

import numpy as np
import pytest

from arena.fields import load_field
from arena.table import play_game
from arena.table.guest import StrategyGuest
from holdem.betting import Betting
from holdem.cards import combo_index, parse_cards
from holdem.hand import Action, Hand, Kind, Seat, Street
from holdem.player import Turn
from holdem.rules import Move, Rules
from strategy.baseline.player import EquityStrategy
from strategy.baseline.values import Valuer
from strategy.baseline.villain import Villain
from strategy.config import Config
from strategy.equity.sampling import Showdowns
from strategy.statistics import Facing, PlayerStatistics, reactions

CONFIG = Config(strategy="equity")
FOLD = Move(Kind.FOLD)


def played(stacks, moves, hole="AsAd", board="", round_number=50):
    """The turn after `moves`, each a street total or None for a fold. Seats 0 and 1 post."""
    seats = [Seat(f"player {seat}", stack) for seat, stack in enumerate(stacks)]
    actions = [
        Action(0, Street.PREFLOP, Kind.SMALL_BLIND, 15, 15),
        Action(1, Street.PREFLOP, Kind.BIG_BLIND, 30, 30),
    ]
    hand = Hand("game", str(round_number), tuple(seats), len(seats) - 1, 30, tuple(actions))
    betting = Betting.after(hand)
    for amount in moves:
        kind = Kind.CALL if amount == betting.offer.call else Kind.RAISE
        actions.append(betting.play(FOLD if amount is None else Move(kind, amount)))
    seats[betting.to_act] = seats[betting.to_act]._replace(hole=parse_cards(hole))
    hand = replace(hand, seats=tuple(seats), actions=tuple(actions), board=parse_cards(board))
    return Turn(hand, betting.to_act, betting.offer)


def strategy(config=CONFIG, opponent=None):
    """`opponent` is the one thing that player 0 has ever been seen to do."""
    made = EquityStrategy(config, seed=1)
    if opponent is not None:
        made.statistics["player 0"].counts[..., opponent] = 100
    return made


def test_a_shove_is_called_with_aces_and_not_with_rags():
    assert strategy().decide(played([1500] * 2, [1500])) == Move(Kind.CALL, 1500)
    assert strategy().decide(played([1500] * 2, [1500], "7s2d")) == FOLD


def test_the_price_decides_a_draw():
    def facing(bet):
        moves = [100, 100, 0, 0, bet]
        return strategy().decide(played([100 + bet, 1500], moves, "6h5h", "AhKh9c2d")).kind

    assert (facing(20), facing(600)) == (Kind.CALL, Kind.FOLD)


def test_the_same_hand_calls_a_maniac_and_folds_to_a_stranger():
    turn = played([1500] * 2, [1500], "Ks9d")
    assert strategy(opponent=Kind.RAISE).decide(turn).kind is Kind.CALL
    assert strategy().decide(turn) == FOLD


def test_it_bluffs_a_folder_and_not_a_caller():
    turn = played([1500] * 2, [100, 100, 0, 0, 0, 0, 0], "4s3d", "AhKh9c8dJs")
    assert strategy(opponent=Kind.FOLD).decide(turn).kind is Kind.RAISE
    assert strategy(opponent=Kind.CALL).decide(turn) == Move(Kind.CALL, 0)


def test_a_thin_gamble_waits_for_the_last_round():
    def in_round(number):
        turn = played([1500] * 9, [None] * 7 + [1500], "Ks7d", round_number=number)
        return strategy(opponent=Kind.RAISE).decide(turn).kind

    assert (in_round(1), in_round(50)) == (Kind.FOLD, Kind.CALL)


def test_bet_scale_scales_a_bet():
    turn = played([1500] * 2, [100, 100, 0, 0, 0, 0, 0], "4s3d", "AhKh9c8dJs")
    small, large = (
        strategy(replace(CONFIG, bet_scale=scale, equity_price_sense=0), Kind.FOLD).decide(turn)
        for scale in (0.5, 1.0)
    )
    assert large.amount == 2 * small.amount > 0


@pytest.mark.parametrize("seed", range(30))
def test_a_call_is_valued_at_what_the_side_pots_pay(seed):
    rng = np.random.default_rng(seed)
    first, second, hero = rng.permutation([200, 500, 900]).tolist()
    turn = played([hero, 1500, first, second, 1500], [first, second, None])
    betting = Betting.after(turn.hand, 0)
    ranks = np.array([2, 0, *rng.integers(1, 4, 2), 0], np.int32)
    villains = {seat: Villain(PlayerStatistics(), CONFIG) for seat in (1, 2, 3)}
    villains[1].statistics.failed = True
    deal = Showdowns(np.zeros((4, 1), np.int32), ranks[:4, None], np.ones(1))
    call = Move(Kind.CALL, turn.offer.call)
    value = Valuer(betting, villains, deal, [np.full(1326, 0.5)] * 3, abs, CONFIG, rng).value(call)

    betting.play(call)
    betting.play(FOLD)
    assert value == pytest.approx(betting.stack[0] + betting.settle(ranks.tolist())[0], abs=2)


def test_a_raise_narrows_a_range_and_showdowns_test_the_reading():
    hand = played([1500] * 2, [120]).hand
    villain, made = Villain(PlayerStatistics(), CONFIG), list(reactions(hand))
    weights = villain.weights(hand, made, villain.honesty)
    assert made[0].facing is Facing.BLIND
    assert weights[combo_index(*parse_cards("AsAd"))] > 20 * weights[combo_index(0, 21)]

    before = villain.honesty
    for _ in range(5):
        villain.see_showdown(hand, made, (5, 0))
    after_bluffs = villain.honesty
    villain.see_showdown(hand, made, (12, 12))
    assert after_bluffs < villain.honesty < before


@pytest.mark.parametrize("seats", range(2, 10))
def test_it_plays_any_table_without_an_exception_and_repeats_with_a_seed(seats):
    def game():
        guest = StrategyGuest(strategy())
        bots = load_field("mixed").draw(np.random.default_rng(seats), seats - 1)
        names = ["hero", *(bot.name for bot in bots)]
        rules = Rules(rounds=25, stack=150 * seats, ante=seats % 3)
        final_stacks = play_game([guest, *bots], names, seed=seats, rules=rules).final_stacks
        assert not guest.swallowed
        return final_stacks

    assert game() == game()
