"""Run numbered, deterministic tasks with JSON results: in parallel, and resumably."""

from __future__ import annotations

import json
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import Any

from exactgeom.claims.checkpoint import Checkpoint
from exactgeom.claims.worker import Task, current_setting, pack, perform, perform_in_helper
from exactgeom.core.budget import Budget, tick
from exactgeom.core.errors import InputError, LimitExceeded
from exactgeom.core.files import PathLike
from exactgeom.core.rationals import quote
from exactgeom.solvers.isolation import isolated

_POLL_SECONDS = 0.05
_TASKS_IN_FLIGHT = 256


class Runner:
    """One run, as a context manager. `run` is a JSON value that says all that decides its results.

    Tasks run in this process, in `jobs` processes, or on any `concurrent.futures` executor. Their
    results go to the `checkpoint` file, from which the same run, and no other, resumes.

    >>> with Runner({"table": "squares"}, jobs=2) as runner:
    ...     list(runner.map("small", lambda number: number**2, 5))
    [0, 1, 4, 9, 16]
    """

    def __init__(
        self,
        run: object,
        *,
        jobs: int = 1,
        executor: Executor | None = None,
        checkpoint: PathLike | None = None,
    ) -> None:
        if type(jobs) is not int or not 1 <= jobs <= _TASKS_IN_FLIGHT:
            raise InputError(
                f"jobs must be a whole number from 1 to {_TASKS_IN_FLIGHT}, not {quote(jobs)}"
            )
        if executor is not None and not isinstance(executor, Executor):
            raise InputError(
                f"executor must be a concurrent.futures.Executor, not {quote(executor)}; "
                "for a Dask client, pass client.get_executor()"
            )
        if executor is not None and jobs != 1:
            raise InputError("give jobs or an executor, not both")
        self._jobs, self._executor = jobs, executor
        self._checkpoint = Checkpoint(checkpoint, run)
        self._cleanup = ExitStack()

    def __enter__(self) -> Runner:
        self._cleanup.callback(self._checkpoint.save)
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def map(self, part: str, task: Task, count: int) -> Generator[Any]:
        """`task(0)`, …, `task(count - 1)` in order, as they read back from JSON.

        `part` names this list within the run. Closing the generator, or leaving the runner,
        abandons the tasks that remain. The surrounding budget applies.
        """
        results = self._map(part, task, count)
        self._cleanup.callback(results.close)
        return results

    def _map(self, part: str, task: Task, count: int) -> Generator[Any]:
        finished = self._checkpoint.finished(part)
        done_before = set(finished)
        remaining = (number for number in range(count) if number not in done_before)
        with ExitStack() as stack:
            if self._executor is None and self._jobs == 1:
                arrivals = ((number, json.dumps(task(number))) for number in remaining)
            else:
                submit = stack.enter_context(self._submitter(pack(task)))
                arrivals = _as_they_finish(submit, remaining)
                stack.callback(arrivals.close)
            for wanted in range(count):
                tick()
                while wanted not in finished:
                    number, text = next(arrivals)
                    finished[number] = json.loads(text)
                    self._checkpoint.record(part, number, finished[number])
                yield finished.pop(wanted)

    @contextmanager
    def _submitter(self, packed: bytes) -> Iterator[Callable[[int], Future[str]]]:
        if (executor := self._executor) is not None:
            yield lambda number: executor.submit(perform, packed, number)
            return
        # Each thread drives one helper process, which can be ended at any moment, dies with
        # this process, and does not import the user's script again.
        abandoned, setting = threading.Event(), current_setting()

        def drive(number: int) -> str:
            with _Until(abandoned):
                return isolated(perform_in_helper, setting, packed, number)

        with ThreadPoolExecutor(self._jobs) as threads:
            try:
                yield lambda number: threads.submit(drive, number)
            finally:
                abandoned.set()


class _Until(Budget):
    """A budget that runs out when an event is set."""

    def __init__(self, event: threading.Event) -> None:
        super().__init__("task")
        self._event = event

    def _tick(self, now: float) -> None:
        if self._event.is_set():
            raise LimitExceeded("the task was abandoned")


def _as_they_finish(
    submit: Callable[[int], Future[str]], numbers: Iterator[int]
) -> Generator[tuple[int, str]]:
    """A task's error waits until all earlier tasks are in, so that timing decides nothing."""
    running: dict[int, Future[str]] = {}
    try:
        while True:
            for number in islice(numbers, _TASKS_IN_FLIGHT - len(running)):
                running[number] = submit(number)
            if not running:
                return
            earliest = min(running)
            wait([running[earliest]], _POLL_SECONDS)
            for number, future in list(running.items()):
                if future.done() and (number == earliest or future.exception() is None):
                    yield number, running.pop(number).result()
            tick()
    except (BrokenExecutor, CancelledError) as error:
        raise LimitExceeded(f"the executor broke down ({error!r}); the answer is unknown") from None
    finally:
        for future in running.values():
            future.cancel()
