"""The ways that rows come in: chosen, dropped, pasted, typed, or as an example."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import js

from fourfold.page import dom
from fourfold.page.loader import URLS

if TYPE_CHECKING:
    from collections.abc import Callable

    from fourfold.page.parts.predictions import Predictions
    from fourfold.views.predictions.frame import Example

TYPED = "Pasted rows"
_PAUSE_MS = 400


def _listed(files: Any) -> list[Any]:
    return [files.item(index) for index in range(files.length)]


def _file(content: Any, name: str) -> Any:
    return js.File.new(js.Array.of(content), name)


class Intake:
    def __init__(self, tab: Predictions) -> None:
        self._tab, self._box = tab, dom.by_id("typed-rows")
        self._typing, self._dragging = dom.Timer(self._take_typed), dom.Timer(lambda: self._show_drag(False))
        dom.listen(dom.by_id("predictions-file"), "change", lambda event: self._chosen(event, tab.open))
        dom.listen(dom.by_id("labels-file"), "change", lambda event: self._chosen(event, tab.add_labels))
        dom.listen(self._box, "input", lambda _: self._typing.start(_PAUSE_MS))
        for name, handler in (
            ("dragover", self._on_drag),
            ("drop", self._on_drop),
            ("paste", self._on_paste),
        ):
            dom.listen(dom.document, name, self._while_open(handler))

    def _while_open(self, handler: Callable[[Any], None]) -> Callable[[Any], None]:
        return lambda event: handler(event) if self._tab.is_open else None

    def _chosen(self, event: Any, take: Callable[[list[Any]], None]) -> None:
        files = _listed(event.target.files)
        # So that the same file, saved again, can be chosen again.
        event.target.value = ""
        if files:
            take(files)

    def _on_drag(self, event: Any) -> None:
        if event.dataTransfer.types.includes("Files"):
            event.preventDefault()
            self._show_drag(True)
            # No event reliably marks the end of a drag, but this one repeats until then.
            self._dragging.start(_PAUSE_MS)

    def _show_drag(self, is_over: bool) -> None:
        dom.root.toggleAttribute("data-dragging", is_over)

    def _on_drop(self, event: Any) -> None:
        files = _listed(event.dataTransfer.files)
        if files:
            event.preventDefault()
            self._show_drag(False)
            is_answer = len(files) == 1 and dom.select("#question [data-wanted]")
            (self._tab.add_labels if is_answer else self._tab.open)(files)

    def _on_paste(self, event: Any) -> None:
        in_box = event.target.id == "typed-rows"
        if not in_box and event.target.closest("input[type=text], textarea, dialog"):
            return
        # A spreadsheet copies a picture of its cells along with their text.
        files = [file for file in _listed(event.clipboardData.files) if not file.type.startswith("image/")]
        text, file = dom.pasted(event)
        if files or text is None:
            event.preventDefault()
            self._tab.open(files or [file])
        elif "\n" in text.strip() and not in_box:
            self._box.value = text
            self._take_typed()

    def _take_typed(self) -> None:
        text = self._box.value
        is_taken = self._tab.names[:1] == [TYPED]
        if "\n" in text.strip() or (is_taken and text.strip()):
            self._tab.open([_file(text, TYPED)])
        elif is_taken:
            self._tab.open([])


def fetch_example(example: Example, done: Callable[[Any], object], failed: Callable[[], object]) -> None:
    def read(response: Any) -> None:
        if response.ok:
            response.blob().then(lambda content: done(_file(content, example.file)), lambda _: failed())
        else:
            failed()

    js.fetch(URLS[example.name]).then(read, lambda _: failed())
