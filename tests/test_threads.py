"""Results do not depend on the number of cores."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import fourfold
from fourfold.reading.formats import text
from fourfold.rows import threads

RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.random(60_000) < 0.4
FRAME = pd.DataFrame(
    {
        "note": RANDOM.choice(["plain", "with, a comma", 'two\nlines, "quoted"'], len(TRUTH)),
        "label": TRUTH.astype(int),
        "score": 1 / (1 + np.exp(0.5 - TRUTH - RANDOM.normal(size=len(TRUTH)))),
    }
)
WRITERS = {
    "plain": lambda: FRAME[["label", "score"]].to_csv(index=False),
    "quoted": lambda: FRAME.to_csv(index=False),
    "lines": lambda: FRAME.to_json(orient="records", lines=True, double_precision=15),
    "list": lambda: FRAME.to_json(orient="records", double_precision=15),
}


@pytest.mark.parametrize("form", WRITERS)
def test_a_file_of_many_chunks_gives_the_same_report(form, monkeypatch):
    monkeypatch.setattr(text, "CHUNK_BYTES", 2**16)
    monkeypatch.setattr(threads, "_LEAST_ROWS", 0)
    content, reports = WRITERS[form](), []
    for cores in (1, 4):
        monkeypatch.setattr(threads, "cores", lambda cores=cores: cores)
        report = fourfold.from_file(io.StringIO(content))
        reports.append(report.to_dict())
    assert reports[0] == reports[1]
    assert report["roc_auc"].value == pytest.approx(metrics.roc_auc_score(TRUTH, FRAME.score), abs=1e-12)
    assert report["log_loss"].value == pytest.approx(metrics.log_loss(TRUTH, FRAME.score), abs=1e-12)


def test_an_error_comes_with_its_own_item_and_reading_stays_close_behind(monkeypatch):
    monkeypatch.setattr(threads, "cores", lambda: 2)
    items = iter(range(-2, 1000))
    results = (result() for _, result in threads.ahead(lambda item: 2 / item, items))
    assert (next(results), next(results)) == (-1, -2)
    with pytest.raises(ZeroDivisionError):
        next(results)
    assert next(items) < 10
