import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holdem.errors import UsageError
from strategy.solver import Action, Size, Sizing, TooLargeError
from strategy.solver.tree import Step, TreeRules


def grow(*sizings, pot=100, stack=1000, line="", min_bet=1):
    betting = TreeRules(pot, stack, tuple(Sizing.parse(*s) for s in sizings), min_bet=min_bet)
    return betting.tree([Action.parse(word) for word in line.split()])


def offered(node, path=""):
    for word in path.split():
        node = node.children[node.find(Action.parse(word))]
        node = node.children[0] if node.step is Step.DEAL else node
    return " ".join(map(str, node.actions))


def walk(node):
    yield node
    for child in node.children:
        yield from walk(child)


def test_percentages_are_of_the_pot_after_calling_and_halves_round_up():
    root = grow(("50%,100%", "100%"), pot=165, stack=1425)
    assert offered(root) == "check bet83 bet165"
    assert offered(root, "check bet83") == "fold call raise414"
    assert offered(root, "bet165 raise660") == "fold call allin1425"
    assert offered(root, "bet165 raise660 allin") == "fold call"


def test_other_units_are_lifted_to_the_minimum_and_equal_sizes_merge():
    root = grow(("1%,40c,40%,a,5000%", "1.1x,3x,10c"), min_bet=30)
    assert offered(root) == "check bet30 bet40 allin1000"
    assert offered(root, "bet40") == "fold call raise80 raise120"
    assert offered(root, "bet40 raise120") == "fold call raise200 raise360"


def test_each_street_has_its_own_sizes_and_cap():
    root = grow(("50%", "2x", 1), ("100%", "2x", 0), ((),))
    assert offered(root, "bet50 raise100") == "fold call"
    assert offered(root, "bet50 call") == "check bet200"
    assert offered(root, "bet50 call bet200") == "fold call"
    assert offered(root, "bet50 call check check") == "check"


def test_a_line_is_added_only_where_it_was_played():
    line = "check bet37 raise60 raise99 call bet9999"
    root = grow(("50%", "", 0), ((),), line=line)
    assert offered(root) == "check bet50"
    assert offered(root, "check") == "check bet37 bet50"
    assert offered(root, "check bet37 raise60") == "fold call raise99"
    assert offered(root, "check bet37 raise60 raise99 call") == "check allin901"
    assert offered(root, "check bet37 call") == "check"
    assert offered(root, line) == "fold call"


@pytest.mark.parametrize(
    "line",
    [
        "call",
        "fold",
        "bet50 check",
        "bet50 raise50",
        "bet50 fold check",
        "allin call check",
        "bet0",
    ],
)
def test_an_impossible_line_is_refused(line):
    with pytest.raises(UsageError, match="the line"):
        grow(("50%",), ("50%",), line=line)


@pytest.mark.parametrize("text", ["", "50", "0%", "-5%", "1x", "nan%", "1e9%", "half", 0.5, None])
def test_a_bad_size_is_refused(text):
    with pytest.raises(UsageError, match="is not a size"):
        Size.parse(text)


def test_endless_raising_is_refused():
    with pytest.raises(TooLargeError, match="max_raises"):
        grow(*[("1c", "1c")] * 3, stack=10**6)


sizes = st.lists(st.sampled_from(["33%", "75%", "150%", "a"]), max_size=2)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(sizes, sizes), min_size=1, max_size=3), st.integers(1, 600))
def test_chips_stay_within_the_stack_and_the_extent_is_exact(sizings, stack):
    root = grow(*sizings, stack=stack)
    nodes = list(walk(root))
    assert root.extent.nodes == len(nodes)
    assert sum(root.extent.rows) == sum(len(n.actions) for n in nodes if len(n.actions) > 1)
    assert all(max(node.paid) <= stack for node in nodes)
    assert all(abs(n.stake) == 50 + min(n.paid) for n in nodes if not n.actions)
