"""Whatever the page's Export menu asks of a report, as text, so that a worker can answer too."""

from __future__ import annotations

from fourfold.views import formats
from fourfold.views.document import Document, Figure
from fourfold.views.formats.as_json import dumps
from fourfold.views.palette import in_light_colours


def export(document: Document, kind: str) -> str:
    """`kind` is a format, "python", or "figures", which gives JSON: a list of [name, caption, SVG]."""
    if kind == "python":
        return document.python()
    if kind == "figures":
        figures = [block for block in document.blocks() if isinstance(block, Figure)]
        return dumps([[figure.name, figure.caption, _standing_alone(figure.draw())] for figure in figures])
    return formats.write(document, kind) + "\n"


def _standing_alone(svg: str) -> str:
    """With a background of its own, since a viewer's or a slide's may be dark."""
    return in_light_colours(svg.replace(">", '><rect width="100%" height="100%" fill="var(--surface)"/>', 1))
