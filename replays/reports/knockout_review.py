"""The eliminations of many games, with the pots that decided them and the totals."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from holdem.pots import pots
from knockouts.rule import Elimination, knockout_seats, last_pot
from knockouts.tally import Attempt, Tally, attempts
from replays.game import Game, Played
from replays.reports.narrative import pot_name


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
    summary_tally: Tally | None
    """That of the player whose summary the game has."""


@dataclass
class KnockoutReview:
    """Add games, then read the totals. With a `hero`, only their knockouts and attempts count."""

    hero: str | None = None
    hands: int = 0
    names: set[str] = field(default_factory=set)
    exits: list[Exit] = field(default_factory=list)
    tournaments: list[Tournament] = field(default_factory=list)
    _attempts: list[tuple[str, Attempt]] = field(default_factory=list)

    def add(self, game: Game) -> None:
        names = {entrant.name for entrant in game.entrants}
        names |= {game.summary.player} if game.summary else set()
        self.hands += len(game.hands)
        self.names |= names
        if self.hero is not None and self.hero not in names:
            return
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
        owner = game.summary and game.summary.player
        own = Tally.of(attempt for attempt in made if attempt.player == owner)
        self.tournaments.append(
            Tournament(
                replace(game, hands=(), settings=()),
                len(game.hands),
                Tally.of(made),
                own if game.summary and self.hero in (None, owner) else None,
            )
        )

    def _exit(self, out: Elimination, played: Played) -> Exit:
        hand, layers = played.hand, pots(played.hand)
        victim = next(seat for seat in knockout_seats(hand) if hand.seats[seat].name == out.victim)
        last = last_pot(layers, hand.seats[victim].stack)
        paid = [
            bounty.amount
            for bounty in played.setting.bounties
            if bounty.victim == out.victim and self.hero in (None, bounty.winner)
        ]
        name = pot_name(layers, last).replace("uncalled", f"side pot {last}")
        bounty = round(sum(paid), 6) if paid else None
        return Exit(out, played.setting.stage, name, layers[last].amount, bounty)

    @property
    def total(self) -> Tally:
        return Tally.of(attempt for _, attempt in self._attempts)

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
            "tournaments": [_tournament_json(each) for each in self.tournaments],
        }


def _stage_order(stage: str) -> tuple[bool, str, int, str]:
    """Rush, final table, then levels and rounds in rising order."""
    kind, _, span = stage.partition(" ")
    return stage != "rush", kind, len(span), span


def _tournament_json(tournament: Tournament) -> dict[str, object]:
    game, hands, tally, own = tournament
    row = {"game": game.id, "room": game.room, "title": game.title, "hands": hands}
    if game.summary is None or own is None:
        return {**row, **tally.as_json()}
    keys = ("player", "currency", "buy_in", "entrants", "place", "payout")
    result = {key: getattr(game.summary, key) for key in keys}
    return {**row, **tally.as_json(), **result, "player_knockouts": own.knockouts}
