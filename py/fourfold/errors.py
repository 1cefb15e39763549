"""The one error for bad input."""

from __future__ import annotations


class InputError(ValueError):
    """Says what was found and what to do. `where` is the key or option at fault, such as "tp"."""

    def __init__(self, message: str, where: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.where = where

    def __str__(self) -> str:
        """In a traceback, there is no field beside the message to show what it is about."""
        return f"{self.where}: {self.message}" if self.where else self.message


def quoted(text: str) -> str:
    """A user's text as a message shows it: in quotes, and cut short."""
    return "“" + (text if len(text) <= 40 else text[:39] + "…") + "”"
