"""Starts the page, and turns the browser's events into changes of state."""

from __future__ import annotations

import json
from typing import Any

import js

from fourfold.page import dom, link
from fourfold.page.app import App
from fourfold.page.dropping import accept_drops


def start() -> App:
    app = App(_go_live)
    dom.listen(dom.document, "click", lambda event: _on_click(app, event))
    dom.listen(js.window, "hashchange", lambda _: _on_address(app))
    if dom.root.hasAttribute("data-pending") or _state_link():
        app.open_link(_state_link())
    else:
        app.keep_example()
    dom.root.setAttribute("data-started", "")
    return app


def _go_live(app: App) -> None:
    # Read and listened for in one step, so that no keystroke falls between the two.
    typed = json.loads(js.JSON.stringify(js.typedEarly))
    if typed:
        app.update(typed)
    dom.listen(dom.document, "input", lambda event: _on_input(app, event.target))
    accept_drops(app)
    dom.root.setAttribute("data-ready", "")


def _on_address(app: App) -> None:
    # A place in the guide says nothing about the counts, which stay.
    if _state_link() or not js.location.hash or app.state["tab"] != "calculator":
        app.open_link(_state_link())


def _state_link() -> str:
    """The address's fragment, unless it only names a place in the guide."""
    fragment = str(js.location.hash)
    return "" if dom.by_id(fragment[1:]) else fragment


def _on_input(app: App, control: Any) -> None:
    key = control.getAttribute("name")
    if key not in app.state:
        return
    if control.type in ("radio", "checkbox", "select-one"):
        app.update({key: dom.control_value(control)})
    else:
        app.type(key, control.value)


def _on_click(app: App, event: Any) -> None:
    target = event.target.closest('[data-action], a[href^="#"]')
    if not target:
        return
    action = target.getAttribute("data-action")
    if action:
        event.preventDefault()
        name, verb = action.split(".")
        app.use(name, lambda part: getattr(part, "on_" + verb)(target))
    elif not (event.ctrlKey or event.metaKey or event.shiftKey):
        # Following the link would drop the keys that it does not name.
        event.preventDefault()
        fragment = target.getAttribute("href")
        if "=" in fragment:
            app.update(link.read(fragment)[0])
        else:
            if fragment.startswith("#guide"):
                app.history.mark()
            place = dom.by_id(fragment[1:])
            dom.reveal(place)
            place.scrollIntoView()
