"""Where series are played: in this process, in a pool of them, or on a Dask cluster."""

import importlib
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from arena.series import Series, SeriesResult
from arena.sitting import play_series
from holdem.errors import FeltedError, UsageError

SECONDS_TO_CONNECT = 20
QUEUED_PER_WORKER = 3

# PyPokerEngine shuffles with a global generator, and a Dask worker may run several threads.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Workers:
    """The default plays in this process."""

    executor: Executor | None = None
    count: int = 1
    lost: tuple[type[BaseException], ...] = ()
    """The errors by which the executor says that a series will never finish."""

    def play(self, series: Iterable[Series]) -> Generator[SeriesResult, None, None]:
        """The results in the order given, so that no stopping rule depends on the workers."""
        if self.executor is None:
            yield from map(play_series, series)
            return
        queue: deque[Future[SeriesResult]] = deque()
        try:
            for each in series:
                queue.append(self.executor.submit(_work, each))
                if len(queue) >= QUEUED_PER_WORKER * self.count:
                    yield queue.popleft().result()
            while queue:
                yield queue.popleft().result()
        except self.lost as error:
            raise FeltedError(f"the workers were lost: {error or type(error).__name__}") from error
        finally:
            for future in queue:
                future.cancel()


IN_PROCESS = Workers()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def local_workers(jobs: int) -> Iterator[Workers]:
    """Leaving the block stops them at once, along with any bots that they started."""
    if jobs < 1:
        raise UsageError(f"at least one job is needed, not {jobs}")
    if jobs == 1:
        yield IN_PROCESS
        return
    earlier = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_worker)
    try:
        _start_all(pool, jobs)
        yield Workers(pool, jobs, (BrokenExecutor,))
    finally:
        for process in set(multiprocessing.active_children()) - earlier:
            process.terminate()
        pool.shutdown(cancel_futures=True)


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """The workers of a Dask scheduler, which plays a lost worker's series again elsewhere."""
    try:
        dask = importlib.import_module("distributed")
    except ImportError as error:
        raise FeltedError("a cluster needs Dask: pip install 'felted[cluster]'") from error
    try:
        dask.comm.resolve_address(address)  # a Client given nonsense hangs as it is collected
        client = dask.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise FeltedError(f"{address}: no Dask scheduler answers there: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=SECONDS_TO_CONNECT)
        except TimeoutError as error:
            raise FeltedError(f"{address}: the cluster has no workers") from error
        lost = (dask.KilledWorker, CancelledError, OSError)
        yield Workers(client.get_executor(pure=False), len(client.nthreads()), lost)


def _start_all(pool: Executor, jobs: int) -> None:
    """The workers inherit a blocked Ctrl-C and hang-up, so that only this process answers them."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
    try:
        for _ in range(jobs):
            pool.submit(int)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _work(series: Series) -> SeriesResult:
    try:
        with _one_at_a_time:
            return play_series(series)
    except _Dismissed:
        os._exit(1)  # the pool would catch the exception and carry on


class _Dismissed(BaseException):
    """Unwinds a worker's series, which closes its bots."""


def _prepare_worker() -> None:
    """Leave Ctrl-C to the parent, and stop when it says so or is gone."""

    def dismiss(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        if _one_at_a_time.locked():
            raise _Dismissed
        os._exit(0)

    def outlive_nobody() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, dismiss)
    threading.Thread(target=outlive_nobody, daemon=True).start()
