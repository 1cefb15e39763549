"""Escaping, so that users' text stays text."""

from __future__ import annotations


def escape(text: str) -> str:
    """Safe in HTML or SVG, as content or inside a quoted attribute."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace('"', "&quot;").replace("'", "&#39;")
