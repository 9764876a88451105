"""Games that wait for a person.

The arena's fast table deals them on a thread of its own, so the rules, the clock and what each bot
is told are those of `simulate`. That thread stops at the person's turns, and after each hand.
"""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from enum import StrEnum
from pathlib import Path

import numpy as np

from arena.outside.process import BotProcess
from arena.seating import Filed, take_seats
from arena.table import play_game
from arena.table.guest import Guest
from coach.situation import Situation
from coach.table.lineup import Lineup
from coach.table.scoresheet import Scoresheet
from holdem.betting import NOBODY
from holdem.errors import FeltedError, UsageError
from holdem.hand import Hand, Kind
from holdem.player import Turn
from holdem.rules import Move
from replays.contest.writer import Occasion

SECONDS_TO_STOP = 2


class Phase(StrEnum):
    PLAYING = "playing"
    """The bots are. In every other phase the table waits for the person."""
    TURN = "turn"
    HAND_OVER = "hand over"
    GAME_OVER = "game over"
    BROKEN = "broken"


class _ClosedError(Exception):
    """Ends the dealer's thread, wherever in a game it is waiting."""


class _Person(Guest):
    def __init__(self, ask: Callable[[Turn], Move]) -> None:
        self._ask = ask

    def decide(self, turn: Turn) -> Move:
        return self._ask(turn)


