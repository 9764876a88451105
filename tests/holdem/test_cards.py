from collections import Counter

import pytest

from holdem.cards import (
    CARD_NAMES,
    CLASS_NAMES,
    CLASS_OF_COMBO,
    COMBOS,
    ENGINE_NAMES,
    card_set,
    combo_index,
    format_cards,
    parse_cards,
)
from holdem.errors import UsageError


def test_every_card_reads_back():
    assert parse_cards(format_cards(range(52))) == tuple(range(52))
    assert (CARD_NAMES[34], ENGINE_NAMES[34]) == ("Th", "HT")


@pytest.mark.parametrize("text", ["AhTd", "ah td", "AH,10D", " Ah, Td "])
def test_cards_are_read_as_people_write_them(text):
    assert format_cards(parse_cards(text)) == "AhTd"


@pytest.mark.parametrize(("text", "token"), [("AhXx", "Xx"), ("AhK", "K"), ("AhKdah", "ah")])
def test_a_bad_or_repeated_card_is_named(text, token):
    with pytest.raises(UsageError, match=f"^'{token}'"):
        parse_cards(text)


@pytest.mark.parametrize("cards", [[-1], [52], [7, 7]])
def test_a_set_takes_only_distinct_cards(cards):
    with pytest.raises(UsageError):
        card_set(cards)


def test_a_combination_is_found_in_either_order():
    for place, (high, low) in enumerate(COMBOS):
        assert combo_index(high, low) == combo_index(low, high) == place


def test_classes_have_their_sizes():
    sizes = Counter(CLASS_NAMES[cell] for cell in CLASS_OF_COMBO)
    assert len(sizes) == 169
    assert {(name[2:], size) for name, size in sizes.items()} == {("", 6), ("s", 4), ("o", 12)}
