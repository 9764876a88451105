"""How one tournament went for the player who exported it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Self

from knockouts.tally import Tally, attempts
from replays.game import RUSH, Game, Played
from replays.summary import Authority, Summary, Winnings
from replays.terms import ROYALE_FINALISTS, Format, Terms

PAID_SHARE, FEWEST_PAID = 0.15, 3
"""Of a field, about this share gets a place prize. It is used only where a room does not say."""
EARLY_FINAL, MIDDLE_FINAL = 6, 4
"""The fewest players of a final table's first two phases."""


@dataclass
class Result:
    """docs/results.md describes the fields. What the files do not tell is None."""

    game: str
    room: str
    title: str
    player: str
    started: datetime | None
    kind: str
    entrants: int | None
    place: int | None
    currency: str
    price: float | None
    entries: int = 1
    buy_in: float | None = None
    fees: float | None = None
    payout_currency: str = ""
    payout: float | None = None
    prize: float | None = None
    bounties: float | None = None
    ticket: float | None = None
    tickets: int = 0
    itm: bool | None = None
    hands: int = 0
    knockouts: int = 0
    shares: float = 0.0
    attempts: int = 0
    paid_knockouts: int = 0
    rush_knockouts: int = 0
    final_table: bool | None = None
    arrival_chips: int | None = None
    arrival_bb: float | None = None
    knockouts_9_6: int = 0
    knockouts_5_4: int = 0
    knockouts_3_2: int = 0
    estimates: list[str] = field(default_factory=list)
    """The fields that were inferred."""

    @classmethod
    def of(cls, game: Game) -> Self | None:
        """None for a contest or cash game, and where no file says whose tournament it is."""
        summary, terms = game.summary, game.terms
        if not (summary and (summary.player or summary.winnings)) or terms.kind is Format.CASH:
            return None
        result = cls(
            *(game.id, game.room, game.title, summary.player, game.started, terms.kind.value),
            *(terms.entrants, summary.place, terms.currency, terms.buy_in),
        )
        own = [
            played
            for played in game.played()
            if any(seat.name == summary.player for seat in played.hand.seats)
        ]
        result._count_knockouts(own, terms)
        result._add_costs(summary, terms, own)
        if summary.winnings:
            result._add_winnings(summary, summary.winnings, terms, own)
        if terms.kind is Format.BATTLE_ROYALE:
            result._add_final_table(own)
        return result

    @property
    def profit(self) -> float | None:
        if self.buy_in is None or self.payout is None or self.payout_currency != self.currency:
            return None
        return round(self.payout - self.buy_in, 6)

    def as_json(self) -> dict[str, object]:
        started = self.started and self.started.isoformat(" ")
        return {**asdict(self), "started": started, "profit": self.profit}

    def _count_knockouts(self, own: Sequence[Played], terms: Terms) -> None:
        made = []
        listed = any(played.setting.bounties for played in own)
        for hand, setting, out in own:
            tried = [each for each in attempts(hand, out) if each.player == self.player]
            made += tried
            if not (victims := {each.victim for each in tried if each.share}):
                continue
            if listed:
                paid = {each.victim for each in setting.bounties if each.winner == self.player}
                self.paid_knockouts += len(victims & paid)
            elif setting.stage == RUSH:
                self.rush_knockouts += len(victims)
            elif _has_bounties(terms):
                self.paid_knockouts += len(victims)
            if terms.kind is Format.BATTLE_ROYALE and setting.final_table:
                players = len(hand.seats)
                self.knockouts_9_6 += len(victims) * (players >= EARLY_FINAL)
                self.knockouts_5_4 += len(victims) * (MIDDLE_FINAL <= players < EARLY_FINAL)
                self.knockouts_3_2 += len(victims) * (players < MIDDLE_FINAL)
        tally = Tally.of(made)
        self.hands, self.attempts = len(own), tally.attempts
        self.knockouts, self.shares = tally.knockouts, round(tally.shares, 6)
        if self.paid_knockouts and not listed:
            self.estimates.append("paid_knockouts")

    def _add_costs(self, summary: Summary, terms: Terms, own: Sequence[Played]) -> None:
        """Where no summary counts the entries, the hands show the times the player came back."""
        returns = sum(
            out.returned
            for played in own
            for out in played.eliminations
            if out.victim == self.player
        )
        counted = summary.entries is not None or summary.authority is Authority.OLD_STORE
        self.entries = summary.entries or (1 if counted or summary.rebuys else 1 + returns)
        if terms.buy_in is not None:
            self.buy_in = round(self.entries * terms.buy_in + (summary.rebuys or 0), 6)
            self.fees = terms.fee and round(self.entries * terms.fee, 6)
        if not counted and (returns or summary.rebuys):
            self.estimates.append("buy_in")

    def _add_winnings(
        self, summary: Summary, won: Winnings, terms: Terms, own: Sequence[Played]
    ) -> None:
        self.currency = self.currency or won.currency or "$"
        told = won.cash or won.ticket
        self.payout_currency = won.currency if told and won.currency else self.currency
        self.ticket, self.tickets = won.ticket, won.tickets
        self.payout, self.prize, self.bounties = won.cash, round(won.prize, 6), won.bounties
        if won.bounties is not None:
            self.bounties = round(won.bounties, 6)
        elif not _has_bounties(terms) or (won.lumped and not won.cash):
            self.bounties = 0.0
        elif won.lumped:
            self._split(won.cash, terms)
        else:
            self._add_listed_bounties(won, own)
        if self.prize is not None:
            self.itm = self.prize > 0
        if summary.authority is Authority.OLD_STORE:
            self.estimates += ["buy_in", "payout"]

    def _split(self, cash: float, terms: Terms) -> None:
        """One sum into the place prize and the bounties, as far as the format allows."""
        place, prize = self.place or 0, None
        if terms.prizes and place:
            prize = min(terms.prizes[place - 1], cash) if place <= len(terms.prizes) else 0.0
        elif terms.entrants and place > max(PAID_SHARE * terms.entrants, FEWEST_PAID):
            prize = 0.0
        elif terms.entrants:
            self.itm = True
        self.prize, self.bounties = prize, None if prize is None else round(cash - prize, 6)
        if prize is not None:
            self.estimates += ["prize", "bounties"]
        if not terms.prizes and terms.entrants:
            self.estimates.append("itm")

    def _add_listed_bounties(self, won: Winnings, own: Sequence[Played]) -> None:
        """PokerStars tells them only in the hands, so without the last hand some may be missing."""
        paid = (each for played in own for each in played.setting.bounties)
        if own:
            self.bounties = round(
                sum(each.amount for each in paid if each.winner == self.player), 6
            )
            self.payout = round(won.cash + self.bounties, 6)
        if not self._is_followed_to_the_end(own):
            self.estimates += ["payout", "bounties"]

    def _is_followed_to_the_end(self, own: Sequence[Played]) -> bool:
        victims = [out.victim for out in own[-1].eliminations] if own else []
        return self.player in victims or (self.place == 1 and bool(victims))

    def _add_final_table(self, own: Sequence[Played]) -> None:
        final = [played.hand for played in own if played.setting.final_table]
        if final or self._is_followed_to_the_end(own):
            self.final_table = bool(final)
        elif self.place:  # It may start short-handed, so ninth can have missed it.
            self.final_table = self.place <= ROYALE_FINALISTS
            self.estimates += ["final_table"] * self.final_table
        if final and len(final) < len(own):
            chips = next(seat.stack for seat in final[0].seats if seat.name == self.player)
            self.arrival_chips, self.arrival_bb = chips, round(chips / final[0].big_blind, 2)


def _has_bounties(terms: Terms) -> bool:
    return bool(terms.bounty) or terms.kind in (Format.KNOCKOUT, Format.BATTLE_ROYALE)
