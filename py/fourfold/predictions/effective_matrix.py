"""Each row's influence on a matrix's metrics, and their intervals when rows are weighted or clustered."""

from functools import cached_property

import numpy as np

from fourfold.intervals import around
from fourfold.metrics.metric import Measure
from fourfold.multiclass.agreement import KAPPA_POWERS, kappa_slopes, mcc_slopes
from fourfold.multiclass.averages import COSTS, average_slopes, denominators
from fourfold.multiclass.delta import Padded, Slopes
from fourfold.multiclass.matrix import Matrix
from fourfold.multiclass.report import MatrixReport
from fourfold.predictions.binary import cell_codes
from fourfold.predictions.cases import Codes, Floats
from fourfold.predictions.effective import CellRows, counts_report, scale_between
from fourfold.predictions.sample import Sample, Spread, dot
from fourfold.report import CountsReport
from fourfold.result import OK, Result
from fourfold.settings import Settings

# At this total, the one case that Padded adds changes no slope.
_HUGE = 1e15


class MatrixRows:
    """The rows of a sample, sorted into the cells of a matrix. `classes` index into the labels of Cases.

    A class that is neither actual nor predicted in these rows is left out, or it would count as a 0 in
    every macro average. Two are kept in any case.
    """

    def __init__(self, sample: Sample, predicted: Codes) -> None:
        self.sample, self.actual, self.predicted = sample, sample.actual, predicted
        is_kept = np.zeros(len(sample.cases.labels), dtype=bool)
        is_kept[self.actual] = is_kept[predicted] = True
        is_kept[np.flatnonzero(~is_kept)[: max(2 - int(is_kept.sum()), 0)]] = True
        self.classes: list[int] = np.flatnonzero(is_kept).tolist()
        self.labels, size = [sample.cases.labels[index] for index in self.classes], len(self.classes)
        if not is_kept.all():
            places = np.cumsum(is_kept, dtype=np.int16) - 1
            self.actual, self.predicted = places[self.actual], places[predicted]
        self.cells = sample.tally(self.actual.astype(np.intp) * size + self.predicted, size**2).reshape(
            size, size
        )
        self.matrix = Matrix(
            self.labels, self.cells.astype(np.int64 if sample.weights is None else float).tolist()
        )

    def scaled(self, factor: float) -> Matrix:
        return Matrix(self.labels, (self.cells * factor).tolist())

    @cached_property
    def _huge(self) -> Padded:
        return Padded(self.scaled(_HUGE / self.sample.total))

    def _slopes(self, metric_id: str) -> Slopes | None:
        """None for accuracy under any of its names."""
        tally = self.matrix.tally
        kind, _, metric = metric_id.replace("balanced_accuracy", "present_recall").partition("_")
        if metric_id == "mcc":
            return mcc_slopes(self._huge.tally)
        if metric_id in KAPPA_POWERS:
            return kappa_slopes(self._huge, KAPPA_POWERS[metric_id])
        if metric not in COSTS or kind == "micro":
            return None
        equal = [float(kind == "macro" or actual > 0) for actual in tally.actual]
        weights = None if kind == "weighted" else equal
        return average_slopes(self._huge.tally, metric, weights, denominators(tally, metric))

    def influence(self, metric_id: str) -> Floats:
        actual, predicted, slopes = self.actual, self.predicted, self._slopes(metric_id)
        if slopes is None or not self.matrix.errors:
            return self.sample.mean((actual == predicted) * 1.0).influence()
        places = np.arange(len(self.labels))
        table = np.add.outer(slopes.miss, slopes.alarm)
        table += slopes.far * np.abs(np.subtract.outer(places, places)) ** slopes.power
        np.fill_diagonal(table, slopes.hit)
        return np.asarray((table * (_HUGE / self.sample.total))[actual, predicted])

    def scale(self, metric_id: str, level: float) -> float:
        """Effective cases for each unit of mass."""
        sample, influence = self.sample, self.influence(metric_id)
        squares = influence**2
        simple = float(squares.sum()) if sample.mass is None else dot(squares, sample.mass)
        independent = 1.0
        if (weights_squared := sample.squares) is not None:
            # Without a mistake there is no variance to match, and this is Kish's effective size.
            weighted = dot(squares, weights_squared)
            independent = simple / weighted if weighted else sample.total / float(weights_squared.sum())
            independent = min(independent, sample.size / sample.total)
        if not sample.is_clustered:
            return independent
        spread = sample.spread(influence) if self.matrix.errors else Spread(0)
        return scale_between(simple, spread, sample.effective_size() / sample.total, independent, level)


class EffectiveMatrixReport(MatrixReport):
    """As EffectiveCountsReport, for a matrix."""

    def __init__(self, rows: MatrixRows, settings: Settings) -> None:
        super().__init__(rows.matrix, settings)
        self._rows = rows
        self._results: dict[str, Result] = {}
        self._by_class: dict[int, CountsReport] = {}

    def result(self, measure: Measure) -> Result:
        if measure.id not in self._results:
            result = super().result(measure)
            if result.status == OK:
                scaled = self._rows.scaled(self._rows.scale(measure.id, self.settings.level))
                wide = MatrixReport(scaled, self.settings).result(measure)
                value = min(max(result.value or 0.0, measure.range[0]), measure.range[1])
                ends = around(value, wide.low or 0.0, wide.high or 0.0, measure.range)
                result = Result(value, *ends, wide.method, ratio=result.ratio)
            self._results[measure.id] = result
        return self._results[measure.id]

    def class_report(self, index: int) -> CountsReport:
        if index not in self._by_class:
            sample, actual, predicted = self._rows.sample, self._rows.actual, self._rows.predicted
            cells = np.array(self.matrix.counts(index).cells, dtype=np.float64)
            rows = CellRows(sample, lambda: cell_codes(actual == index, predicted == index), cells)
            self._by_class[index] = counts_report(rows, self.settings)
        return self._by_class[index]
