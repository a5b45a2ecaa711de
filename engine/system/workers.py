"""Shares calls between this process and others. Each result depends on its own input alone.

This process works too, whenever it waits for a result, so that n cores hold n copies of a model.
The others are plain subprocesses. `multiprocessing` would run the caller's script again in each,
and refuses to start inside another pool's worker.
"""

import atexit
import gc
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Condition, Event, Lock, Thread
from typing import IO, Any, Generic, TypeVar

from zhtypo.system.language import tr

#: Seconds of work that repay starting one more process, which loads its own model.
_WORTH_A_PROCESS = 0.75
#: The parent handles Ctrl-C. If it is killed, a process meets the end of its input and leaves.
_PROGRAM = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[1:]
from {__name__} import _serve
_serve()
"""

_Result = TypeVar("_Result")
Arguments = tuple[Any, ...]
#: What a call returned, or else what it raised.
_Outcome = tuple[Any, Exception | None]


@dataclass(eq=False)
class Call(Generic[_Result]):
    """`Workers.result` gives what it returns."""

    function: Callable[..., _Result]
    arguments: Arguments
    done: Event = field(default_factory=Event)
    outcome: _Outcome = (None, None)

    def finish(self, outcome: _Outcome) -> None:
        self.outcome, self.arguments = outcome, ()
        self.done.set()


class Workers:
    """`jobs` counts this process. With more than one, it suits one thread only."""

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self._queue: deque[Call[Any]] = deque()
        self._changed = Condition()
        self._processes: list[_Process] = []
        self._threads: list[Thread] = []
        self._cost, self._closed = 0.0, False

    def submit(
        self, function: Callable[..., _Result], arguments: Arguments, cost: float
    ) -> Call[_Result]:
        """`cost` is in rough seconds. Calls begin in the order given."""
        call = Call(function, arguments)
        if self.jobs > 1:
            with self._changed:
                self._queue.append(call)
                self._changed.notify_all()
            self._cost += cost
            while len(self._processes) < min(self.jobs - 1, self._cost // _WORTH_A_PROCESS):
                self._start()
        return call

    def submit_each(
        self, function: Callable[..., _Result], calls: Sequence[Arguments], cost: float
    ) -> Call[list[_Result | Exception]]:
        """Many small calls as one. What one of them raises stands for its result."""
        return self.submit(_attempt_each, (function, calls), cost)

    def result(self, call: Call[_Result]) -> _Result:
        """Raises what the call did, or ChildProcessError if its process died."""
        while not call.done.is_set():
            with self._changed:
                mine = call if self.jobs == 1 else self._queue.popleft() if self._queue else None
            if mine:
                mine.finish(_outcome_of(mine.function, mine.arguments))
            else:
                # With a limit, as Ctrl-C does not end a wait on Windows.
                call.done.wait(0.2)
        result: _Result
        result, error = call.outcome
        if error:
            raise error
        return result

    def close(self) -> None:
        if self._closed:
            return
        atexit.unregister(self.close)
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for process in self._processes:
            process.kill()
        for thread in self._threads:
            thread.join()
        for process in self._processes:
            process.close()

    def _start(self) -> None:
        # A stream that is left unfinished would close it only after the threads have been stopped.
        atexit.register(self.close)
        self._processes.append(process := _Process())
        # The second has a call ready for when one ends, but leaves the last few to whoever is free.
        for spare in (0, self.jobs):
            self._threads.append(Thread(target=self._feed, args=(process, spare), daemon=True))
            self._threads[-1].start()

    def _feed(self, process: "_Process", spare: int) -> None:
        process.ask(int, ())  # No call waits for it to start.
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or len(self._queue) > spare)
                if self._closed:
                    return
                call = self._queue.popleft()
            call.finish(process.ask(call.function, call.arguments))


class _Process:
    def __init__(self) -> None:
        from subprocess import PIPE, Popen

        self._process = Popen(
            [sys.executable, "-P", "-c", _PROGRAM, *map(str, sys.path)],
            stdin=PIPE,
            stdout=PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
        )
        self._sending, self._receiving = Lock(), Lock()
        #: It keeps the last function, which may be large and may remember things.
        self._function: object = None

    def ask(self, function: Callable[..., object], arguments: Arguments) -> _Outcome:
        assert self._process.stdin and self._process.stdout
        try:
            with self._sending:
                new = None if function is self._function else function
                _send(self._process.stdin, pickle.dumps((new, arguments)))
                self._function = function
                self._receiving.acquire()  # Answers come in the order of the questions.
            try:
                outcome: _Outcome = pickle.load(self._process.stdout)
                return outcome
            finally:
                self._receiving.release()
        except (OSError, EOFError, pickle.UnpicklingError):
            died = tr("a worker died, perhaps for lack of memory: try --jobs 1")
            return None, ChildProcessError(died)
        except Exception as error:  # noqa: BLE001 - Whoever waits for the call must be told.
            return None, error

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError):
            self._process.__exit__(None, None, None)
        self._process.wait()


def portable(error: Exception) -> Exception:
    """Stands in for `error`, which might not survive being sent from another process."""
    stand_in = RuntimeError(f"{type(error).__name__}: {error}")
    stand_in.__cause__ = error
    return stand_in


def _outcome_of(function: Callable[..., object], arguments: Arguments) -> _Outcome:
    try:
        return function(*arguments), None
    except Exception as error:  # noqa: BLE001 - Whoever waits for the call is told.
        return None, error


def _attempt_each(
    function: Callable[..., _Result], calls: Sequence[Arguments]
) -> list[_Result | Exception]:
    outcomes = (_outcome_of(function, arguments) for arguments in calls)
    return [portable(error) if error else result for result, error in outcomes]


def collect_seldom() -> None:
    """A check makes millions of objects and next to no cycles. The default looks too often."""
    gc.set_threshold(20_000)


def _serve() -> None:
    collect_seldom()
    parent_left = suppress(EOFError, OSError, pickle.UnpicklingError)
    with parent_left, os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # What a library prints is no answer.
        while True:
            new, arguments = pickle.load(sys.stdin.buffer)
            if new:
                function = new
            _send(answers, _pickled(_outcome_of(function, arguments)))


def _pickled(outcome: _Outcome) -> bytes:
    if (error := outcome[1]) is None:
        return pickle.dumps(outcome)
    with suppress(Exception):
        pickle.loads(answer := pickle.dumps(outcome))
        return answer
    return pickle.dumps((None, portable(error)))


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(message)
    pipe.flush()
