from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pypokerengine.engine.dealer import Dealer
from pypokerengine.engine.player import Player

from holdem.blinds import Opening, next_button, open_round
from holdem.rules import Level

CONTEST = Level(1, 15, 0)


def test_the_button_skips_busted_seats():
    assert next_button([10, 0, 0, 10], 0) == 3
    assert next_button([10, 0, 0, 10], 3) == 0


def test_heads_up_the_button_is_the_big_blind():
    assert open_round([500, 500], 0, CONTEST).blinds == (1, 0)


def test_confiscation_can_end_a_game():
    assert open_round([29, 15], 0, CONTEST) == Opening((0, 15), 0, None, (0,))


def test_where_the_engine_would_crash_nobody_is_left():
    assert open_round([14, 14], 0, CONTEST) == Opening((0, 0), 0, None, (0, 1))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.integers(0, 45), min_size=2, max_size=9), st.sampled_from([0, 5]), st.data())
def test_the_walk_is_the_engines(stacks, ante, data):
    assume(max(stacks) >= 15 + ante)
    button = data.draw(st.sampled_from([seat for seat, chips in enumerate(stacks) if chips]))
    dealer = Dealer(15, 0, ante)
    table = dealer.table
    table.seats.players = [Player(str(seat), chips) for seat, chips in enumerate(stacks)]
    table.dealer_btn = button
    dealer._Dealer__exclude_short_of_money_players(table, ante, 15)

    opening = open_round(stacks, button, Level(1, 15, ante))
    assert list(opening.stacks) == [player.stack for player in table.seats.players]
    if opening.blinds:
        assert (opening.button, *opening.blinds) == (table.dealer_btn, *table._blind_pos)
    else:
        assert table.sb_pos() == table.bb_pos()
