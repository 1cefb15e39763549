"""Answers from other tools, stored in tests/data."""

import json
from pathlib import Path

import pytest

DATA = Path(__file__).parent / "data"


def cases(name):
    return json.loads((DATA / name).read_text(encoding="utf-8"))["cases"]


def close_to(expected, rel=1e-9):
    """Matches a reference number, or a list of them."""
    if isinstance(expected, list):
        return [close_to(item, rel) for item in expected]
    return None if expected is None else pytest.approx(float(expected), rel=rel, abs=1e-14)
