"""Does a list of tasks on several cores."""

import contextlib
import multiprocessing
import os
import sys
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import TypeVar

from support.errors import ScriptError
from support.run import usage
from support.script import stop_on_signals
from support.terminal import progress

Task = TypeVar("Task")
Result = TypeVar("Result")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def run_all(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int, label: str
) -> list[Result | None]:
    """Each task has a process of its own, because a run ends all the children of its process.

    A task whose process is killed has no result.
    """
    context = multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing
    waiting = list(enumerate(tasks))
    running: dict[object, tuple[int, Connection, BaseProcess]] = {}
    results: dict[int, Result] = {}
    orphans = usage.Family()
    try:
        while waiting or running:
            progress(f"{label}: {len(tasks) - len(waiting) - len(running)} of {len(tasks)} done")
            if waiting and len(running) < jobs:
                (index, task), (receiver, sender) = waiting.pop(0), context.Pipe(duplex=False)
                worker = context.Process(target=_work_on, args=(work, task, sender))
                worker.start()
                running[receiver] = index, receiver, worker
                sender.close()
                continue
            for ready in wait([receiver for _, receiver, _ in running.values()]):
                index, receiver, finished = running.pop(ready)
                with receiver, contextlib.suppress(EOFError):
                    if isinstance(result := receiver.recv(), ScriptError):
                        raise result
                    results[index] = result
                finished.join()
    finally:
        for _, _, stopped in running.values():
            stopped.terminate()
            stopped.join()
        orphans.end()
    return [results.get(index) for index in range(len(tasks))]


def _work_on(work: Callable[[Task], Result], task: Task, sender: Connection) -> None:
    with contextlib.suppress(KeyboardInterrupt):
        stop_on_signals()
        try:
            sender.send(work(task))
        except (ScriptError, OSError) as error:
            sender.send(ScriptError(str(error)))
