"""The iPoker network's XML: a session's opening is its summary, and each `game` is a hand."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from html import unescape
from xml.etree.ElementTree import Element, ParseError, fromstring

from holdem.cards import Cards
from holdem.errors import FeltedError
from holdem.hand import Street
from replays.rooms.amounts import (
    CURRENCIES,
    PassageError,
    parse_buy_in,
    parse_chips,
    parse_winnings,
)
from replays.rooms.book import Billing, Book, Event, RoomHand, Verb, parse_cards
from replays.rooms.grammar import Grammar, variant
from replays.summary import Authority, Summary
from replays.terms import UNTOLD, Terms

_FIELD = re.compile(r"<(\w{1,30})>([^<]{0,300})<")
_TABLE_NUMBER = re.compile(r"\d{6,}")
_DATES = ("%Y-%m-%d %H:%M:%S", "%d-%b-%Y %H:%M:%S", "%d/%m/%Y %H:%M:%S", "%d/%m/%Y %H:%M")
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
        title, terms = fields.get("tournamentname", ""), self._terms(fields)
        self._billing = Billing(
            self.room, number, title, variant(fields.get("gametype", "")), terms
        )
        told = fields.get("place", "")
        place = (int(told[:9]) or None) if told.isdecimal() else None
        won = parse_winnings(fields.get("win") or "?", groups=".,") if place else None
        if place and won is None and re.search(r"\d", fields.get("win", "")):
            self.doubt(fields["win"])
        won = won and won._replace(lumped=True)
        started = _time(fields.get("startdate", ""))
        return Summary(number, Authority.HISTORY, title, terms, started, self._hero, place, won)

    def _terms(self, fields: dict[str, str]) -> Terms:
        code = fields.get("tournamentcurrency") or fields.get("currency", "")
        total, parts = (
            parse_buy_in(fields.get(name, ""), bare=CURRENCIES.get(code, code), groups=".,")
            for name in ("totalbuyin", "buyin")
        )
        if not (total or parts):
            self.doubt(fields.get("buyin", ""))
        # The parts may be in points, with the total in money.
        agree = parts and total and (parts.currency, parts.buy_in) == (total.currency, total.buy_in)
        return (parts if agree else total or parts) or UNTOLD

    def _hand(self, hand_id: str, game: Element) -> RoomHand:
        if self._billing is None:
            raise PassageError("it is a cash hand, or its session's opening is lost")
        players = sorted(game.iter("player"), key=lambda player: _chips(player, "seat"))
        numbers = [_chips(player, "seat") for player in players]
        names = [player.get("name", "") for player in players]
        book = Book(numbers, names, [_chips(player, "chips") for player in players])
        book.play(self._events(game))
        book.collected = [_chips(player, "win") for player in players]
        book.balance()
        dealers = (_chips(each, "seat") for each in players if each.get("dealer") == "1")
        small, big = (game.findtext(f"general/{size}blind") or "0" for size in ("small", "big"))
        billing = self._billing._replace(small_blind=parse_chips(small), big_blind=parse_chips(big))
        # With a dead button, nobody is marked: the last player before the blinds has its place.
        first = game.find(".//action[@type='1']")
        seat_of = dict(zip(names, numbers, strict=True))
        dead = 0 if first is None else seat_of.get(first.get("player", ""), 1) - 1
        time = _time(game.findtext("general/startdate", ""))
        played = book.close(billing, hand_id, next(dealers, dead), time)
        heroes = (each for each in players if each.get("name") == self._hero)
        if bought := sum(_chips(each, what) for each in heroes for what in ("rebuy", "addon")):
            cost = bought * ((billing.terms.buy_in or 0) - (billing.terms.fee or 0))
            told = Summary(billing.tournament, Authority.HEADER, rebuys=cost, entry="so far")
            return played._replace(summaries=(told,))
        return played

    def _events(self, game: Element) -> Iterator[Event]:
        for turn in sorted(game.iter("round"), key=lambda each: _chips(each, "no")):
            for cards in turn.iter("cards"):
                name, kind = cards.get("player", ""), cards.get("type", "")
                if kind.upper() in Street.__members__:
                    yield Verb.DEALS, kind, _cards(cards)
                else:
                    yield Verb.HOLDS if name == self._hero else Verb.SHOWS, name, _cards(cards)
            for action in sorted(turn.iter("action"), key=lambda each: _chips(each, "no")):
                if (verb := _VERBS.get(action.get("type", ""))) is not None:
                    yield verb, action.get("player", ""), _chips(action, "sum")


def _chips(element: Element, name: str) -> int:
    return parse_chips(element.get(name) or "0")


def _cards(element: Element) -> Cards:
    """The suit comes first, as in `D10 CK`."""
    names = (name[1:].upper() + name[0].lower() for name in (element.text or "").split())
    return parse_cards(" ".join(names))


def _time(text: str) -> datetime | None:
    for layout in _DATES:
        with suppress(ValueError):
            return datetime.strptime(text.strip(), layout)
    return None
