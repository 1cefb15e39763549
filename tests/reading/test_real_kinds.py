"""Tables with more columns than the truth and one model, as projects save them."""

import numpy as np
import pytest

import fourfold
from tests.reading.test_evidence import ACCURACY, CALLED, CLASS, NAMES, PROBA, ROW, TOP, P, Y, csv

pytestmark = pytest.mark.filterwarnings("ignore::fourfold.ReportWarning")

WORDS = np.array(["keep", "discard", "recheck"])


def read(columns):
    report = fourfold.from_file(csv(columns)).to_dict()
    accuracies = {name: model["metrics"]["accuracy"]["value"] for name, model in report["models"].items()}
    return accuracies, [note["code"] for note in report["note_details"]], " ".join(report["notes"])


@pytest.mark.parametrize(
    "columns",
    [
        {"plan": NAMES[ROW % 3], "LapseFlag": Y, "pred_spend": ROW * 7.5, "p_lapse": P},
        {"plan": NAMES[ROW % 3], "has_lapse": Y, "lapse_probability": P},
        {
            "kind": np.where(Y, "wild", "tame"),
            "model": np.where(Y, "wild", NAMES[ROW % 3]),
            "document_id": ROW * 3,
            ".pred_class": np.where(CALLED, "wild", "tame"),
        },
        {"target": np.where(Y, NAMES[ROW % 3], "-"), "class_id": Y, "prediction": CALLED},
    ],
    ids=",".join,
)
def test_the_truth_is_what_was_predicted(columns):
    assert list(read(columns)[0].values()) == [0.8]


def test_a_truth_in_other_words_is_not_replaced_by_an_unrelated_column():
    columns = {"target": NAMES[CLASS], "class_id": np.arange(240) // 80, "prediction": TOP}
    with pytest.raises(fourfold.InputError, match="same names"):
        read(columns)


@pytest.mark.parametrize(
    "others",
    [{"latency_seconds": P, "estimated_cost_usd": P / 90}, {"harm_score": ROW % 5 + 1}],
    ids=",".join,
)
def test_columns_that_name_the_classes_are_models(others):
    baseline = np.where(ROW < 10, 2, Y)
    columns = {"gold": WORDS[Y], "system": WORDS[CALLED], "baseline": WORDS[baseline]}
    assert read(columns | others)[0] == {"system": 0.8, "baseline": 0.75}


def test_a_model_that_sometimes_fails_to_answer_is_not_dropped():
    second = np.where(np.arange(240) < 24, "error", NAMES[CLASS])
    columns = {"gold": NAMES[CLASS], "first": NAMES[TOP], "second": second, "score": PROBA.max(axis=1)}
    assert read(columns)[0] == pytest.approx({"first": ACCURACY, "second": 0.9})


def test_labels_beside_several_scores_are_accounted_for():
    columns = {"y": Y, "prob_tree": P, "prob_net": P[::-1], "pred_tree": CALLED}
    models, codes, _ = read(columns)
    assert list(models) == ["prob_tree", "prob_net"]
    assert "other_threshold" not in codes
    models, _, text = read(columns | {"pred_net": P[::-1] > 0.8, "pred_rule": ROW % 2})
    assert list(models) == ["prob_tree", "prob_net", "pred_rule"]
    assert "for “prob_net”. “pred_net” differs" in text


@pytest.mark.parametrize("threshold", [0.5, 0.3])
def test_labels_beside_a_score_for_each_class_are_accounted_for(threshold):
    _, codes, _ = read({"predict": (threshold <= P).astype(int), "p0": 1 - P, "p1": P, "label": Y})
    assert ("other_threshold" in codes) == (threshold != 0.5)


def test_the_head_of_a_tibble():
    lines = ["# A tibble: 3 × 2", "  truth .pred_class", "  <fct> <fct>", "1 yes yes", "2 no yes", "3 no no"]
    counts = fourfold.from_file("".join(f"#> {line}\n" for line in lines).encode()).counts
    assert (counts.tp, counts.fp, counts.fn, counts.tn) == (1, 1, 0, 1)


def test_a_slip_among_true_labels_of_0_and_1_is_no_class():
    columns = {"y": np.where(ROW == 4, "about 0", Y), "pred": CALLED}
    with pytest.raises(fourfold.InputError, match=r"“about 0” \(line 6\)"):
        read(columns)
    assert len(fourfold.from_file(csv(columns), task="multiclass").labels) == 3
    rare = np.where(ROW == 4, "neutral", np.where(Y, "positive", "negative"))
    assert len(fourfold.from_file(csv({"y": rare, "pred": rare[::-1]})).labels) == 3


def test_an_empty_column_in_the_file_of_labels_is_named():
    with pytest.raises(fourfold.InputError, match="“sold” is empty"):
        fourfold.from_file(csv({"id": ROW + 7, "sold": CALLED}), labels=csv({"id": ROW + 7, "sold": ""}))


@pytest.mark.parametrize("option", [{"strict": True}, {"text": "note"}, {"sentence": "note"}])
def test_a_choice_for_another_task_is_refused(option):
    for rows in (b"y_true,y_pred,note\n1,1,x\n0,1,y\n", b"y_true,y_pred,note\na|b,a,x\na,b,y\nb,b,z\n"):
        with pytest.raises(fourfold.InputError, match="named entities") as raised:
            fourfold.from_file(rows, **option)
        assert raised.value.where in option


def test_a_score_that_is_meant_as_it_runs_is_tested():
    rows = csv({"y_true": Y, "score_a": P, "score_b": 1 - P[::-1] / 9 - P / 2})
    assert fourfold.from_file(rows).comparisons[0].p_value is None
    report = fourfold.from_file(rows, keep_direction=True)
    assert report.comparisons[0].p_value < 0.001
    assert "wrong_direction" not in [note.code for note in report.note_details]
