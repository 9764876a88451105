"""The written form of a range, such as `22+, AJs-A2s, AhKd, AKo:0.5`. See docs/equity.md."""

import re
from collections.abc import Iterator
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from holdem.cards import (
    CARD_BY_NAME,
    CLASS_NAMES,
    CLASS_OF_COMBO,
    COMBOS,
    RANKS,
    combo_index,
    format_cards,
)
from holdem.errors import UsageError
from strategy.strength.all_in import heads_up, top_classes

_NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)(?:e-\d+)?"
_CLASS = r"[2-9tjqka]{2}[so]?"
_COMBOS_OF_CLASS = {
    name: np.flatnonzero(np.equal(CLASS_OF_COMBO, cell)).tolist()
    for cell, name in enumerate(CLASS_NAMES)
}


def read_weights(text: str) -> NDArray[np.float64]:
    """The weight of each of `COMBOS`. Where terms overlap, the last one counts."""
    weights = np.zeros(len(COMBOS))
    joined = re.sub(r" ?([-:]) ?| (?=[+%])|(?i:(?<=top) )", r"\1", " ".join(text.split()))
    terms = re.findall(r"[^ ,]+", joined)
    if not terms:
        raise UsageError("a range needs at least one hand, such as AKs or 22+")
    for term in terms:
        hands, colon, weight = term.lower().partition(":")
        try:
            weights[_combos(hands)] = _weight(weight) if colon else 1
        except ValueError as error:
            raise UsageError(f"{term[:40]!r} in a range: {error}") from None
    return weights


def _weight(text: str) -> float:
    if match := re.fullmatch(f"({_NUMBER})(%?)", text):
        weight = float(match[1]) / (100 if match[2] else 1)
        if weight <= 1:
            return weight
    raise ValueError("a weight is a number from 0 to 1")


def _combos(text: str) -> list[int]:
    if text in ("random", "any"):
        return list(range(len(COMBOS)))
    text = text if text.endswith("%") else text.replace("10", "t")
    first, second = (CARD_BY_NAME.get(name.capitalize()) for name in (text[:2], text[2:]))
    if first is None or second is None:
        return [combo for name in _classes(text) for combo in _COMBOS_OF_CLASS[name]]
    if first == second:
        raise ValueError("the two cards are the same")
    return [combo_index(first, second)]


def _classes(text: str) -> list[str]:
    if match := re.fullmatch(f"(?:top)?({_NUMBER})%", text):
        if not 0 < float(match[1]) <= 100:
            raise ValueError("a share of all hands is above 0% and at most 100%")
        return [CLASS_NAMES[cell] for cell in top_classes(heads_up().order, float(match[1]) / 100)]
    match = re.fullmatch(rf"({_CLASS})(?:(\+)|-({_CLASS}))?", text)
    if not match:
        raise ValueError("write hands like QQ, AKs, AK, AhKd, 22+, A2s+, 99-22 or top 10%")
    high, low, suits = _split(match[1])
    if match[2]:
        end = (12, 12, suits) if high == low else (high, high - 1, suits)
    else:
        end = _split(match[3] or match[1])
    (high, low, _), (end_high, end_low, _) = sorted([(high, low, suits), end])
    if end[2] != suits or (high != end_high and high - low != end_high - end_low):
        raise ValueError("both ends must be of one kind, as in 99-22, AJs-A2s or T9s-54s")
    return [
        RANKS[high + step * (high != end_high)] + RANKS[low + step] + suffix
        for step in range(end_low - low + 1)
        for suffix in suits
    ]


def _split(text: str) -> tuple[int, int, tuple[str, ...]]:
    """The higher rank, the lower rank, and the endings of the class names meant."""
    low, high = sorted(RANKS.index(rank) for rank in text[:2].upper())
    if high != low:
        return high, low, tuple(text[2:] or "so")
    if text[2:]:
        raise ValueError("a pair is neither suited nor offsuit")
    return high, low, ("",)


def write_weights(weights: NDArray[np.float64]) -> str:
    """Short notation that reads back as `weights`, to six digits."""
    ladders = [[rank + rank for rank in reversed(RANKS)]] + [
        [RANKS[high] + kicker + suits for kicker in reversed(RANKS[:high])]
        for suits in "so"
        for high in range(12, 0, -1)
    ]
    return ",".join(term for ladder in ladders for term in _terms(ladder, weights))


def _terms(ladder: list[str], weights: NDArray[np.float64]) -> Iterator[str]:
    def shared_weight(name: str) -> float | None:
        found = set(weights[_COMBOS_OF_CLASS[name]].tolist())
        return found.pop() if len(found) == 1 else None

    for weight, run in groupby(ladder, shared_weight):
        names = list(run)
        if weight is None:
            held = [combo for name in names for combo in _COMBOS_OF_CLASS[name] if weights[combo]]
            yield from (_term(format_cards(COMBOS[combo]), weights[combo]) for combo in held)
        elif weight and len(names) == 1:
            yield _term(names[0], weight)
        elif weight:
            from_top = names[0] == ladder[0]
            yield _term(f"{names[-1]}+" if from_top else f"{names[0]}-{names[-1]}", weight)


def _term(hands: str, weight: float) -> str:
    return hands if weight == 1 else f"{hands}:{weight:g}"
