"""A Document as text, in each format. The text ends without a newline, as `print` expects."""

from __future__ import annotations

from fourfold.settings import parse_choice
from fourfold.views.document import Document

FORMATS = ("table", "json", "csv", "markdown", "latex", "html")


def write(document: Document, format: str, width: int = 100) -> str:
    """`width` is the terminal's, for the table format."""
    format = parse_choice(format, FORMATS, "format")
    writer = __import__("fourfold.views.formats.as_" + format, None, None, ["write"]).write
    text: str = writer(document, width) if format == "table" else writer(document)
    return text
