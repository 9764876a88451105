"""The eliminations of many games, with the pots that decided them and the totals."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from knockouts.rule import Elimination
from knockouts.tally import Attempt, Tally, attempts
from replays.game import Game, Played
from replays.reports.narrative import told_pots
from replays.results.result import Result
from replays.results.selection import Selection
from replays.results.totals import Totals


class Exit(NamedTuple):
    """An elimination with the pot that held the victim's last chips, unless the blinds did it."""

    elimination: Elimination
    stage: str | None = None
    pot: str | None = None
    chips: int | None = None
    bounty: float | None = None
    """What the room says it paid: to the hero if there is one, and otherwise in all."""


class Tournament(NamedTuple):
    game: Game
    """Without its hands, which would fill the memory."""
    hands: int
    tally: Tally
    result: Result | None
    """That of the player who exported the game."""


@dataclass
class KnockoutReview:
    """Add games, then read the totals. With a `hero`, only their knockouts and attempts count."""

    hero: str | None = None
    selection: Selection = field(default_factory=Selection)
    hands: int = 0
    names: set[str] = field(default_factory=set)
    exits: list[Exit] = field(default_factory=list)
    tournaments: list[Tournament] = field(default_factory=list)
    _attempts: list[tuple[str, Attempt]] = field(default_factory=list)

    def add(self, game: Game) -> bool:
        """Whether the game is among those selected."""
        result = Result.of(game)
        if not self.selection.admits(game.id, game.started, result):
            return False
        names = {entrant.name for entrant in game.entrants}
        names |= {result.player} if result else set()
        self.hands += len(game.hands)
        self.names |= names
        if self.hero is not None and self.hero not in names:
            return True
        made = []
        decided: dict[Elimination, Exit] = {}
        for played in game.played():
            for attempt in attempts(played.hand, played.eliminations):
                if self.hero in (None, attempt.player):
                    made.append(attempt)
                    self._attempts.append((played.setting.stage, attempt))
            decided |= {out: self._exit(out, played) for out in played.eliminations}
        self.exits += [
            decided.get(out, Exit(out))
            for out in game.eliminations
            if self.hero is None or self.hero in out.by
        ]
        own = result if result and self.hero in (None, result.player) else None
        kept = replace(game, hands=(), settings=())
        self.tournaments.append(Tournament(kept, len(game.hands), Tally.of(made), own))
        return True

    def _exit(self, out: Elimination, played: Played) -> Exit:
        stack = next(seat.stack for seat in played.hand.seats if seat.name == out.victim)
        pot = next(pot for pot in told_pots(played.hand) if pot.cap >= stack)
        paid = [
            bounty.amount
            for bounty in played.setting.bounties
            if bounty.victim == out.victim and self.hero in (None, bounty.winner)
        ]
        bounty = round(sum(paid), 6) if paid else None
        return Exit(out, played.setting.stage, pot.name, pot.amount, bounty)

    @property
    def total(self) -> Tally:
        return Tally.of(attempt for _, attempt in self._attempts)

    @property
    def results(self) -> list[Result]:
        return [each.result for each in self.tournaments if each.result]

    def by_player(self) -> dict[str, Tally]:
        """Most knockouts first."""
        tallies = self._grouped(lambda _, attempt: attempt.player)
        order = sorted(tallies, key=lambda name: (-tallies[name].knockouts, name))
        return {name: tallies[name] for name in order}

    def by_stage(self) -> dict[str, Tally]:
        tallies = self._grouped(lambda stage, _: stage)
        return {stage: tallies[stage] for stage in sorted(tallies, key=_stage_order)}

    def _grouped(self, key: Callable[[str, Attempt], str]) -> dict[str, Tally]:
        groups = defaultdict(list)
        for stage, attempt in self._attempts:
            groups[key(stage, attempt)].append(attempt)
        return {name: Tally.of(group) for name, group in groups.items()}

    def as_json(self) -> dict[str, object]:
        return {
            "hands": self.hands,
            "eliminations": [each.elimination.as_json() for each in self.exits],
            "deciding_pots": [
                {"pot": each.pot, "chips": each.chips, "stage": each.stage, "bounty": each.bounty}
                for each in self.exits
            ],
            "total": self.total.as_json(),
            "players": [{"name": name, **t.as_json()} for name, t in self.by_player().items()],
            "stages": [{"stage": stage, **t.as_json()} for stage, t in self.by_stage().items()],
            "results": Totals.of(self.results).as_json() if self.results else None,
            "tournaments": [_tournament_json(each) for each in self.tournaments],
        }


def _stage_order(stage: str) -> tuple[bool, str, int, str]:
    """Rush, final table, then levels and rounds in rising order."""
    kind, _, span = stage.partition(" ")
    return stage != "rush", kind, len(span), span


def _tournament_json(tournament: Tournament) -> dict[str, object]:
    game, hands, tally, own = tournament
    row = {"game": game.id, "room": game.room, "title": game.title, "hands": hands}
    if own is None:
        return {**row, **tally.as_json()}
    # The row's own counts are everybody's, unless there is a hero.
    counts = {"player_knockouts": own.knockouts, "player_attempts": own.attempts}
    return {**own.as_json(), **row, **tally.as_json(), **counts}
