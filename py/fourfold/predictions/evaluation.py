"""The whole evaluation of some Cases. Every part is worked out on first use, and then kept.

    evaluation = evaluate(cases, settings, threshold="youden")   # one sort for each model of scores
    model = evaluation.models[name]

A model is a BinaryModel (answers), a ScoredModel (scores), a MulticlassModel (answers) or a
ClassScoresModel (a score a class). `model.report` is its CountsReport or MatrixReport. What each
part costs for n rows:

    a binary search   evaluation.set_threshold(number), model.counts_at(t), model.report, chart.marker(t),
                      and making any chart. With clusters, the report's intervals take a pass over n;
                      model.quick_report leaves them out where that is long.
    a pass or two     model.result(measure) for AUC, average precision, Brier score and log loss,
                      evaluation.set_threshold(rule), model.rows_in("fp"), model.rows_with(actual, predicted)
    several passes    model.result(CALIBRATION_SLOPE) and its intercept, so ask for those last.
                      model.score_rows(), rows(), metrics and to_dict() include them.
    as much again     evaluation.groups, and evaluation.comparisons; `comparison_steps()` gives those one
                      at a time. A new threshold repeats only what depends on it.

`views.score_charts.charts_of(model)` gives the charts. Each has a static part, a `marker(threshold)`
to put in its `<g data-marker>`, and `threshold_at(x, y)` for a pointer.
`views.evaluation_document.evaluation_document(evaluation)` lays everything out for export.
"""

from collections.abc import Iterator
from dataclasses import asdict
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from fourfold.errors import InputError, quoted
from fourfold.metrics.scores import SCORE_MEASURES
from fourfold.numerals import count, counted
from fourfold.predictions import subgroups
from fourfold.predictions.binary import BinaryModel
from fourfold.predictions.cases import Cases, Model
from fourfold.predictions.comparison import Comparison, compare_all, correct_by_holm, shared_measures
from fourfold.predictions.disagreement import Answers
from fourfold.predictions.model import ModelReport, RowPage, has_prediction
from fourfold.predictions.multiclass import ClassScoresModel, MulticlassModel
from fourfold.predictions.sample import Sample
from fourfold.predictions.scored import ScoredModel
from fourfold.predictions.sentences import comparison_sentence, gap_sentence
from fourfold.predictions.subgroups import Gap, Group
from fourfold.predictions.thresholds import Choice, parse_rule
from fourfold.settings import Settings

FEW_CLUSTERS = 30
_LISTED_ROWS = 1000


def evaluate(cases: Cases, settings: Settings | None = None, threshold: object = None) -> "Evaluation":
    """`threshold` is a number or a rule such as "youden", "cost=5" or "recall=0.9"."""
    return Evaluation(cases, settings or Settings(), threshold)


def _report_on(model: Model, sample: Sample, settings: Settings) -> ModelReport:
    if model.scores is not None:
        return ScoredModel(model, sample, settings)
    if model.class_scores is not None:
        return ClassScoresModel(model, sample, settings)
    return (MulticlassModel if sample.cases.positive is None else BinaryModel)(model, sample, settings)


