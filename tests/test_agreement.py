"""Random tables and predictions, through the public interface, against scikit-learn and statsmodels.

The checks take a seed, so that a longer run is a loop over more of them.
"""

import warnings

import numpy as np
import pytest
from sklearn import metrics
from statsmodels.stats.contingency_tables import Table2x2, mcnemar
from statsmodels.stats.proportion import proportion_confint

import fourfold


def assert_agrees(results, expected, seed):
    """The other tools put a stand-in, such as 0, where Fourfold has no value."""
    for metric, value in expected.items():
        result = results[metric]
        if result.value is None:
            assert result.status == "undefined", (seed, metric)
            assert value == 0 or not np.isfinite(value), (seed, metric)
            continue
        assert result.value == pytest.approx(value, rel=1e-8, abs=1e-10), (seed, metric)
        if result.low is not None:
            assert result.low - 1e-12 <= result.value <= result.high + 1e-12, (seed, metric)


def of_two_classes(actual, called, weight, beta=2):
    rows = {"y_true": actual, "y_pred": called, "sample_weight": weight}
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(**rows, labels=[0, 1], zero_division=0)
    return {
        "precision": precision[1],
        "recall": recall[1],
        "f1": f1[1],
        "npv": precision[0],
        "specificity": recall[0],
        "accuracy": metrics.accuracy_score(**rows),
        "fbeta": metrics.fbeta_score(**rows, beta=beta, zero_division=0),
        "mcc": metrics.matthews_corrcoef(**rows),
        "kappa": metrics.cohen_kappa_score(actual, called, sample_weight=weight),
    }


def check_table(seed):
    rng = np.random.default_rng(seed)
    cells = rng.integers(0, 10 ** rng.integers(1, 8, 4)) * (rng.random(4) > 0.1)
    cells[seed % 4] += not cells.any()
    tp, fp, fn, tn = cells
    beta, level = rng.choice([0.5, 2, 3.7]), rng.choice([0.9, 0.95, 0.99])
    interval, method = [("wilson", "wilson"), ("exact", "beta")][seed % 2]
    report = fourfold.from_counts(tp=tp, fp=fp, fn=fn, tn=tn, beta=beta, level=level, interval=interval)
    expected = of_two_classes([1, 0, 1, 0], [1, 1, 0, 0], cells.astype(float), beta)
    if cells.all():
        table = Table2x2([[tp, fn], [fp, tn]])
        expected |= {"dor": table.oddsratio, "lr_positive": table.riskratio}
    assert_agrees(report, expected, seed)
    shares = {"precision": (tp, fp), "recall": (tp, fn), "specificity": (tn, fp), "npv": (tn, fn)}
    for metric, (right, wrong) in (shares | {"accuracy": (tp + tn, fp + fn)}).items():
        if right + wrong:
            bounds = proportion_confint(right, right + wrong, 1 - level, method)
            assert (report[metric].low, report[metric].high) == pytest.approx(bounds, 1e-7, 1e-13), seed


def amounts(rng, rows):
    """Fourfold's keyword, and the same as scikit-learn's weights."""
    counts, weights = rng.integers(1, 6, rows), rng.random(rows) * 3 + 0.01
    return [({}, np.ones(rows)), ({"count": counts}, counts), ({"weight": weights}, weights)][rng.integers(3)]


