"""The calibration fit where probabilities include 0 and 1, and with more than two classes."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit, logit
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression

from fourfold import from_predictions


def slope_of(truth, probabilities):
    fit = LogisticRegression(C=1e12, tol=1e-10, max_iter=1000).fit(logit(probabilities)[:, None], truth)
    return pytest.approx(fit.coef_[0, 0], rel=1e-4)


def votes(rows=600):
    """Calibrated shares of 20 trees."""
    random = np.random.default_rng(1)
    scores = (random.beta(0.4, 0.4, rows) * 20).round() / 20
    return (random.random(rows) < scores).astype(int), scores


def certain_notes(report):
    return {
        note.values["score"]: note.values for note in report.note_details if note.code == "certain_scores"
    }


@pytest.mark.parametrize("options", [{}, {"weight": np.full(600, 3.0)}])
def test_certain_answers_that_were_right_add_nothing_to_the_fit(options):
    truth, scores = votes()
    report, inner = from_predictions(truth, y_score=scores, **options), (scores > 0) & (scores < 1)
    slope = report["calibration_slope"]
    assert slope.value == slope_of(truth[inner], scores[inner])
    assert 0.7 < slope.low < 1 < slope.high < 1.4
    assert certain_notes(report)[0] == {
        "score": 0,
        "cases": (scores == 0).sum(),
        "wrong": 0,
        "moved_by": None,
    }


def test_certain_answers_that_were_wrong_count_against_the_model():
    truth, scores = votes()
    truth[np.flatnonzero(scores == 0)[:20]] = 1
    truth[np.flatnonzero(scores == 1)[0]] = 0
    report, at_one = from_predictions(truth, y_score=scores), 1 / (scores == 1).sum()
    assert report["calibration_slope"].value == slope_of(truth, scores.clip(0.025, 1 - at_one))
    assert report["calibration_slope"].high < 1
    assert [found["moved_by"] for found in certain_notes(report).values()] == pytest.approx([0.025, at_one])


@pytest.mark.parametrize("shape", ["usual", "tied", "weighted", "steep beside outliers"])
def test_many_rows_get_the_same_fit_as_in_statsmodels(shape):
    random, slope = np.random.default_rng(3), 300 if shape == "steep beside outliers" else 1.5
    logits = random.normal(size=70_000) * 2 / slope
    truth = (random.random(len(logits)) < expit(slope * logits - 1)).astype(int)
    if shape == "steep beside outliers":
        logits[:2], truth[:2] = (-30, 30), (0, 1)
    scores = expit(logits).round(2).clip(0.01, 0.99) if shape == "tied" else expit(logits)
    weights = random.integers(1, 5, len(truth)) if shape == "weighted" else None
    report = from_predictions(truth, y_score=scores, weight=weights)
    with np.errstate(over="ignore"):
        line, level = (
            sm.GLM(truth, columns, sm.families.Binomial(), offset, freq_weights=weights).fit(tol=1e-12)
            for columns, offset in (
                (sm.add_constant(logit(scores)), None),
                (np.ones(len(truth)), logit(scores)),
            )
        )
    assert report["calibration_slope"].value == pytest.approx(line.params[1], rel=1e-8)
    assert report["calibration_intercept"].value == pytest.approx(level.params[0], abs=1e-8)
    if weights is None:
        assert report["calibration_slope"].low == pytest.approx(line.conf_int()[1, 0], rel=1e-6)


def test_with_more_classes_the_top_probability_is_judged():
    random = np.random.default_rng(2)
    scores = random.dirichlet([1, 1, 1], 500)
    truth = (random.random((500, 1)) > scores.cumsum(axis=1)).sum(axis=1)
    report, is_right = from_predictions(truth, y_score=scores), scores.argmax(axis=1) == truth
    [model] = report.to_dict()["models"].values()
    shares, _ = calibration_curve(is_right, scores.max(axis=1), n_bins=10)
    assert [part["fraction_positive"] for part in model["calibration_curve"]] == pytest.approx(shares)
