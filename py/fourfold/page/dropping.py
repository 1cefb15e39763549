"""Files that are dropped anywhere on a tab."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from fourfold.page import dom

if TYPE_CHECKING:
    from collections.abc import Callable

    from fourfold.page.part import Part

_PAUSE_MS = 400


def listed(files: Any) -> list[Any]:
    return [files.item(index) for index in range(files.length)]


def accept_drops(tab: Part, take: Callable[[list[Any]], object]) -> None:
    """`<html data-dragging>` is set while files are held over the open tab."""
    ending = dom.Timer(lambda: dom.root.removeAttribute("data-dragging"))

    def on_drag(event: Any) -> None:
        if tab.app.tab is tab and event.dataTransfer.types.includes("Files"):
            event.preventDefault()
            dom.root.setAttribute("data-dragging", "")
            # No event reliably marks the end of a drag, but this one repeats until then.
            ending.start(_PAUSE_MS)

    def on_drop(event: Any) -> None:
        files = listed(event.dataTransfer.files)
        if tab.app.tab is tab and files:
            event.preventDefault()
            ending.start(0)
            take(files)

    dom.listen(dom.document, "dragover", on_drag)
    dom.listen(dom.document, "drop", on_drop)
