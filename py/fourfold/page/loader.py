"""Downloads a part's Python and styles the first time that it is needed."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

import _pyscript
import js

from fourfold.page import dom

if TYPE_CHECKING:
    from collections.abc import Callable

# Written by the build: the URL of each part's archive, and of other files with a hash in their name.
URLS: dict[str, str] = json.loads(dom.by_id("urls").textContent)


def load(name: str, done: Callable[[Any], object], failed: Callable[[], object]) -> None:
    """Calls `done` with the part's module, or `failed` if it cannot be fetched."""

    def installed(*_: Any) -> None:
        done(__import__("fourfold.page.parts." + name, None, None, ["PART"]))

    js.installPart(name, _pyscript.interpreter.FS).then(installed, lambda _: failed())
