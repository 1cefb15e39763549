"""Labels, missing values and the positive class, through the in-memory entry."""

import numpy as np
import pytest

from fourfold.errors import InputError
from fourfold.predictions.reading import cases_from_columns


def accuracy(cases):
    predicted = cases.models[0].predicted
    return np.mean((predicted == cases.actual)[predicted >= 0])


@pytest.mark.parametrize(
    "predicted",
    [["1.0", "0.0", "0.0", "0.0"], [True, False, False, False], [" Yes", "no", "NO", "no "]],
)
def test_spellings_of_yes_and_no_are_merged(predicted):
    cases = cases_from_columns([1, 0, 1, 0], predicted=predicted)
    assert (cases.labels, cases.positive, accuracy(cases)) == (["0", "1"], 1, 0.75)
    assert "spellings were merged" in cases.notes[0]


def test_none_is_a_class_except_beside_a_yes_and_a_no():
    cases = cases_from_columns(
        ["None", "None", "Mild", "Severe"], predicted=["None", "Mild", "Mild", "Severe"]
    )
    assert (len(cases.actual), accuracy(cases)) == (4, 0.75)
    cases = cases_from_columns(["None", "True", "False"], predicted=["True", "True", "False"])
    assert (cases.labels, cases.positions.tolist()) == (["False", "True"], [1, 2])


@pytest.mark.parametrize("blank", ["", "NA", "NaN", "null", "#N/A", None, np.nan])
def test_a_row_without_a_true_label_is_left_out(blank):
    cases = cases_from_columns([1, 0, blank, 1], predicted=[1, 0, 1, 0])
    assert (cases.rows_read, cases.actual.tolist()) == (4, [1, 0, 1])
    assert "1 row has no true label" in cases.notes[0]
    assert "position 2" in cases.notes[0]


def test_missing_text_can_be_a_class():
    assert cases_from_columns(["EU", "NA", "AS"], predicted=["EU"] * 3, missing="").labels == [
        "AS",
        "EU",
        "NA",
    ]


def test_blank_predictions_stay():
    cases = cases_from_columns([1, 1, 1, 1, 0, 0], predicted=[1, 1, None, 0, 0, None])
    assert cases.models[0].predicted.tolist() == [1, 1, -1, 0, 0, -1]


def test_one_class_is_still_a_pair():
    cases = cases_from_columns([0] * 7, predicted=[0] * 7)
    assert (cases.labels, cases.positive, cases.actual.tolist()) == (["0", "1"], 1, [0] * 7)


def test_numeric_labels_sort_as_numbers():
    assert cases_from_columns([10, 2, 1], predicted=["2", "2.0", "10"]).labels == ["1", "2", "10"]


@pytest.mark.parametrize(
    ("labels", "column", "positive"),
    [
        ([0, 1], "s", "1"),
        ([-1, 1], "s", "1"),
        (["Yes", "No"], "s", "Yes"),
        (["negative", "POSITIVE"], "s", "POSITIVE"),
        (["Good", "Poor"], "p_poor", "Poor"),
        (["Good", "Poor"], "Prob(Good)", "Good"),
        ([0, 1], "model_0", "1"),
        ([0, 1], "prob_0", "0"),
    ],
)
def test_the_positive_class_is_found(labels, column, positive):
    cases = cases_from_columns(labels, scores={column: [0.2, 0.7]})
    assert cases.labels[cases.positive] == positive


@pytest.mark.parametrize("labels", [["Good", "Poor"], [1, 2], ["M", "F"], ["a", "b", "c"]])
def test_otherwise_it_asks(labels):
    with pytest.raises(InputError, match="Which class is positive") as caught:
        cases_from_columns(labels, scores=range(len(labels)))
    assert caught.value.where == "positive"


def test_class_scores_follow_their_names_or_the_sorted_labels():
    truth = ["dog", "cat", "owl"]
    named = cases_from_columns(truth, class_scores={"p_owl": [3] * 3, "p_cat": [1] * 3, "p_dog": [2] * 3})
    unnamed = cases_from_columns(truth, scores=[[1, 2, 3]] * 3)
    assert named.models[0].class_scores.tolist() == unnamed.models[0].class_scores.tolist() == [[1, 2, 3]] * 3


def test_counts_weights_groups_and_clusters_follow_the_rows_kept():
    cases = cases_from_columns(
        [1, None, 0, 1],
        scores=[0.9, 0.5, 0.1, 0.6],
        count=[2, 3, 4, 5],
        weight=[0.5, 1, 1.5, 2],
        by=["b", "c", " B", None],
        cluster=[7, 8, 7, 9],
    )
    assert (cases.counts.tolist(), cases.weights.tolist()) == ([2, 4, 5], [0.5, 1.5, 2])
    assert (cases.groups.names, cases.groups.codes.tolist()) == (["b", "(missing)"], [0, 0, 1])
    assert (cases.clusters.names, cases.clusters.codes.tolist()) == (["7", "9"], [0, 0, 1])
