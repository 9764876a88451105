"""Chips, money, places and dates, as the rooms write them."""

import re
from datetime import datetime
from typing import NamedTuple

from holdem.errors import FeltedError
from replays.summary import Winnings
from replays.terms import UNTOLD, Terms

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
_CHIPS = re.compile(r"[$€£]? ?(\d{1,15}|\d{1,3}(?:[., ]\d{3}){1,4})(?:[.,]00?)? ?[$€£]?")
_FREE = re.compile(r"free|gratuit|gratis|grátis|бесплатно|ticket|token", re.I)
_TICKET = re.compile(r"\b(?:entry|tickets?|seat|package|qualified)\b", re.I)
_LAST_TIME = re.compile(
    r"(?:.*\[)?\s*(\d{4})[/-](\d\d?)[/-](\d\d?)[ -]{1,3}(\d\d?):(\d\d?)(?::(\d\d?))?"
)


class PassageError(FeltedError):
    """Why one hand or summary is skipped."""


class Money(NamedTuple):
    currency: str
    amount: float


def parse_chips(text: str) -> int:
    """
    >>> parse_chips("1,250"), parse_chips("300.00"), parse_chips("1.123.698 $")
    (1250, 300, 1123698)
    """
    if text.isdecimal() and len(text) <= 15:
        return int(text)
    if len(text) <= 15 and text[-4:-3] == "," and (digits := text.replace(",", "")).isdecimal():
        return int(digits)
    if not (found := _CHIPS.fullmatch(text.strip())):
        raise PassageError(f"{text[:30]!r} is not a whole number of chips")
    return int(re.sub("[., ]", "", found[1]))


def sums(text: str, groups: str = ",") -> list[Money]:
    """The sums in a text. One of `groups` before three digits separates thousands.

    >>> [each.amount for each in sums("$1,030.125 + 0,50€ + USD 3,180.00 + 1.234,56 €")]
    [1030.125, 0.5, 3180.0, 1234.56]
    """
    found = []
    for before, number, after in MONEY.findall(text[:400]):
        currency = _NAMES.get(before or after, before or after)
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


def parse_buy_in(text: str, *, bare: str = PLAY_MONEY, groups: str = ",") -> Terms | None:
    """Its parts are the prize pool's, then a fee and a bounty in either order. The fee is less.

    `bare` is the currency of sums that name none.

    >>> terms = parse_buy_in("$12.5+$2+$10.5")
    >>> terms.buy_in, terms.fee, terms.bounty
    (25.0, 2.0, 10.5)
    """
    parts = [parse_money(part, groups) for part in re.split("[+/-]", text[:200])]
    told = [part for part in parts if part]
    if len(told) < len(parts):
        free = _FREE.search(text) and not MONEY.search(text)
        return UNTOLD._replace(buy_in=0.0, fee=0.0) if free else None
    currencies = {part.currency for part in told if part.currency and part.amount}
    if len(currencies) > 1 or len(told) > 3:
        return None
    total = round(sum(part.amount for part in told), 6)
    currency = currencies.pop() if currencies else told[0].currency or (bare if total else "")
    fee, bounty, *_ = *sorted(part.amount for part in told[1:]), None, None
    return UNTOLD._replace(currency=currency, buy_in=total, fee=fee, bounty=bounty or None)


def parse_winnings(text: str, groups: str = ",") -> Winnings | None:
    """Prizes, bounties and tickets, joined by `+`. None if any part is not understood.

    >>> parse_winnings("$50 Entry$6.25")
    Winnings(currency='$', prize=6.25, bounties=None, ticket=50.0, tickets=1, lumped=False)
    """
    won, currencies = Winnings(), set()
    for part in filter(str.strip, re.split(r"\+| and |(?<=Entry)(?=\S)", text[:400])):
        if _TICKET.search(part):
            currency, value = next((e for e in sums(part, groups) if e.currency), Money("", 0))
            more = Winnings(currency, ticket=value, tickets=int(bool(value) or not currency))
        elif money := parse_money(part, groups):
            more = Winnings(money.currency, prize=money.amount)
        elif money := parse_money(part.replace("Bounty", ""), groups):
            more = Winnings(money.currency, bounties=money.amount)
        else:
            return None
        currencies |= {more.currency} if more.cash or more.ticket else set()
        won = more.plus(won) if more.cash else won.plus(more)
    return won if len(currencies - {""}) <= 1 else None


def parse_count(text: str) -> int:
    return int(text.replace(",", ""))


def last_time(text: str) -> datetime | None:
    """PokerStars adds Eastern time in brackets, which stays the same when a player travels."""
    if not (found := _LAST_TIME.match(text)):
        return None
    year, month, day, hour, minute, second = map(int, found.groups("0"))
    try:
        return datetime(year, month, day, hour, minute, second)
    except ValueError as error:
        raise PassageError(f"it has an impossible date: {error}") from None
