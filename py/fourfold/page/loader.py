"""Downloads a part's Python and styles the first time that it is needed."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING, Any

import js

from fourfold.page import dom

if TYPE_CHECKING:
    from collections.abc import Callable

# Written by the build: the URL of each part's archive, and of other files with a hash in their name.
URLS: dict[str, str] = json.loads(dom.by_id("urls").textContent)


def load(name: str, done: Callable[[Any], object], failed: Callable[[], object]) -> None:
    """Calls `done` with the part's module, or `failed` if it cannot be fetched."""

    def unpack(data: Any) -> None:
        import _pyscript

        _pyscript.interpreter.FS.writeFile("part.tar.gz", js.Uint8Array.new(data))
        _extract("part.tar.gz")
        done(__import__("fourfold.page.parts." + name, None, None, ["PART"]))

    def read(response: Any) -> None:
        if response.ok:
            response.arrayBuffer().then(unpack, lambda _: failed())
        else:
            failed()

    js.fetch(URLS[name]).then(read, lambda _: failed())


def _extract(path: str) -> None:
    import gzip
    import tarfile

    with open(path, "rb") as file:
        archive: Any = tarfile.TarFile(fileobj=gzip.GzipFile(fileobj=file))
        for entry in archive:
            name = entry.name.rstrip("/")
            if entry.type == tarfile.DIRTYPE:
                if not os.path.exists(name):
                    os.mkdir(name)
            elif name.endswith(".css"):
                style = dom.document.createElement("style")
                style.textContent = archive.extractfile(entry).read().decode()
                dom.document.head.append(style)
            else:
                with open(name, "wb") as module:
                    module.write(archive.extractfile(entry).read())
    os.remove(path)
