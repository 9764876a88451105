"""The eliminations of many games, with the pots that decided them and the totals."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from knockouts.rule import Elimination
from knockouts.tally import Attempt, Tally, attempts
from replays.game import Game, Played
from replays.reports.narrative import told_pots
from replays.results.reckoning import bare_result, results_of
from replays.results.result import Result
from replays.results.selection import Selection
from replays.results.totals import Totals


class Exit(NamedTuple):
    """An elimination with the pot that held the victim's last chips, unless the blinds did it."""

    elimination: Elimination
    stage: str | None = None
    pot: str | None = None
    chips: float | None = None
    bounty: float | None = None
    """What the room says it paid: to the hero if there is one, and otherwise in all."""


class ReviewedTournament(NamedTuple):
    game: Game
    """Without its hands, which would fill the memory."""
    hands: int
    tally: Tally
    results: list[Result]
    """Those of the players who exported the game."""


@dataclass
class KnockoutReview:
    """Add games, then read the totals. With a `hero`, only their knockouts and attempts count."""

    hero: str | None = None
    selection: Selection = field(default_factory=Selection)
    games: int = 0
    undated: int = 0
    """Of all the games, selected or not."""
    hands: int = 0
    names: set[str] = field(default_factory=set)
    exits: list[Exit] = field(default_factory=list)
    tournaments: list[ReviewedTournament] = field(default_factory=list)
    has_ledgers: bool = False
    """A ledger tells the knockouts, but not the attempts that failed."""
    _attempts: list[tuple[str | None, Attempt]] = field(default_factory=list)

    def add(self, game: Game) -> bool:
        """Whether the game is among those selected."""
        self.undated += game.started is None
        if not self.selection.admits(game.id, game.started, bare_result(game)):
            return False
        results = results_of(game)
        names = {entrant.name for entrant in game.entrants}
        names |= {result.player for result in results}
        self.games += 1
        self.hands += len(game.hands)
        self.names |= names
        if self.hero is not None and self.hero not in names:
            return True
        made = [each for each in _attempts(game) if self.hero in (None, each[1].player)]
        self._attempts += made
        self.has_ledgers |= bool(game.eliminations) and not game.hands
        decided = {
            out: self._exit(out, played) for played in game.played() for out in played.eliminations
        }
        self.exits += [
            decided.get(out, Exit(out))
            for out in game.eliminations
            if self.hero is None or self.hero in out.by
        ]
        own = [result for result in results if self.hero in (None, result.player)]
        kept, tally = replace(game, hands=(), settings=()), Tally.of(each for _, each in made)
        self.tournaments.append(ReviewedTournament(kept, len(game.hands), tally, own))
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
        chip = played.hand.chip
        chips = pot.amount // chip if pot.amount % chip == 0 else round(pot.amount / chip, 2)
        return Exit(out, played.setting.stage, pot.name, chips, bounty)

    @property
    def total(self) -> Tally:
        return Tally.of(attempt for _, attempt in self._attempts)

    @property
    def results(self) -> list[Result]:
        return [result for each in self.tournaments for result in each.results]

    def by_player(self) -> dict[str, Tally]:
        """Most knockouts first."""
        tallies = self._grouped(lambda _, attempt: attempt.player)
        order = sorted(tallies, key=lambda name: (-tallies[name].knockouts, name))
        return {name: tallies[name] for name in order}

    def by_stage(self) -> dict[str, Tally]:
        tallies = self._grouped(lambda stage, _: stage)
        return {stage: tallies[stage] for stage in sorted(tallies, key=_stage_order)}

    def _grouped(self, key: Callable[[str | None, Attempt], str | None]) -> dict[str, Tally]:
        groups = defaultdict(list)
        for stage, attempt in self._attempts:
            if (group := key(stage, attempt)) is not None:
                groups[group].append(attempt)
        return {name: Tally.of(made) for name, made in groups.items()}

    def known(self, tally: Tally) -> dict[str, object]:
        """The total or a player's part of it, with None for what the files do not tell."""
        return known_figures(tally, has_hands=self.hands > 0, has_ledger=self.has_ledgers)

    def as_json(self) -> dict[str, object]:
        return {
            "hands": self.hands,
            "eliminations": [each.elimination.as_json() for each in self.exits],
            "deciding_pots": [
                {"pot": each.pot, "chips": each.chips, "stage": each.stage, "bounty": each.bounty}
                for each in self.exits
            ],
            "total": self.known(self.total),
            "players": [{"name": name, **self.known(t)} for name, t in self.by_player().items()],
            "stages": [{"stage": stage, **t.as_json()} for stage, t in self.by_stage().items()],
            "results": Totals.of(self.results).as_json() if self.results else None,
            "tournaments": [row for each in self.tournaments for row in _tournament_rows(each)],
        }


def _stage_order(stage: str) -> tuple[bool, str, int, str]:
    """Rush, final table, then levels and rounds in rising order."""
    kind, _, span = stage.partition(" ")
    return stage != "rush", kind, len(span), span


def _attempts(game: Game) -> Iterator[tuple[str | None, Attempt]]:
    """Each with its stage. A ledger has only those that succeeded."""
    for played in game.played():
        yield from ((played.setting.stage, e) for e in attempts(played.hand, played.eliminations))
    for out in () if game.hands else game.eliminations:
        yield from (
            (None, Attempt(name, out.victim, out.share(name))) for name in dict.fromkeys(out.by)
        )


def known_figures(tally: Tally, *, has_hands: bool, has_ledger: bool) -> dict[str, object]:
    figures = tally.as_json()
    if has_ledger:
        return figures | {"attempts": None, "conversion": None}
    return figures if has_hands else dict.fromkeys(figures)


def tournament_figures(tournament: ReviewedTournament) -> dict[str, object]:
    game, hands, tally, _ = tournament
    return known_figures(
        tally, has_hands=hands > 0, has_ledger=not hands and bool(game.eliminations)
    )


def _tournament_rows(tournament: ReviewedTournament) -> Iterator[dict[str, object]]:
    """One for each hero, or else one that is nobody's. Its own counts are everybody's."""
    game = tournament.game
    nobodys = bare_result(game).as_json() | {"player": None, "entries": None}
    nobodys |= {key: None for key in ("currency", "payout_currency") if not nobodys[key]}
    for row in [result.as_json() for result in tournament.results] or [nobodys]:
        own = {"player_knockouts": row["knockouts"], "player_attempts": row["attempts"]}
        yield row | {"hands": tournament.hands} | tournament_figures(tournament) | own
