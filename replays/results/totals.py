"""The totals of many tournaments. Money is totalled for each currency apart.

Each figure is a sum, or one sum over another. So the report page can total any selection from the
same table of figures and the same counts.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from math import sqrt
from typing import NamedTuple, Self

from replays.reports.interval import FEWEST_FOR_MARGIN, margin_of
from replays.results.reckoning import EARLY_FINAL
from replays.results.result import Result
from replays.terms import Format

Counts = dict[str, float]
BIG_BOUNTIES = (2, 10, 100)
"""In buy-ins."""


class Measure(StrEnum):
    COUNT = "count"
    MEAN = "mean"
    RATE = "rate"
    MONEY = "money"


class Figure(NamedTuple):
    label: str
    unit: Measure
    top: str
    bottom: str | None = None
    rests_on: tuple[str, ...] = ()
    """It is an estimate if any tournament's value for one of these is, or is left out of it."""
    optional: bool = False
    """Shown to people only when it is not zero."""
    needs: str | None = None
    """A sum is unknown, and not zero, while this count is."""

    def value(self, counts: Mapping[str, float]) -> float | None:
        if self.needs and not counts.get(self.needs):
            return None
        if self.bottom is None:
            total = counts.get(self.top, 0)
            return int(total) if self.unit is Measure.COUNT else round(float(total), 6)
        return counts.get(self.top, 0) / counts[self.bottom] if counts.get(self.bottom) else None

    def is_estimate(self, counts: Mapping[str, float]) -> bool:
        is_in_doubt = any(counts.get(f"estimated {name}") for name in self.rests_on)
        return is_in_doubt and self.value(counts) is not None


def _known_sum(label: str, name: str, *, optional: bool = False) -> Figure:
    """Of an amount that a tournament with a known result may still not tell."""
    return Figure(label, Measure.MONEY, name, None, (name,), optional, needs=f"known {name}")


def _seen_count(label: str, name: str, *, optional: bool = False, seen: str = "seen") -> Figure:
    """Of what only the hands tell."""
    return Figure(label, Measure.COUNT, name, None, (name,), optional, needs=seen)


_PROFIT, _BOUNTIES, _PAID = ("buy_in", "payout", "ticket"), ("bounties",), ("paid_knockouts",)
MONEY = {
    "tournaments": Figure("Tournaments", Measure.COUNT, "settled"),
    "buy_ins": Figure("Buy-ins", Measure.MONEY, "buy_in", None, ("buy_in",)),
    "payout": Figure("Cash won", Measure.MONEY, "payout", None, ("payout",)),
    "profit": Figure("Profit", Measure.MONEY, "profit", None, _PROFIT),
    "roi": Figure("ROI", Measure.RATE, "profit", "buy_in", _PROFIT),
    "itm": Figure("ITM", Measure.RATE, "itm", "itm known", ("itm",)),
    "prizes": _known_sum("Place prizes", "prize"),
    "bounties": _known_sum("Bounties", "bounties"),
    "unsplit": Figure("Prize and bounties as one sum", Measure.MONEY, "unsplit", optional=True),
    "tickets": Figure("Tickets won", Measure.COUNT, "tickets", optional=True),
    "ticket_value": _known_sum("Their face value", "ticket", optional=True),
    "average_buy_in": Figure("Average buy-in", Measure.MONEY, "buy_in", "settled", ("buy_in",)),
    "fees": _known_sum("Fees", "fees", optional=True),
    "profitable": Figure("Ended in profit", Measure.RATE, "profitable", "settled", _PROFIT),
    "bounty_per_knockout": Figure(
        "Bounty per paid knockout",
        Measure.MONEY,
        "seen bounties",
        "seen knockouts",
        _BOUNTIES + _PAID,
    ),
}
PLAY = {
    "tournaments": Figure("Tournaments", Measure.COUNT, "tournaments"),
    "without_result": Figure("Without a result", Measure.COUNT, "unsettled", optional=True),
    "average_place": Figure("Average place", Measure.MEAN, "place", "placed"),
    "wins": Figure("Wins", Measure.COUNT, "wins"),
    "hands": Figure("Hands", Measure.COUNT, "hands"),
    "without_hands": Figure("Without hands", Measure.COUNT, "unseen", optional=True),
    "knockouts": _seen_count("Knockouts", "knockouts"),
    "attempts": _seen_count("Attempts", "attempts"),
    "conversion": Figure("Conversion", Measure.RATE, "knockouts", "attempts"),
    "knockouts_a_tournament": Figure("Knockouts per tournament", Measure.MEAN, "knockouts", "seen"),
    "paid_knockouts": _seen_count("Paid knockouts", "paid_knockouts"),
    "rush_knockouts": _seen_count("Knockouts in the rush", "rush_knockouts", optional=True),
}
_FINAL = ("final_table",)
ROYALE = {
    "tournaments": Figure("Battle Royales", Measure.COUNT, "royales"),
    "final_table_rate": Figure("Final tables", Measure.RATE, "finals", "finals known", _FINAL),
    "average_final_place": Figure(
        "Average place there", Measure.MEAN, "final place", "final placed"
    ),
    "early_exit_rate": Figure(
        "Out 9th to 6th", Measure.RATE, "early exits", "final placed", _FINAL
    ),
    "arrival_chips": Figure("Chips on arrival", Measure.MEAN, "arrival_chips", "arrivals"),
    "arrival_bb": Figure("Big blinds on arrival", Measure.MEAN, "arrival_bb", "arrivals"),
    "knockouts_9_6": _seen_count("Knockouts at 9–6", "knockouts_9_6", seen="royales seen"),
    "knockouts_5_4": _seen_count("Knockouts at 5–4", "knockouts_5_4", seen="royales seen"),
    "knockouts_3_2": _seen_count("Knockouts at 3–2", "knockouts_3_2", seen="royales seen"),
    "knockouts_a_final": Figure(
        "Knockouts per final table", Measure.MEAN, "final kos", "finals seen"
    ),
    "buy_ins_a_knockout": Figure(
        "Buy-ins per paid knockout", Measure.MEAN, "royale bounties", "royale kos", _BOUNTIES
    ),
    **{
        f"bounties_over_{size}x": Figure(
            f"Bounties of {size}× or more",
            Measure.COUNT,
            f"{size}x",
            None,
            _BOUNTIES,
            optional=True,
        )
        for size in BIG_BOUNTIES
    },
}