class LiveTable:
    """The same bots play game after game, as in a series. Any thread may call it.

    Read its attributes inside `at_rest`.
    """

    def __init__(self, lineup: Lineup, folder: Path) -> None:
        """A replay of each game is kept in `folder`, and is brought up to date after every hand."""
        self.lineup, self._folder = lineup, folder
        self._rng = np.random.default_rng(lineup.conditions.seed)
        self.closed, self._changed = threading.Event(), threading.Condition()
        # The page shows this, so it must tell nothing of the seed.
        self._series = f"table-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"
        self.phase = Phase.PLAYING
        self.step = 0
        """Rises at each stop, so that a stale click is never taken for an answer."""
        self.turn: Turn | None = None
        """The person's, in that phase."""
        self.problem = ""
        self.saved: list[Path] = []
        self._move, self._is_hurrying = Move(Kind.FOLD), False
        self._reasons: Filed = {}
        with ExitStack() as cleanup:
            self._entrants = lineup.enter(self._rng, cleanup)
            seated = take_seats([*self._entrants.values()], self._draw_seed(), self._reasons)
            self._players = dict(zip(self._entrants, seated, strict=True))
            if lineup.person is not None:
                self._players[lineup.person] = _Person(self._ask)
            self.sheet = self._new_sheet(0)
            self._cleanup = cleanup.pop_all()
        self._dealer = threading.Thread(target=self._deal, daemon=True)
        self._dealer.start()

    @property
    def seat(self) -> int | None:
        """The person's."""
        person = self.lineup.person
        return None if person is None else self.sheet.names.index(person)

    @property
    def can_hurry(self) -> bool:
        """Whether the rest of the game can be played without the person."""
        is_out = self.seat is None or not self.sheet.stacks[self.seat]
        return self.phase is Phase.HAND_OVER and is_out

    @property
    def failures(self) -> dict[str, str]:
        return {name: each.failure for name, each in self.processes.items() if each.failure}

    @property
    def processes(self) -> dict[str, BotProcess]:
        """The bots that run in processes of their own. What they printed is known after `close`."""
        entrants = self._entrants.items()
        return {name: entrant for name, entrant in entrants if isinstance(entrant, BotProcess)}

    def close(self) -> None:
        with self._changed:
            self.closed.set()
            self._changed.notify_all()
        self._dealer.join(SECONDS_TO_STOP)
        self._cleanup.close()

    @contextmanager
    def at_rest(self) -> Iterator[None]:
        """Waits for the bots to play, and then holds the table still."""
        with self._changed:
            self._changed.wait_for(lambda: self.phase is not Phase.PLAYING or self.closed.is_set())
            if self.phase is Phase.PLAYING:
                raise FeltedError("the table has closed")
            yield

    def act(self, step: int, move: Move) -> Hand:
        """Make the person's move. Returns the hand with it, and does not wait for the bots."""
        with self._changed:
            if step != self.step or self.phase is not Phase.TURN or self.turn is None:
                raise UsageError("that turn is over")
            hand, seat, offer, *_ = self.turn
            if move.kind is not Kind.RAISE:
                move = offer.nearest(move)
            elif not offer.can_raise:
                raise UsageError("you have too few chips to raise")
            elif not offer.allows(move):
                raise UsageError(f"you can make it {offer.min_raise:,} to {offer.max_raise:,}")
            self._move = move
            self._resume()
            return Situation(hand, seat).after(move)

    def deal_on(self, step: int, *, hurry: bool = False) -> None:
        """Deal the next hand or the next game. With `hurry`, play this game out without a stop."""
        with self._changed:
            if step != self.step or self.phase not in (Phase.HAND_OVER, Phase.GAME_OVER):
                raise UsageError("the next hand has been dealt already")
            if hurry and not self.can_hurry:
                raise UsageError("only a game that you are out of can be skipped")
            self._is_hurrying = hurry
            self._resume()

    def _resume(self) -> None:
        self.phase, self.turn = Phase.PLAYING, None
        self._changed.notify_all()

    def _deal(self) -> None:
        try:
            while True:
                self._play_game()
                self._stop(Phase.GAME_OVER)
                self._reasons.clear()
                self.sheet = self._new_sheet(self.sheet.occasion.place + 1)
        except _ClosedError:
            pass
        except Exception as error:
            with self._changed:
                self.phase, self.problem = Phase.BROKEN, f"the game cannot go on: {error}"
                self._changed.notify_all()
            if not (isinstance(error, FeltedError) or self.closed.is_set()):
                raise

    def _new_sheet(self, place: int) -> Scoresheet:
        players = [*self._players]
        names = tuple(players[index] for index in self._rng.permutation(len(players)))
        conditions, failed = self.lineup.conditions, frozenset(self.failures)
        occasion = Occasion(self._series, place, conditions.clock.bank, failed_earlier=failed)
        game = f"{self._series}-{place}"
        return Scoresheet(game, names, conditions.rules, occasion, self._folder / f"{game}.json")

    def _play_game(self) -> None:
        sheet = self.sheet
        play_game(
            [self._players[name] for name in sheet.names],
            sheet.names,
            seed=self._draw_seed(),
            rules=sheet.rules,
            game=sheet.id,
            hero=NOBODY if self.seat is None else self.seat,
            on_hand=self._finish_hand,
        )

    def _draw_seed(self) -> int:
        return int(self._rng.integers(2**62))

    def _ask(self, turn: Turn) -> Move:
        if not Situation(turn.hand, turn.seat).has_choice:
            return Move(Kind.CALL, turn.offer.call)
        self.turn = turn
        self._stop(Phase.TURN)
        return self._move

    def _finish_hand(self, hand: Hand) -> None:
        if self.closed.is_set():
            raise _ClosedError
        self.sheet.add(hand, self._reasons, self.failures)
        if self.sheet.is_over or not self._is_hurrying:
            self._save()
        if not (self.sheet.is_over or self._is_hurrying):
            self._stop(Phase.HAND_OVER)

    def _save(self) -> None:
        try:
            self.sheet.save()
        except FeltedError as error:
            self.problem = f"the game is not being saved: {error}"
            return
        self.problem = ""
        if self.sheet.path not in self.saved:
            self.saved.append(self.sheet.path)

    def _stop(self, phase: Phase) -> None:
        """Wait for the person."""
        with self._changed:
            self.phase, self.step = phase, self.step + 1
            self._changed.notify_all()
            self._changed.wait_for(lambda: self.phase is Phase.PLAYING or self.closed.is_set())
        if self.closed.is_set():
            raise _ClosedError
