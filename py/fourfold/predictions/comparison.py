"""Paired differences between models, on the rows that both scored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import sqrt

import numpy as np

from fourfold.intervals import z_score
from fourfold.intervals.tails import beta_tail, two_sided_p
from fourfold.metrics.metric import Measure
from fourfold.predictions import bounds
from fourfold.predictions.binary import BinaryModel
from fourfold.predictions.cases import Floats
from fourfold.predictions.model import ModelReport, RowPage, has_prediction, row_page
from fourfold.predictions.sample import NO_VARIANCE, Estimate, Spread
from fourfold.result import UNDEFINED, Result

_MCNEMAR = ("accuracy", "recall", "specificity")


@dataclass
class Comparison:
    """`result` is the first model's value minus the second's. `p_holm` is set when pairs are several."""

    models: tuple[str, str]
    measure: Measure
    rows: int
    result: Result
    p_value: float | None = None
    p_holm: float | None = None


@dataclass(frozen=True)
class Agreement:
    """Cases by which of two models got them right. `rows` are those that they answer differently."""

    both_right: float
    only_first_right: float
    only_second_right: float
    both_wrong: float
    rows: int


def shared_measures(first: ModelReport, second: ModelReport) -> list[Measure]:
    return [measure for measure in first.compared if measure in second.compared]


def on_shared_rows(models: Sequence[ModelReport]) -> list[ModelReport]:
    sample = models[0].sample
    for model in models[1:]:
        if model.blank_rows:
            sample = sample.where(has_prediction(model.model, sample))
    return [model if model.sample.rows == sample.rows else model.on(sample) for model in models]


def compare_all(models: Sequence[ModelReport], known: set[tuple[str, str, str]]) -> Iterator[Comparison]:
    """Every pair on every metric that they share, but for the (first, second, metric id) in `known`."""
    complete = [model for model in models if not model.blank_rows]
    # Models that scored every row share their influences. Any other pair has rows of its own.
    others = [pair for pair in combinations(models, 2) if any(model.blank_rows for model in pair)]
    for batch in (complete, *others):
        wanted: dict[Measure, list[tuple[int, int]]] = {}
        for (i, first), (j, second) in combinations(enumerate(batch), 2):
            for measure in shared_measures(first, second):
                if (first.name, second.name, measure.id) not in known:
                    wanted.setdefault(measure, []).append((i, j))
        alike = on_shared_rows(batch) if wanted else []
        for measure, pairs in wanted.items():
            influences: dict[str, Floats] = {}
            for i, j in pairs:
                yield compare(alike[i], alike[j], measure, influences)


def compare(
    first: ModelReport, second: ModelReport, measure: Measure, influences: dict[str, Floats]
) -> Comparison:
    """Two models with the same rows. `influences` keeps this metric's, by model, for other pairs."""
    sample, level = first.sample, first.settings.level

    def outcome(result: Result, p_value: float | None = None) -> Comparison:
        return Comparison((first.name, second.name), measure, sample.rows, result, p_value)

    if not sample.rows:
        return outcome(Result(None, status=UNDEFINED, reason="No row was scored by both models."))
    estimates: list[Estimate] = []
    for model in (first, second):
        estimate = model.estimate(measure)
        if estimate is None:
            return outcome(Result(None, status=UNDEFINED, reason=model.result(measure).reason))
        estimates.append(estimate)
    if measure.id in _MCNEMAR and sample.is_simple:
        return outcome(*mcnemar(_agreement_on(first, second, measure.id), level))
    for model, estimate in zip((first, second), estimates):
        if model.name not in influences:
            influences[model.name] = estimate.influence()
    value = estimates[0].value - estimates[1].value
    spread = sample.spread(influences[first.name] - influences[second.name])
    if spread.variance < NO_VARIANCE:
        return outcome(*_without_spread(first.result(measure), second.result(measure)))
    method = bounds.influence_method(sample)
    if measure.id == "roc_auc" and sample.is_simple and isinstance(first, BinaryModel):
        # DeLong's influences already allow for the size of each class.
        spread, method = Spread(spread.variance * (1 - 1 / sample.size)), "delong"
    half, widest = bounds.margin(spread, level), measure.range[1] - measure.range[0]
    result = Result(value, max(value - half, -widest), min(value + half, widest), method)
    return outcome(result, two_sided_p(value / sqrt(spread.variance), spread.freedom))


def _without_spread(first: Result, second: Result) -> tuple[Result, float | None]:
    """No row moves the difference, as with identical models, so each model's own interval bounds it."""
    result = bounds.independent_difference(first, second)
    if abs(result.value or 0) < 1e-14:
        result.value = 0.0
        return result, 1.0
    result.reason = "These rows do not vary enough for a test."
    return result, None


def mcnemar(agreement: Agreement, level: float) -> tuple[Result, float]:
    """McNemar's exact test, with the interval of Bonett and Price 2012."""
    wins, losses = agreement.only_first_right, agreement.only_second_right
    cases = agreement.both_right + agreement.both_wrong + wins + losses
    p_value = 1.0 if wins == losses else min(1.0, 2 * beta_tail(1, max(wins, losses), min(wins, losses) + 1))
    centre, discordant = (wins - losses) / (cases + 2), (wins + losses + 2) / (cases + 2)
    half = z_score(level) * sqrt((discordant - centre**2) / (cases + 2))
    return Result(
        (wins - losses) / cases, max(centre - half, -1.0), min(centre + half, 1.0), "mcnemar"
    ), p_value


def _agreement_on(first: ModelReport, second: ModelReport, metric_id: str) -> Agreement:
    """On the rows in the denominator of accuracy, recall or specificity."""
    sample, answers = first.sample, (first.predicted(), second.predicted())
    codes = 2 * (answers[0] != sample.actual).view(np.int8) + (answers[1] != sample.actual)
    if metric_id != "accuracy" and isinstance(first, BinaryModel):
        codes += 4 * (first.is_positive != (metric_id == "recall")).view(np.int8)
    right, only_first, only_second, wrong = map(sample.number, sample.tally(codes, 8)[:4])
    return Agreement(right, only_first, only_second, wrong, int(np.count_nonzero(answers[0] != answers[1])))


def agreement(first: ModelReport, second: ModelReport) -> Agreement:
    first, second = on_shared_rows((first, second))
    return _agreement_on(first, second, "accuracy")


def disagreeing_rows(first: ModelReport, second: ModelReport, start: int = 0, limit: int = 50) -> RowPage:
    """Where the answers differ. With probabilities, the rows where they lie farthest apart come first."""
    first, second = on_shared_rows((first, second))
    chances = [model.chances_of_truth() for model in (first, second)]
    distance = None if chances[0] is None or chances[1] is None else np.abs(chances[0] - chances[1])
    return row_page(first.sample, first.predicted() != second.predicted(), distance, start, limit)


def correct_by_holm(family: Sequence[Comparison]) -> None:
    tested = sorted(((c.p_value, place) for place, c in enumerate(family) if c.p_value is not None))
    running = 0.0
    for rank, (p_value, place) in enumerate(tested):
        running = family[place].p_holm = max(running, min(1.0, (len(tested) - rank) * p_value))
