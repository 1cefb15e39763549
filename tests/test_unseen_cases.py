"""Intervals that allow for what a sample has not met: hard cases, heavy rows and rare classes."""

from itertools import product

import numpy as np
import pytest
from scipy import stats

from fourfold import from_matrix, from_predictions
from fourfold.core.intervals.binomial import beta_bounds


def beta_interval(mean, variance):
    size = mean * (1 - mean) / variance - 1
    return pytest.approx(stats.beta.interval(0.95, mean * size, (1 - mean) * size), rel=1e-6)


def ends(result):
    return result.low, result.high


@pytest.mark.parametrize("level", [0.5, 0.95, 0.999999])
def test_beta_quantiles_agree_with_scipy(level):
    for a, b in product((0.25, 0.8, 3, 700, 2e5), repeat=2):
        assert beta_bounds(a, b, level) == pytest.approx(stats.beta.interval(level, a, b), rel=1e-5)


def test_the_auc_interval_follows_its_description():
    random = np.random.default_rng(1)
    positives, negatives = random.normal(1.5, size=12), random.normal(size=80)
    wins = positives[:, None] > negatives
    auc = centre = wins.mean()
    variance = 0
    for placements in (wins.mean(axis=1), wins.mean(axis=0)):
        share = 0.5 / (len(placements) + 0.5)
        centre += share * (0.5 - auc)
        variance += placements.var(ddof=1) / len(placements) + 2 * share**2 * ((0.5 - auc) ** 2 + 1 / 12)
    report = from_predictions([1] * 12 + [0] * 80, y_score=np.append(positives, negatives))
    assert ends(report["roc_auc"]) == beta_interval(centre, variance)


def test_a_brier_score_without_events_allows_for_some():
    report = from_predictions([0] * 199 + [1], y_score=[0.01] * 199 + [0.99])
    # Jeffreys' upper bound for no mistakes in 200 is 1.25%.
    assert report["brier"].value == pytest.approx(0.0001)
    assert report["brier"].high == pytest.approx(0.0125, rel=0.05)


def weighted(*cells):
    """From the rows and the weight of TP, FP, FN and TN."""
    rows, weights = zip(*cells)
    actual, predicted = np.repeat([1, 0, 1, 0], rows), np.repeat([1, 1, 0, 0], rows)
    return from_predictions(actual, predicted, weight=np.repeat(weights, rows))


def test_a_miss_that_was_not_seen_weighs_as_much_as_other_negative_screens():
    screened, plain = (
        weighted((80, 1), (300, 1), (0, 20), (480, 20)),
        weighted((80, 1), (300, 1), (0, 1), (9, 1)),
    )
    assert screened["recall"].low < 0.8 < 0.95 < plain["recall"].low
    assert ends(screened["precision"]) == pytest.approx(ends(plain["precision"]))


def test_sampling_the_negatives_leaves_recall_and_specificity_alone():
    sampled, plain = (weighted((80, 1), (30, weight), (0, 1), (480, weight)) for weight in (100, 1))
    for name in ("recall", "specificity"):
        assert ends(sampled[name]) == pytest.approx(ends(plain[name]))


def test_models_are_not_tested_when_one_cluster_holds_every_positive():
    random = np.random.default_rng(2)
    cluster = np.arange(400) // 40
    actual = (cluster == 0) * 1
    scores = {"a": 3 * actual + random.normal(size=400), "b": actual + random.normal(size=400)}
    report = from_predictions(actual, y_score=scores, cluster=cluster)
    found = report.to_dict()["comparisons"][0]
    assert (found["metric"], found["p_value"], found["low"]) == ("roc_auc", None, None)
    assert "one cluster" in found["reason"]
    assert report.models["a"]["roc_auc"].low < 0.5


@pytest.mark.parametrize("has_weights", [False, True])
def test_pooling_small_clusters_changes_no_class_interval(has_weights, monkeypatch):
    random = np.random.default_rng(3)
    cluster = np.minimum(random.integers(0, 900, 3000), 850)
    actual = random.integers(0, 12, 851)[cluster]
    predicted = np.where(random.random(851)[cluster] * random.random(3000) < 0.6, actual, cluster % 12)
    weight = random.lognormal(size=3000) if has_weights else None

    def bounds():
        report = from_predictions(actual, predicted, cluster=cluster, weight=weight).to_dict()
        metrics = report["models"]["y_pred"]["classes"]["5"]["metrics"]
        return [metrics[id][end] for id in ("recall", "specificity", "npv", "mcc") for end in ("low", "high")]

    pooled = bounds()
    monkeypatch.setattr("fourfold.rows.class_rows._LARGE", 1000)
    assert pooled != bounds() == pytest.approx(pooled, abs=1e-4)


def test_many_classes_of_one_case_leave_a_macro_average_uncertain():
    many, few = np.diag([500] + [1] * 30), np.diag([500] + [30] * 30)
    assert from_matrix(many)["macro_f1"].low < 0.7 < 0.98 < from_matrix(few)["macro_f1"].low
