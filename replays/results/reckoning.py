"""Works out each hero's result from a tournament's summaries and hands."""

from collections.abc import Sequence
from itertools import pairwise

from knockouts.tally import Tally, attempts
from replays.amount import NOTHING, UNSAID, Amount, known_part
from replays.game import RUSH, Game, Played
from replays.results.result import Result
from replays.summary import Summary, Winnings
from replays.terms import ROYALE_FINALISTS, EntryTerms, Format

PAID_SHARE, FEWEST_PAID = 0.15, 3
"""Of a field, about this share gets a place prize. It is used only where a room does not say."""
EARLY_FINAL, MIDDLE_FINAL = 6, 4
"""The fewest players of a final table's first two phases."""


def results_of(game: Game) -> list[Result]:
    """There are none in a contest or cash game, or where no file says whose tournament it is."""
    if game.terms.kind is Format.CASH:
        return []
    return [_Reckoning(game, summary).finished() for summary in game.by_hero]


def bare_result(game: Game, player: str = "", place: int | None = None) -> Result:
    """What is known of a game whoever played it."""
    terms = game.terms
    about = (game.id, game.room, game.title, player, game.started, terms.kind.value)
    return Result(*about, terms.entrants, place, terms.currency, terms.price)


class _Reckoning:
    def __init__(self, game: Game, summary: Summary) -> None:
        self._summary, self._terms, self._player = summary, game.terms, summary.player
        self._own = [played for played in game.played() if self._seat(played) is not None]
        self._result = bare_result(game, summary.player, summary.place)
        self._result.disagreements += summary.disagreements

    def finished(self) -> Result:
        if self._own:
            self._count_knockouts()
        self._add_costs()
        if won := self._summary.winnings:
            self._add_winnings(won)
        if self._terms.kind is Format.BATTLE_ROYALE:
            self._add_final_table()
        return self._result

    def _seat(self, played: Played) -> int | None:
        names = [seat.name for seat in played.hand.seats]
        return names.index(self._player) if self._player in names else None

    def _count_knockouts(self) -> None:
        result, terms, made = self._result, self._terms, []
        paid, rush, final_tables = 0, 0, list[int]()
        listed = any(played.setting.bounties for played in self._own)
        for hand, setting, out in self._own:
            tried = [each for each in attempts(hand, out) if each.player == self._player]
            made += tried
            victims = {each.victim for each in tried if each.share}
            if listed:
                paid += len(
                    victims & {e.victim for e in setting.bounties if e.winner == self._player}
                )
            elif setting.stage == RUSH and terms.kind is Format.BATTLE_ROYALE:
                rush += len(victims)
            elif _has_bounties(terms):
                paid += len(victims)
            if terms.kind is Format.BATTLE_ROYALE and setting.final_table:
                final_tables += [len(hand.seats)] * len(victims)
        tally = Tally.of(made)
        result.hands, result.attempts = len(self._own), tally.attempts
        result.knockouts, result.shares = tally.knockouts, round(tally.shares, 6)
        result.paid_knockouts, result.rush_knockouts = paid, rush
        result.knockouts_9_6 = sum(seats >= EARLY_FINAL for seats in final_tables)
        result.knockouts_5_4 = sum(MIDDLE_FINAL <= seats < EARLY_FINAL for seats in final_tables)
        result.knockouts_3_2 = sum(seats < MIDDLE_FINAL for seats in final_tables)
        if paid and not listed:
            result.inferred.append("paid_knockouts")

    def _add_costs(self) -> None:
        """A player who is back after losing every chip has paid again, whatever a summary says."""
        result, summary = self._result, self._summary
        exits = (out for played in self._own for out in played.eliminations)
        returns = sum(out.returned for out in exits if out.victim == self._player)
        told = summary.entries or 1
        result.entries = told if summary.rebuys.value else max(told, 1 + returns)
        if summary.entries and result.entries > told:
            result.disagreements.append(
                f"it counts as {result.entries} entries, as in the hands, "
                f"not {told}, as in the summary"
            )
        if result.price.is_known:
            entries = (result.price * result.entries).as_estimate(result.entries > told)
            result.buy_in = known_part(entries, summary.rebuys)
        if (fee := self._terms.fee) is not None:
            result.fees = Amount.told(fee * result.entries).as_estimate(result.entries > told)

    def _add_winnings(self, won: Winnings) -> None:
        result = self._result
        if result.place == 1 and not (won.prize.value or won.tickets):
            # A winner wins something, such as a ticket that the room does not write down.
            result.itm = True
            result.disagreements.append("the prize counts as unknown: its winner is paid nothing")
            if not won.bounties.value:
                return
            won = won._replace(prize=UNSAID)
        result.currency = result.currency or won.currency or "$"
        # A room that charges Canadian dollars writes its prizes with a bare `$`.
        is_own = not (won.worth and won.currency) or (won.currency, result.currency) == ("$", "CA$")
        result.payout_currency = result.currency if is_own else won.currency
        result.tickets = len(won.tickets)
        result.ticket = known_part(*won.tickets) if won.tickets else NOTHING
        if not _has_bounties(self._terms) and not won.bounties.value:
            result.prize = result.payout = won.prize
            result.bounties = NOTHING
        elif won.lumped:
            result.payout = won.prize
            self._split(won.prize)
        else:
            result.prize, result.bounties = won.prize, self._bounties(won.bounties)
            result.payout = known_part(result.prize, result.bounties)
        if result.prize.is_known or won.tickets:
            result.itm = bool(result.prize.value or won.tickets)

    def _split(self, cash: Amount) -> None:
        """One sum into the place prize and the bounties, as far as the format allows."""
        result, terms, place = self._result, self._terms, self._result.place or 0
        if not cash.value:
            result.prize = result.bounties = cash
            return
        if terms.prizes and place:
            prize = terms.prizes[place - 1] if place <= len(terms.prizes) else 0
            result.prize = Amount.estimated(min(prize, cash.value))
        elif terms.entrants:
            result.itm = place <= max(PAID_SHARE * terms.entrants, FEWEST_PAID)
            result.prize = UNSAID if result.itm else Amount.estimated(0)
            result.inferred.append("itm")
        result.bounties = cash - result.prize

    def _bounties(self, told: Amount) -> Amount:
        """As the summary tells them, or else as the hands' own lines do."""
        result = self._result
        if told.value or (told.is_known and not result.paid_knockouts):
            return told
        lines = (each for played in self._own for each in played.setting.bounties)
        paid = [each for each in lines if each.winner == self._player]
        if not paid:
            if told.is_known:
                result.disagreements.append(
                    "the bounties count as unknown: the hands show a knockout, "
                    "for which the summary pays nothing"
                )
            return NOTHING if result.knockouts == 0 and self._is_whole() else UNSAID
        total = Amount.told(sum(each.amount for each in paid))
        if result.place == 1 and all(each.victim != self._player for each in paid):
            return known_part(total, self._own_fixed_bounty())
        return total.as_estimate(result.paid_knockouts != result.knockouts or not self._is_whole())

    def _own_fixed_bounty(self) -> Amount:
        """A winner keeps theirs, and no line says so."""
        bounty = self._terms.bounty
        return Amount.estimated(bounty) if bounty and not self._terms.progressive else UNSAID

    def _is_followed_to_the_end(self) -> bool:
        victims = [out.victim for out in self._own[-1].eliminations] if self._own else []
        return self._player in victims or (self._result.place == 1 and bool(victims))

    def _is_whole(self) -> bool:
        """No hand is seen to be missing: each starts with the chips that the last one left."""
        stacks = [self._stacks(played) for played in self._own]
        has_gap = any(left and abs(start - left) > 1 for (_, left), (start, _) in pairwise(stacks))
        return self._is_followed_to_the_end() and not has_gap

    def _stacks(self, played: Played) -> tuple[float, float]:
        """The player's chips before and after a hand."""
        hand, seat = played.hand, self._seat(played) or 0
        return hand.seats[seat].stack / hand.chip, hand.final_stacks[seat] / hand.chip

    def _add_final_table(self) -> None:
        result = self._result
        final: Sequence[Played] = [played for played in self._own if played.setting.final_table]
        if final or self._is_followed_to_the_end():
            result.final_table = bool(final)
        elif result.place:  # It may start short-handed, so ninth can have missed it.
            result.final_table = result.place <= ROYALE_FINALISTS
            if result.final_table:
                result.inferred.append("final_table")
        if final and len(final) < len(self._own):
            result.arrival_chips = round(self._stacks(final[0])[0])
            result.arrival_bb = round(result.arrival_chips / final[0].hand.big_blind, 2)


def _has_bounties(terms: EntryTerms) -> bool:
    return bool(terms.bounty) or terms.kind in (Format.KNOCKOUT, Format.BATTLE_ROYALE)
