"""Hands jobs to workers in order, each to the first that is free, and replaces a worker that dies.

The standard library's pools cannot say which job a dead worker had, and give up all the others.
"""

import itertools
import threading
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from queue import Empty, SimpleQueue

from gdsmoke.execute import of_dead_worker
from gdsmoke.process import strays
from gdsmoke.results import Result
from gdsmoke.running.context import Context
from gdsmoke.running.jobs import Job
from gdsmoke.scheduling.worker import Worker, WorkerDiedError

_MOST_FAILED_STARTS = 3
# Ctrl-C cannot break into a wait on Windows.
_LOOK_EVERY = 0.25
_SECONDS_TO_STOP = 10


class NoWorkersError(OSError):
    def __init__(self) -> None:
        super().__init__("gdsmoke's workers kept dying as they started; memory may be short, so try -j1")


class Pool:
    """A thread serves each worker, so that a slow report never keeps one waiting for its next job."""

    def __init__(self, context: Context, size: int, *, stop_at_first: bool) -> None:
        self._context, self._size, self._stop_at_first = context, size, stop_at_first
        self._numbers = itertools.count()
        self._workers: list[Worker] = []
        self._threads: list[threading.Thread] = []
        self._waiting: deque[Job] = deque()
        # A thread sends each result, then perhaps what ended it, and at last None.
        self._news: SimpleQueue[tuple[Job, Result] | BaseException | None] = SimpleQueue()

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        """A worker that is told to stop ends its processes and frees its folders, so it gets some time."""
        self._waiting.clear()
        if error_type:
            self._context.stop()
        deadline = time.monotonic() + _SECONDS_TO_STOP
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))
        for worker in self._workers:
            worker.kill()
        for thread in self._threads:
            thread.join()
        for worker in self._workers:
            worker.close()

    def start(self) -> None:
        """Workers start quickest while this process has no other thread."""
        while len(self._workers) < self._size:
            self._new_worker()

    def run(self, jobs: list[Job]) -> Iterator[tuple[Job, Result]]:
        """Yields the results as they come. It raises KeyboardInterrupt if a worker was interrupted."""
        self._waiting.extend(jobs)
        self.start()
        for worker in list(self._workers):
            self._threads.append(threading.Thread(target=self._serve, args=(worker,), daemon=True))
            self._threads[-1].start()
        serving = len(self._threads)
        while serving:
            try:
                news = self._news.get(timeout=_LOOK_EVERY)
            except Empty:
                continue
            if isinstance(news, BaseException):
                raise news
            if news:
                yield news
            else:
                serving -= 1
        if self._waiting:
            raise NoWorkersError

    def _new_worker(self) -> Worker:
        worker = Worker(replace(self._context, worker=f"worker{next(self._numbers)}"), self._workers)
        self._workers.append(worker)
        return worker

    def _serve(self, worker: Worker) -> None:
        try:
            failed_starts = 0
            while True:
                try:
                    worker.wait_until_ready()
                except WorkerDiedError:
                    failed_starts += 1
                else:
                    self._feed(worker)
                if not self._waiting or failed_starts == _MOST_FAILED_STARTS:
                    break
                worker = self._new_worker()
        except BaseException as error:
            self._news.put(error)
        self._news.put(None)

    def _feed(self, worker: Worker) -> None:
        """Returns when no job is waiting, or when the worker has died."""
        while job := self._next_job():
            try:
                result = worker.run(job)
            except WorkerDiedError:
                strays.end_owned_by(self._context.scratch / worker.context.worker)
                self._take(job, of_dead_worker(job, self._context))
                return
            if result is None:
                raise KeyboardInterrupt
            self._take(job, result)

    def _next_job(self) -> Job | None:
        try:
            return self._waiting.popleft()
        except IndexError:
            return None

    def _take(self, job: Job, result: Result) -> None:
        if self._stop_at_first and result.outcome.red:
            self._waiting.clear()
        self._news.put((job, result))
