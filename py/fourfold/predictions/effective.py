"""Intervals for the count metrics when rows are weighted or clustered.

Each metric keeps its usual interval, on counts scaled to its own effective sample size: the number of
independent, equal cases that would give it the same variance.
"""

from collections.abc import Callable
from functools import cached_property
from math import inf

import numpy as np

from fourfold.counts import CELLS, Counts
from fourfold.intervals import interval
from fourfold.metrics.metric import Metric
from fourfold.predictions.bounds import normal_error
from fourfold.predictions.cases import Codes, Floats
from fourfold.predictions.sample import NO_VARIANCE, Sample, Spread, cluster_spread, levers
from fourfold.report import CountsReport, evaluate
from fourfold.result import OK, Result
from fourfold.settings import Settings

_STEP = 1e-5


def gradient(metric: Metric, cells: Floats) -> Floats:
    """How fast a metric moves with each cell. It is 0 for an empty cell, which no row is in."""
    slopes = np.zeros(4)
    for place in np.flatnonzero(cells):
        step = _STEP * cells[place] * (np.arange(4) == place)
        up, down = (
            metric.value_of(*metric.fraction(*moved.tolist())) for moved in (cells + step, cells - step)
        )
        if up is not None and down is not None and up < inf and abs(up - down) > 1e-15 * abs(up):
            slopes[place] = (up - down) / (2 * step[place])
    return slopes


class CellRows:
    """The rows of a sample, sorted into the four cells. `codes` gives each row's index into CELLS.

    It is called only if `cells` and `squares`, the sums of weights and of their squares, do not suffice.
    """

    def __init__(
        self,
        sample: Sample,
        codes: Callable[[], Codes],
        cells: Floats | None = None,
        squares: Floats | None = None,
    ) -> None:
        self.sample, self._codes, self._squares = sample, codes, squares
        self.cells = sample.tally(codes(), 4) if cells is None else cells

    @cached_property
    def _by_cluster(self) -> Floats:
        sample = self.sample
        return sample.tally(4 * sample.clusters + self._codes(), 4 * sample.cluster_count).reshape(-1, 4)

    def scale(self, metric: Metric, level: float) -> float:
        """Effective cases for each unit of mass."""
        independent = 1.0 if self.sample.weights is None else self._scale_for_weights(metric)
        if not self.sample.is_clustered:
            return independent
        sizes = self._by_cluster @ [float(cell in metric.top + metric.bottom) for cell in CELLS]
        slopes = gradient(metric, self.cells)
        all_alike = float(sizes.sum() / (sizes @ sizes))
        variance = cluster_spread((self._by_cluster @ slopes * levers(sizes))[sizes > 0]).variance
        # Score intervals already allow for a variance that rests on a few mistakes.
        spread = Spread(variance, max(round(all_alike * float(sizes.sum())) - 1, 1))
        return scale_between(float(slopes**2 @ self.cells), spread, all_alike, independent, level)

    def _scale_for_weights(self, metric: Metric) -> float:
        if self._squares is None:
            self._squares = np.bincount(self._codes(), self.sample.squares, 4).astype(np.float64)
        # Each cell gains one row with a weight typical of its class. That gives empty cells a variance,
        # and keeps a few light mistakes from passing for a large sample.
        mass, squares = (np.tile(sums[:2] + sums[2:], 2) for sums in (self.cells, self._squares))
        typical = np.divide(squares, mass, out=np.full(4, squares.sum() / mass.sum()), where=mass > 0)
        slopes = gradient(metric, self.cells + typical) ** 2 if mass.any() else np.zeros(4)
        slopes = slopes if slopes.any() else np.ones(4)
        return float(slopes @ (self.cells + typical) / (slopes @ (self._squares + typical**2)))


def scale_between(simple_variance: float, spread: Spread, least: float, most: float, level: float) -> float:
    """A cluster tells at least as much as one row, and at most as much as all of its rows would alone."""
    if spread.variance < NO_VARIANCE:
        return min(least, most)
    return min(max(simple_variance / normal_error(spread, level) ** 2, least), most)


class EffectiveCountsReport(CountsReport):
    are_cases = False

    def __init__(self, rows: CellRows, counts: Counts, settings: Settings) -> None:
        super().__init__(counts, settings)
        self._rows = rows

    def result(self, metric: Metric) -> Result:
        if metric.id not in self._results:
            result = evaluate(metric, self.counts, self.settings)
            if result.status == OK and result.value is not None:
                # Sums of weights round, which can leave a perfect score just past its limit.
                result.value = min(max(result.value, metric.range[0]), metric.range[1])
                scaled = Counts(*(self._rows.cells * self._rows.scale(metric, self.settings.level)).tolist())
                result.low, result.high, result.method = interval(metric, scaled, result.value, self.settings)
            self._results[metric.id] = result
        return self._results[metric.id]


class BareCountsReport(CountsReport):
    """Values alone, to show while their intervals are worked out."""

    are_cases = False

    def result(self, metric: Metric) -> Result:
        result = super().result(metric)
        result.low = result.high = result.method = None
        return result


def counts_report(rows: CellRows, settings: Settings) -> CountsReport:
    counts = Counts(*map(rows.sample.number, rows.cells))
    if rows.sample.is_simple:
        return CountsReport(counts, settings)
    return EffectiveCountsReport(rows, counts, settings)