class Evaluation:
    def __init__(self, cases: Cases, settings: Settings, threshold: object = None) -> None:
        self.cases, self.settings, self.sample = cases, settings, Sample(cases)
        if cases.groups:
            subgroups.check_groups(cases.groups)
        self.models: dict[str, ModelReport] = {}
        for model in cases.models:
            if model.name in self.models:
                raise InputError(f"Two models are called {quoted(model.name)}. Give each once.", "score")
            self.models[model.name] = _report_on(model, self.sample, settings)
        self._comparisons: dict[tuple[str, str, str], Comparison] = {}
        self._groups: list[Group] | None = None
        self.set_threshold(threshold)

    def set_threshold(self, threshold: object, name: str | None = None) -> None:
        """For every model of scores, or the one named. None is the default. An error changes nothing."""
        rule = parse_rule(threshold, self.settings)
        scored = [m for m in self.models.values() if isinstance(m, ScoredModel) and name in (None, m.name)]
        if rule and not scored:
            raise InputError("A threshold applies to scores for one class, and there are none.", "threshold")
        for model, choice in [(model, model.choice_for(rule)) for model in scored]:
            model.set_choice(choice)
        self._comparisons = {
            key: known for key, known in self._comparisons.items() if known.measure in SCORE_MEASURES
        }

    def set_settings(self, settings: Settings) -> None:
        """Another beta, level, interval, prevalence or vocabulary, without sorting again."""
        self.settings, self._comparisons = settings, {}
        for model in self.models.values():
            model.refresh(settings)

    @cached_property
    def rows_used(self) -> int:
        """The rows with a true label, and a prediction from at least one model."""
        if not all(model.blank_rows for model in self.models.values()):
            return self.sample.rows
        return int(np.any([has_prediction(model, self.sample) for model in self.cases.models], axis=0).sum())

    def comparison_keys(self) -> list[tuple[str, str, str]]:
        """(first model, second model, metric id), in the order shown."""
        pairs = combinations(self.models.values(), 2)
        return [(a.name, b.name, measure.id) for a, b in pairs for measure in shared_measures(a, b)]

    def comparison_steps(self) -> Iterator[float]:
        """Works out the comparisons that are lacking, giving the share done after each. It may be left."""
        total, known = len(self.comparison_keys()), self._comparisons
        for comparison in compare_all(list(self.models.values()), set(known)):
            known[(*comparison.models, comparison.measure.id)] = comparison
            yield len(known) / total

    @property
    def comparisons(self) -> list[Comparison]:
        for _ in self.comparison_steps():
            pass
        found = [self._comparisons[key] for key in self.comparison_keys()]
        if len(self.models) > 2:
            for metric_id in {comparison.measure.id for comparison in found}:
                correct_by_holm([comparison for comparison in found if comparison.measure.id == metric_id])
        return found

    def answers(self, first: str, second: str) -> Answers:
        return Answers(self.models[first], self.models[second])

    def disagreeing_rows(self, first: str, second: str, start: int = 0, limit: int = 50) -> RowPage:
        return self.answers(first, second).differing(start, limit)

    @property
    def groups(self) -> list[Group]:
        """Each group's models are at the threshold of the whole."""
        if self._groups is None:
            grouping, models = self.cases.groups, list(self.models.values())
            self._groups = subgroups.split(self.sample, grouping, models) if grouping else []
        for group in self._groups:
            for name, part in group.models.items():
                whole = self.models[name]
                if part.settings is not whole.settings:
                    part.refresh(whole.settings)
                if (
                    isinstance(part, ScoredModel)
                    and isinstance(whole, ScoredModel)
                    and part.threshold != whole.threshold
                ):
                    part.set_choice(Choice(whole.threshold))
        return self._groups

    def gaps(self, name: str) -> list[Gap]:
        return subgroups.gaps(self.groups, self.models[name])

    def design_notes(self) -> list[str]:
        """How counts, weights and clusters were allowed for."""
        sample, notes = self.sample, []
        if sample.counts is not None:
            notes.append(f"By their counts, {count(sample.rows)} rows stand for {count(sample.size)} cases.")
        if sample.weights is not None:
            notes.append(
                "Cells are sums of weights. Intervals use each metric’s effective sample size, "
                "so multiplying all weights by one number changes nothing."
            )
        if self.cases.clusters:
            clusters = sample.cluster_count
            notes.append(
                f"The rows fall in {counted(clusters, 'cluster')} by "
                f"{quoted(self.cases.clusters.column)}. Intervals and tests take the cluster as the unit."
                + f" With fewer than {FEW_CLUSTERS} clusters they are rough."
                * (clusters < FEW_CLUSTERS)
            )
        return notes

    @property
    def notes(self) -> list[str]:
        """Those on the rows. Each model has its own as well."""
        return [*self.cases.notes, *self.design_notes()]

    def to_dict(self) -> dict[str, Any]:
        return {
            "rows": {"read": self.cases.rows_read, "used": self.rows_used},
            "notes": self.notes,
            "models": {name: model.to_dict() for name, model in self.models.items()},
            "comparisons": [self._comparison_dict(comparison) for comparison in self.comparisons],
            "disagreements": [self._disagreement_dict(*pair) for pair in combinations(self.models, 2)],
            "groups": {group.name: group.to_dict() for group in self.groups},
            "gaps": [self._gap_dict(name, gap) for name in self.models for gap in self.gaps(name)],
        }

    def _comparison_dict(self, comparison: Comparison) -> dict[str, object]:
        return {
            "models": list(comparison.models),
            "metric": comparison.measure.id,
            "rows": comparison.rows,
            **comparison.result.to_dict(),
            "p_value": comparison.p_value,
            "p_holm": comparison.p_holm,
            "reading": comparison_sentence(comparison, self.settings),
        }

    def _disagreement_dict(self, first: str, second: str) -> dict[str, object]:
        answers = self.answers(first, second)
        page = answers.differing(limit=_LISTED_ROWS)
        cases = asdict(answers.agreement())
        return {"models": [first, second], **cases, "rows": page.total, "positions": page.positions}

    def _gap_dict(self, name: str, gap: Gap) -> dict[str, object]:
        return {
            "model": name,
            "metric": gap.measure.id,
            "groups": [gap.highest.name, gap.lowest.name],
            **gap.result.to_dict(),
            "clear": gap.clear and self._gap_dict(name, gap.clear),
            "reading": gap_sentence(gap, self.settings),
        }
