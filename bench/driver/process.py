"""A child process that is timed, read line by line, and never outlives its use."""

import ctypes
import os
import signal
import subprocess
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

TIME_LIMIT = 300.0
Command = Sequence[str | Path]


class Failure(Exception):
    """A run gave no measurement."""


class Process:
    def __init__(self, command: Command, environment: Mapping[str, str] | None = None,
                 time_limit: float = TIME_LIMIT) -> None:
        self.name = Path(command[0]).name
        self.peak_bytes = 0
        self.total_cpu_seconds = 0.0
        self._last_lines: deque[str] = deque(maxlen=3)
        self._started = time.perf_counter()
        try:
            self._child = subprocess.Popen(
                command, env={**os.environ, **(environment or {})}, text=True, errors="replace",
                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        except OSError as error:
            raise Failure(f"cannot run {command[0]}: {error.strerror}") from error
        self._watchdog = threading.Timer(time_limit, self.signal, [signal.SIGKILL])
        self._watchdog.start()

    def __enter__(self) -> "Process":
        return self

    def __exit__(self, *_: object) -> None:
        self.signal(signal.SIGKILL)
        self.wait()

    @property
    def pid(self) -> int:
        return self._child.pid

    def cpu_seconds(self) -> float:
        """Of all its threads, those that have ended too."""
        clock = ctypes.c_int()
        if ctypes.CDLL(None).clock_getcpuclockid(self.pid, ctypes.byref(clock)):
            raise self.failure("has no clock")
        return time.clock_gettime(clock.value)

    def elapsed(self) -> float:
        return time.perf_counter() - self._started

    def lines(self) -> Iterator[str]:
        assert self._child.stdout
        for line in self._child.stdout:
            self._last_lines.append(line.strip())
            yield line

    def signal(self, number: int) -> None:
        if self._child.returncode is None:
            os.kill(self._child.pid, number)

    def running(self) -> bool:
        return os.waitid(os.P_PID, self._child.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is None

    def wait(self) -> int:
        """Returns the exit status, and sets `peak_bytes` and `total_cpu_seconds`."""
        if self._child.returncode is None:
            deque(self.lines(), maxlen=0)
            self._watchdog.cancel()
            _, status, usage = os.wait4(self._child.pid, 0)
            self._child.returncode = os.waitstatus_to_exitcode(status)
            self.peak_bytes = usage.ru_maxrss * 1024
            self.total_cpu_seconds = usage.ru_utime + usage.ru_stime
        return self._child.returncode

    def failure(self, what: str) -> Failure:
        self.signal(signal.SIGKILL)
        status = self.wait()
        return Failure(f"{self.name} {what} (status {status}): {' | '.join(self._last_lines)}")

    def succeed(self) -> None:
        if self.wait() != 0:
            raise self.failure("failed")
