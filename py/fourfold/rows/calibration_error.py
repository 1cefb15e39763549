"""Expected calibration error: how far each tenth of the probabilities is from what happened in it."""

from math import erfc, exp, pi, sqrt
from typing import TYPE_CHECKING

import numpy as np

from fourfold.core.metric import Metric
from fourfold.core.settings import Settings
from fourfold.rows import bounds
from fourfold.rows.bounds import Unseen, unseen_in_mean
from fourfold.rows.cases import Codes, Floats
from fourfold.rows.estimate import Estimate
from fourfold.rows.sample import Flags, Sample, Spread, chunks, rounded_freedom

if TYPE_CHECKING:
    from fourfold.core.metric import Bounds

BINS = 10


def _bins(probabilities: Floats) -> Codes:
    """A bin holds its upper end, as in scikit-learn's calibration_curve."""
    return np.asarray(np.maximum(np.ceil(probabilities * BINS).astype(np.intp) - 1, 0))


class CalibrationError(Estimate):
    """`gaps` are each bin's sum of outcome minus probability, over the whole mass."""

    def __init__(self, sample: Sample, probabilities: Floats, outcomes: Flags) -> None:
        self._probabilities, self._outcomes = probabilities, outcomes
        sums = np.zeros((3, BINS))
        squared_mass = sample.counts if sample.weights is None else sample.squares
        for part in chunks(sample.rows):
            chances = probabilities[part]
            bins, residuals = _bins(chances), outcomes[part] - chances
            terms = [residuals, residuals * residuals, chances * (1 - chances)]
            for total, term, mass in zip(sums, terms, (sample.mass, squared_mass, squared_mass)):
                total += np.bincount(bins, term if mass is None else term * mass[part], BINS)
        self.gaps = sums[0] / sample.total
        super().__init__(sample, float(np.abs(self.gaps).sum()))
        pool = sample.whole
        case = pool.case(self.spread) if sample.is_clustered else pool.row
        seen, foretold = sums[1:] * (case / pool.row / sample.total**2)
        # A bin of rare events may have had none, so its noise is at least what its probabilities foretell.
        noise, self.seen_variance = np.maximum(seen, foretold), float(seen.sum())
        self.unseen = unseen_in_mean(case, pool.total, 1).plus(Unseen(0, float((noise - seen).sum())))
        # Noise only ever adds to an absolute gap, and adds most to a small one.
        pairs = [(abs(gap), sqrt(each)) for gap, each in zip(self.gaps.tolist(), noise.tolist()) if each]
        self.lift = (
            sum(_folding(gap, error) for gap, error in pairs),
            sum(_folding(max(gap - error, 0), error) for gap, error in pairs),
        )

    def influence(self) -> Floats:
        found = self._outcomes - self._probabilities
        found *= np.sign(self.gaps).take(_bins(self._probabilities))
        found -= self.value
        found /= self.sample.total
        return np.asarray(found)


def calibration_error_interval(
    metric: Metric, estimate: CalibrationError, value: float, settings: Settings
) -> "Bounds":
    """Normal, less what noise may have added."""
    variance = estimate.seen_variance + estimate.unseen.variance
    half = bounds.margin(
        Spread(variance, rounded_freedom(max(estimate.sample.whole.size - 1, 2))), settings.level
    )
    least, most = estimate.lift
    return value - most - half, value - least + estimate.unseen.shift + half, "folded_normal"


def _folding(gap: float, error: float) -> float:
    """The mean of |gap + normal noise|, less the gap."""
    ratio = gap / error
    return error * sqrt(2 / pi) * exp(-ratio * ratio / 2) - gap * erfc(ratio / sqrt(2))
