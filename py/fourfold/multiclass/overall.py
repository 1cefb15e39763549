"""A whole matrix's metrics, each with its interval."""

from __future__ import annotations

from math import sqrt

from fourfold.counts import Counts
from fourfold.intervals.logit import logit_interval
from fourfold.metrics import association, proportions
from fourfold.metrics.metric import Measure
from fourfold.multiclass.agreement import (
    KAPPA_POWERS,
    error_cost,
    kappa_fraction,
    kappa_slopes,
    mcc_slopes,
    mcc_terms,
)
from fourfold.multiclass.averages import average, average_bias, average_slopes, denominators
from fourfold.multiclass.delta import Padded, Slopes
from fourfold.multiclass.matrix import Matrix
from fourfold.numerals import divide
from fourfold.report import evaluate
from fourfold.result import OK, UNDEFINED, Result
from fourfold.settings import Settings

# With one label a case, these are accuracy under other names.
_ACCURACIES = ("accuracy", "micro_precision", "micro_recall", "micro_f1", "weighted_recall")
# What each metric of a 2 x 2 is in the calculator.
_BINARY = {
    "balanced_accuracy": association.BALANCED_ACCURACY,
    "macro_recall": association.BALANCED_ACCURACY,
    "mcc": association.MCC,
    "kappa": association.KAPPA,
    "kappa_linear": association.KAPPA,
    "kappa_quadratic": association.KAPPA,
}


class Overall:
    """Works out each metric when it is first asked for."""

    def __init__(self, matrix: Matrix, settings: Settings) -> None:
        self.matrix, self.settings = matrix, settings
        self._results: dict[str, Result] = {}
        self._padded: Padded | None = None

    @property
    def padded(self) -> Padded:
        self._padded = self._padded or Padded(self.matrix)
        return self._padded

    def result(self, measure: Measure) -> Result:
        id = "accuracy" if measure.id in _ACCURACIES else measure.id
        if id == "macro_recall" and all(self.matrix.tally.actual):
            id = "balanced_accuracy"
        if id not in self._results:
            self._results[id] = self._work_out(id, measure)
        return self._results[id]

    def _work_out(self, id: str, measure: Measure) -> Result:
        matrix, tally = self.matrix, self.matrix.tally
        if not matrix.total:
            return Result(None, status=UNDEFINED, reason="Every cell is 0: there are no cases.")
        if id == "accuracy":
            return evaluate(proportions.ACCURACY, Counts(sum(tally.tp), 0, sum(tally.fn), 0), self.settings)
        if matrix.size == 2 and id in _BINARY:
            binary = evaluate(_BINARY[id], matrix.counts(0), self.settings)
            if binary.status == OK:
                return binary
        if id == "mcc":
            return self._mcc(measure)
        if id in KAPPA_POWERS:
            return self._kappa(measure, KAPPA_POWERS[id])
        return self._average(measure, id)

    def _mcc(self, measure: Measure) -> Result:
        covariance, actual_spread, predicted_spread = mcc_terms(self.matrix.tally)
        if not actual_spread or not predicted_spread:
            side = "is predicted as" if actual_spread else "is actually of"
            return Result(None, status=UNDEFINED, reason=f"Every case {side} the same class.")
        value = association.MCC.value_of(covariance * abs(covariance), actual_spread * predicted_spread)
        return self._with_interval(measure, value or 0.0, mcc_slopes(self.padded.tally))

    def _kappa(self, measure: Measure, power: int) -> Result:
        top, bottom = kappa_fraction(
            self.matrix.tally, error_cost(self.padded.sums.by_distance, power), power
        )
        if not bottom:
            reason = "Every case is of one class and predicted as it, so chance alone would always agree."
            return Result(None, status=UNDEFINED, reason=reason)
        result = self._with_interval(measure, divide(top, bottom), kappa_slopes(self.padded, power))
        result.ratio = (top, bottom) if type(top) is int and type(bottom) is int else None
        return result

    def _average(self, measure: Measure, id: str) -> Result:
        tally = self.matrix.tally
        kind, metric = ("present", "recall") if id == "balanced_accuracy" else id.split("_")
        weights: list[float] | None = None
        if kind != "weighted":
            weights = [1 if actual or kind == "macro" else 0 for actual in tally.actual]
        trials = denominators(tally, metric)
        slopes = average_slopes(self.padded.tally, metric, weights, trials)
        slopes.value -= average_bias(tally, metric, weights)
        result = self._with_interval(measure, average(tally, metric, weights or tally.actual), slopes)
        if kind == "macro" and result.high and not all(trials):
            # An undefined class counts as 0, but with more cases it might have scored as the others do.
            result.high = min(1.0, result.high * len(trials) / len([size for size in trials if size]))
        return result

    def _with_interval(self, measure: Measure, value: float, slopes: Slopes) -> Result:
        start, end = measure.range
        # Rounding can carry a sum past the end of its range.
        value, centre = max(start, min(end, value)), max(start + 2e-16, min(end - 2e-16, slopes.value))
        error = sqrt(self.padded.variance(slopes) * self.padded.inflation)
        low, high = logit_interval(centre, error, measure.range, self.settings.level, value)
        return Result(value, low, high, "delta")
