"""Does a list of tasks on several cores."""

import contextlib
import functools
import multiprocessing
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import TypeVar

from support.errors import ScriptError
from support.run import usage
from support.script import stop_on_signals
from support.terminal import progress

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")
BATCH = 25


@dataclass(frozen=True)
class _Worker:
    task_number: int
    process: BaseProcess
    # Where its result arrives.
    receiver: Connection


def jobs(wanted: int | None = None) -> int:
    """How many tasks to do at a time: never more than one for each core.

    With more, a right program could wait so long for a core that it passes the time limit.
    """
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(wanted or cores, cores)


def run_all(
    work: Callable[[Task], Outcome], tasks: Sequence[Task], jobs: int, label: str
) -> list[Outcome | None]:
    """Each task has a process of its own, because a run ends all the children of its process.

    A task whose process is killed has no result.
    """
    workers: list[_Worker] = []
    results: list[Outcome | None] = [None] * len(tasks)
    started = 0
    orphans = usage.ProcessTree()
    try:
        while started < len(tasks) or workers:
            progress(f"{label}: {started - len(workers)} of {len(tasks)} done")
            if started < len(tasks) and len(workers) < jobs:
                workers.append(_start(work, tasks[started], started))
                started += 1
                continue
            ready = wait([worker.receiver for worker in workers])
            worker = next(worker for worker in workers if worker.receiver in ready)
            with worker.receiver, contextlib.suppress(EOFError):
                outcome = worker.receiver.recv()
                if isinstance(outcome, ScriptError):
                    raise outcome
                results[worker.task_number] = outcome
            worker.process.join()
            workers.remove(worker)
    finally:
        for worker in workers:
            worker.process.terminate()
            worker.process.join()
        orphans.end()
    return results


def map_quick(
    work: Callable[[Task], Outcome], tasks: Sequence[Task], jobs: int, label: str
) -> list[Outcome]:
    """Like `run_all`, for many small tasks, which share processes. Every one must give a result."""
    batches = [tasks[start : start + BATCH] for start in range(0, len(tasks), BATCH)]
    results = []
    for batch in run_all(functools.partial(_do_each, work), batches, jobs, label):
        if batch is None:
            raise ScriptError(f"the work on the {label} was killed")
        results += batch
    return results


def _do_each(work: Callable[[Task], Outcome], tasks: Sequence[Task]) -> list[Outcome]:
    return [work(task) for task in tasks]


def _start(work: Callable[[Task], Outcome], task: Task, number: int) -> _Worker:
    context = multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_work_on, args=(work, task, sender))
    process.start()
    sender.close()
    return _Worker(number, process, receiver)


def _work_on(work: Callable[[Task], Outcome], task: Task, sender: Connection) -> None:
    with contextlib.suppress(KeyboardInterrupt):
        stop_on_signals()
        try:
            sender.send(work(task))
        except ScriptError as error:
            sender.send(ScriptError(str(error), error.details))
        except OSError as error:
            sender.send(ScriptError(str(error)))
