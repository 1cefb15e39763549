import json
from itertools import product
from math import inf, log

import pytest
from statsmodels.stats.proportion import confint_proportions_2indep

import fourfold
from fourfold.cli import main
from tests.reference import close_to

NOW = {"tp": 45, "fp": 5, "fn": 5, "tn": 45}


def numbers(result):
    return [result.value, result.low, result.high]


def test_a_change_in_a_proportion_gets_newcombes_interval():
    changes = fourfold.from_counts(**NOW, baseline=(35, 0, 15, 46)).changes
    for metric, (a, n, b, m) in {"recall": (45, 50, 35, 50), "specificity": (45, 50, 46, 46)}.items():
        expected = confint_proportions_2indep(a, n, b, m, method="newcomb")
        assert numbers(changes[metric]) == close_to([a / n - b / m, *expected])
    assert numbers(changes["lr_positive"])[:2] == [0, 0]
    assert 0.2 < changes["lr_positive"].high < 2


def test_a_ratio_changes_by_a_factor():
    change = fourfold.from_counts(**NOW, baseline="35,4,15,46").changes["dor"]
    error = sum(1 / cell for cell in (45, 5, 5, 45, 35, 4, 15, 46)) ** 0.5
    assert change.value == close_to(81 / (35 * 46 / 60))
    assert [log(change.high / change.value), log(change.value / change.low)] == close_to(
        [1.959963985 * error] * 2
    )


def test_swapping_the_tables_turns_every_change_around():
    for cells in product((0, 3), (0, 2), (0, 10**15), (1, 9)):
        other = dict(zip(NOW, cells))
        forth = fourfold.from_counts(**NOW, baseline=other, prevalence=0.1).changes
        back = fourfold.from_counts(**other, baseline=NOW, prevalence=0.1).changes
        for metric, change in forth.items():
            assert change.status == back[metric].status
            if change.status == "ok":
                turned = [
                    (1 / x if x else inf) if change.method == "mover_ratio" else -x
                    for x in numbers(back[metric])
                ]
                assert [change.value, change.high, change.low] == close_to(turned)
                assert change.low <= change.value <= change.high != change.low


def test_the_words_never_call_two_tables_the_same():
    def words(baseline):
        return " ".join(str(fourfold.from_counts(**NOW, baseline=baseline)).split())

    assert "Recall, F1 score and F-beta rose by more than chance explains." in words((35, 4, 15, 46))
    assert "could be chance, which does not show that there is none" in words((44, 5, 6, 45))
    assert "the data are paired" in words(NOW)


@pytest.mark.parametrize("text", ["1200,5,7", "1,200, 5, 7", "(1 200; 5; 7)", "1200 5 7", "[1200, 5, 7, ]"])
def test_a_baseline_as_people_type_it(text, capsys):
    assert main(["counts", "--tp=1", "--fp=2", "--fn=3", "--baseline", text, "--format=json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert data["baseline"]["counts"] == {"tp": 1200, "fp": 5, "fn": 7, "tn": None}
    assert data["changes"]["recall"]["value"] == close_to(1 / 4 - 1200 / 1207)
    assert data["changes"]["mcc"]["status"] == "unavailable"


@pytest.mark.parametrize(
    ("baseline", "message"),
    [
        ("1,2", "is not a table"),
        (7, "is not a table"),
        ({"tp": 1, "fp": 2, "tn": 3}, "is not a table"),
        ("1,2,-3,4", "baseline’s FN: “-3” is negative"),
    ],
)
def test_a_bad_baseline_is_named(baseline, message):
    with pytest.raises(fourfold.InputError, match=message):
        fourfold.from_counts(**NOW, baseline=baseline)
