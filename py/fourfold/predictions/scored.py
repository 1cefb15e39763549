"""A model that gives a score for the positive class."""

from copy import copy
from dataclasses import asdict
from functools import cached_property
from math import floor, inf, log10
from typing import Any

import numpy as np

from fourfold.counts import Counts
from fourfold.intervals import wilson, z_score
from fourfold.metrics.association import YOUDEN
from fourfold.metrics.metric import Measure
from fourfold.metrics.overlap import F1
from fourfold.metrics.scores import (
    AVERAGE_PRECISION,
    BRIER,
    CALIBRATION_SLOPE,
    LOG_LOSS,
    ROC_AUC,
    SCORE_MEASURES,
)
from fourfold.numerals import plain
from fourfold.predictions import bounds
from fourfold.predictions.binary import BinaryModel
from fourfold.predictions.calibration import TENTHS, Bin, Calibration, reliability
from fourfold.predictions.cases import Codes, Floats, Model
from fourfold.predictions.effective import CellRows
from fourfold.predictions.losses import Losses
from fourfold.predictions.ranking import Rankings
from fourfold.predictions.sample import Estimate, Flags, Sample
from fourfold.predictions.sweep import Sweep
from fourfold.predictions.thresholds import Choice, Rule, best_thresholds, choose, default_choice
from fourfold.result import UNAVAILABLE, UNDEFINED, Result, json_number
from fourfold.settings import Settings

_CERTAIN = "Some probabilities are exactly 0 or 1, and their logits are infinite."
_SEPARATED = "The scores of the two classes do not overlap, so no finite slope fits best."
_TIES_SHOWN = 6


