import json
import zipfile
from itertools import pairwise

import numpy as np
import pytest

from arena.fields import load_field
from arena.sparring.bot import SparringBot
from arena.sparring.rules import MIN_RAISE, bet, call
from arena.sparring.styles import STYLES
from arena.table.fast import LOG_SIZE, play_game
from arena.table.guest import StrategyGuest
from arena.table.record import deck_of
from bot.fallback import FallbackStrategy
from holdem.betting import Betting
from holdem.errors import UsageError
from holdem.hand import Kind
from holdem.messages import STREETS, read_offer, read_rules, replayed_hand
from holdem.rules import Level, Move, Rules
from knockouts.rule import confiscations, eliminations
from replays.contest.writer import Occasion, encode_replay
from replays.read import read_games
from tests.relayed import relayed

NAMES = tuple("ABCDEFGHI")


def sparring(style):
    return STYLES[style](np.random.default_rng(0))


class Always:
    """Answers each turn with one function, and keeps what it is shown."""

    def __init__(self, answer):
        self.answer, self.turns, self.hands = answer, [], []

    def start_game(self, rules, names, seat):
        pass

    def decide(self, turn):
        self.turns.append(turn)
        return self.answer(turn)

    def observe(self, hand):
        self.hands.append(hand)


def calls(turn):
    return Move(Kind.CALL, turn.offer.call)


def recorded_offers(replay):
    for played in replay["rounds"]:
        for street in STREETS:
            for entry in played["round_state"]["action_histories"].get(street, ()):
                if entry["action"] in ("FOLD", "CALL", "RAISE"):
                    offered = entry.get("bot", {}).get("valid_actions")
                    yield offered and read_offer(offered)


def test_the_final_is_reproduced_offer_for_offer(shared_data, play_again):
    checked = 0
    with zipfile.ZipFile(shared_data / "final" / "games.zip") as archive:
        for name in archive.namelist():
            replay = json.loads(archive.read(name))
            hands = [replayed_hand(played, name) for played in replay["rounds"]]
            game, offers, _ = play_again(hands, read_rules(replay["rule"]))
            assert list(game.final_stacks) == [seat["stack"] for seat in replay["seats"]]
            for ours, theirs in zip(game.hands, hands, strict=True):
                assert (ours.actions, ours.payouts) == (theirs.actions, theirs.payouts)
                assert (ours.button, ours.final_stacks) == (theirs.button, theirs.final_stacks)
            for ours, theirs in zip(offers, recorded_offers(replay), strict=True):
                assert theirs in (ours, None)  # a failed bot is offered nothing
                checked += theirs is not None
    assert checked > 200_000


@pytest.fixture(params=range(48))
def odd_game(request, odd_table, wild, listener):
    """A game between a listener, wild strategies and sparring bots, with the listener."""
    seed = request.param
    seats, rules = odd_table(seed)
    heard = listener(wild(seed))
    others = load_field("mixed").draw(np.random.default_rng(seed), seats - 1)
    others[::2] = [StrategyGuest(wild([seed, seat])) for seat in range(len(others[::2]))]
    game = play_game([relayed(heard), *others], NAMES[:seats], seed=seed, rules=rules, game="odd")
    assert heard.swallowed == 0
    return game, heard


def test_the_laws_of_a_game(odd_game, tmp_path):
    game, heard = odd_game
    chips_are_conserved(game)
    every_move_is_legal(game)
    replay = tmp_path / "replay.json"
    replay.write_bytes(encode_replay(game.hands, game.rules, game.final_stacks, Occasion("one")))
    (read,) = read_games([replay])
    assert list(read.hands) == game.hands
    assert [each.chips for each in read.entrants] == list(game.final_stacks)
    assert list(read.eliminations) == game.eliminations()
    live = [(each.hand, each.victim, each.by) for each in heard.knockouts.eliminations]
    assert live == [(each.hand, each.victim, each.by) for each in read.eliminations]
    assert len(live) == game.final_stacks.count(0)


def chips_are_conserved(game):
    """But for a split pot's odd chips, and for whole stacks that cannot pay a forced bet."""
    for hand in game.hands:
        paid_seats = np.count_nonzero(hand.payouts)
        lost = sum(hand.contributions) - sum(hand.payouts)
        assert 0 <= lost <= (paid_seats - 1) * len(hand.seats)
    starts = [[seat.stack for seat in hand.seats] for hand in game.hands[1:]]
    for hand, following in zip(game.hands, [*starts, game.final_stacks], strict=True):
        level = game.rules.level(int(hand.id) + 1)
        for before, after in zip(hand.final_stacks, following, strict=True):
            assert after == before or (after == 0 and before < 2 * level.small_blind + level.ante)


def every_move_is_legal(game):
    for hand in game.hands:
        for index, action in enumerate(hand.actions):
            if not action.kind.is_forced:
                betting = Betting.after(hand.before(index))
                assert betting.play(Move(action.kind, action.amount)) == action


