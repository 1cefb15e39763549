"""A slider that steps through round values of the field beside it."""

from __future__ import annotations

from math import log
from typing import TYPE_CHECKING, Any

from fourfold.page import dom

if TYPE_CHECKING:
    from fourfold.page.app import App


class Slider:
    """Make one whenever the markup of `controls.slider` is mounted. `stops` are texts for the field."""

    def __init__(self, app: App, key: str, stops: list[str]) -> None:
        self._app, self._key, self._stops = app, key, stops
        self._slider, self._shown = dom.by_id(key + "-slider"), ""
        dom.listen(self._slider, "input", self._on_input)

    def _on_input(self, _: Any) -> None:
        text = dom.by_id(self._key).value = self._stops[int(self._slider.value)]
        self._app.type(self._key, text)

    def show(self, value: float, text: str) -> None:
        """Moves to the nearest stop. `value` is in the stops' own unit, such as per cent."""
        if text != self._shown:
            self._shown = text
            distances = [abs(log(float(stop.rstrip("%")) / value)) for stop in self._stops]
            self._slider.value = str(distances.index(min(distances)))
            self._slider.setAttribute("aria-valuetext", text)
