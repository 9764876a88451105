"""The iPoker network's XML: a session's opening is its summary, and each `game` is a hand."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import unescape
from xml.etree.ElementTree import Element, ParseError, fromstring

from holdem.cards import Cards
from holdem.errors import FeltedError
from holdem.hand import Street
from replays.amount import UNSAID, Amount
from replays.rooms.amounts import (
    CURRENCIES,
    Chips,
    PassageError,
    parse_blind,
    parse_buy_in,
    parse_chips,
    parse_money,
    parse_winnings,
)
from replays.rooms.book import Billing, Book, Event, RoomHand, Verb, parse_cards
from replays.rooms.grammar import Grammar, variant
from replays.summary import Authority, Summary, Winnings
from replays.terms import UNTOLD, EntryTerms

_FIELD = re.compile(r"<(\w{1,30})>([^<]{0,300})<")
_TABLE_NUMBER = re.compile(r"\d{6,}")
_DATES = [
    f"{day} {time}"
    for day in ("%d-%b-%Y", "%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y")
    for time in ("%H:%M:%S", "%H:%M")
]
_VERBS = {
    **dict.fromkeys(("0", "9"), Verb.FOLDS),
    **dict.fromkeys(("3", "4"), Verb.CALLS),
    **dict.fromkeys(("5", "6", "7"), Verb.RAISES),
    "1": Verb.POSTS_SMALL_BLIND,
    "2": Verb.POSTS_BIG_BLIND,
    "15": Verb.POSTS_ANTE,
    "23": Verb.RAISES_TO,
}


class IPoker(Grammar):
    room = "iPoker"
    sign = "code="
    start = re.compile(r"<(?:session sessioncode|game gamecode)=")
    from_line_start = False

    _billing: Billing | None = None
    _hero = ""
    _rebuys = UNSAID

    def read(self, text: str) -> RoomHand | Summary:
        if text.startswith("<session"):
            return self._session(text)
        try:
            game = fromstring(text[: text.rfind("</game>")] + "</game>")
        except (ParseError, ValueError):
            raise PassageError("a hand whose XML is cut off or damaged") from None
        hand_id = game.get("gamecode", "")
        try:
            return self._hand(hand_id, game)
        except FeltedError as error:
            reason = str(error).removeprefix(f"hand {hand_id}: ")
            raise PassageError(f"hand {hand_id}: {reason}") from None

    def _session(self, text: str) -> Summary:
        fields = {name: unescape(value).strip() for name, value in _FIELD.findall(text)}
        self._billing, self._hero = None, fields.get("nickname", "")
        numbers = _TABLE_NUMBER.findall(fields.get("tablename", ""))
        number = fields.get("tournamentcode") or (numbers[-1] if numbers else "")
        if "</general>" not in text:
            raise PassageError("a session that is cut off")
        if not (number and fields.keys() & {"tournamentname", "tournamentcode"}):
            raise PassageError("a session of cash hands")
        title = fields.get("tournamentname", "")
        terms, self._rebuys = self._costs(fields)
        self._billing = Billing(
            self.room, number, title, variant(fields.get("gametype", "")), terms
        )
        told = fields.get("place", "")
        place = (int(told[:9]) or None) if told.isdecimal() else None
        won = self._winnings(fields.get("win", "")) if place else None
        started = self.time(fields.get("startdate", ""), *_DATES)
        summary = Summary(number, Authority.HISTORY, title, terms, started, self._hero, place, won)
        return replace(summary, rebuys=self._rebuys)

    def _winnings(self, text: str) -> Winnings | None:
        if (won := parse_winnings(text or "?", groups=".,")) is None:
            if text.upper() not in ("", "N/A", "N/D", "N/V"):
                self.doubt(text)
            return None
        # Converters from other rooms write a bare 0, whatever was won.
        return won._replace(prize=won.prize.as_estimate(text == "0"), lumped=True)

    def _costs(self, fields: dict[str, str]) -> tuple[EntryTerms, Amount]:
        """The price of an entry, and what `totalbuyin` holds beyond it: rebuys and add-ons."""
        code = fields.get("tournamentcurrency") or fields.get("currency", "")
        total, parts = (
            parse_buy_in(text, bare=CURRENCIES.get(code, code), groups=".,")
            for text in (fields.get("totalbuyin", ""), _pool_first(fields.get("buyin", "")))
        )
        if not (total or parts):
            self.doubt(fields.get("buyin", ""))
        if not (total and parts):
            return total or parts or UNTOLD, UNSAID
        if not total.buy_in:  # A ticket paid for it, and is charged at its face value.
            return (parts if parts.buy_in else total), UNSAID
        rebuys = total.price - parts.price
        # The parts may be in points, with the total in money.
        if parts.currency != total.currency or (rebuys.value or 0) < 0:
            return total, Amount.told(0)
        return parts, rebuys

    def _hand(self, hand_id: str, game: Element) -> RoomHand:
        if self._billing is None:
            raise PassageError("it is a cash hand, or its session's opening is lost")
        players = sorted(game.iter("player"), key=lambda player: _number(player, "seat"))
        numbers = [_number(player, "seat") for player in players]
        names = [player.get("name", "") for player in players]
        book = Book(numbers, names, [_chips(player, "chips") for player in players])
        book.play(self._events(game))
        book.collected = [_chips(player, "win") for player in players]
        book.balance()
        dealers = (_number(each, "seat") for each in players if each.get("dealer") == "1")
        small, big = (game.findtext(f"general/{size}blind") or "0" for size in ("small", "big"))
        billing = self._billing._replace(small_blind=parse_blind(small), big_blind=parse_blind(big))
        # With a dead button, nobody is marked: the last player before the blinds has its place.
        first = game.find(".//action[@type='1']")
        seat_of = dict(zip(names, numbers, strict=True))
        dead = 0 if first is None else seat_of.get(first.get("player", ""), 1) - 1
        time = self.time(game.findtext("general/startdate", ""), *_DATES)
        played = book.close(billing, hand_id, next(dealers, dead), time)
        heroes = (each for each in players if each.get("name") == self._hero)
        bought = sum(_number(each, what) for each in heroes for what in ("rebuy", "addon"))
        if bought and not self._rebuys.is_known:
            cost = bought * ((billing.terms.buy_in or 0) - (billing.terms.fee or 0))
            told = Summary(billing.tournament, Authority.HEADER, player=self._hero, entry="so far")
            return played._replace(summaries=(replace(told, rebuys=Amount.estimated(cost)),))
        return played

    def _events(self, game: Element) -> Iterator[Event]:
        for turn in sorted(game.iter("round"), key=lambda each: _number(each, "no")):
            for cards in turn.iter("cards"):
                name, kind = cards.get("player", ""), cards.get("type", "")
                if kind.upper() in Street.__members__:
                    yield Verb.DEALS, kind, _cards(cards)
                else:
                    yield Verb.HOLDS if name == self._hero else Verb.SHOWS, name, _cards(cards)
            for action in sorted(turn.iter("action"), key=lambda each: _number(each, "no")):
                if (verb := _VERBS.get(action.get("type", ""))) is not None:
                    yield verb, action.get("player", ""), _chips(action, "sum")


def _pool_first(buy_in: str) -> str:
    """Newer files write the bounty, the fee and the pool, and older ones have the fee last."""
    parts = buy_in.split("+")
    amounts = [money.amount for part in parts if (money := parse_money(part, groups=".,"))]
    is_pool_last = len(parts) == len(amounts) > 1 and amounts[-1] > amounts[-2]
    return "+".join(reversed(parts)) if is_pool_last else buy_in


def _chips(element: Element, name: str) -> Chips:
    return parse_chips(element.get(name) or "0")


def _number(element: Element, name: str) -> int:
    return int(_chips(element, name))


def _cards(element: Element) -> Cards:
    """The suit comes first, as in `D10 CK`."""
    names = (name[1:].upper() + name[0].lower() for name in (element.text or "").split())
    return parse_cards(" ".join(names))
