"""The report on four counts, as plain data. Every output is made from it."""

from __future__ import annotations

from fourfold.counts import Counts
from fourfold.intervals import interval
from fourfold.metrics import catalogue
from fourfold.metrics.at_prevalence import at_prevalence
from fourfold.metrics.metric import ALL, Measure, Metric
from fourfold.notes import cautions
from fourfold.result import OK, UNAVAILABLE, UNDEFINED, Result, record
from fourfold.settings import Settings

NEEDS_TN = "Needs TN, the count of true negatives."
_EMPTY_SUMS = {
    "tp fp": "TP + FP is 0: nothing was predicted positive.",
    "fn tn": "FN + TN is 0: nothing was predicted negative.",
    "tp fn": "TP + FN is 0: there are no actual positives.",
    "fp tn": "FP + TN is 0: there are no actual negatives.",
    "tp fp fn": "TP + FP + FN is 0: there are no positives, actual or predicted.",
    "fp fn tn": "FP + FN + TN is 0: there are no negatives, actual or predicted.",
    ALL: "All four counts are 0: there are no cases.",
}


def evaluate(metric: Metric, counts: Counts, settings: Settings) -> Result:
    result = estimate(metric, counts)
    if result.status == OK and result.value is not None:
        result.low, result.high, result.method = interval(metric, counts, result.value, settings)
    return result


def estimate(metric: Metric, counts: Counts) -> Result:
    """The value alone, which takes a fraction of the time of its interval."""
    if metric.needs_tn and counts.tn is None:
        return Result(None, status=UNAVAILABLE, reason=NEEDS_TN)
    top, bottom = metric.fraction(*counts.cells)
    value = metric.value_of(top, bottom)
    if value is None:
        empty = next(cells for cells in metric.sums if not counts.sum_of(cells))
        return Result(0.0 if metric.zero else None, status=UNDEFINED, reason=_EMPTY_SUMS[empty])
    ratio = (
        (top, bottom) if type(top) is int and type(bottom) is int and bottom and not metric.squared else None
    )
    return Result(value, None, None, None, OK, None, ratio)


class CountsReport:
    """Results are worked out on first use, so the page can draw its headline before the rest."""

    # Sums of weights or of clustered rows are not.
    are_cases = True

    def __init__(self, counts: Counts, settings: Settings) -> None:
        self.counts, self.settings = counts, settings
        self._results: dict[str, Result] = {}

    def result(self, metric: Metric) -> Result:
        if metric.id not in self._results:
            self._results[metric.id] = evaluate(metric, self.counts, self.settings)
        return self._results[metric.id]

    def all_metrics(self) -> tuple[Metric, ...]:
        """The catalogue and, if a prevalence is given, the metrics at that prevalence."""
        prevalence = self.settings.prevalence
        return catalogue(self.settings.beta_ratio) + (at_prevalence(prevalence) if prevalence else ())

    def rows(self) -> list[tuple[Measure, Result]]:
        """Every metric with its result, in the order shown."""
        return [(metric, self.result(metric)) for metric in self.all_metrics()]

    @property
    def metrics(self) -> dict[str, Result]:
        return {measure.id: result for measure, result in self.rows()}

    @property
    def notes(self) -> list[str]:
        return cautions(self.counts, self.settings, self.are_cases)

    def to_dict(self) -> dict[str, object]:
        return record(
            ("counts", record(*self.counts.items())),
            ("beta", self.settings.beta),
            ("level", self.settings.level),
            ("prevalence", self.settings.prevalence),
            ("metrics", record(*[(measure.id, result.to_dict()) for measure, result in self.rows()])),
            ("notes", self.notes),
        )
