"""Sums of money as the rooms write them."""

import re

_AMOUNT = re.compile(r"([A-Z]{0,2}[^\w\s+(.,:]?)(\d[\d,]{0,18}(?:\.\d{1,6})?)")


def parse_money(text: str) -> tuple[str, float | None]:
    """The currency sign and the sum of the amounts in `text`.

    >>> parse_money("$12.5+$2+$10.5"), parse_money("¥1,100 Entry"), parse_money("Freeroll")
    (('$', 25.0), ('¥', 1100.0), ('', None))
    """
    parts = _AMOUNT.findall(text)
    # Beside `$10`, a bare number is part of a ticket's name.
    parts = [part for part in parts if part[0]] or parts
    if not parts:
        return "", None
    return parts[0][0], round(sum(float(amount.replace(",", "")) for _, amount in parts), 6)
