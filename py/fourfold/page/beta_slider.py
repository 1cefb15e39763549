"""The slider beside the beta field, for any tab that shows F-beta."""

from __future__ import annotations

from math import log
from typing import TYPE_CHECKING, Any

from fourfold.page import dom
from fourfold.views.controls import BETA_STOPS

if TYPE_CHECKING:
    from fourfold.page.app import App
    from fourfold.settings import Settings


class BetaSlider:
    """Make one whenever markup that holds the slider is mounted."""

    def __init__(self, app: App) -> None:
        self._app, self._slider = app, dom.by_id("beta-slider")
        self._beta = 0.0
        dom.listen(self._slider, "input", self._on_input)

    def _on_input(self, _: Any) -> None:
        text = dom.by_id("beta").value = BETA_STOPS[int(self._slider.value)]
        self._app.type("beta", text)

    def show(self, settings: Settings | None) -> None:
        if settings and settings.beta != self._beta:
            self._beta = settings.beta
            distances = [abs(log(float(stop) / self._beta)) for stop in BETA_STOPS]
            self._slider.value = str(distances.index(min(distances)))
            self._slider.setAttribute("aria-valuetext", self._app.state["beta"])
