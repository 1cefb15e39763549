"""True labels with scores or predictions."""

from collections.abc import Iterator, Sequence
from typing import Any

from fourfold.api.report import Report
from fourfold.predictions.cases import Cases
from fourfold.predictions.evaluation import Evaluation, evaluate
from fourfold.predictions.model import ModelReport
from fourfold.predictions.reading.memory import cases_from_columns
from fourfold.result import Result
from fourfold.settings import Settings
from fourfold.views.evaluation_document import evaluation_document


class PredictionsReport(Report):
    """With one model, `report["roc_auc"]`. With several, `report.models["name"]["roc_auc"]`."""

    def __init__(self, evaluation: Evaluation, source: str = "") -> None:
        super().__init__(evaluation, evaluation_document(evaluation, source=source))
        self._models = list(evaluation.models.values())

    def _only_model(self) -> ModelReport:
        if len(self._models) > 1:
            names = ", ".join(repr(model.name) for model in self._models)
            raise KeyError(f"This report has several models ({names}). Use report.models[name][metric].")
        return self._models[0]

    def __getitem__(self, metric_id: str) -> Result:
        return self._only_model()[metric_id]

    def __iter__(self) -> Iterator[str]:
        return (measure.id for measure in self._only_model().measures())

    def __getattr__(self, name: str) -> Any:
        """With one model, its `threshold`, `counts`, `rows_in` and the rest are the report's own."""
        if not name.startswith("_") and len(self._models) == 1 and not hasattr(self._data, name):
            return getattr(self._models[0], name)
        return super().__getattr__(name)


def from_predictions(
    y_true: Any,
    y_pred: Any = None,
    *,
    y_score: Any = None,
    class_scores: Any = None,
    confidence: Any = None,
    positive: object = None,
    threshold: float | str | None = None,
    lower_is_positive: bool = False,
    missing: str | Sequence[str] | None = None,
    count: Any = None,
    weight: Any = None,
    by: Any = None,
    cluster: Any = None,
    beta: float | str = 2,
    prevalence: float | str | None = None,
    level: float | str = 0.95,
    interval: str = "wilson",
    vocabulary: str = "ml",
) -> PredictionsReport:
    """Evaluates scores or predicted labels. Columns are lists, or NumPy, pandas or Polars data.

    y_pred, y_score   one column, or a dict or data frame with a column for each model to compare.
                      `y_score` may also be the rows x classes array that `predict_proba` returns.
    class_scores      one model, as a dict or data frame with a column for each class
    threshold         a number, "youden", "f1", "fbeta", "cost=5", "recall=0.9" and the like
    count, weight     how many cases each row stands for; sample weights
    by, cluster       each row's subgroup; its patient, document or other unit of sampling
    """
    settings = Settings(
        beta=beta, level=level, interval=interval, prevalence=prevalence, vocabulary=vocabulary
    )
    cases = cases_from_columns(
        y_true,
        scores=y_score,
        predicted=y_pred,
        class_scores=class_scores,
        confidence=confidence,
        positive=positive,
        lower_is_positive=lower_is_positive,
        missing=missing,
        count=count,
        weight=weight,
        by=by,
        cluster=cluster,
    )
    _detach(cases)
    return PredictionsReport(evaluate(cases, settings, threshold))


def _detach(cases: Cases) -> None:
    """Results are worked out later, by when the caller may have reused its arrays."""
    for model in cases.models:
        if model.scores is not None:
            model.scores = model.scores.copy()
    if cases.weights is not None:
        cases.weights = cases.weights.copy()
