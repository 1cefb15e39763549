"""A model that chooses among more than two classes: by its answers alone, or by a score for each class."""

from functools import cached_property
from typing import Any

import numpy as np

from fourfold.metrics import proportions
from fourfold.metrics.metric import Measure
from fourfold.metrics.scores import (
    LOG_LOSS,
    MACRO_ROC_AUC,
    MULTICLASS_BRIER,
    TOP_K,
)
from fourfold.multiclass.measures import ACCURACY, MCC, MEASURES
from fourfold.multiclass.report import MatrixReport
from fourfold.predictions.cases import Codes, Floats, Model
from fourfold.predictions.effective import CellRows, counts_report
from fourfold.predictions.effective_matrix import EffectiveMatrixReport, MatrixRows
from fourfold.predictions.losses import Losses
from fourfold.predictions.model import ModelReport, RowPage, Rows, has_prediction
from fourfold.predictions.one_vs_rest import OneVsRest
from fourfold.predictions.sample import Estimate, Flags, Sample
from fourfold.result import OK, UNAVAILABLE, Result
from fourfold.settings import Settings

MACRO_F1 = next(measure for measure in MEASURES if measure.id == "macro_f1")
# Probabilities that were rounded for a file add up to 1 only roughly.
_ROUNDING_A_CLASS = 0.005


def _share_right(sample: Sample, is_right: Flags, settings: Settings) -> Result:
    codes = (~is_right).view(np.int8)
    return counts_report(CellRows(sample, lambda: codes), settings).result(proportions.ACCURACY)


class MulticlassModel(ModelReport):
    compared: tuple[Measure, ...] = (ACCURACY, MACRO_F1, MCC)
    _report: MatrixReport | None = None

    @cached_property
    def _matrix_rows(self) -> MatrixRows:
        return MatrixRows(self.sample, self.predicted())

    @property
    def labels(self) -> list[str]:
        return self._matrix_rows.labels

    def rows_with(self, actual: int, predicted: int, start: int = 0, limit: int = 50) -> RowPage:
        classes = self._matrix_rows.classes
        return super().rows_with(classes[actual], classes[predicted], start, limit)

    @property
    def report(self) -> MatrixReport:
        if self._report is None:
            rows, settings = self._matrix_rows, self.settings
            simple = self.sample.is_simple
            self._report = (
                MatrixReport(rows.matrix, settings) if simple else EffectiveMatrixReport(rows, settings)
            )
        return self._report

    def refresh(self, settings: Settings) -> None:
        super().refresh(settings)
        self._report = None

    def measures(self) -> list[Measure]:
        return [*self.score_measures(), *MEASURES]

    def result(self, measure: Measure) -> Result:
        return self.report.result(measure)

    def estimate(self, measure: Measure) -> Estimate | None:
        value = self.result(measure).value
        return None if value is None else Estimate(value, lambda: self._matrix_rows.influence(measure.id))

    def blanks_as_wrong(self) -> Rows:
        is_right = has_prediction(self.model, self.offered)
        is_right[is_right.copy()] = self.predicted() == self.sample.actual
        return [(ACCURACY, _share_right(self.offered, is_right, self.settings))]


class ClassScoresModel(MulticlassModel):
    """The predicted class is the one with the highest score; of equals, the first."""

    def __init__(self, model: Model, offered: Sample, settings: Settings) -> None:
        super().__init__(model, offered, settings)
        assert model.class_scores is not None
        self.scores = scores = self.sample.take(model.class_scores)
        self._predicted: Codes = scores.argmax(axis=1)
        slack = min(_ROUNDING_A_CLASS * self.scores.shape[1], 0.05)
        self.is_probability = bool(
            scores.min(initial=0) >= 0
            and scores.max(initial=0) <= 1
            and np.abs(np.einsum("ij->i", scores) - 1).max(initial=0) <= slack
        )
        self._losses = Losses(self.sample, self._squared_errors, self.chances_of_truth)
        self._one_vs_rest: OneVsRest | None = None

    @property
    def compared(self) -> tuple[Measure, ...]:  # type: ignore[override]
        return (*MulticlassModel.compared, MACRO_ROC_AUC, *[MULTICLASS_BRIER][: self.is_probability])

    def predicted(self) -> Codes:
        return self._predicted

    def answer_text(self, index: int) -> str:
        assert self.model.class_scores is not None
        scores = self.model.class_scores[index]
        return f"{self.sample.cases.labels[scores.argmax()]} ({scores.max():.4g})"

    def confidence(self, rows: Codes, predicted: int) -> Floats:
        return np.asarray(self.scores[rows, predicted])

    def chances_of_truth(self) -> Floats:
        return self.scores[np.arange(self.sample.rows), self.sample.actual]

    def _squared_errors(self) -> Floats:
        own = self.chances_of_truth()
        return np.asarray(np.einsum("ij,ij->i", self.scores, self.scores) - own**2 + (1 - own) ** 2)

    @cached_property
    def _ranks_of_truth(self) -> Codes:
        """How many classes come before the true one. Ties are broken as for the prediction."""
        own, places = self.chances_of_truth()[:, None], np.arange(self.scores.shape[1])
        ahead = (self.scores > own) | ((self.scores == own) & (places < self.sample.actual[:, None]))
        return np.asarray(ahead.sum(axis=1, dtype=np.int16))

    @property
    def one_vs_rest(self) -> OneVsRest:
        if self._one_vs_rest is None or self._one_vs_rest.level != self.settings.level:
            self._one_vs_rest = OneVsRest(self.scores, self.sample, self.settings.level)
        return self._one_vs_rest

    def class_score_rows(self, index: int) -> Rows:
        """AUC and average precision of one class against the rest."""
        return self.one_vs_rest.by_class[self._matrix_rows.classes[index]]

    def score_measures(self) -> tuple[Measure, ...]:
        top = [measure for k, measure in TOP_K.items() if k < self.scores.shape[1]]
        return (MACRO_ROC_AUC, *top, MULTICLASS_BRIER, LOG_LOSS)

    def result(self, measure: Measure) -> Result:
        if measure is MACRO_ROC_AUC:
            return self.one_vs_rest.macro_result
        if measure in (MULTICLASS_BRIER, LOG_LOSS):
            if self.is_probability:
                return self._losses.result(measure, self.settings.level)
            reason = "The scores of a row are not probabilities that add up to 1."
            return Result(None, status=UNAVAILABLE, reason=reason)
        for k, top in TOP_K.items():
            if measure is top:
                return _share_right(self.sample, self._ranks_of_truth < k, self.settings)
        return super().result(measure)

    def estimate(self, measure: Measure) -> Estimate | None:
        if measure is MACRO_ROC_AUC:
            return self.one_vs_rest.macro_estimate
        return self._losses.estimate(measure) if measure is MULTICLASS_BRIER else super().estimate(measure)

    def own_notes(self) -> list[str]:
        absent = self.scores.shape[1] - sum(map(bool, self.report.matrix.tally.actual))
        if not absent or self.result(MACRO_ROC_AUC).status != OK:
            return super().own_notes()
        classes = "the class that has" if absent == 1 else f"the {absent} classes that have"
        return [*super().own_notes(), f"The macro AUC leaves out {classes} no actual cases."]

    def to_dict(self) -> dict[str, Any]:
        data = super().to_dict()
        for index, label in enumerate(self.labels):
            data["classes"][label]["metrics"].update(
                {m.id: r.to_dict() for m, r in self.class_score_rows(index)}
            )
        return data
