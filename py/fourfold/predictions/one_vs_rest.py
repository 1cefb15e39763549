"""Each class's scores ranked against all other classes, and the mean of their AUCs."""

from math import hypot

import numpy as np

from fourfold.metrics.metric import UNIT
from fourfold.metrics.scores import AVERAGE_PRECISION, ROC_AUC
from fourfold.predictions import bounds
from fourfold.predictions.cases import Floats
from fourfold.predictions.model import Rows
from fourfold.predictions.ranking import Rankings
from fourfold.predictions.sample import NO_VARIANCE, Estimate, Sample
from fourfold.predictions.sweep import Sweep
from fourfold.result import UNDEFINED, Result


class OneVsRest:
    """One class is sorted at a time and then let go, so memory does not grow with the classes."""

    def __init__(self, scores: Floats, sample: Sample, level: float) -> None:
        self.level = level
        self.by_class: list[Rows] = []
        aucs, influence = [], np.zeros(sample.rows)
        for index, column in enumerate(scores.T):
            rankings = Rankings(Sweep(np.ascontiguousarray(column), sample.actual == index, sample))
            self.by_class.append([(m, rankings.result(m, level)) for m in (ROC_AUC, AVERAGE_PRECISION)])
            if auc := rankings.estimate(ROC_AUC):
                aucs.append(auc.value)
                influence += auc.influence()
        influence /= len(aucs) or 1
        # The mean is over the classes that occur.
        self.macro_estimate = Estimate(sum(aucs) / len(aucs), lambda: influence) if aucs else None
        self.macro_result = self._macro_result(sample)

    def _macro_result(self, sample: Sample) -> Result:
        auc = self.macro_estimate
        if auc is None:
            return Result(None, status=UNDEFINED, reason="Fewer than two classes have actual cases.")
        spread = sample.spread(auc.influence())
        if spread.variance > NO_VARIANCE:
            return bounds.around(auc.value, spread, UNIT, self.level, bounds.influence_method(sample))
        # As with a perfect ranking. Each class's own interval still has width, and these combine.
        each = np.array([(r.low, r.value, r.high) for (_, r), _ in self.by_class if r.value is not None])
        fall, rise = (hypot(*side) / len(each) for side in np.diff(each).T)
        return Result(auc.value, auc.value - fall, auc.value + rise, "newcombe_auc")
