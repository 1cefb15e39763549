"""Keeps the address bar in step with the state, with one history entry for each run of typing."""

from __future__ import annotations

from typing import TYPE_CHECKING

import js

from fourfold.page.dom import Timer

if TYPE_CHECKING:
    from collections.abc import Callable

# Safari throws after 100 changes of address in 10 seconds.
_GAP_MS = 110
_PAUSE_MS = 1500


class History:
    def __init__(self, link: Callable[[], str]) -> None:
        self._link = link
        self._write, self._gap, self._typing = Timer(self._flush), Timer(lambda: None), Timer(lambda: None)
        self._typed_key: str | None = None
        self._new_entry = False
        # An embedded page shares its host's Back button, and must leave it alone.
        self.adds_entries = True

    def record(self, typed_key: str | None) -> None:
        """The state has changed, by typing into this key or, with None, by a single choice."""
        if typed_key is None or typed_key != self._typed_key or not self._typing.waiting:
            self._new_entry = True
        self._typed_key = typed_key
        self._typing.start(_PAUSE_MS)
        if not self._write.waiting:
            self._write.start(_GAP_MS if self._gap.waiting else 0)

    def settle(self) -> None:
        """Write the last keystrokes now, so that Back returns to them and not to what came before."""
        if self._write.waiting:
            self._write.stop()
            self._flush()

    def mark(self) -> None:
        """Before a jump down the page, so that Back returns here and does not undo what was typed."""
        self.settle()
        if self.adds_entries:
            js.history.pushState(None, "", js.location.href)

    def forget(self) -> None:
        """The user went to another address, which a late write must not replace."""
        self._write.stop()
        self._typed_key, self._new_entry = None, False

    def _flush(self) -> None:
        link = self._link()
        if link == js.location.hash:
            return
        if self._new_entry and self.adds_entries:
            js.history.pushState(None, "", link)
        else:
            js.history.replaceState(None, "", link)
        self._new_entry = False
        self._gap.start(_GAP_MS)