def play_counts(result: Result) -> Counts:
    copied = ("hands", "knockouts", "attempts", "paid_knockouts", "rush_knockouts")
    counts = {
        **{name: getattr(result, name) for name in copied},
        "tournaments": 1,
        "unsettled": not result.is_settled,
        "seen": result.hands > 0,
        "unseen": result.hands == 0,
        "place": result.place,
        "placed": result.place is not None,
        "wins": result.place == 1,
        **(_royale_counts(result) if result.kind == Format.BATTLE_ROYALE else {}),
    }
    return _tidy(counts, result)


def _royale_counts(result: Result) -> dict[str, float | None]:
    copied = ("arrival_chips", "arrival_bb", "knockouts_9_6", "knockouts_5_4", "knockouts_3_2")
    place = result.place if result.final_table else None
    bounties, price = result.bounties.value, result.price.value
    buy_ins = bounties / price if bounties and price else 0.0
    priced = result.hands and result.bounties.is_known
    return {
        **{name: getattr(result, name) for name in copied},
        **{f"{size}x": buy_ins >= size for size in BIG_BOUNTIES},
        "royales": 1,
        "royales seen": result.hands > 0,
        "finals": result.final_table,
        "finals known": result.final_table is not None,
        "finals seen": result.final_table and result.hands > 0,
        "final kos": result.paid_knockouts,
        "final place": place,
        "final placed": place is not None,
        "early exits": place and place >= EARLY_FINAL,
        "arrivals": result.arrival_chips is not None,
        "royale bounties": priced and buy_ins,
        "royale kos": priced and result.paid_knockouts,
    }


def money_counts(result: Result) -> dict[str, Counts]:
    """By currency: two of them, if the buy-in was paid in one and the prize in another."""
    if not result.is_settled:
        return {}
    priced = result.hands and result.bounties.is_known
    spent = {
        "settled": 1,
        **_amount_counts(result, "buy_in", "fees"),
        "itm": result.itm,
        "itm known": result.itm is not None,
        "profitable": (result.profit.value or 0) > 0,
    }
    won = {
        **_amount_counts(result, "payout", "prize", "bounties", "ticket"),
        "tickets": result.tickets,
        "unsplit": not (result.prize.is_known or result.bounties.is_known) and result.payout.value,
        "seen bounties": priced and result.bounties.value,
        "seen knockouts": priced and result.paid_knockouts,
    }
    sides = {result.currency: spent, result.payout_currency: won}
    if len(sides) == 1:
        sides[result.currency] = spent | won
    for side in sides.values():
        cost = side.get("buy_in") or 0
        profit = (side.get("payout") or 0) + (side.get("ticket") or 0) - cost
        side |= {"profit": profit, "profit²": profit**2, "cost²": cost**2, "both": profit * cost}
    return {currency: _tidy(side, result) for currency, side in sides.items()}


