"""Runs batches of work on every core, or in this process when there is little of it."""

import atexit
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from site_builder import store
from site_builder.problems import Failure

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing.context import BaseContext
    from multiprocessing.process import BaseProcess

T = TypeVar("T")
R = TypeVar("R")
Work = Callable[[list[T]], list[R]]
_FEW_BATCHES = 10  # starting workers takes about as long as this many batches
# So many batches may wait, so that the workers stay busy while this process plans further jobs.
_BACKLOG = 32
_SMALL_BATCHES = 60
_LARGER = 3  # times the weight of a small batch
_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def collect_less() -> None:
    """Runs the garbage collector seldom, which saves 8% of a morning's build.

    A build makes millions of objects and almost no cycles, so there is little to collect.
    """
    gc.set_threshold(1_000_000, 20, 20)
    atexit.register(gc.freeze)  # or Python walks them all once more as it leaves


def _start_worker() -> None:
    from multiprocessing import parent_process

    def leave_with_parent() -> None:
        """Without this, a worker of a build that was killed would wait for work for ever."""
        if parent := parent_process():
            parent.join()
        os._exit(1)

    collect_less()
    if hasattr(os, "nice"):  # in a rebuild, the main process has the longest way to go
        os.nice(10)
    # Importing numpy starts a thread for each core. We never use them, and they spin for 0.1 s.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits this, so Ctrl-C cannot catch it while it starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def progress(title: str, total: int | None) -> Iterator[Callable[[int], object]]:
    """A progress bar on a terminal. Gives the function that advances it."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from tqdm import tqdm

    with tqdm(desc=title, total=total, unit="", leave=False, delay=0.3) as bar:
        yield bar.update


def _context_noting(processes: list["BaseProcess"], method: str) -> "BaseContext":
    """Lists the workers that it starts. Before Python 3.14 an executor cannot kill its own."""
    from multiprocessing import get_context

    usual: Any = get_context(method)

    def noted(**arguments: Any) -> "BaseProcess":
        processes.append(usual.Process(**arguments))
        return processes[-1]

    noting = copy(usual)
    noting.Process = noted
    return cast("BaseContext", noting)


class Pool:
    def __init__(self, workers: int) -> None:
        self._workers = min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers
        self._executor: ProcessPoolExecutor | None = None
        self._processes: list[BaseProcess] = []  # a preview may have two pools at once
        self._are_ready: Callable[[], bool] = lambda: False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start_early(self, prepare: Callable[[], None]) -> None:
        """Starts the workers now, and has two of them `prepare` while this process is busy.

        Where it is safe they are forked, and so need not import the program again.
        """
        if self._workers > 1:
            may_fork = sys.platform == "linux" and threading.active_count() == 1
            if may_fork:
                store.close_all()
            self._started("fork" if may_fork else "spawn")
            first, _ = self._submit(prepare), self._submit(prepare)
            self._are_ready = lambda: may_fork or first.done()

    def close(self) -> None:
        if self._executor:
            from multiprocessing import active_children

            for worker in set(active_children()).intersection(self._processes):
                worker.kill()  # whatever it is doing is no longer wanted
            self._executor.shutdown(cancel_futures=True)
            self._executor, self._processes = None, []

    def run(
        self, work: Work[T, R], batches: Iterable[list[T]], blame: Callable[[T], Failure]
    ) -> Iterator[R]:
        """Every result, in any order. `blame` names the item that kills a worker."""
        batches = iter(batches)
        has_worker = self._are_ready()
        first = list(islice(batches, 0 if has_worker else _FEW_BATCHES + 1))
        is_worth_workers = has_worker or len(first) > _FEW_BATCHES
        batches = chain(first, batches)
        del first
        if self._workers > 1 and is_worth_workers:
            return self._in_workers(work, batches, blame)
        return chain.from_iterable(map(work, batches))

    def apart(self, work: Callable[[T], R], item: T, seconds: float) -> R:
        """Does one piece of work in a worker. Raises TimeoutError, or BrokenExecutor if it dies."""
        from concurrent.futures import BrokenExecutor

        try:
            return self._submit(work, item).result(seconds)
        except (TimeoutError, BrokenExecutor):
            self.close()
            raise

    def _started(self, method: str = "spawn") -> "ProcessPoolExecutor":
        from concurrent.futures import ProcessPoolExecutor

        if self._executor is None:
            context = _context_noting(self._processes, method)
            self._executor = ProcessPoolExecutor(self._workers, context, _start_worker)
        return self._executor

    def _submit(self, work: Callable[..., R], *arguments: object) -> "Future[R]":
        with _interrupts_held():
            return self._started().submit(work, *arguments)

    def _in_workers(
        self, work: Work[T, R], batches: Iterator[list[T]], blame: Callable[[T], Failure]
    ) -> Iterator[R]:
        """If a worker dies, the items in flight are tried again singly, to find the guilty one."""
        from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, wait

        running: dict[Future[list[R]], list[T]] = {}
        while True:
            unsent: list[T] = []  # a batch that was taken, if submitting it finds the pool broken
            try:
                for unsent in islice(batches, 2 * self._workers + _BACKLOG - len(running)):
                    running[self._submit(work, unsent)] = unsent
                unsent = []
                if not running:
                    return
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    results = future.result()
                    del running[future]
                    yield from results
            except BrokenExecutor:
                suspects = [*unsent, *chain.from_iterable(running.values())]
                running.clear()
                self.close()
                yield from self._one_by_one(work, suspects, blame)

    def _one_by_one(
        self, work: Work[T, R], items: list[T], blame: Callable[[T], Failure]
    ) -> Iterator[R]:
        from concurrent.futures import BrokenExecutor

        for item in items:
            try:
                yield from self._submit(work, [item]).result()
            except BrokenExecutor:
                raise blame(item) from None


def batched(items: Iterable[T], weigh: Callable[[T], float], limit: int) -> Iterator[list[T]]:
    """The items in batches, each of which ends as soon as it weighs `limit`.

    Small batches spread a little work evenly over the cores, but large ones are done sooner. So
    the limit rises once the work has proved long.
    """
    batch, weight, made = [], 0.0, 0
    for item in items:
        batch.append(item)
        weight += weigh(item)
        if weight >= (limit if made < _SMALL_BATCHES else _LARGER * limit):
            yield batch
            batch, weight, made = [], 0, made + 1
    if batch:
        yield batch
