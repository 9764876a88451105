"""Hands in PokerStars' style, which GGPoker and several converters copy."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from holdem.hand import NO_LIMIT_HOLDEM
from knockouts.rule import Elimination
from replays.amount import Amount
from replays.game import FINAL_TABLE, RUSH, Bounty, Setting
from replays.rooms import grammar
from replays.rooms.amounts import (
    PassageError,
    parse_blind,
    parse_buy_in,
    parse_chips,
    parse_money,
    parse_winnings,
    sums,
    two_clocks,
)
from replays.rooms.book import Billing, Book, RoomHand, Verb, parse_cards
from replays.rooms.cash import in_chips, settled_by_cards, table_name
from replays.rooms.grammar import LineGrammar, variant
from replays.summary import Authority, Summary
from replays.terms import UNTOLD, EntryTerms, Format

RUSH_SEATS = 5

_OTHER_BLINDS = "small & big blinds|button blind|straddle"
_TOURNAMENT = re.compile(r"Tournament #([\w-]+),? *")
# A tournament's name may hold anything, so the stakes are the last thing that looks like them.
_STAKES = re.compile(
    r"(?P<title>.*)\((?P<small>\d[\d,.]*)/(?P<big>\d[\d,.]*)(?:[(/][\d,.]*\)?| [^()]*)?\)"
)
_LEVEL = re.compile(r"- (?:Match Round \w+, )?Level ?(\d+|[IVXLC]+) *$")
_GAME = re.compile(
    r"(?:AoF |6\+ |Short ?Deck |[56] Card )?(?:Hold'em|Omaha|Courchevel|Fusion|PLO\b)"
    r"(?!.*(?:Hold'em|Omaha|Courchevel)).*"
)
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_NO_BOARD = re.compile(r"\*\*\* (?:3rd STREET|DEALING HANDS)")
_TABLE_SIZE = re.compile(r"' (\d\d?)-[Mm]ax Seat")
_SEAT_NUMBER = re.compile(r"Seat (\d\d?): ")
_REVEALED = re.compile(r"ed \[([^]\n]{0,30})\]")
"""After `showed` or `mucked`."""
_TOTAL = re.compile(r"\nTotal pot (\d[\d,.]*)[ \n]")
_BOUNTY = re.compile(
    r"(?P<winners>.{1,400}?) (?:wins|(?P<split>split)) (?:the )?(?P<amount>.{1,30}?) (?:bounty )?"
    r"for (?:eliminating|splitting the elimination of) (?P<victim>.+?)"
    r"(?: and their own bounty increases by .{1,30}? to (?P<own>.{1,30}).*)? *"
)
_WINS = re.compile(r"wins (?!the tournament|.* for (?:eliminating|splitting))(.*)")
_FINISH = re.compile(
    r"finished the tournament in (\d{1,7})\w\w place(?: and received (.*?))?\.? *$"
    r"|wins the tournament(?: and receives (.*?))? - congratulations",
    re.M,
)


class PokerStars(LineGrammar):
    sign = " #"
    # Starting at the `#` lets the search skip quickly. A bare `Hand #1:` only numbers the hands.
    start = re.compile(
        r"#(?:(?<=\S Hand #)|(?<=\S Game #)|(?<=Hand #)(?=[\w-]{1,40}: +Tournament #))"
        r"([\w-]{1,40}):"
    )
    seat = re.compile(
        r"\nSeat (\d\d?): (.{1,100}) \((\S{1,30}) in chips(?:, ([^()\n]{1,20}) bounty)?"
        r"(?!.*out of hand).*"
    )
    lines = (
        *(grammar.STREET, grammar.DEALT, grammar.UNCALLED),
        r"(?P<name>.+): (?:posts (?:the )?|raises \S+ )?"
        rf"(?P<verb>folds|checks|calls|bets|to|ante|small blind|big blind|{_OTHER_BLINDS})"
        r"(?: (?P<chips>[^a-z [][^ ]*)(?: and is all-in)?| \[.*)?",
        grammar.COLLECTED,
        r"(?P<name>.+): (?P<verb>shows) \[(?P<cards>[^]]*)\].*",
    )
    verbs = grammar.VERBS | dict.fromkeys(_OTHER_BLINDS.split("|"), Verb.POSTS_BIG_BLIND)

    def read_hand(self, hand_id: str, text: str) -> RoomHand:
        maker, _, header = text[: text.find("\n")][-1000:].rpartition(f" #{hand_id}:")
        about, _, date = header.rpartition(" - 2")
        time, ahead = two_clocks(f"2{date}")
        if time is None:
            raise PassageError("its header is cut off, or its date is not understood")
        billing = _billing(maker, about, ahead)
        self.room = billing.room
        if billing.terms.kind is Format.CASH:
            return self._read_cash(billing, hand_id, text)._replace(setting=Setting("cash", time))
        play, _, summary = text.partition("\n*** SUMMARY ***")
        if billing.variant != NO_LIMIT_HOLDEM and _NO_BOARD.search(play):
            raise PassageError("stud and draw games are not read")
        book, button, heads = self.follow(play)
        total = _TOTAL.search(summary)
        book.balance(parse_chips(total[1]) if total else None)
        _reveal(book, summary)
        played = book.close(billing, hand_id, button, time, heads)
        if billing.terms.kind is Format.BATTLE_ROYALE:
            size = _TABLE_SIZE.search(play)
            final = not (size and int(size[1]) <= RUSH_SEATS)
            setting = Setting(FINAL_TABLE if final else RUSH, time, final_table=final)
            played = played._replace(setting=setting)
        if (rebuy := play.find(f"\n{played.hero} re-buys and receives ")) > 0:
            cost = sums(text[rebuy + 1 :].partition("\n")[0].rpartition(" for ")[2])
            spent = Amount.told(cost[0].amount) if cost else billing.terms.price.as_estimate()
            told = Summary(billing.tournament, Authority.HEADER, player=played.hero)
            told = replace(told, rebuys=spent, entry=hand_id)
            played = played._replace(summaries=(told,))
        return self._with_aftermath(played, text) if played.eliminations else played

    def _read_cash(self, billing: Billing, hand_id: str, text: str) -> RoomHand:
        if not self.cash or billing.variant != NO_LIMIT_HOLDEM:
            other = ", and not of no-limit hold'em" if self.cash else ""
            raise PassageError(f"it is a cash hand{other}")
        play, ended, summary = in_chips(text).partition("\n*** SUMMARY ***")
        if not ended:
            raise PassageError("it is cut off")
        book, button, _ = self.follow(play)
        book.check_stacks()
        _reveal(book, summary)
        billing = billing._replace(tournament=table_name(text))
        hand = settled_by_cards(book.hand(billing, hand_id, button))
        return RoomHand(billing, hand, Setting(""), [], book.hero, book.oddities)

    def _with_aftermath(self, played: RoomHand, text: str) -> RoomHand:
        """What PokerStars says after a knockout: who was paid, who came back, and who is out."""
        names = [seat.name for seat in played.hand.seats]
        bounties, own, progressive = list[Bounty](), 0.0, False
        for line in self._bounty_lines(text, names):
            winners = _named(line["winners"], names) if line["split"] else [line["winners"]]
            paid = parse_money(line["amount"])
            if not (paid and winners and {line["victim"], *winners} <= set(names)):
                self.doubt(line[0])
                continue
            share = paid.amount / len(winners)
            bounties += [Bounty(line["victim"], name, share) for name in winners]
            progressive |= bool(line["own"])
            if line["own"] and winners == [played.hero]:
                own = next((each.amount for each in sums(line["own"])), 0.0)
        out, billing = played.eliminations, played.billing
        if "hi/lo" in billing.variant:
            out = [_as_paid(each, bounties) for each in out]
        if progressive:
            billing = billing._replace(terms=billing.terms._replace(progressive=True))
        finish = self._finish(played, text)
        if own and finish and finish.place == 1:
            bounties.append(Bounty(played.hero, played.hero, own))
        rebuys = tuple(name for name in names if f"\n{name} re-buys and receives " in text)
        setting = played.setting._replace(bounties=tuple(bounties), rebuys=rebuys)
        told = (*played.summaries, finish) if finish else played.summaries
        return played._replace(billing=billing, setting=setting, eliminations=out, summaries=told)

    def _bounty_lines(self, text: str, names: Sequence[str]) -> Iterator[re.Match[str]]:
        for line in text.partition("\n*** SUMMARY ***")[0].split("\n")[1:]:
            if "eliminat" not in line and "bounty" not in line:
                continue
            if ' said, "' in line or len(line) > 1000:
                continue
            if found := _BOUNTY.fullmatch(line):
                yield found
            elif line.startswith(tuple(f"{name} " for name in names)):
                # A name may hold such a word, and a chip line has been read already.
                rest = re.sub("|".join(map(re.escape, names)), "", line)
                if "eliminat" in rest or "bounty" in rest:
                    self.doubt(line)

    def _finish(self, played: RoomHand, text: str) -> Summary | None:
        said = [rest.partition("\n")[0] for rest in text.split(f"\n{played.hero} ")[1:]]
        if not played.hero or not (line := next(filter(None, map(_FINISH.match, said)), None)):
            return None
        prizes = [(line[2] or line[3] or "").replace(" .", ".")]
        for also in filter(None, map(_WINS.match, said)):
            if "bounty" not in also[1]:  # A `+` or an `and` here is part of a ticket's name.
                prizes.append(re.sub(r" and |\+(?!\W?\d)", " ", _whole_price(also[1])))
        if (won := parse_winnings("+".join(prizes))) is None:
            self.doubt(f"{played.hero} {', '.join([line[0], *prizes[1:]])}")
        game, place = played.hand.game, int(line[1] or 1)
        return Summary(game, Authority.HISTORY, player=played.hero, place=place, winnings=won)


def _whole_price(ticket: str) -> str:
    """
    >>> _whole_price("a '$10+$1 Step 3' ticket")
    "a '$11.00 Step 3' ticket"
    """
    parts = re.search(r"\W?\d[\d.,]*(?:\+\W?\d[\d.,]*)+", ticket)
    if not (parts and (terms := parse_buy_in(parts[0], bare=""))):
        return ticket
    return ticket.replace(parts[0], f"{terms.currency}{terms.buy_in:.2f}")


def room_name(prefix: str) -> str:
    """From what stands before `Hand #` or `Tournament #`, which may be the end of a cut hand."""
    if "PokerStars" in prefix:
        return "PokerStars"
    if prefix.endswith("Poker") and not re.fullmatch(r"[A-Z][A-Za-z ]+Poker", prefix):
        return "GGPoker"
    return prefix[-40:] or "unknown"


@lru_cache(maxsize=64)
def _billing(maker: str, text: str, ahead: int | None) -> Billing:
    """From what stands before a hand's id, and between that and its date."""
    room = room_name(maker[: -len("Hand")].strip())
    if (tournament := _TOURNAMENT.search(text)) is None:
        holdem = "Hold'em No Limit" in text and "6+" not in text
        return Billing(room, "", "", NO_LIMIT_HOLDEM if holdem else "", EntryTerms(Format.CASH))
    text = text[tournament.end() :]
    stakes = _STAKES.match(text)
    text = stakes["title"] if stakes else text
    level = _LEVEL.search(text)
    text = text[: level.start() if level else None].rstrip()
    game = _GAME.search(text)
    title = (game and text[: game.start()].rstrip(" ,-(")) or text
    name = variant(game[0]) if game else "unknown"
    small, big = map(parse_blind, (stakes["small"], stakes["big"]) if stakes else "00")
    # A limit game's stakes are its two bet sizes, of which the smaller is the big blind.
    blinds = (small // 2, small) if name.startswith("limit") else (small, big)
    number = _level(level[1]) if level else None
    terms = title_terms(room, title)
    return Billing(room, tournament[1], title, name, terms, number, *blinds, ahead)


def title_terms(room: str, title: str) -> EntryTerms:
    if room == "GGPoker" and "Battle Royale" in title:
        price = [each for each in sums(title) if each.currency]
        return EntryTerms(Format.BATTLE_ROYALE, False, *price[0] if price else ())
    if room == "GGPoker":  # A sum in its titles may be a guarantee or the target's price.
        return UNTOLD
    return parse_buy_in(re.sub(r" (?:Mixed|Cub3d|Classic|HORSE|8-Game).*", "", title)) or UNTOLD


def _level(level: str) -> int:
    if level.isdecimal():
        return int(level[:6])
    values = [_ROMAN[letter] for letter in level]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return sum(-value if value < following else value for value, following in pairs)


def _reveal(book: Book, summary: str) -> None:
    for shown in _REVEALED.finditer(summary) if "ed [" in summary else ():
        line = _SEAT_NUMBER.match(summary, summary.rfind("\n", 0, shown.start()) + 1)
        if line and int(line[1]) in book.numbers:
            book.note(Verb.SHOWS, book.numbers.index(int(line[1])), parse_cards(shown[1]))


def _named(listed: str, names: Sequence[str]) -> list[str]:
    return [name for name in names if f", {name}, " in f", {listed}, "]


def _as_paid(elimination: Elimination, bounties: Sequence[Bounty]) -> Elimination:
    """A hi/lo pot's bounty goes to the high hand alone, which only the bounty line tells."""
    paid = {bounty.winner for bounty in bounties if bounty.victim == elimination.victim}
    by = tuple(name for name in elimination.by if name in paid)
    return replace(elimination, by=by or elimination.by)
