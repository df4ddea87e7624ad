"""What `build --verbose` prints: each step of the build, how long it took, and why."""

import sys
import time


class Log:
    def __init__(self, *, verbose: bool) -> None:
        self._verbose = verbose
        self._step_start = time.perf_counter()

    def step(self, name: str, what: str) -> None:
        """Ends a step, which began where the one before ended."""
        start, self._step_start = self._step_start, time.perf_counter()
        self._print(f"{name:<6}{self._step_start - start:7.2f} s  {what}")

    def detail(self, text: str) -> None:
        self._print(f"{'':17}{text}")

    def _print(self, line: str) -> None:
        if self._verbose:
            print(line, file=sys.stderr)
