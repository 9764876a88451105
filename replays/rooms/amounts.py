"""Chips, money, places and dates, as the rooms write them."""

import re
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from holdem.errors import FeltedError
from replays.amount import NOTHING, UNSAID, Amount
from replays.summary import Winnings
from replays.terms import UNTOLD, EntryTerms

PLAY_MONEY = "play"
_SPELLINGS = (
    "$ USD, € EUR, £ GBP, ₹ INR, ¥ CNY, CA$ CAD, ₩ KRW, ₱ PHP, ₽ RUB, ฿ THB, ₺ TRY, ₴ UAH, ₫ VND, "
    "R$ BRL, HUF Ft, CZK Kč, RON lei, MYR RM, IDR Rp, PLN zł, AUD, BGN, CHF, DKK, HKD, ILS, JPY, "
    "KZT, MXN, NOK, NZD, SEK, SGD, TWD, ZAR, kr, FPP FPPs, SC StarsCoin, Pts"
)
"""Each currency's name here, then the other ways in which the rooms write it."""
CURRENCIES = {
    spelling: names.split()[0] for names in _SPELLINGS.split(", ") for spelling in names.split()
}
_MISREAD_SIGNS = {"\u02c6": "€", "\u0402": "€", "\u0408": "£", "\u0490": "¥"}
"""What Windows-1252 and Windows-1251 make of each other's. A short file fits either."""
_NAMES = CURRENCIES | _MISREAD_SIGNS
_WITHOUT_CENTS = ("₫", "₩", "IDR")
_CODES = "|".join(sorted(filter(str.isalpha, CURRENCIES), key=len, reverse=True))
_SIGN = (
    rf"(?:(?<![A-Za-z])[A-Z]{{1,2}})?\$|[£¥฿\u20a0-\u20c0{''.join(_MISREAD_SIGNS)}]"
    rf"|(?<![A-Za-z])(?:{_CODES})(?![A-Za-z])"
)
_NUMBER = r"\d{1,3}(?: \d{3}){1,4}(?:[.,]\d\d)?(?!\d)|\d{1,15}(?:[.,]\d{1,6}){0,5}"
MONEY = re.compile(rf"(?:(?P<before>{_SIGN}) ?)?(?P<number>{_NUMBER})(?: ?(?P<after>{_SIGN}))?")
_CHIPS = re.compile(
    rf"(?:{_SIGN})? ?(?P<whole>\d{{1,15}}|\d{{1,3}}(?:[., ]\d{{3}}){{1,4}})"
    rf"(?:[.,](?P<part>\d\d?))? ?(?:{_SIGN})?"
)
_FREE = re.compile(r"free|gratuit|gratis|grátis|бесплатно", re.I)
_BY_TICKET = re.compile(r"ticket|token", re.I)
_TICKET = re.compile(r"\b(?:entry|tickets?|tokens?|seat|package|qualified)\b", re.I)
_GUARANTEE = re.compile(rf"{MONEY.pattern}(?:[KM]\b| ?[KM]? ?(?i:gtd|guarant|garanti))")
_TIME = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?)[ T-]{1,3}(\d\d?):(\d\d?)(?::(\d\d?))?")
HIGHEST_FEE = 0.25
"""A part of a buy-in that is more than this share of it is no fee."""
BOUNTY_GAP = 0.85
"""A prize pool below this share of the buy-ins shows that the rest went to bounties."""

Chips = int | Fraction


class PassageError(FeltedError):
    """Why one hand or summary is skipped."""


class Money(NamedTuple):
    currency: str
    amount: float


def parse_chips(text: str) -> Chips:
    """Some rooms once had halves and hundredths of a chip.

    >>> parse_chips("1,250"), parse_chips("300.00"), parse_chips("1.123.698 $"), parse_chips("7.50")
    (1250, 300, 1123698, Fraction(15, 2))
    """
    if text.isdecimal() and len(text) <= 15:
        return int(text)
    if len(text) <= 15 and text[-4:-3] == "," and (digits := text.replace(",", "")).isdecimal():
        return int(digits)
    if not (found := _CHIPS.fullmatch(text.strip())):
        raise PassageError(f"{text[:30]!r} is not a number of chips")
    whole, part = int(re.sub("[., ]", "", found["whole"])), Fraction(f"0.{found['part'] or 0}")
    return whole + part if part else whole


def parse_blind(text: str) -> int:
    """As a header gives it, which is used only where nobody posts it in full."""
    return int(parse_chips(text))


def sums(text: str, groups: str = ",") -> list[Money]:
    """The sums in a text. One of `groups` before three digits separates thousands.

    >>> [each.amount for each in sums("$1,030.125 + 0,50€ + USD 3,180.00 + 1.234,56 €")]
    [1030.125, 0.5, 3180.0, 1234.56]
    """
    found = []
    for before, number, after in MONEY.findall(text[:400]):
        sign = after if before == "$" and after.isalpha() else before or after
        currency = _NAMES.get(sign, sign)
        *whole, last = re.split("[.,]", number.replace(" ", ""))
        marks = re.findall("[.,]", number)
        could_group = len(last) == 3 and len(set(marks)) == 1 and whole != ["0"]
        is_grouped = could_group and (
            marks[0] in groups or len(marks) > 1 or currency in _WITHOUT_CENTS
        )
        point = "." if marks and not is_grouped else ""
        found.append(Money(currency, float("".join(whole) + point + last)))
    # Beside `$10`, a bare number is part of a name.
    return [each for each in found if each.currency] or found


