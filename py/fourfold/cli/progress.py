"""A line on the terminal that says how far a long job has come."""

import sys
from time import monotonic

_QUIET_SECONDS = 0.3
_BETWEEN_SECONDS = 0.1


class ProgressLine:
    """Writes to standard error, and only if that is a terminal. It leaves nothing behind."""

    def __init__(self) -> None:
        self._due = monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self._width = 0

    def show(self, text: str, *, at_once: bool = False) -> None:
        if monotonic() >= self._due or (at_once and self._width):
            self._due = monotonic() + _BETWEEN_SECONDS
            self._write(text)

    def _write(self, text: str) -> None:
        print(f"\r{text:{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = len(text)

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._write("")
