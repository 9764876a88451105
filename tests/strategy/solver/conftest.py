import pytest

from holdem.cards import parse_cards
from strategy.ranges import Range
from strategy.solver import Sizing, Spot

OOP = "AA:0.7,99:0.9,AQs:0.6,KhJh,JTs:0.8,77:0.45"
IP = "44:0.85,KQs:0.55,AQs,TT:0.35,Ah5h,T8s:0.95"


@pytest.fixture
def make_spot():
    """Small weighted ranges that share some hands. Each sizing is a tuple for `Sizing.parse`."""

    def make(board, *sizings, oop=OOP, ip=IP, pot=100, stack=300, **options):
        parsed = tuple(Sizing.parse(*sizing) for sizing in sizings or [("50%,100%", "100%")])
        ranges = (Range.parse(own) if isinstance(own, str) else own for own in (oop, ip))
        return Spot(parse_cards(board), pot, stack, *ranges, parsed, **options)

    return make
