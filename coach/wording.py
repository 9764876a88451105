"""Amounts and lists, as Ask why says them."""

from collections.abc import Sequence


def big_blinds(amount: float) -> str:
    return f"{abs(amount):.2f} big blinds"


def earns(ev: float) -> str:
    """
    >>> earns(1.5), earns(-0.52), earns(-0.004)
    ('earns 1.50 big blinds', 'loses 0.52 big blinds', 'earns nothing')
    """
    if not round(ev, 2):
        return "earns nothing"
    return f"{'loses' if ev < 0 else 'earns'} {big_blinds(ev)}"


def listed(items: Sequence[str], word: str) -> str:
    """
    >>> listed(["fold", "call", "raise"], "or")
    'fold, call or raise'
    """
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else items[0]