def doubt_counts(result: Result) -> dict[str, Counts]:
    """By currency. A finish whose money is left out may well be a win, so the totals are off."""
    is_left_out = result.place is not None and not result.is_settled
    return {result.currency: {"estimated payout": 1, "estimated itm": 1}} if is_left_out else {}


def _amount_counts(result: Result, *names: str) -> dict[str, float | None]:
    """A total that leaves out an unknown amount is an estimate."""
    counts: dict[str, float | None] = {}
    for name in names:
        amount = getattr(result, name)
        counts[name] = amount.value
        counts[f"known {name}" if amount.is_known else f"estimated {name}"] = 1
    return counts


def _tidy(counts: Mapping[str, float | None], result: Result) -> Counts:
    flags = {f"estimated {name}": 1.0 for name in result.estimates}
    return {name: round(float(count), 6) for name, count in counts.items() if count} | flags


def _sum(many: Iterable[Counts]) -> Counts:
    total: Counts = defaultdict(float)
    for counts in many:
        for name, count in counts.items():
            total[name] += count
    return dict(total)


class Account(NamedTuple):
    """The money in one currency."""

    currency: str
    counts: Counts
    drawdown: float
    """The deepest fall of the running profit from a peak."""

    @classmethod
    def of(cls, currency: str, in_order: Sequence[Counts]) -> Self:
        running = list(accumulate((each.get("profit", 0) for each in in_order), initial=0.0))
        falls = (peak - now for peak, now in zip(accumulate(running, max), running, strict=True))
        return cls(currency, _sum(in_order), round(max(falls), 6))

    @property
    def roi_margin(self) -> float | None:
        """Half the width of the 95% interval, as for any ratio of two means."""
        counts, roi = defaultdict(float, self.counts), MONEY["roi"].value(self.counts)
        if roi is None or (count := counts["settled"]) < FEWEST_FOR_MARGIN:
            return None
        squares = counts["profit²"] - 2 * roi * counts["both"] + roi**2 * counts["cost²"]
        stderr = sqrt(max(squares, 0) * count / (count - 1)) / counts["buy_in"]
        return margin_of(stderr, int(count))

    def as_json(self) -> dict[str, object]:
        more = {"roi_margin": self.roi_margin, "drawdown": self.drawdown}
        return {"currency": self.currency, **_figures(MONEY, self.counts), **more}


@dataclass
class Totals:
    players: list[str]
    """The hero, who may have another name at each room. The most played comes first."""
    counts: Counts
    accounts: list[Account]
    """The most played first."""

    @classmethod
    def of(cls, results: Sequence[Result]) -> Self:
        """`results` are in the order played."""
        sides = defaultdict(list)
        for result in results:
            for currency, counts in money_counts(result).items():
                sides[currency].append(counts)
        currencies = sorted(sides, key=lambda currency: (-len(sides[currency]), currency))
        for result in results:
            for currency, counts in doubt_counts(result).items():
                sides[currency].append(counts)
        played = _sum({each.player: 1 + each.hands / 1e6} for each in results if each.player)
        return cls(
            sorted(played, key=lambda name: (-played[name], name)),
            _sum(map(play_counts, results)),
            [Account.of(currency, sides[currency]) for currency in currencies],
        )

    def as_json(self) -> dict[str, object]:
        return {
            "players": self.players,
            **_figures(PLAY, self.counts),
            "money": [account.as_json() for account in self.accounts],
            "battle_royale": _figures(ROYALE, self.counts) if "royales" in self.counts else None,
        }


def _figures(figures: Mapping[str, Figure], counts: Counts) -> dict[str, object]:
    estimates = [key for key, figure in figures.items() if figure.is_estimate(counts)]
    return {**{key: each.value(counts) for key, each in figures.items()}, "estimates": estimates}
