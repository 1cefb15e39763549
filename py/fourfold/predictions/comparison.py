"""Paired differences between models, on the rows that both scored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import sqrt

from fourfold.changes import change
from fourfold.intervals import z_score
from fourfold.intervals.tails import beta_tail, two_sided_p
from fourfold.metrics.metric import Measure
from fourfold.predictions import bounds
from fourfold.predictions.binary import BinaryModel
from fourfold.predictions.cases import Floats
from fourfold.predictions.disagreement import Agreement, Answers
from fourfold.predictions.model import ModelReport, has_prediction
from fourfold.predictions.sample import NO_VARIANCE, Estimate, Spread
from fourfold.result import UNDEFINED, Result

# With fewer cases of a class, DeLong's normal test rejects too often, and Student's t takes over.
FEW_FOR_DELONG = 40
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
        return outcome(*mcnemar(Answers(first, second).agreement(_class_of(measure, first)), level))
    for model, estimate in zip((first, second), estimates):
        if model.name not in influences:
            influences[model.name] = estimate.influence()
    value = estimates[0].value - estimates[1].value
    spread = sample.spread(influences[first.name] - influences[second.name])
    if spread.variance < NO_VARIANCE:
        return outcome(*_without_spread(measure, first.result(measure), second.result(measure)))
    method = bounds.influence_method(sample)
    if measure.id == "roc_auc" and sample.is_simple and isinstance(first, BinaryModel):
        # DeLong's influences already allow for the size of each class.
        variance = spread.variance * (1 - 1 / sample.size)
        if sample.tally(sample.actual, 2).min() < FEW_FOR_DELONG:
            spread, method = Spread(variance, spread.freedom), "delong_t"
        else:
            spread, method = Spread(variance), "delong"
    half, widest = bounds.margin(spread, level), measure.range[1] - measure.range[0]
    result = Result(value, max(value - half, -widest), min(value + half, widest), method)
    return outcome(result, two_sided_p(value / sqrt(spread.variance), spread.freedom))


def _class_of(measure: Measure, model: ModelReport) -> int | None:
    """The actual class that recall or specificity is a share of."""
    if measure.id == "accuracy" or not isinstance(model, BinaryModel):
        return None
    return model.positive if measure.id == "recall" else 1 - model.positive


def _without_spread(measure: Measure, first: Result, second: Result) -> tuple[Result, float | None]:
    """No row moves the difference, as with identical models, so each model's own interval bounds it."""
    if first.low is None or second.low is None:
        result = Result((first.value or 0) - (second.value or 0))
    else:
        result = change(measure, first, second)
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


def correct_by_holm(family: Sequence[Comparison]) -> None:
    tested = sorted(((c.p_value, place) for place, c in enumerate(family) if c.p_value is not None))
    running = 0.0
    for rank, (p_value, place) in enumerate(tested):
        running = family[place].p_holm = max(running, min(1.0, (len(tested) - rank) * p_value))