def parse_money(text: str, groups: str = ",") -> Money | None:
    """The sum that is all of a text."""
    return sums(text, groups)[0] if MONEY.fullmatch(text.strip()) else None


def parse_buy_in(text: str, *, bare: str = PLAY_MONEY, groups: str = ",") -> EntryTerms | None:
    """Its parts are the prize pool's, then a fee and a bounty in either order. The fee is less.

    `bare` is the currency of sums that name none. An entry by a ticket alone has no known price.

    >>> terms = parse_buy_in("$12.5+$2+$10.5")
    >>> terms.buy_in, terms.fee, terms.bounty
    (25.0, 2.0, 10.5)
    """
    parts = [parse_money(part, groups) for part in re.split("[+/-]", text[:200])]
    told = [part for part in parts if part]
    if len(told) < len(parts):
        by_ticket = bool(_BY_TICKET.search(text))
        if MONEY.search(text) or not (by_ticket or _FREE.search(text)):
            return None
        return UNTOLD._replace(buy_in=0.0, fee=0.0, is_price_estimated=by_ticket)
    currencies = {part.currency for part in told if part.currency and part.amount}
    if told[-1].currency == CURRENCIES["CAD"]:  # As in `$10+$1 CAD`.
        currencies = {told[-1].currency}
    if len(currencies) > 1 or len(told) > 3:
        return None
    total = round(sum(part.amount for part in told), 6)
    currency = currencies.pop() if currencies else told[0].currency or (bare if total else "")
    fee, bounty, *_ = *sorted(part.amount for part in told[1:]), None, None
    if fee == 0 and bounty and bounty <= HIGHEST_FEE * total:
        fee, bounty = bounty, 0.0
    return UNTOLD._replace(currency=currency, buy_in=total, fee=fee, bounty=bounty)


def with_pool(terms: EntryTerms, pool: Money, entries: int) -> EntryTerms:
    """With the bounty that a short prize pool shows. A spin's pool is drawn by lot."""
    staked = (terms.buy_in or 0) - (terms.fee or 0)
    is_short = pool.currency == terms.currency and 0 < pool.amount < BOUNTY_GAP * entries * staked
    if is_short and entries > 3 and not terms.bounty:
        return terms._replace(bounty=round(staked - pool.amount / entries, 2))
    return terms


def parse_winnings(text: str, groups: str = ",") -> Winnings | None:
    """Prizes, bounties and tickets, joined by `+`. None if any part is not understood.

    >>> won = parse_winnings("$50 Entry$6.25")
    >>> won.prize.value, won.bounties.value, [each.value for each in won.tickets]
    (6.25, None, [50.0])
    """
    prize, bounties, tickets = NOTHING, list[Amount](), list[Amount]()
    amounts = list[Money]()
    for part in filter(str.strip, re.split(r"\+| and |(?<=Entry)(?=\S)", text[:400])):
        if _TICKET.search(part):
            face = [each for each in sums(_GUARANTEE.sub("", part), groups) if each.currency][:1]
            if not face or face[0].amount:
                tickets.append(Amount.told(face[0].amount) if face else UNSAID)
            amounts += face
        elif money := parse_money(part, groups):
            prize += Amount.told(money.amount)
            amounts.append(money)
        elif money := parse_money(part.replace("Bounty", ""), groups):
            bounties.append(Amount.told(money.amount))
            amounts.append(money)
        else:
            return None
    currencies = {each.currency for each in amounts if each.amount and each.currency}
    if len(currencies) > 1:
        return None
    currency = currencies.pop() if currencies else amounts[0].currency if amounts else ""
    return Winnings(currency, prize, sum(bounties, NOTHING) if bounties else UNSAID, tuple(tickets))


def parse_count(text: str) -> int:
    return int(text.replace(",", ""))


def parse_time(text: str) -> datetime | None:
    """A year, a month, a day and a time, at the start of a text."""
    if not (found := _TIME.match(text.lstrip())):
        return None
    year, month, day, hour, minute, second = map(int, found.groups("0"))
    try:
        return datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None


def two_clocks(text: str) -> tuple[datetime | None, int | None]:
    """The room's time, and the seconds by which the player's own clock is ahead, if both are told.

    PokerStars adds Eastern time in brackets, which stays the same when a player travels.

    >>> two_clocks("2026/03/01 02:00:00 CET [2026/02/28 20:00:00 ET]")
    (datetime.datetime(2026, 2, 28, 20, 0), 21600)
    """
    first, _, bracketed = text.partition("[")
    own, rooms = parse_time(first), parse_time(bracketed) if bracketed else None
    if not (own and rooms) or "UTC" in first or abs(own - rooms).days:
        return rooms or own, None
    return rooms, int((own - rooms).total_seconds())
