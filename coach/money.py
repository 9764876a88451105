"""What each hand of a game was played for, as far as its files tell."""

from dataclasses import replace
from statistics import mean, median

from coach.situation import Stakes
from holdem.errors import UsageError
from holdem.hand import Hand, Kind, Seat
from replays.game import Game, Setting
from replays.terms import ROYALE_ENTRANTS, Format
from strategy.icm import Prizes

ROYALE_BOUNTIES = 9
"""Only the final table's are paid, the winner's own among them."""
PROGRESSIVE_SHARE = 0.5
"""The part of a progressive bounty that is paid at once."""
SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "CNY": "¥"}


def stakes_of(game: Game) -> list[Stakes]:
    """For each of the game's hands."""
    if game.terms.kind is Format.CASH:
        currency = game.terms.currency
        return [Stakes(currency=SIGNS.get(currency, currency) or None)] * len(game.hands)
    paid = PROGRESSIVE_SHARE if _is_progressive(game) else 1
    rows = zip(game.hands, game.settings, strict=True)
    return [Stakes(_prizes(game, hand, setting, paid)) for hand, setting in rows]


def given(stakes: Stakes, hand: Hand, prizes: Prizes) -> Stakes:
    """With the user's payouts or bounties in place of the files'.

    There is one bounty for everybody, or one for each player in the order of play.
    """
    order = _order_of_play(hand)
    bounties = prizes.bounties * len(order) if len(prizes.bounties) == 1 else prizes.bounties
    if bounties and len(bounties) != len(order):
        raise UsageError(f"hand {hand.id} has {len(order)} players, not {len(bounties)} bounties")
    heads = dict(zip(order, bounties, strict=False))
    by_seat = tuple(heads.get(seat, 0.0) for seat in range(len(hand.seats))) if heads else ()
    known = stakes.prizes
    return replace(
        stakes, prizes=Prizes(prizes.payouts or known.payouts, by_seat or known.bounties)
    )


def _order_of_play(hand: Hand) -> list[int]:
    posted = (action.seat for action in hand.actions if action.kind is Kind.BIG_BLIND)
    last, count = next(posted, hand.button), len(hand.seats)
    clockwise = ((last + 1 + step) % count for step in range(count))
    return [seat for seat in clockwise if hand.seats[seat].stack]


def _prizes(game: Game, hand: Hand, setting: Setting, paid: float) -> Prizes:
    terms, players = game.terms, sum(seat.stack > 0 for seat in hand.seats)
    heads = [paid * head for head in setting.heads]
    known = Prizes(tuple(sorted(terms.prizes, reverse=True))) if any(terms.prizes) else Prizes()
    if not (setting.final_table and known.at_stake(players)):
        worth = _chips_per_unit(game) / hand.big_blind if any(heads) else 0
        return Prizes(bounties=tuple(head * worth for head in heads) if worth else ())
    if terms.kind is Format.BATTLE_ROYALE and terms.bounty:
        heads = [terms.bounty * ROYALE_ENTRANTS / ROYALE_BOUNTIES] * len(hand.seats)
    # Later bounties are won in proportion to chips, and under ICM so is the first prize.
    later = sum(head for head, seat in zip(heads, hand.seats, strict=False) if seat.stack)
    payouts = (known.payouts[0] + later, *known.payouts[1:])
    chips = sum(seat.stack for seat in hand.seats) / hand.big_blind
    worth = chips / sum(Prizes(payouts).at_stake(players))
    rows = zip(heads, hand.seats, strict=False)
    return Prizes(payouts, tuple(head * worth * _not_yet_owned(hand, seat) for head, seat in rows))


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
    stack = terms.stack or median(seat.stack for seat in game.hands[0].seats if seat.stack)
    price = (terms.buy_in or 0) - (terms.fee or 0)
    return stack / price if price > 0 else 0


def _is_progressive(game: Game) -> bool:
    """Where the room does not say so, such bounties show it by coming to differ."""
    differ = (len(set(filter(None, setting.heads))) > 1 for setting in game.settings)
    return game.terms.progressive or any(differ)