def check_scores(seed):
    rng = np.random.default_rng(seed)
    rows = rng.integers(2, 200)
    actual = (rng.random(rows) < rng.choice([0, 0.05, 0.3, 0.5, 0.5, 0.9, 1])).astype(int)
    risk = (1 / (1 + np.exp(-rng.normal(actual - 0.5)))).round(rng.choice([1, 2, 9])).clip(0.01, 0.99)
    given, weight = amounts(rng, rows)
    has_both, sign = 0 < actual.sum() < rows, rng.choice([1, 1, -1])
    rules = [0.3 * sign, "youden", "f1", "recall=0.8", "specificity=0.1"]
    rule = rules[rng.integers(5) * has_both]
    false_rate, true_rate, _ = metrics.roc_curve(actual, risk, sample_weight=weight, drop_intermediate=False)
    if rule == "specificity=0.1" and min(false_rate[true_rate > 0]) > 0.9 - 1e-9:
        return
    report = fourfold.from_predictions(
        actual, y_score=risk * sign, lower_is_positive=sign < 0, threshold=rule, **given
    )
    expected = of_two_classes(actual, (risk >= report.threshold * sign).astype(int), weight)
    if has_both:
        expected["roc_auc"] = metrics.roc_auc_score(actual, risk, sample_weight=weight)
        expected["average_precision"] = metrics.average_precision_score(actual, risk, sample_weight=weight)
    if sign > 0:
        expected["brier"] = metrics.brier_score_loss(actual, risk, sample_weight=weight, labels=[0, 1])
        expected["log_loss"] = metrics.log_loss(actual, risk, sample_weight=weight, labels=[0, 1])
    assert_agrees(report, expected, seed)
    if rule == "youden":
        assert report["youden"].value == pytest.approx(max((true_rate - false_rate)[1:]), abs=1e-12), seed
    elif rule == "f1":
        precision, recall, _ = metrics.precision_recall_curve(actual, risk, sample_weight=weight)
        assert report["f1"].value == pytest.approx(np.nanmax(2 / (1 / precision + 1 / recall))), seed
    elif rule == "recall=0.8":
        assert report["fpr"].value == pytest.approx(min(false_rate[true_rate >= 0.8 - 1e-12])), seed
    elif rule == "specificity=0.1":
        assert report["recall"].value == pytest.approx(max(true_rate[false_rate <= 0.9 + 1e-12])), seed
    else:
        assert report.threshold == rule


def check_classes(seed):
    rng = np.random.default_rng(seed)
    rows, classes = rng.integers(30, 200), rng.integers(3, 8)
    actual = rng.permutation(np.arange(rows) % (classes - seed // 3 % 2))
    scores = np.exp(rng.normal(np.eye(classes)[actual]))
    scores /= scores.sum(axis=1, keepdims=True)
    called, labels = scores.argmax(axis=1), range(classes)
    given, weight = amounts(rng, rows)
    report = fourfold.from_predictions(actual, class_scores=dict(enumerate(scores.T)), **given)
    pair = {"y_true": actual, "y_pred": called, "sample_weight": weight}
    expected = {
        "accuracy": metrics.accuracy_score(**pair),
        "balanced_accuracy": metrics.balanced_accuracy_score(**pair),
        "mcc": metrics.matthews_corrcoef(**pair),
        "log_loss": metrics.log_loss(actual, scores, sample_weight=weight, labels=labels),
        "roc_auc": np.mean(
            [metrics.roc_auc_score(actual == k, scores[:, k], sample_weight=weight) for k in set(actual)]
        ),
    }
    for name, rule in {"kappa": None, "kappa_linear": "linear", "kappa_quadratic": "quadratic"}.items():
        expected[name] = metrics.cohen_kappa_score(
            actual, called, labels=labels, weights=rule, sample_weight=weight
        )
    for average in ("macro", "micro", "weighted"):
        values = metrics.precision_recall_fscore_support(**pair, average=average, zero_division=0)
        expected |= {f"{average}_{name}": value for name, value in zip(("precision", "recall", "f1"), values)}
    assert_agrees(report, expected, seed)


def check_two_models(seed):
    rng = np.random.default_rng(seed)
    actual = rng.integers(0, 2, rng.integers(10, 200))
    right = rng.random((2, len(actual))) < rng.uniform(0.5, 1, (2, 1))
    report = fourfold.from_predictions(actual, dict(zip("ab", np.where(right, actual, 1 - actual))))
    found = next(row for row in report.to_dict()["comparisons"] if row["metric"] == "accuracy")
    table = metrics.confusion_matrix(*right, labels=[False, True])
    assert found["value"] == pytest.approx(right[0].mean() - right[1].mean()), seed
    assert found["p_value"] == pytest.approx(mcnemar(table).pvalue), seed


@pytest.mark.parametrize("check", [check_table, check_scores, check_classes, check_two_models])
def test_agreement(check):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="sklearn|statsmodels|numpy|tests")
        for seed in range(20):
            check(seed)
