"""The processes behind `--jobs`. They end with the program, however it ends, and say nothing."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Final, ParamSpec, TypeVar

from pawnstar.system import build
from pawnstar.system.machine import available_megabytes

JOB_MEGABYTES: Final = 120

Parameters = ParamSpec("Parameters")
Answer = TypeVar("Answer")


class Pool(ProcessPoolExecutor):
    def submit(
        self,
        function: Callable[Parameters, Answer],
        /,
        *arguments: Parameters.args,
        **keywords: Parameters.kwargs,
    ) -> Future[Answer]:
        """A worker may start here. It inherits the mask, so Ctrl-C cannot catch it half made."""
        if sys.platform == "win32":
            return super().submit(function, *arguments, **keywords)
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(function, *arguments, **keywords)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@contextmanager
def local_pool(jobs: int) -> Iterator[Executor | None]:
    """None for one job, which is done in this process."""
    if jobs == 1:
        yield None
        return
    if jobs * JOB_MEGABYTES > (available := available_megabytes()):
        raise ValueError(f"{jobs} jobs need {jobs * JOB_MEGABYTES} MB, and {available} MB is free")
    others = set(multiprocessing.active_children())
    pool = Pool(jobs, multiprocessing.get_context("spawn"), initializer=start_worker)
    try:
        yield pool
    except BrokenExecutor:
        raise ValueError("a worker was killed, perhaps for want of memory") from None
    finally:
        # Left to itself, the pool would finish every search that it has begun.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown(cancel_futures=True)


def start_worker() -> None:
    build.LOGGER.disabled = True
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