class ScoredModel(BinaryModel):
    """`choice` holds the threshold, and how it was chosen."""

    def __init__(self, model: Model, offered: Sample, settings: Settings) -> None:
        super().__init__(model, offered, settings)
        assert model.scores is not None
        self.scores = self.sample.take(model.scores)
        self.sweep = Sweep(
            self.scores, self.is_positive, self.sample, -1 if offered.cases.lower_is_positive else 1
        )
        low, high = self.sweep.score_range()
        self.is_probability = self.sweep.sign > 0 and low >= 0 and high <= 1
        self._rankings = Rankings(self.sweep)
        self._losses = Losses(self.sample, self._squared_errors, self.chances_of_truth)
        self.choice = Choice(0.5)

    @property
    def compared(self) -> tuple[Measure, ...]:  # type: ignore[override]
        return (ROC_AUC, AVERAGE_PRECISION, *[BRIER][: self.is_probability], *BinaryModel.compared)

    @property
    def threshold(self) -> float:
        return self.choice.threshold

    @property
    def threshold_text(self) -> str:
        """A number as it was given, or the score that a rule picked, made short."""
        return self.short_text(self.threshold) if self.choice.aim else plain(self.threshold)

    def short_text(self, threshold: float) -> str:
        """The shortest decimal that gives the same counts. Four digits keep it beside its mark on a chart."""
        for digits in range(4, 17):
            nearest = float(f"{threshold:.{digits}g}")
            if nearest == threshold:
                break
            # Rounding may pass the score itself, and so leave its rows out.
            step = self.sweep.sign * 10.0 ** (floor(log10(abs(threshold))) + 1 - digits)
            for short in (nearest, float(f"{nearest - step:.{digits}g}")):
                if self.counts_at(short).cells == self.counts_at(threshold).cells:
                    return plain(short)
        return plain(threshold)

    def choice_for(self, rule: Rule | None) -> Choice:
        return (
            default_choice(self.sweep) if rule is None else choose(self.sweep, rule, self.settings.vocabulary)
        )

    def set_choice(self, choice: Choice) -> None:
        self.choice, self._report = choice, None

    def on(self, sample: Sample) -> "ScoredModel":
        other = ScoredModel(self.model, sample, self.settings)
        other.choice, other.is_probability = Choice(self.threshold), self.is_probability
        return other

    def counts_at(self, threshold: float) -> Counts:
        return Counts(*(self.sample.number(cell[0]) for cell in self.sweep.cells_at(np.array([threshold]))))

    def _cell_rows(self) -> CellRows:
        # The copy keeps this threshold for a report that is read after the threshold has moved.
        cells = np.array(self.counts_at(self.threshold).cells, dtype=np.float64)
        return CellRows(self.sample, copy(self).cell_codes, cells, self.sweep.squares_at(self.threshold))

    def is_called(self) -> Flags:
        return self.scores >= self.threshold if self.sweep.sign > 0 else self.scores <= self.threshold

    def predicted(self) -> Codes:
        return np.asarray(self.is_called() == bool(self.positive)).view(np.int8)

    def answer_text(self, index: int) -> str:
        assert self.model.scores is not None
        score = float(self.model.scores[index])
        is_called = self.sweep.sign * score >= self.sweep.sign * self.threshold
        return f"{self.labels[self.positive if is_called else 1 - self.positive]} ({score:.4g})"

    def confidence(self, rows: Codes, predicted: int) -> Floats:
        scores = self.scores[rows]
        scores *= self.sweep.sign if predicted == self.positive else -self.sweep.sign
        return scores

    def _squared_errors(self) -> Floats:
        errors = self.scores - self.is_positive
        return np.square(errors, out=errors)

    def chances_of_truth(self) -> Floats:
        chances = self.scores - ~self.is_positive
        return np.abs(chances, out=chances)

    def score_measures(self) -> tuple[Measure, ...]:
        return SCORE_MEASURES

    def result(self, measure: Measure) -> Result:
        if measure not in SCORE_MEASURES:
            return super().result(measure)
        if measure in (ROC_AUC, AVERAGE_PRECISION):
            return self._rankings.result(measure, self.settings.level)
        if not self.is_probability:
            cause = "Lower scores mean positive" if self.sweep.sign < 0 else "Some scores lie outside 0 to 1"
            return Result(None, status=UNAVAILABLE, reason=f"{cause}, so they are not probabilities.")
        if measure in (BRIER, LOG_LOSS):
            return self._losses.result(measure, self.settings.level)
        return self._calibration_result(measure)

    def estimate(self, measure: Measure) -> Estimate | None:
        if measure in (ROC_AUC, AVERAGE_PRECISION):
            return self._rankings.estimate(measure)
        return self._losses.estimate(measure) if measure is BRIER else super().estimate(measure)

    @cached_property
    def _calibration(self) -> Calibration:
        return Calibration(self.sweep)

    def _calibration_result(self, measure: Measure) -> Result:
        if not self.sweep.has_both_classes:
            return self._rankings.result(ROC_AUC, self.settings.level)
        low, high = self.sweep.score_range()
        if low == 0 or high == 1:
            return Result(None, status=UNDEFINED, reason=_CERTAIN)
        fit = self._calibration.slope if measure is CALIBRATION_SLOPE else self._calibration.intercept
        if fit is None:
            return Result(None, status=UNDEFINED, reason=_SEPARATED)
        return bounds.around(
            *fit, measure.range, self.settings.level, "wald" if self.sample.is_simple else "sandwich"
        )

    def reliability(self, ends: Floats = TENTHS) -> list[tuple[Bin, tuple[float, float]]]:
        """Each bin of the calibration curve, with Wilson's interval for its share of positives."""
        z, rows = z_score(self.settings.level), []
        for part in reliability(self.sweep, ends):
            size = part.cases
            if not self.sample.is_simple:
                low, high = ends[part.index - 1] if part.index else -inf, ends[part.index]
                size = self.sample.effective_size((self.scores > low) & (self.scores <= high))
            rows.append((part, wilson(part.fraction_positive * size, size, z)))
        return rows

    def net_benefit(self, risks: Floats) -> tuple[Floats, Floats]:
        """Of acting on the model's positives, and of acting on everyone (Vickers and Elkin 2006)."""
        tp, fp, fn, tn = self.sweep.cells_at(risks)
        odds = risks / (1 - risks)
        return (tp - fp * odds) / self.sample.total, (tp + fn - (fp + tn) * odds) / self.sample.total

    @cached_property
    def best_thresholds(self) -> dict[str, list[float]]:
        return {metric.id: best_thresholds(self.sweep, metric) for metric in (YOUDEN, F1)}

    def threshold_notes(self) -> list[str]:
        choice, notes = self.choice, []
        if choice.why:
            notes.append(choice.why)
        if choice.aim:
            notes.append(
                f"The threshold {self.threshold_text} was chosen for {choice.aim} on these same rows, "
                "which flatters the results at it. Check it on other data."
            )
        if len(choice.ties) > 1:
            shown = ", ".join(map(self.short_text, choice.ties[:_TIES_SHOWN]))
            shown += ", …" * (len(choice.ties) > _TIES_SHOWN)
            notes.append(f"These thresholds tie: {shown}. The one that finds the most positives is used.")
        return notes

    def own_notes(self) -> list[str]:
        notes = [*super().own_notes(), *self.threshold_notes()]
        auc = self.result(ROC_AUC).value
        if auc is not None and auc < 0.5:
            other = "higher" if self.sweep.sign < 0 else "lower"
            notes.append(
                f"The AUC is below 0.5: positives tend to score {other} than negatives. "
                f"Check the positive class, and whether {other} scores should mean positive."
            )
        return notes

    def to_dict(self) -> dict[str, Any]:
        data = super().to_dict()
        data["threshold"] = json_number(self.threshold)
        data["lower_is_positive"] = self.sweep.sign < 0
        data["best_thresholds"] = {
            name: [json_number(tie) for tie in ties] for name, ties in self.best_thresholds.items()
        }
        if self.is_probability:
            data["calibration_curve"] = [asdict(part) for part in reliability(self.sweep)]
        return data