def test_a_strategy_sees_only_what_the_tester_reveals(listener):
    direct, outside = Always(calls), Always(calls)
    others = [sparring("fish"), sparring("tight"), sparring("stabber")]
    game = play_game([*others, StrategyGuest(direct)], NAMES[:4], seed=1)
    play_game([*others, relayed(listener(outside))], NAMES[:4], seed=1)
    for ours, theirs in zip(direct.turns, outside.turns, strict=True):
        assert ours._replace(hand=None) == theirs._replace(hand=None)
        assert (ours.hand.seats, ours.hand.board) == (theirs.hand.seats, theirs.hand.board)
    assert [hand.seats for hand in direct.hands] == [hand.seats for hand in outside.hands]
    assert not any(seat.hole for hand in direct.hands for seat in hand.seats[:3])
    assert any(seat.shown_ranks for hand in direct.hands for seat in hand.seats[:3])
    assert all(seat.hole for hand in game.hands for seat in hand.seats)


def test_cards_and_draws_do_not_depend_on_earlier_play():
    rules, others = Rules(rounds=20, stack=10**6), [SparringBot("coin", [call(chance=0.7)])] * 4
    heroes = (sparring("failed"), StrategyGuest(Always(calls)))
    games = [play_game([hero, *others], NAMES[:5], seed=3, rules=rules) for hero in heroes]
    assert games[0].final_stacks != games[1].final_stacks
    for first, second in zip(games[0].hands, games[1].hands, strict=True):
        assert deck_of(first) == deck_of(second)
        actors = [action.seat for action in first.actions] + [0]
        turn = actors.index(0, 2)
        assert first.actions[:turn] == second.actions[:turn]
    assert all(deck_of(one) != deck_of(other) for one, other in pairwise(games[0].hands))


@pytest.mark.parametrize("seed", range(40))
def test_bots_alone_in_c_play_the_game_that_python_would_deal(seed):
    """The guest makes Python open every round, and find every elimination from its hand."""
    rules = Rules(
        30, 60 + 37 * seed, 15, seed % 3, (Level(5, 20, 3), Level(6, 25, 0), Level(20, 90, 9))
    )
    others = load_field("open").draw(np.random.default_rng(seed), 1 + seed % 8)
    names, caller = NAMES[: len(others) + 1], Always(lambda turn: Move(Kind.CALL))
    alone = play_game([sparring("fish"), *others], names, seed=seed, rules=rules)
    dealt = play_game([StrategyGuest(caller), *others], names, seed=seed, rules=rules)
    assert (alone.hands, alone.final_stacks) == (dealt.hands, dealt.final_stacks)
    found = [eliminations(hand) + confiscations(hand, rules) for hand in dealt.hands]
    assert alone.eliminations() == [each for in_hand in found for each in in_hand]


def test_a_hand_can_outlast_the_log():
    war = Always(lambda turn: Move(Kind.RAISE, turn.offer.min_raise))
    raiser = SparringBot("raiser", [bet(MIN_RAISE)])
    rules = Rules(rounds=1, stack=18_000)
    native = play_game([raiser] * 3, NAMES[:3], seed=0, rules=rules)
    assert native.hands == play_game([StrategyGuest(war)] * 3, NAMES[:3], seed=0, rules=rules).hands
    assert len(native.hands[0].actions) > 4 * LOG_SIZE


def test_an_exception_is_counted_and_the_fallback_plays():
    broken = Always(lambda turn: 1 / 0)
    guest = StrategyGuest(broken)
    game = play_game([guest, sparring("fish")], NAMES[:2], seed=0, rules=Rules(rounds=4))
    own = [each for hand in game.hands for each in hand.actions[2:] if each.seat == 0]
    assert guest.swallowed == len(own)
    players = [StrategyGuest(FallbackStrategy(0)), sparring("fish")]
    assert game.hands == play_game(players, NAMES[:2], seed=0, rules=Rules(rounds=4)).hands


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (1, {}),
        (10, {}),
        (2, {"rules": Rules(stack=29)}),
        (2, {"rules": Rules(stack=2**40)}),
        (2, {"rules": Rules(rounds=0)}),
        (2, {"rules": Rules(ante=-1)}),
        (2, {"rules": Rules(levels=(Level(2, 0, 0),))}),
        (2, {"decks": [(0,) * 9]}),
        (2, {"decks": [tuple(range(50, 59))]}),
        (2, {"decks": [tuple(range(40))]}),
        (2, {"decks": []}),
    ],
)
def test_an_impossible_game_is_refused(seats, options):
    with pytest.raises(UsageError):
        play_game([sparring("fish")] * seats, ["fish"] * seats, seed=0, **options)


def test_a_watcher_is_shown_every_hand_of_a_table_of_sparring_bots():
    bots, seen = load_field("open").draw(np.random.default_rng(0), 4), []
    watched = play_game(bots, "ABCD", seed=3, on_hand=seen.append)
    assert seen == watched.hands == play_game(bots, "ABCD", seed=3).hands
