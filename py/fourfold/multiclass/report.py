"""The report on a matrix, as plain data. Every output is made from it."""

from __future__ import annotations

from fourfold.metrics.metric import Measure, Metric
from fourfold.multiclass.matrix import Matrix
from fourfold.multiclass.measures import MEASURES
from fourfold.multiclass.notes import cautions
from fourfold.multiclass.overall import Overall
from fourfold.report import CountsReport
from fourfold.result import OK, Result, record
from fourfold.settings import Settings


class _Deferred(Result):
    """A result whose interval is worked out when it is first read. Few of a large matrix's ever are."""

    __slots__ = ("_metric", "_report")

    def __init__(self, value: float, report: CountsReport, metric: Metric) -> None:
        self.value, self.status, self.reason = value, OK, None
        self._report, self._metric = report, metric

    def __getattr__(self, name: str) -> object:
        if name not in Result.__slots__:
            raise AttributeError(name)
        return getattr(self._report.result(self._metric), name)


class ClassReport(CountsReport):
    """One class against the rest, as in `report.classes["cat"]["recall"].value`."""

    @property
    def metrics(self) -> dict[str, Result]:
        return {metric.id: self._deferred(metric) for metric in self.all_metrics()}

    def __getitem__(self, metric_id: str) -> Result:
        return self._deferred({metric.id: metric for metric in self.all_metrics()}[metric_id])

    def _deferred(self, metric: Metric) -> Result:
        value = metric.value_of(*metric.fraction(*self.counts.cells))
        return self.result(metric) if value is None else _Deferred(value, self, metric)

    def __repr__(self) -> str:
        return f"ClassReport({self.counts!r})"


class MatrixReport:
    """Results are worked out on first use. `remarks` say how the matrix was read, and lead the notes."""

    def __init__(self, matrix: Matrix, settings: Settings, remarks: list[str] | None = None) -> None:
        self.matrix, self.labels, self.settings = matrix, matrix.labels, settings
        self.remarks = remarks or []
        self._overall = Overall(matrix, settings)
        self._by_label: dict[str, CountsReport] = {}
        self._classes: dict[tuple[float, ...], CountsReport] = {}

    def result(self, measure: Measure) -> Result:
        return self._overall.result(measure)

    def rows(self) -> list[tuple[Measure, Result]]:
        """Every overall metric with its result, in the order shown."""
        return [(measure, self.result(measure)) for measure in MEASURES]

    @property
    def metrics(self) -> dict[str, Result]:
        return {measure.id: result for measure, result in self.rows()}

    def class_report(self, index: int) -> CountsReport:
        """One class against the rest. Classes with the same counts share the work."""
        counts = self.matrix.counts(index)
        if counts.cells not in self._classes:
            self._classes[counts.cells] = ClassReport(counts, self.settings)
        return self._classes[counts.cells]

    @property
    def classes(self) -> dict[str, CountsReport]:
        if not self._by_label:
            self._by_label = {label: self.class_report(index) for index, label in enumerate(self.labels)}
        return self._by_label

    @property
    def notes(self) -> list[str]:
        return self.remarks + cautions(self.matrix)

    def to_dict(self) -> dict[str, object]:
        classes = [(label, self.class_report(index).to_dict()) for index, label in enumerate(self.labels)]
        return record(
            ("labels", self.labels),
            ("matrix", self.matrix.rows),
            ("level", self.settings.level),
            ("metrics", record(*[(measure.id, result.to_dict()) for measure, result in self.rows()])),
            ("classes", record(*classes)),
            ("notes", self.notes),
        )
