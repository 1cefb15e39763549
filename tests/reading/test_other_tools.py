"""Tables as other tools and people lay them out, where a likely guess would be a wrong result."""

import enum
import io

import numpy as np
import pandas as pd
import pytest

import fourfold
from fourfold.errors import InputError
from tests.reading.forms import SCORES, TRUTH

Y, P = np.array(TRUTH), np.array(SCORES)
CALLED = (P >= 0.5).astype(int)
CONFIDENCE, NOISE = np.maximum(P, 1 - P), np.arange(40) % 5 + 1
AUC, COUNTS = 0.8746803069, {"tp": 11, "fp": 2, "fn": 6, "tn": 21}


def named(codes, *labels):
    return np.array(labels)[codes]


def report(columns, **choices):
    return fourfold.from_file(pd.DataFrame(columns).to_csv(index=False).encode(), **choices).to_dict()


def only_model(columns, **choices):
    (model,) = report(columns, **choices)["models"].values()
    return model


@pytest.mark.parametrize(
    "columns",
    [
        {"income": Y, "Scored Labels": CALLED, "Scored Probabilities": P},
        {"Partner": NOISE % 2, "Churn": Y, "churn_probability": P},
        {"Biopsy": Y, "AI diagnosis": CALLED},
        {"Pathology": Y, "Test outcome": CALLED},
        {"Disease": named(Y, "Absent", "Present"), "Test": named(CALLED, "Not detected", "Detected")},
        {"Reference": named(Y, "-ve", "+ve"), "Test": named(CALLED, "Non-reactive", "Reactive")},
        {"Outcome": Y, "Weight": NOISE + 70, "Score": P},
        {"gold": Y, "prediction": CALLED, "log_prob": np.log(CONFIDENCE)},
        {"gold": Y, "prediction": CALLED, "confidence": NOISE},
        {"label": Y, "gpt": CALLED, "match": Y == CALLED},
        {"label": Y, "prediction": CALLED, "prediction_correct": Y == CALLED},
        {"label": Y, "pred": CALLED, "pred_text": named(CALLED, "ham", "spam")},
        {"y_true": Y, "bert": CALLED, "score": CONFIDENCE},
        {"true_score": Y, "predicted_score": CALLED},
        *(
            {"actual": [1, 0, 1, 0], "predicted": [1, 1, 0, 0], name: COUNTS.values()}
            for name in ("size", "0", "Number of patients")
        ),
    ],
    ids=",".join,
)
def test_the_forty_cases_are_found(columns):
    assert only_model(columns)["counts"] == COUNTS


@pytest.mark.parametrize(
    "columns",
    [
        {"sentiment": Y, "label": CALLED, "score": CONFIDENCE},
        {"default": Y, "Label": CALLED, "Score": P},
        {"PCR": Y, "Test outcome": CALLED},
    ],
    ids=",".join,
)
def test_a_label_that_may_be_the_models_own_is_a_question(columns):
    with pytest.raises(InputError, match="Which column has the true labels"):
        report(columns)
    assert only_model(columns, actual=next(iter(columns)))["counts"] == COUNTS


@pytest.mark.parametrize(
    ("columns", "models"),
    [
        ({"y_test": Y, "Forest": CALLED, "Tree": NOISE % 2}, ["Forest", "Tree"]),
        ({"y": Y, "tree_pred": NOISE % 2, "forest_prob": P}, ["forest_prob", "tree_pred"]),
        ({"y": NOISE, "top1": NOISE[::-1], "top1_prob": P}, ["top1"]),
    ],
)
def test_which_models_are_found(columns, models):
    assert list(report(columns)["models"]) == models


@pytest.mark.parametrize(
    ("columns", "note"),
    [
        ({"model": named(NOISE % 2, "a", "b"), "y": Y, "score": P}, "pooled, whatever their “model”"),
        ({"y": Y, "forest_prob": P, "svm_score": 9 * P - 4}, "Not used: “svm_score”"),
    ],
)
def test_what_was_passed_over_is_said(columns, note):
    assert note in " ".join(report(columns)["notes"])


def test_class_scores_with_short_names_are_not_matched_in_order():
    scores = {"p_pos": [0.8, 0.1, 0.1], "p_neu": [0.1, 0.8, 0.1], "p_neg": [0.1, 0.1, 0.8]}
    model = only_model({"label": ["positive", "neutral", "negative"]} | scores)
    assert model["metrics"]["accuracy"]["value"] == 1
    with pytest.raises(InputError, match="cannot be matched"):
        report({"label": ["good", "fair", "bad"]} | scores)


@pytest.mark.parametrize(("actual", "predicted"), [(Y + 1, CALLED), (Y, 2 * CALLED - 1), (NOISE, NOISE - 1)])
def test_two_numberings_of_the_classes_are_refused(actual, predicted):
    with pytest.raises(InputError, match="same names"):
        fourfold.from_predictions(actual, predicted)


def test_predicted_labels_need_no_positive_class():
    model = only_model({"answer": named(Y, "A", "B"), "response": named(CALLED, "(A)", "B.")})
    assert model["classes"]["B"]["counts"] == COUNTS


def test_numpy_writes_its_header_as_a_comment_to_a_text_file():
    file = io.StringIO()
    np.savetxt(file, np.c_[Y, P], header="y_true y_score")
    file.seek(0)
    assert fourfold.from_file(file)["roc_auc"].value == pytest.approx(AUC)


def test_a_data_frame_of_predict_proba_is_one_model():
    assert fourfold.from_predictions(Y, y_score=pd.DataFrame(np.c_[1 - P, P]))[
        "roc_auc"
    ].value == pytest.approx(AUC)
    assert len(fourfold.from_predictions(Y, y_score=pd.DataFrame(np.c_[P**2, P])).models) == 2


def test_a_text_enum_is_its_value():
    answers = list(enum.Enum("Answer", {"A": "no", "B": "yes"}, type=str))
    found = fourfold.from_predictions([answers[y] for y in Y], named(CALLED, "no", "yes"))
    assert found["accuracy"].value == 0.8


def test_series_in_different_orders_get_a_note():
    found = fourfold.from_predictions(pd.Series(Y), pd.Series(CALLED)[::-1])
    assert "matched by position" in found.to_dict()["notes"][0]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"y_pred": [0.2, 0.7]}, "^predicted: .* Give it as a score"),
        ({"y_score": [20, 70], "threshold": "50%"}, "^threshold: .* without the %"),
        ({"y_score": [{"score": 0.2}, {"score": 0.7}]}, "^score: .* not dict"),
    ],
)
def test_a_wrong_argument_is_named(given, message):
    with pytest.raises(InputError, match=message):
        fourfold.from_predictions([0, 1], **given)
