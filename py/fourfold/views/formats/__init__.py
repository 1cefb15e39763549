"""A Document as text, in each format."""

from __future__ import annotations

import json

from fourfold.settings import parse_choice
from fourfold.views.document import Document

FORMATS = ("json",)


def write(document: Document, format: str) -> str:
    parse_choice(format, FORMATS, "format")
    return json.dumps(document.data())
