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

from replays.reports.standard_error import FEWEST_FOR_MARGIN, Z_95
from replays.results.result import EARLY_FINAL, Result
from replays.terms import Format

Counts = dict[str, float]
BIG_BOUNTIES = (2, 10, 100)
"""In buy-ins."""


class Unit(StrEnum):
    COUNT = "count"
    MEAN = "mean"
    RATE = "rate"
    MONEY = "money"


class Figure(NamedTuple):
    label: str
    unit: Unit
    top: str
    bottom: str | None = None
    rests_on: tuple[str, ...] = ()
    """It is an estimate if any tournament's value for one of these is."""
    optional: bool = False
    """Shown to people only when it is not zero."""

    def value(self, counts: Mapping[str, float]) -> float | None:
        if self.bottom is None:
            total = counts.get(self.top, 0)
            return int(total) if self.unit is Unit.COUNT else round(float(total), 6)
        return counts.get(self.top, 0) / counts[self.bottom] if counts.get(self.bottom) else None

    def is_estimate(self, counts: Mapping[str, float]) -> bool:
        return any(counts.get(f"estimated {name}") for name in self.rests_on)


_PROFIT, _BOUNTIES, _PAID = ("buy_in", "payout"), ("bounties",), ("paid_knockouts",)
MONEY = {
    "tournaments": Figure("Tournaments", Unit.COUNT, "settled"),
    "buy_ins": Figure("Buy-ins", Unit.MONEY, "buy_in", None, ("buy_in",)),
    "payout": Figure("Cash won", Unit.MONEY, "payout", None, ("payout",)),
    "profit": Figure("Profit", Unit.MONEY, "profit", None, _PROFIT),
    "roi": Figure("ROI", Unit.RATE, "profit", "buy_in", _PROFIT),
    "itm": Figure("ITM", Unit.RATE, "itm", "itm known", ("itm",)),
    "prizes": Figure("Place prizes", Unit.MONEY, "prize", None, ("prize",)),
    "bounties": Figure("Bounties", Unit.MONEY, "bounties", None, _BOUNTIES),
    "unsplit": Figure("Prize and bounties as one sum", Unit.MONEY, "unsplit", optional=True),
    "tickets": Figure("Tickets won", Unit.COUNT, "tickets", optional=True),
    "ticket_value": Figure("Their face value", Unit.MONEY, "ticket", optional=True),
    "average_buy_in": Figure("Average buy-in", Unit.MONEY, "buy_in", "settled", ("buy_in",)),
    "fees": Figure("Fees", Unit.MONEY, "fees", None, ("buy_in",), optional=True),
    "profitable": Figure("Ended in profit", Unit.RATE, "profitable", "settled", _PROFIT),
    "bounty_per_knockout": Figure(
        "Bounty a paid knockout", Unit.MONEY, "seen bounties", "seen knockouts", _BOUNTIES + _PAID
    ),
}
PLAY = {
    "tournaments": Figure("Tournaments", Unit.COUNT, "tournaments"),
    "without_result": Figure("Without a result", Unit.COUNT, "unsettled", optional=True),
    "average_place": Figure("Average place", Unit.MEAN, "place", "placed"),
    "wins": Figure("Wins", Unit.COUNT, "wins"),
    "hands": Figure("Hands", Unit.COUNT, "hands"),
    "knockouts": Figure("Knockouts", Unit.COUNT, "knockouts"),
    "attempts": Figure("Attempts", Unit.COUNT, "attempts"),
    "conversion": Figure("Conversion", Unit.RATE, "knockouts", "attempts"),
    "knockouts_a_tournament": Figure("Knockouts a tournament", Unit.MEAN, "knockouts", "seen"),
    "paid_knockouts": Figure("Paid knockouts", Unit.COUNT, "paid_knockouts", None, _PAID),
    "rush_knockouts": Figure("Knockouts in the rush", Unit.COUNT, "rush_knockouts", optional=True),
}
_FINAL = ("final_table",)
ROYALE = {
    "tournaments": Figure("Battle Royales", Unit.COUNT, "royales"),
    "final_table_rate": Figure("Final tables", Unit.RATE, "finals", "finals known", _FINAL),
    "average_final_place": Figure("Average place there", Unit.MEAN, "final place", "final placed"),
    "early_exit_rate": Figure("Out 9th to 6th", Unit.RATE, "early exits", "final placed", _FINAL),
    "arrival_chips": Figure("Chips on arrival", Unit.MEAN, "arrival_chips", "arrivals"),
    "arrival_bb": Figure("Big blinds on arrival", Unit.MEAN, "arrival_bb", "arrivals"),
    "knockouts_9_6": Figure("Knockouts at 9–6", Unit.COUNT, "knockouts_9_6"),
    "knockouts_5_4": Figure("Knockouts at 5–4", Unit.COUNT, "knockouts_5_4"),
    "knockouts_3_2": Figure("Knockouts at 3–2", Unit.COUNT, "knockouts_3_2"),
    "knockouts_a_final": Figure("Knockouts a final table", Unit.MEAN, "final kos", "finals seen"),
    "buy_ins_a_knockout": Figure(
        "Buy-ins a paid knockout", Unit.MEAN, "royale bounties", "royale kos", _BOUNTIES
    ),
    **{
        f"bounties_over_{size}x": Figure(
            f"Bounties of {size}× up", Unit.COUNT, f"{size}x", None, _BOUNTIES, optional=True
        )
        for size in BIG_BOUNTIES
    },
}


