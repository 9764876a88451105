import pytest

from felted.prize_options import parse_amounts
from holdem.errors import UsageError


@pytest.mark.parametrize(
    ("option", "text", "amounts"),
    [
        ("--payouts", "50,30,20", (50, 30, 20)),
        ("--payouts", "500,300,200", (500, 300, 200)),
        ("--payouts", "50%,30%,20%", (50, 30, 20)),
        ("--payouts", "50 %, 30 %, 20 %", (50, 30, 20)),
        ("--payouts", "$50,$30", (50, 30)),
        ("--payouts", "50€,30.5€", (50, 30.5)),
        ("--payouts", "50/30/20", (50, 30, 20)),
        ("--payouts", "$1,000,$500", (1000, 500)),
        ("--payouts", "1,000 500.50", (1000, 500.5)),
        ("--payouts", "100,0", (100, 0)),
        ("--stack", "10bb", (10,)),
        ("--stack", "12 BB, 8 BB, .5BB", (12, 8, 0.5)),
        ("--stack", "12,100", (12, 100)),
        ("--bounty", "$2.50", (2.5,)),
    ],
)
def test_amounts_are_read_as_people_type_them(option, text, amounts):
    assert parse_amounts(text, option) == amounts


@pytest.mark.parametrize("text", ["1,000", "10,000,5,000", "$1,500", "2,050,1000"])
def test_a_comma_that_may_mark_thousands_is_refused(text):
    with pytest.raises(UsageError, match="write thousands without a mark"):
        parse_amounts(text, "--payouts")


@pytest.mark.parametrize(
    ("option", "text"),
    [
        ("--payouts", ""),
        ("--payouts", "first"),
        ("--payouts", "50;12,5"),
        ("--payouts", "50%,$30"),
        ("--payouts", "10bb"),
        ("--payouts", "1 000"),
        ("--stack", "$10"),
        ("--stack", "nan"),
        ("--bounties", "$5"),
    ],
)
def test_other_text_is_refused_by_the_name_of_its_option(option, text):
    with pytest.raises(UsageError, match=f"{option} takes"):
        parse_amounts(text, option)
