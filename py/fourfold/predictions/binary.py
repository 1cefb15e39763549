"""A model that tells two classes apart: by its answers alone, or by scores and a threshold."""

from functools import cached_property
from math import inf
from typing import Any

import numpy as np

from fourfold.counts import CELLS, Counts
from fourfold.metrics import HEADLINE, catalogue
from fourfold.metrics.association import MCC
from fourfold.metrics.metric import Measure, Metric
from fourfold.metrics.overlap import F1
from fourfold.metrics.proportions import ACCURACY, PRECISION, RECALL, SPECIFICITY
from fourfold.predictions.cases import Codes, Floats, Model
from fourfold.predictions.effective import BareCountsReport, CellRows, counts_report, gradient
from fourfold.predictions.model import ModelReport, RowPage, Rows, has_prediction
from fourfold.predictions.sample import Estimate, Flags, Sample
from fourfold.report import CountsReport
from fourfold.result import Result
from fourfold.settings import Settings

_QUICK_ROWS = 100_000


def cell_codes(is_positive: Flags, is_called: Flags) -> Codes:
    """Each row's cell, as an index into CELLS."""
    return np.asarray(3 - is_positive.view(np.int8) - 2 * is_called.view(np.int8))


class BinaryModel(ModelReport):
    compared: tuple[Measure, ...] = (ACCURACY, RECALL, SPECIFICITY, PRECISION, F1, MCC)

    def __init__(self, model: Model, offered: Sample, settings: Settings) -> None:
        super().__init__(model, offered, settings)
        assert offered.cases.positive is not None
        self.positive = offered.cases.positive
        self.is_positive: Flags = self.sample.actual == self.positive
        self._report: CountsReport | None = None

    def is_called(self) -> Flags:
        """Which rows are called positive."""
        return np.asarray(self.predicted() == self.positive)

    def cell_codes(self) -> Codes:
        return cell_codes(self.is_positive, self.is_called())

    def _cell_rows(self) -> CellRows:
        return CellRows(self.sample, self.cell_codes)

    @property
    def report(self) -> CountsReport:
        if self._report is None:
            self._report = counts_report(self._cell_rows(), self.settings)
        return self._report

    @property
    def quick_report(self) -> CountsReport:
        """`report`, but without its intervals if those would take a long pass over the rows."""
        is_slow = self.sample.is_clustered and self.sample.rows > _QUICK_ROWS
        return BareCountsReport(self.counts, self.settings) if is_slow else self.report

    @property
    def counts(self) -> Counts:
        return self.report.counts

    def refresh(self, settings: Settings) -> None:
        super().refresh(settings)
        self._report = None

    def measures(self) -> list[Measure]:
        return [*self.score_measures(), *self.report.all_metrics()]

    def result(self, measure: Measure) -> Result:
        assert isinstance(measure, Metric)
        return self.report.result(measure)

    def estimate(self, measure: Measure) -> Estimate | None:
        assert isinstance(measure, Metric)
        value = measure.value_of(*measure.fraction(*self.counts.cells))
        if value is None or value == inf:
            return None
        slopes: Floats = gradient(measure, np.array(self.counts.cells, dtype=np.float64))
        return Estimate(value, lambda: slopes.take(self.cell_codes()))

    def rows_in(self, cell: str, start: int = 0, limit: int = 50) -> RowPage:
        """The rows in "tp", "fp", "fn" or "tn", the most confident first."""
        code, classes = CELLS.index(cell), (self.positive, 1 - self.positive)
        return self.rows_with(classes[code % 2], classes[code // 2], start, limit)

    @cached_property
    def _offered_is_positive(self) -> Flags:
        return np.asarray(self.offered.actual == self.positive)

    def blanks_as_wrong(self) -> Rows:
        def codes() -> Codes:
            is_called = ~self._offered_is_positive
            is_called[has_prediction(self.model, self.offered)] = self.is_called()
            return cell_codes(self._offered_is_positive, is_called)

        added = [0, self.blanks[1 - self.positive], self.blanks[self.positive], 0]
        report = counts_report(CellRows(self.offered, codes, np.add(self.counts.cells, added)), self.settings)
        return [(m, report.result(m)) for m in catalogue(self.settings.beta_ratio) if m.id in HEADLINE]

    def to_dict(self) -> dict[str, Any]:
        return {"positive": self.labels[self.positive], "threshold": None, **super().to_dict()}
