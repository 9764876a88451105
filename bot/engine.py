"""Whose hand ranking the table uses. No message of PyPokerEngine's says."""

from collections.abc import Sequence
from contextlib import suppress

from pypokerengine.engine.card import Card
from pypokerengine.engine.game_evaluator import GameEvaluator
from pypokerengine.engine.player import Player
from pypokerengine.engine.table import Table

from holdem.hand import ANTE, RAISE
from holdem.messages import Message
from holdem.player import Turn
from holdem.rules import Ranking

SETTINGS = {"tester": Ranking.TESTER, "pypokerengine": Ranking.PYPI, "standard": Ranking.STANDARD}
_STATED = {ranking.name.lower(): ranking for ranking in Ranking}


def configured_ranking(strategy: object) -> Ranking | None:
    """What the `engine` setting of one of felted's strategies insists on."""
    return SETTINGS.get(getattr(getattr(strategy, "config", None), "engine", ""))


def installed_ranking() -> Ranking:
    """That of the PyPokerEngine in this process, from how it judges two showdowns."""
    with suppress(Exception):  # a fork whose judge takes other arguments has its own ranking
        if not _splits(["C2 D3", "H4 S6"], "ST HJ DQ CK HA"):
            return Ranking.PYPI
        if _splits(["CJ C9", "C4 C3"], "SK HK SQ HQ D2"):
            return Ranking.TESTER
    return Ranking.STANDARD


def _splits(holes: Sequence[str], board: str) -> bool:
    table = Table()
    for hole in holes:
        player = Player(hole, 0)
        player.add_holecard([Card.from_str(card) for card in hole.split()])
        table.seats.sitdown(player)
    for card in board.split():
        table.add_community_card(Card.from_str(card))
    return len(GameEvaluator.judge(table)[0]) > 1


def ranking_by_offer(turn: Turn) -> Ranking | None:
    """That of the engine whose least raise this is, unless both would offer it."""
    hand, offer = turn.hand, turn.offer
    top = last_raise = biggest_raise = 0
    for action in hand.actions:
        on_street = action.street.board_size == len(hand.board) and action.kind is not ANTE
        if on_street and action.kind >= RAISE and action.amount > top:
            top, last_raise = action.amount, action.amount - top
            biggest_raise = max(biggest_raise, last_raise)
    pypis, testers = top + last_raise, top + max(biggest_raise, hand.big_blind)
    if not top or pypis == testers or offer.min_raise == offer.max_raise:
        return None
    return {pypis: Ranking.PYPI, testers: Ranking.TESTER}.get(offer.min_raise)


class Recogniser:
    """The evidence about the engine so far. `ranking` follows the strongest."""

    def __init__(self, configured: Ranking | None = None) -> None:
        self._configured = configured
        self._stated: Ranking | None = None
        self._offered: Ranking | None = None
        self._installed: Ranking | None = None
        self._is_relayed = False
        """The dealer is in another process, so the engine installed here says nothing of it."""

    @property
    def ranking(self) -> Ranking:
        for known in (self._configured, self._stated):
            if known is not None:
                return known
        if self._is_relayed:
            return Ranking.TESTER if self._offered is None else self._offered
        if self._installed is None:
            self._installed = installed_ranking()
        return self._installed

    def see_game(self, game_info: Message, uuid: str | None) -> None:
        self._is_relayed = uuid is not None and game_info.get("uuid") == uuid
        self._stated = _STATED.get(str(game_info["rule"].get("ranking")))

    def see_turn(self, turn: Turn, bot_state: Message | None) -> None:
        self._is_relayed |= bot_state is not None
        if self._is_relayed and self._offered is None:
            self._offered = ranking_by_offer(turn)
