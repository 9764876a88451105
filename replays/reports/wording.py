"""Numbers as people read them. `pages/assets/figures.js` writes them alike."""

from replays.results.totals import Measure

UNKNOWN, ABOUT = "–", "≈ "


def whole(number: float | None) -> str:
    return UNKNOWN if number is None else f"{round(number):,}".replace("-", "−")


def signed(number: float) -> str:
    """
    >>> signed(1200.4), signed(-3), signed(-0.2)
    ('+1,200', '−3', '0')
    """
    return "+" * (round(number) > 0) + whole(number)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def money(currency: str, amount: float | None) -> str:
    """
    >>> money("$", -1030.5), money("FPP", 50)
    ('−$1,030.50', '50.00 FPP')
    """
    if amount is None:
        return UNKNOWN
    digits = f"{abs(amount):,.2f}"
    named = f"{digits} {currency}" if currency.isalpha() else currency + digits
    return "−" * (round(amount, 2) < 0) + named


def in_unit(value: float | None, unit: Measure, currency: str = "") -> str:
    if unit is Measure.MONEY:
        return money(currency, value)
    if value is None or unit is Measure.COUNT or (unit is Measure.MEAN and value >= 100):
        return whole(value)
    return (f"{value:.1%}" if unit is Measure.RATE else f"{value:.2f}").replace("-", "−")
