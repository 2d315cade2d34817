"""A search on a thread of its own, whose results are taken as they come."""

from __future__ import annotations

import queue
import threading
from collections.abc import Callable
from typing import Final, TypeAlias

from pawnstar.values import Result

# Runs a search, given what to call with each result and the event that stops it.
Runner: TypeAlias = Callable[[Callable[[Result], None] | None, threading.Event | None], Result]

# How often a waiting coroutine looks. A thread that blocked for it could not be cancelled.
ASYNC_INTERVAL: Final = 0.002


class Analysis:
    """Each better or deeper `Result` of a search, for `for` or for `async for`.

    The search begins when the first is asked for. It ends when the loop is left or cancelled, or,
    if the analysis is also kept in a variable, at `close()`.
    """

    def __init__(self, run: Runner) -> None:
        # The thread must not hold this object, or leaving a loop would not free it.
        self._news: queue.SimpleQueue[Result | BaseException | None] = queue.SimpleQueue()
        self._stop = threading.Event()
        self._thread = threading.Thread(
            target=relay, args=(run, self._news, self._stop), daemon=True
        )

    def close(self) -> None:
        """End the search, and wait for the engine to be free."""
        self._stop.set()
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join()

    __del__ = close

    def __iter__(self) -> Analysis:
        return self

    def __next__(self) -> Result:
        try:
            while (result := self._take(0.1)) is None:  # Windows hears Ctrl-C only between waits
                pass
        except BaseException:
            self.close()
            raise
        return result

    def __aiter__(self) -> Analysis:
        return self

    async def __anext__(self) -> Result:
        import asyncio  # slow to import, and already there if this runs

        try:
            while (result := self._take(0)) is None:
                await asyncio.sleep(ASYNC_INTERVAL)
        except BaseException as error:
            self.close()
            if isinstance(error, StopIteration):
                raise StopAsyncIteration from None
            raise
        return result

    def _take(self, seconds: float) -> Result | None:
        """The next result, or None if it takes longer. After the last, raises `StopIteration`."""
        if self._stop.is_set():
            raise StopIteration
        if self._thread.ident is None:
            self._thread.start()
        try:
            news = self._news.get(timeout=seconds)
        except queue.Empty:
            return None
        if isinstance(news, Result):
            return news
        self.close()
        raise news or StopIteration


def relay(
    run: Runner, news: queue.SimpleQueue[Result | BaseException | None], stop: threading.Event
) -> None:
    try:
        run(news.put, stop)
    except BaseException as error:
        news.put(error)
    else:
        news.put(None)
