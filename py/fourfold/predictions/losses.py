"""Brier score and log loss: means over the rows, for any number of classes."""

from collections.abc import Callable
from math import inf

import numpy as np

from fourfold.metrics.metric import Measure
from fourfold.predictions import bounds
from fourfold.predictions.cases import Floats
from fourfold.predictions.sample import Estimate, Sample, Spread
from fourfold.result import UNDEFINED, Result

_CERTAIN_AND_WRONG = "A true class was given a probability of exactly 0, which makes the loss infinite."


class Losses:
    """Each function gives a new array with one number a row."""

    def __init__(
        self, sample: Sample, squared_errors: Callable[[], Floats], chances_of_truth: Callable[[], Floats]
    ) -> None:
        self._sample, self._squared_errors, self._chances_of_truth = sample, squared_errors, chances_of_truth
        self._known: dict[str, tuple[float, Spread] | None] = {}

    def _surprises(self) -> Floats:
        losses = self._chances_of_truth()
        with np.errstate(divide="ignore"):
            np.log(losses, out=losses)
        return np.subtract(0, losses, out=losses)

    def estimate(self, measure: Measure) -> Estimate | None:
        if not self._sample.rows:
            return None
        estimate = self._sample.mean(self._squared_errors() if measure.id == "brier" else self._surprises())
        return None if estimate.value == inf else estimate

    def result(self, measure: Measure, level: float) -> Result:
        if not self._sample.rows:
            return Result(None, status=UNDEFINED, reason="There are no cases.")
        if measure.id not in self._known:
            mean = self.estimate(measure)
            self._known[measure.id] = (mean.value, self._sample.spread(mean.influence())) if mean else None
        known = self._known[measure.id]
        if known is None:
            return Result(inf, reason=_CERTAIN_AND_WRONG)
        return bounds.around(*known, measure.range, level, bounds.influence_method(self._sample))
