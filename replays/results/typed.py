"""Days and prices as people type them."""

import re
from contextlib import suppress
from datetime import date, datetime

from holdem.errors import UsageError
from replays.rooms.amounts import Money, parse_buy_in

_PLAIN_DAYS = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%d.%m.%Y"),
    *("%d %B %Y", "%d %b %Y", "%d-%b-%Y", "%B %d %Y", "%b %d %Y"),
)
_EITHER_WAY = ("%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y")


def parse_day(text: str) -> date:
    """With dots the day comes first, as it does wherever dates are written so.

    >>> parse_day("01.03.2026") == parse_day("March 1, 2026") == parse_day("2026/3/1")
    True
    >>> parse_day("01/03/2026")
    Traceback (most recent call last):
    holdem.errors.UsageError: could be 2026-01-03 or 2026-03-01; write one of those
    """
    tidy = " ".join(re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|,", " ", text).split())
    days = set()
    for layout in (*_PLAIN_DAYS, *_EITHER_WAY):
        with suppress(ValueError):
            days.add(datetime.strptime(tidy, layout).date())
    if len(days) > 1:
        raise UsageError(f"could be {' or '.join(map(str, sorted(days)))}; write one of those")
    if not days:
        raise UsageError("is not a day, such as 2026-03-16 or 16.03.2026")
    return days.pop()


def parse_price(text: str) -> Money:
    """Without a currency, it stands for any.

    >>> parse_price("€10"), parse_price("4,50 + 0,50")
    (Money(currency='€', amount=10.0), Money(currency='', amount=5.0))
    """
    if unclear := re.fullmatch(r"\D*([1-9]\d{0,2})\.(\d{3})\D*|([1-9]\d{0,2}),(\d{3})", text):
        whole, part = filter(None, unclear.groups())
        raise UsageError(f"could be {whole}{part} or {whole}.{part}0; write one of those")
    written = re.sub(r"(?<![\d.,])\.", "0.", text)
    terms = parse_buy_in(written, bare="") or parse_buy_in(written.upper(), bare="")
    if terms is None or terms.buy_in is None:
        raise UsageError("is not a price, such as 10, €10 or 4.50+0.50")
    return Money(terms.currency, terms.buy_in)
