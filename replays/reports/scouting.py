"""How each player plays: rates with their sample sizes, and the hands they entered pots with."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from replays.reports.positions import POSITIONS
from replays.store.store import Store

DEPTHS = ("under 10 bb", "10–25 bb", "25–60 bb", "60 bb and up")
BET_SIZES = ("under 40%", "40–70%", "70–110%", "over 110%")
ANY = "all"


class Statistic(NamedTuple):
    label: str
    meaning: str
    view: str
    event: str
    """SQL that is true or false where the player had the chance, and otherwise NULL."""


_POSTFLOP = "street != 'preflop'"
STATISTICS = {
    "vpip": Statistic("VPIP", "Put in chips by choice before the flop", "plays", "vpip"),
    "pfr": Statistic("PFR", "Raised before the flop", "plays", "pfr"),
    "reraise": Statistic("Re-raise", "Raised when facing one preflop raise", "plays", "reraise"),
    "fold_to_reraise": Statistic(
        "Fold to re-raise", "Folded when their open raise was re-raised", "plays", "fold_to_reraise"
    ),
    "steal": Statistic(
        "Steal", "Raised first in from the cutoff, the button or the small blind", "plays", "steal"
    ),
    "fold_to_steal": Statistic(
        "Fold to steal",
        "Folded a blind to a steal that nobody had called",
        "plays",
        "fold_to_steal",
    ),
    "shove": Statistic(
        "Shove",
        "All-ins, among bets and raises on any street",
        "decisions",
        "if(kind = 'raise', all_in, NULL)",
    ),
    "cbet": Statistic("C-bet", "Opened the flop betting as last preflop raiser", "plays", "cbet"),
    "fold_to_cbet": Statistic(
        "Fold to c-bet", "Folded to a continuation bet on the flop", "plays", "fold_to_cbet"
    ),
    "check_raise": Statistic(
        "Check-raise",
        "Raised after checking and then facing a bet",
        "decisions",
        "if(checked AND to_call > 0, kind = 'raise', NULL)",
    ),
    "fold_to_bet": Statistic(
        "Fold to bet",
        "Folded to a bet or raise after the flop",
        "decisions",
        f"if({_POSTFLOP} AND to_call > 0, kind = 'fold', NULL)",
    ),
    "aggression": Statistic(
        "Aggression",
        "Bets and raises, among postflop actions other than checks",
        "decisions",
        f"if({_POSTFLOP} AND (to_call > 0 OR kind = 'raise'), kind = 'raise', NULL)",
    ),
    "showdown": Statistic(
        "Showdown",
        "Reached a showdown after seeing a flop",
        "plays",
        "if(saw_flop, showdown, NULL)",
    ),
    "showdown_won": Statistic(
        "Won showdown", "Won chips at a showdown", "plays", "if(showdown, won, NULL)"
    ),
}


class Rate(NamedTuple):
    times: int = 0
    chances: int = 0

    @property
    def value(self) -> float | None:
        return self.times / self.chances if self.chances else None

    def as_json(self) -> dict[str, object]:
        return {"rate": self.value, "times": self.times, "chances": self.chances}


class Usage(NamedTuple):
    """What became of one class of starting hand."""

    dealt: int
    played: int
    raised: int


@dataclass
class Tendencies:
    rates: dict[tuple[str, str], Rate] = field(default_factory=dict)
    """By statistic, and by position, stack depth or `ANY`."""
    folds: dict[tuple[str, str], Rate] = field(default_factory=dict)
    """To a bet or raise, by street, and by its share of the pot or `ANY`."""
    ranges: dict[str, dict[str, Usage]] = field(default_factory=dict)
    """By position or `ANY`, then by class. Only hands whose cards are known are here."""

    def rate(self, statistic: str, where: str = ANY) -> Rate:
        return self.rates.get((statistic, where), Rate())

    def fold_rate(self, street: str, size: str = ANY) -> Rate:
        return self.folds.get((street, size), Rate())

    @property
    def cards_known(self) -> Rate:
        """Well under 1 means that the ranges lean towards hands that reach a showdown."""
        known = sum(usage.dealt for usage in self.ranges.get(ANY, {}).values())
        return Rate(known, self.rate("vpip").chances)

    def as_json(self) -> dict[str, object]:
        def rates(where: str) -> dict[str, object]:
            return {name: self.rate(name, where).as_json() for name in STATISTICS}

        def split(groups: tuple[str, ...]) -> dict[str, object]:
            return {where: rates(where) for where in groups if self.rate("vpip", where).chances}

        folds: dict[str, dict[str, object]] = defaultdict(dict)
        for (street, size), rate in self.folds.items():
            folds[street][size] = rate.as_json()
        return {
            "statistics": rates(ANY),
            "by_position": split(POSITIONS),
            "by_depth": split(DEPTHS),
            "folds": folds,
            "range": {name: usage._asdict() for name, usage in self.ranges.get(ANY, {}).items()},
        }


def scout(store: Store) -> dict[str, Tendencies]:
    """The profile of everyone who played a no-limit hold'em hand."""
    profiles: dict[str, Tendencies] = defaultdict(Tendencies)
    for view in ("plays", "decisions"):
        events = {name: each.event for name, each in STATISTICS.items() if each.view == view}
        counts = ", ".join(f"count_if({event}), count({event})" for event in events.values())
        for player, where, *numbers in store.rows(
            f"""SELECT player, coalesce(position::VARCHAR, depth, '{ANY}'), {counts} FROM {view}
            GROUP BY GROUPING SETS ((player), (player, position), (player, depth)) ORDER BY 1, 2"""
        ):
            for name, times, chances in zip(events, numbers[::2], numbers[1::2], strict=True):
                profiles[player].rates[name, where] = Rate(times or 0, chances)
    for player, street, size, times, chances in store.rows(
        f"""SELECT player, street, coalesce(bet_size, '{ANY}'), count_if(kind = 'fold'), count(*)
        FROM decisions WHERE to_call > 0 AND faced IS NOT NULL
        GROUP BY player, street, ROLLUP (bet_size) ORDER BY 1, 2, 3"""
    ):
        profiles[player].folds[street, size] = Rate(times, chances)
    for player, where, hand_class, *usage in store.rows(
        f"""SELECT player, coalesce(position::VARCHAR, '{ANY}'), hand_class,
            count(*), count_if(vpip), count_if(pfr)
        FROM plays WHERE hand_class IS NOT NULL
        GROUP BY player, hand_class, ROLLUP (position) ORDER BY 1, 2, 3"""
    ):
        profiles[player].ranges.setdefault(where, {})[hand_class] = Usage(*usage)
    return dict(profiles)
