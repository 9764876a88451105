"""What each hand of a game was played for, as far as its files tell.

The `Purse` holds the real amounts. The solver's `Prizes` are derived from them: it values one hand,
so the bounties that later hands will pay are folded into the first prize.
"""

from collections.abc import Sequence
from dataclasses import replace
from statistics import mean, median

from coach.situation import Purse, Stakes
from holdem.errors import UsageError
from holdem.hand import Hand, Kind, Seat
from replays.game import Game, Setting
from replays.terms import ROYALE_BOUNTIES, ROYALE_ENTRANTS, Format
from strategy.icm import Prizes

PROGRESSIVE_SHARE = 0.5
"""The part of a progressive bounty that is paid at once."""
ROUND_STACK = 500
"""Starting stacks are multiples of this, and a stack that has played a hand seldom is."""
SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "CNY": "¥"}


class MysteryPurse(Purse):
    """Each bounty is drawn by lot, so only the mean is known."""

    def bounty(self, seat: int) -> str:
        return f"{super().bounty(seat)} on average"


def stakes_of(game: Game) -> list[Stakes]:
    """For each of the game's hands."""
    sign = SIGNS.get(game.terms.currency, game.terms.currency)
    if game.terms.kind is Format.CASH:
        return [Stakes(currency=sign or None)] * len(game.hands)
    rows = zip(game.hands, game.settings, strict=True)
    return [_stakes(game, hand, setting, sign) for hand, setting in rows]


def given(stakes: Stakes, hand: Hand, prizes: Prizes) -> Stakes:
    """With the user's payouts or bounties in place of the files'.

    There is one bounty for everybody, or one for each player in the order of play.
    """
    real = stakes.shown
    if prizes.bounties:
        payouts, bounties = prizes.payouts or real.payouts, _by_seat(prizes.bounties, hand)
        sign = "" if prizes.payouts else real.sign
        purse = Purse(payouts, bounties, sign, bounties_in_big_blinds=True)
        return replace(stakes, prizes=Prizes(payouts, bounties), purse=purse)
    if prizes.payouts:
        # The user's payouts may be in any unit, so the files' bounties keep their worth in chips.
        purse = replace(real, payouts=prizes.payouts, sign="")
        return replace(stakes, prizes=Prizes(prizes.payouts, stakes.prizes.bounties), purse=purse)
    return stakes


def at_royale_final(hand: Hand, payouts: Sequence[float], part: float, sign: str) -> Stakes:
    """At a Mystery Battle Royale's final table. `part` of each buy-in goes to the bounties."""
    bounty = part * ROYALE_ENTRANTS / ROYALE_BOUNTIES
    purse = MysteryPurse(tuple(payouts), (bounty,) * len(hand.seats), sign)
    # The winner does not collect their own.
    return _at_final_table(hand, purse, unpaid=bounty * (_players(hand) - 1))


def _stakes(game: Game, hand: Hand, setting: Setting, sign: str) -> Stakes:
    terms = game.terms
    share = PROGRESSIVE_SHARE if terms.progressive else 1
    bounties = tuple(share * head for head in setting.heads) if any(setting.heads) else ()
    payouts = tuple(sorted(terms.prizes, reverse=True)) if any(terms.prizes) else ()
    if setting.final_table and Prizes(payouts).at_stake(_players(hand)):
        if terms.kind is Format.BATTLE_ROYALE and terms.bounty:
            return at_royale_final(hand, payouts, terms.bounty, sign)
        # Every head is paid out in the end, whole, since the winner collects their own.
        rows = zip(setting.heads, hand.seats, strict=False)
        unpaid = sum(head for head, seat in rows if seat.stack)
        return _at_final_table(hand, Purse(payouts, bounties, sign), unpaid)
    if not bounties:
        return Stakes()
    worth = _chips_per_unit(game) / hand.big_blind
    in_big_blinds = tuple(bounty * worth for bounty in bounties) if worth else ()
    return Stakes(Prizes(bounties=in_big_blinds), purse=Purse((), bounties, sign))


def _at_final_table(hand: Hand, purse: Purse, unpaid: float) -> Stakes:
    """The `unpaid` bounties will be won in proportion to chips. Under ICM so is the first prize."""
    payouts = (purse.payouts[0] + unpaid, *purse.payouts[1:])
    chips = sum(seat.stack for seat in hand.seats) / hand.big_blind
    worth = chips / sum(Prizes(payouts).at_stake(_players(hand)))
    rows = zip(purse.bounties, hand.seats, strict=False)
    bounties = tuple(bounty * worth * _not_yet_owned(hand, seat) for bounty, seat in rows)
    return Stakes(Prizes(payouts, bounties), purse=purse)


def _not_yet_owned(hand: Hand, victim: Seat) -> float:
    """The part of a bounty that its winner's chips did not stand to win later. Heads-up, none."""
    covering = [
        seat.stack for seat in hand.seats if seat is not victim and seat.stack >= victim.stack
    ]
    chips = sum(seat.stack for seat in hand.seats)
    return 1 - (victim.stack + mean(covering)) / chips if covering else 0


def _chips_per_unit(game: Game) -> float:
    """Far from the prizes, a starting stack is worth a buy-in. 0 if that is not known."""
    terms = game.terms
    price = (terms.buy_in or 0) - (terms.fee or 0)
    return (terms.stack or _starting_stack(game)) / price if price > 0 else 0


def _starting_stack(game: Game) -> float:
    """Judged from the first hand with bounties, by the players who have won none yet."""
    rows = zip(game.hands, game.settings, strict=True)
    hand, heads = next((hand, setting.heads) for hand, setting in rows if any(setting.heads))
    dealt = [
        (head, seat.stack) for head, seat in zip(heads, hand.seats, strict=False) if seat.stack
    ]
    lowest = min(head for head, _ in dealt)
    stacks = [stack for head, stack in dealt if head == lowest]
    return median([stack for stack in stacks if stack % ROUND_STACK == 0] or stacks)


def _players(hand: Hand) -> int:
    return sum(seat.stack > 0 for seat in hand.seats)


def _by_seat(bounties: tuple[float, ...], hand: Hand) -> tuple[float, ...]:
    order = _order_of_play(hand)
    if len(bounties) == 1:
        bounties *= len(order)
    if len(bounties) != len(order):
        raise UsageError(f"hand {hand.id} has {len(order)} players, not {len(bounties)} bounties")
    heads = dict(zip(order, bounties, strict=True))
    return tuple(heads.get(seat, 0.0) for seat in range(len(hand.seats)))


def _order_of_play(hand: Hand) -> list[int]:
    posted = (action.seat for action in hand.actions if action.kind is Kind.BIG_BLIND)
    last, count = next(posted, hand.button), len(hand.seats)
    clockwise = ((last + 1 + step) % count for step in range(count))
    return [seat for seat in clockwise if hand.seats[seat].stack]