def play_counts(result: Result) -> Counts:
    copied = ("hands", "knockouts", "attempts", "paid_knockouts", "rush_knockouts")
    counts = {
        **{name: getattr(result, name) for name in copied},
        "tournaments": 1,
        "unsettled": result.payout is None or result.buy_in is None,
        "seen": result.hands > 0,
        "place": result.place,
        "placed": result.place is not None,
        "wins": result.place == 1,
        **(_royale_counts(result) if result.kind == Format.BATTLE_ROYALE else {}),
    }
    return _tidy(counts, result)


def _royale_counts(result: Result) -> dict[str, float | None]:
    copied = ("arrival_chips", "arrival_bb", "knockouts_9_6", "knockouts_5_4", "knockouts_3_2")
    place = result.place if result.final_table else None
    buy_ins = result.bounties / result.price if result.bounties and result.price else 0.0
    priced = result.hands and result.bounties is not None
    return {
        **{name: getattr(result, name) for name in copied},
        **{f"{size}x": buy_ins >= size for size in BIG_BOUNTIES},
        "royales": 1,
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
    if result.buy_in is None or result.payout is None:
        return {}
    priced = result.hands and result.bounties is not None
    spent = {
        "settled": 1,
        "buy_in": result.buy_in,
        "fees": result.fees,
        "itm": result.itm,
        "itm known": result.itm is not None,
        "profitable": (result.profit or 0) > 0,
    }
    won = {
        **{name: getattr(result, name) for name in ("payout", "prize", "bounties", "ticket")},
        "tickets": result.tickets,
        "unsplit": result.prize is None and result.payout,
        "seen bounties": priced and result.bounties,
        "seen knockouts": priced and result.paid_knockouts,
    }
    sides = {result.currency: spent, result.payout_currency: won}
    if len(sides) == 1:
        sides[result.currency] = spent | won
    for side in sides.values():
        cost = side.get("buy_in") or 0
        profit = (side.get("payout") or 0) - cost
        side |= {"profit": profit, "profit²": profit**2, "cost²": cost**2, "both": profit * cost}
    return {currency: _tidy(side, result) for currency, side in sides.items()}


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
        return Z_95 * sqrt(max(squares, 0) * count / (count - 1)) / counts["buy_in"]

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
