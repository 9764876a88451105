"""How far `grade` has come, and how long the rest will take."""

import time
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TextColumn

from coach.review import OwnHand
from felted.terminal import messages
from holdem.hand import Street

EFFORT = {Street.PREFLOP: 3, Street.FLOP: 10, Street.TURN: 6, Street.RIVER: 1}
"""The time that a decision takes to grade, roughly. The large pots come first and see the most
streets, so a mere count of hands would forecast several times too long."""
FIRST_LINE, LINE_EVERY = 5, 60
"""The seconds between lines of progress, where stderr is no terminal and can hold no bar."""


class TimeLeft:
    def __init__(self, hands: Sequence[OwnHand], streets: Container[Street]) -> None:
        self._streets, self._hands, self._graded = streets, len(hands), 0
        self.effort, self.spent = sum(map(self._effort_of, hands)), 0

    def count(self, played: OwnHand) -> None:
        self._graded += 1
        self.spent += self._effort_of(played)

    def sentence(self, elapsed: float) -> str:
        graded = f"{self._graded:,} of {self._hands:,} hands"
        if not self.spent:
            return graded
        return f"{graded}, about {duration(elapsed * (self.effort / self.spent - 1))} left"

    def _effort_of(self, played: OwnHand) -> int:
        if played.obstacle:
            return 0
        own = (action for action in played.hand.actions if action.seat == played.seat)
        streets = (action.street for action in own if not action.kind.is_forced)
        return sum(EFFORT[street] for street in streets if street in self._streets)


def duration(seconds: float) -> str:
    """
    >>> duration(42), duration(400), duration(7500)
    ('42 s', '7 min', '2 h 5 min')
    """
    if seconds < 90:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


@contextmanager
def grading_progress(
    hands: Sequence[OwnHand], streets: Container[Street]
) -> Iterator[Callable[[OwnHand], None]]:
    """Yields the function that is told of each hand once it is graded."""
    forecast, started = TimeLeft(hands, streets), time.monotonic()
    next_line = float(FIRST_LINE)
    columns = TextColumn("Grading"), BarColumn(), TextColumn("{task.description}")
    hidden = not messages.is_terminal
    bar = Progress(
        *columns, console=messages, transient=True, redirect_stdout=False, disable=hidden
    )
    task = bar.add_task(forecast.sentence(0), total=forecast.effort)

    def count(played: OwnHand) -> None:
        nonlocal next_line
        forecast.count(played)
        elapsed = time.monotonic() - started
        bar.update(task, completed=forecast.spent, description=forecast.sentence(elapsed))
        if hidden and elapsed >= next_line:
            messages.print(f"Graded {forecast.sentence(elapsed)}.")
            next_line = elapsed + LINE_EVERY

    with bar:
        yield count
