"""Where chunks of work run: in this process, in a pool of others, or on a Dask cluster."""

from __future__ import annotations

import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from verifier.model.errors import BadInput, Fault
from verifier.model.run import current_run, tick

SECONDS_TO_CONNECT = 5
"""A scheduler that has not answered by then is taken not to be there."""
_LEAST_CLUSTER = 16
"""Workers to keep busy even if fewer have joined by the start."""

Opened = tuple[Executor, int]
"""An executor, and how many chunks it can work on at once."""


class Here(Executor):
    """Does each call at once, in this process."""

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(function(*arguments, **keywords))
        except Exception as error:
            future.set_exception(error)
        return future


@cache
def cores() -> int:
    """How many cores this process may use."""
    import loky

    return int(loky.cpu_count())


@contextmanager
def pool(jobs: int) -> Iterator[Opened]:
    """So many new processes. Loky's neither fork this one nor import its main script, and they take lambdas."""
    import loky

    # Loky replaces a worker that has grown by 300 MB, and warns of a leak. That is only a memo, and no task is lost.
    warnings.filterwarnings("ignore", "A worker was restarted while some jobs", UserWarning, "loky")
    with _stop_signals_blocked():  # the executor starts the processes that track its resources
        executor = loky.ProcessPoolExecutor(jobs, initializer=_follow, initargs=(os.getpid(),))
    try:
        with _stop_signals_blocked():
            executor.submit(int)  # starts the workers
        yield executor, jobs
    except BrokenExecutor as error:
        raise Fault("a worker died, perhaps out of memory") from error
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def _stop_signals_blocked() -> Iterator[None]:
    """Processes started within never get Ctrl-C, SIGTERM or SIGHUP. This one gets them after the block.

    A terminal or a batch system signals the whole group, and a worker that died of it would look like a fault.
    """
    with ExitStack() as stack:
        if os.name == "posix":
            from multiprocessing import resource_tracker

            signals = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
            stack.callback(
                signal.pthread_sigmask, signal.SIG_SETMASK, signal.pthread_sigmask(signal.SIG_BLOCK, signals)
            )
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, signals)  # starting the tracker unblocks two of them
        yield


def _follow(parent: int) -> None:
    """End this worker when its parent is gone, since a parent that is killed cannot."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[Opened]:
    """The workers of the Dask scheduler at this address. They go on running afterwards."""
    try:
        import distributed
    except ImportError:
        raise BadInput("a scheduler needs Dask: install query-learning-verifier[cluster]") from None
    seconds = max(0.1, min(SECONDS_TO_CONNECT, current_run().seconds_left))
    try:
        client = distributed.Client(address, timeout=seconds, set_as_default=False)
    except (OSError, ValueError) as error:
        tick()
        raise BadInput(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        yield client.get_executor(pure=False), max(_LEAST_CLUSTER, sum(client.nthreads().values()))
    except (CancelledError, distributed.KilledWorker) as error:
        raise Fault("the cluster lost its scheduler, or the same chunk killed several workers") from error
    finally:
        client.close()
