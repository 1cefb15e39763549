"""Tables with more columns than the truth and one model, as projects save them."""

import numpy as np
import pytest

import fourfold
from tests.reading.test_evidence import ACCURACY, CALLED, CLASS, NAMES, PROBA, ROW, TOP, P, Y, csv, question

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


@pytest.mark.parametrize("output", [{"pred": CALLED}, {"prob": P}], ids=",".join)
@pytest.mark.parametrize("name", ["needs_human_review", "real_estate_loans", "is_manual"])
def test_a_word_for_truth_in_another_name_does_not_beat_the_label(name, output):
    with pytest.raises(fourfold.InputError, match=f"true labels: “{name}” or “label”"):
        read({"label": Y, name: ROW // 7 % 2} | output)


@pytest.mark.parametrize(
    "others",
    [
        {"obs": ROW + 1},
        {"expected_loss": ROW * 13},
        {"manual_step": NAMES[ROW % 3]},
        {"human_verified": ROW // 7 % 2},
        {"true_positive": Y & CALLED},
    ],
    ids=",".join,
)
def test_what_is_evidently_no_truth_is_passed_over(others):
    assert read({"label": Y, "pred": CALLED} | others)[0] == {"pred": 0.8}


def test_the_label_may_be_the_answer():
    assert list(read({"actual_churn": Y, "label": CALLED, "prob": P})[0].values()) == [0.8]
    assert list(read({"correct_answer": NAMES[CLASS], "answer": NAMES[TOP]})[0]) == ["answer"]
    marked = {"gold": NAMES[CLASS], "answer": NAMES[TOP], "correct_answer": CLASS == TOP}
    assert list(read(marked)[0]) == ["answer"]
    with pytest.raises(fourfold.InputError, match="Which column has the true labels"):
        read({"original_label": NAMES[CLASS], "label": NAMES[TOP]})


@pytest.mark.parametrize(
    "columns",
    [
        {"label": Y, "prob": P, "correct_class": Y == CALLED},
        {"label": CALLED, "expert_reviewed": Y},
        {"class": np.where(ROW // 7 % 2, "car", "bus"), "score": P, "is_true_positive": Y},
    ],
    ids=",".join,
)
def test_a_name_that_may_mean_either_is_a_question(columns):
    assert question(csv(columns)).where == "actual"


def test_a_mark_of_review_is_no_model():
    reviewed = {"y_true": Y, "human_verified": ROW // 7 % 2}
    assert "other_threshold" not in read(reviewed | {"prob": P})[1]
    assert read(reviewed | {"forest": CALLED})[0]["forest"] == 0.8


def test_one_probability_is_not_for_a_feature_of_three_classes():
    assert read({"class": NAMES[ROW % 3], "actual_default": Y, "prob": P})[0] == {"prob": 0.8}


@pytest.mark.parametrize(
    "content",
    [
        b"label,label\n0,1\n" + b"1,1\n0,0\n" * 10,
        b"label,label,seconds\nfir,oak,\n" + b"fir,fir,0.5\noak,oak,0.7\n" * 10,
    ],
    ids=["0 and 1", "words"],
)
def test_a_first_row_under_namesakes_is_no_header(content):
    assert fourfold.from_file(content, actual="1", predicted="2")["accuracy"].value == 20 / 21


def test_a_class_whose_probability_is_always_0_keeps_its_column():
    scores = {"fir": P, "oak": 0 * ROW, "yew": 1 - P}
    assert read({"obs": "fir"} | scores)[0] == {"class scores": CALLED.mean()}


def test_resamples_from_r():
    columns = {"id": [f"Fold{row % 5}" for row in ROW], ".row": ROW[::-1] + 1, "y": Y, ".pred_1": P}
    assert read(columns)[1].count("fold_offered") == 1
    assert "cluster_used" not in read(columns)[1]
    tuned = {name: np.tile(values, 2) for name, values in columns.items()} | {
        "mtry": np.repeat([2, 5], len(ROW))
    }
    assert {"cluster_used", "settings_pooled"} <= set(read(tuned)[1])
    assert list(fourfold.from_file(csv(tuned), model="mtry").models) == ["2", "5"]


def test_a_log_that_names_its_models_twice_is_not_called_pooled():
    columns = {"id": ROW // 2, "model": NAMES[ROW % 2], "provider": WORDS[ROW % 2], "y": Y[ROW // 2]}
    _, codes, text = read(columns | {"p0": 1 - P, "p1": P, "output_tokens": ROW % 2})
    assert "pooled" not in codes
    assert "output_tokens" not in text


@pytest.mark.parametrize(
    "text",
    [
        "+---+----+\n|y|pred|\n+---+----+\n|1|1|\n|0|1|\n|0|0|\n+---+----+\n",
        "| y | pred |\r\n|---|:---:|\r\n| 1 | 1 |\r\n| 0 | 1 |\r\n| 0 | 0 |\r\n",
        "inst#,y,pred\n1,1:yes,1:yes\n2,2:no,1:yes\n3,2:no,2:no\n",
    ],
)
def test_frames_and_numbered_classes(text):
    report = fourfold.from_file(text.encode(), actual="y", predicted="pred")
    assert report.counts.cells == (1, 1, 0, 1)
    assert report.to_dict()["rows"]["read"] == 3


def test_a_class_that_weka_writes_in_two_ways_is_one():
    rows = [
        "1 2:'red oak 1:white oa   +   0.6",
        "2 2:'red oak  2:red oak       1",
        "3 1:'white o 1:white oa  1",
    ]
    report = fourfold.from_file(
        "\n".join([" inst# actual predicted error prediction", *rows, "4 3:yew 3:yew 1"]).encode()
    )
    assert report.to_dict()["models"]["predicted"]["matrix"] == [[1, 0, 0], [1, 1, 0], [0, 0, 1]]


def test_a_margin_is_a_score_and_its_labels_are_cut_at_0():
    columns = {"y": Y, "decision_function": 4 * P - 2, "y_pred": CALLED}
    accuracies, codes, _ = read(columns)
    assert accuracies == {"decision_function": 0.8}
    assert "other_threshold" not in codes
    assert "other_threshold" in read(columns | {"y_pred": P > 0.7})[1]


@pytest.mark.parametrize("classes", [range(3), NAMES])
@pytest.mark.parametrize("index", [True, False])
def test_columns_of_two_levels_from_pandas(classes, index):
    halves = {"y_true": np.eye(3, dtype=int)[CLASS], "y_prob": PROBA}
    columns = {
        (half, name): table[:, at] for half, table in halves.items() for at, name in enumerate(classes)
    }
    assert fourfold.from_file(csv(columns, index=index))["accuracy"].value == ACCURACY


def test_a_name_in_only_the_upper_of_two_header_rows():
    columns = {(model, "pred"): CALLED for model in ("old", "new")} | {("label", ""): Y}
    columns |= {(model, "proba"): P for model in ("old", "new")}
    assert read(columns)[0] == {"old proba": 0.8, "new proba": 0.8}


def test_a_feature_named_like_a_label_does_not_hide_the_truth():
    columns = {"job_status": NAMES[ROW % 3], "left": Y, ".pred_class": CALLED}
    assert question(csv(columns)).answers == ["left", "job_status"]


def test_a_confidence_does_not_make_classes_a_pass_or_fail_log():
    columns = {"label": CLASS, "pred": TOP, "confidence": PROBA.max(axis=1), "correct": CLASS == TOP}
    assert read(columns)[0] == {"pred": ACCURACY}


def test_the_fields_of_a_case_in_the_harness_are_not_the_model():
    columns = {"doc_id": ROW, "doc.label": Y, "doc.score": P, "filtered_resps": "a", "acc": ROW % 4 > 0}
    assert read(columns)[0] == {"acc": 0.75}


def test_an_unknown_class_from_weka_is_missing():
    with pytest.raises(fourfold.InputError, match="all are missing"):
        fourfold.from_file(b"inst#,actual,predicted\n1,1:?,1:oak\n2,1:?,2:yew\n")


@pytest.mark.parametrize(
    "text",
    [
        "TP,FP,TN,FN\n40,3,50,7\n",
        "Run 2\rTP,FP,TN,FN,\r40,3,50,7,\r",
        "cell,count\nTN,50\nFP,3\nFN,7\nTP,40\n",
        "True Positives (TP): 40\nTrue Negatives (TN): 50\nFalse Positives (FP): 3\nFalse Negatives (FN): 7",
    ],
)
def test_four_named_counts_are_a_matrix(text):
    assert fourfold.from_matrix(text).matrix == [[50, 3], [7, 40]]


def test_a_first_count_that_is_not_available_is_no_header():
    assert fourfold.from_matrix(",ill,well\nill,n/a,5\nwell,6,80").matrix == [[0, 5], [6, 80]]


def test_a_truth_named_like_an_attribute():
    assert read({"step": NAMES[CLASS], "pred": NAMES[TOP]})[0] == {"pred": ACCURACY}
    answers, truth = (csv({"id": np.arange(240), "step": NAMES[codes]}) for codes in (TOP, CLASS))
    for choices in ({}, {"actual": "step"}):
        assert fourfold.from_file(answers, labels=truth, **choices)["accuracy"].value == ACCURACY
    for columns in ({"sex": Y, "pred": CALLED}, {"fold": np.arange(240) // 80, "pred": TOP}):
        assert question(csv(columns)).where == "actual"


def test_correct_before_what_was_predicted_is_the_truth_unless_it_is_a_verdict():
    columns = {"kind": WORDS[ROW % 2], "correct_intent": NAMES[Y], "predicted_intent": NAMES[CALLED]}
    assert read(columns)[0] == {"predicted_intent": 0.8}
    columns = {"churn": Y, "correct_churn": 1 * (Y == CALLED), "predicted_churn": CALLED}
    assert read(columns)[0] == {"predicted_churn": 0.8}


@pytest.mark.parametrize(
    "columns",
    [
        {"needs_human": P < 0.4, "confidence": P},
        {"predicted_class": CALLED, "class_name": NAMES[CALLED], "prob_1": np.where(CALLED, 0.9, 0.1)},
    ],
    ids=",".join,
)
def test_a_file_with_no_truth_is_not_set_against_itself(columns):
    assert "own answer" in question(csv(columns)).message


@pytest.mark.parametrize("is_confidence", [False, True])
def test_two_models_with_a_label_and_a_score_each_are_not_two_labels(is_confidence):
    score = np.maximum(P, 1 - P) if is_confidence else P
    columns = {
        "label": Y,
        "a_label": CALLED,
        "a_score": score,
        "b_label": CALLED[::-1],
        "b_score": score[::-1],
    }
    assert list(read(columns)[0].values()) == [0.8, np.mean(CALLED[::-1] == Y)]


def test_class_scores_whose_names_end_alike():
    columns = {"label": Y, "positive_score": P, "negative_score": 1 - P}
    assert read(columns)[0] == {"positive_score": 0.8}
