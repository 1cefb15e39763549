"""The dialog that shows the rows behind a number."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from fourfold.page import dom
from fourfold.page.worker_client import Channel
from fourfold.views.markup import escape

if TYPE_CHECKING:
    from fourfold.page.parts.predictions import Predictions


class RowsDialog:
    def __init__(self, tab: Predictions) -> None:
        self._tab, self._channel, self.element = tab, Channel(is_patient=True), dom.by_id("rows-dialog")
        dom.listen(tab.panel.element, "click", self._on_click)
        dom.listen(self.element, "mousedown", self._on_press)

    def _on_press(self, event: Any) -> None:
        # The sheet fills the dialog, so this is its backdrop.
        if event.target.id == self.element.id:
            event.preventDefault()
            self.element.close()

    def _on_click(self, event: Any) -> None:
        """Each square of a heatmap is one unit of its inner SVG."""
        figure = event.target.closest("#heatmap")
        for squares in dom.select("svg svg", figure) if figure else ():
            scale, size = squares.getScreenCTM(), squares.viewBox.baseVal.width
            row, column = (event.clientY - scale.f) / scale.d, (event.clientX - scale.e) / scale.a
            if 0 <= row < size and 0 <= column < size:
                self.open(f"square {int(row)} {int(column)}")

    def open(self, which: str, start: str = "0") -> None:
        turned = dom.document.activeElement.id if self.element.open else None

        def show(title: str, body: str) -> None:
            self._tab.panel.patch({"rows-title": escape(title), "rows-body": body})
            if turned:
                (dom.select(f"#{turned}:enabled", self.element) or dom.select("button", self.element))[
                    0
                ].focus()

        if not self.element.open:
            show("Rows", "<p>Finding the rows…</p>")
            self.element.showModal()
        self._channel.call(
            "predictions.rows",
            json.dumps({"request": self._tab.request(), "which": which, "start": start}),
            lambda answer: show(*json.loads(answer)),
            lambda error: show("Rows", f"<p>{escape(error.message)}</p>"),
            self._tab.files,
        )
