"""What every Python entry point returns."""

import shutil
from collections.abc import Iterator
from typing import Any

from fourfold.result import Result
from fourfold.views import formats
from fourfold.views.document import Document
from fourfold.views.formats import as_html


class Report:
    """Results by metric id, as in `report["f1"].value`. Prints as a table, and as HTML in a notebook."""

    def __init__(self, data: Any, document: Document) -> None:
        self._data, self._document = data, document

    def __getitem__(self, metric_id: str) -> Result:
        metrics: dict[str, Result] = self._data.metrics
        if metric_id not in metrics:
            raise KeyError(f"No metric {metric_id!r} in this report. It has: {', '.join(metrics)}")
        return metrics[metric_id]

    def __iter__(self) -> Iterator[str]:
        yield from self._data.metrics

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(name for name in dir(self._data) if not name.startswith("_"))]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._data, name)

    def to_dict(self) -> dict[str, Any]:
        """The report as strict JSON data."""
        return self._document.data()

    def export(self, format: str) -> str:
        """The report as "table", "json", "csv", "markdown", "latex" or "html"."""
        return formats.write(self._document, format, shutil.get_terminal_size((100, 24)).columns)

    def __repr__(self) -> str:
        return self.export("table")

    def _repr_html_(self) -> str:
        return as_html.fragment(self._document)
