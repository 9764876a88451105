"""Every tuned number of the bot, and the JSON file that holds a set of them."""

import json
from dataclasses import asdict, dataclass, field, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, Self

from holdem.errors import FeltedError, UsageError, unknown_version, unreadable
from holdem.scoring import MOST_BOUNTY, Scoring
from holdem.system.atomic import write_atomically
from strategy.config_version_1 import migrated

FORMAT = "felted-config"
VERSION = 2
STRATEGIES = ("search", "equity")
ENGINES = ("auto", "tester", "pypokerengine", "standard")


class Think(StrEnum):
    """How much work goes into a decision. `full` is what is submitted."""

    QUICK = "quick"
    FULL = "full"


def setting(
    default: float, *, allowed: tuple[float, float], tune: tuple[float, float] | None = None
) -> Any:
    """A number with its limits and, if `felted tune` searches it, the span to search."""
    return field(default=default, metadata={"allowed": allowed, "tune": tune})


@dataclass(frozen=True, kw_only=True)
class Config:
    strategy: str = "search"
    model: str = ""
    """A file from `felted model fit`, in place of the shipped model."""
    engine: str = "auto"
    """Whose hand ranking to play by."""
    payouts: tuple[float, ...] = ()
    """The prizes from first place down. With none, the bot plays for its final chips."""
    bounty: float = setting(0.0, allowed=(0, MOST_BOUNTY))
    """What a knockout is worth, in the unit of `payouts`, or in chips if there are none."""
    bet_scale: float = setting(1.0, allowed=(0.1, 10), tune=(0.6, 1.6))
    """Multiplies the bot's bet and raise sizes."""

    quick_rollouts: int = setting(800, allowed=(0, 10**7))
    full_rollouts: int = setting(16_000, allowed=(0, 10**7))
    """The most rollouts for a decision in a pot of 20 big blinds. With none, the prior decides."""
    prior_error: float = setting(0.2, allowed=(0.001, 100), tune=(0.03, 0.3))
    """How far the policy or the lookahead is thought to misjudge a move, as a share of the pot."""
    margin: float = setting(0.05, allowed=(0, 1), tune=(0, 0.1))
    """The edge wanted on the chips that a move risks, when it risks the whole stack."""
    weak_margin: float = setting(0.3, allowed=(0, 1), tune=(0, 0.6))
    """Added to `margin`, times the chance that the hand loses to a random one."""
    mixing: float = setting(0.005, allowed=(0, 1))
    """Moves whose values differ by about this share of the pot are chosen between at random."""

    likelihood_floor: float = setting(0.002, allowed=(0.0005, 1), tune=(0.0005, 0.02))
    """The share of every likelihood that is spread evenly. At 1, actions narrow no range."""
    evidence_weight: float = setting(0.6, allowed=(0, 1), tune=(0.3, 1))
    """How much a hand counts toward who is behind a name, below 1 because no read is exact."""
    correction: float = setting(0.5, allowed=(0, 4), tune=(0.1, 1.5))
    """How fast a read's last layer adapts to the hands that it sees."""

    edge_scale: float = setting(1.0, allowed=(0, 200), tune=(0, 2.4))
    """Multiplies how fast the bot expects to win chips. At 0, every chip is worth the same."""
    half_stack_scale: float = setting(1.0, allowed=(0.05, 50), tune=(0.4, 3))
    """Multiplies the stack with which it expects to win half as much as with a deep one."""
    most_equity_needed: float = setting(0.68, allowed=(0.51, 1), tune=(0.6, 0.75))
    """Before the margins, this much equity always justifies an even-money bet of the stack."""

    equity_patience: float = setting(0.25, allowed=(0, 10))
    """How fast the `equity` bot hopes to grow a small stack each round, at the loosest table."""
    equity_trust: float = setting(12.0, allowed=(0, 100))
    """How firmly it expects a stranger's choices to follow from their cards."""
    equity_stubbornness: float = setting(0.9, allowed=(0, 1))
    """How far it expects a strong range to keep its weakest hands."""
    equity_softness: float = setting(0.5, allowed=(0, 0.5))
    """How blurred it takes the borders between an opponent's folds, calls and raises to be."""
    equity_price_sense: float = setting(0.6, allowed=(0, 4))
    """How strongly it expects an opponent's log-odds of folding to rise with the price."""

    def __post_init__(self) -> None:
        if self.strategy not in STRATEGIES:
            raise UsageError(f"strategy must be one of {STRATEGIES}, not {self.strategy!r}")
        if self.engine not in ENGINES:
            raise UsageError(f"engine must be one of {ENGINES}, not {self.engine!r}")
        if not isinstance(self.model, str):
            raise UsageError(f"model must be a file name, not {self.model!r}")
        for each in fields(self):
            if "allowed" in each.metadata:
                value, (low, high) = getattr(self, each.name), each.metadata["allowed"]
                whole = isinstance(each.default, int)
                if whole and isinstance(value, float) and value.is_integer():
                    object.__setattr__(self, each.name, value := int(value))
                if type(value) not in (int, int if whole else float) or not low <= value <= high:
                    wanted = f"a {'whole ' * whole}number from {low:g} to {high:g}"
                    raise UsageError(f"{each.name} must be {wanted}, not {value!r}")
        object.__setattr__(self, "payouts", self.scoring.payouts)

    @property
    def scoring(self) -> Scoring:
        """What the bot plays for."""
        return Scoring(self.payouts, self.bounty)

    def playing_for(self, scoring: Scoring) -> Self:
        return replace(self, payouts=scoring.payouts, bounty=scoring.bounty)

    @classmethod
    def tunable(cls) -> dict[str, tuple[float, float]]:
        """The span of each setting to search."""
        return {each.name: span for each in fields(cls) if (span := each.metadata.get("tune"))}

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read a file. A setting that it leaves out keeps its default."""
        try:
            stored = json.loads(path.read_bytes())
        except OSError as error:
            raise unreadable(path, error) from error
        except (ValueError, RecursionError) as error:
            raise FeltedError(f"{path}: a configuration must be JSON: {error}") from error
        if not isinstance(stored, dict) or stored.pop("format", FORMAT) != FORMAT:
            raise FeltedError(f"{path}: not a felted configuration")
        if (version := stored.pop("version", 1)) not in (1, VERSION):
            raise unknown_version(path, version)
        if version == 1:
            stored = migrated(stored, path)
        known = [each.name for each in fields(cls)]
        for name in stored.keys() - set(known):
            raise FeltedError(f"{path}: {name!r} is not one of the settings: {', '.join(known)}")
        try:
            config = cls(**stored)
        except UsageError as error:
            raise FeltedError(f"{path}: {error}") from error
        if not config.model:
            return config
        return replace(config, model=str((path.parent / config.model).resolve()))

    def save(self, path: Path) -> None:
        stored = {"format": FORMAT, "version": VERSION, **asdict(self)}
        write_atomically(path, json.dumps(stored, indent=2) + "\n")
