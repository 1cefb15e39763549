import re
from pathlib import Path

from playwright.sync_api import expect

from tests.page.looking import result
from tests.reference import cases, close_to

DATA = Path(__file__).parents[1] / "data"
INPUTS = DATA / "inputs"
REFERENCE = {case["id"]: case for case in cases("scores/scores.json")}


def settled(page):
    expect(page.locator("#evaluation")).to_have_attribute("data-stale", "")


def choose(page, *files, field="#predictions-file"):
    page.set_input_files(field, files)
    expect(page.locator("#file-name")).to_contain_text(files[0].name)


def expect_counts(page, *counts):
    for cell, count in zip(("tp", "fp", "fn", "tn"), counts):
        expect(page.locator(f"#{cell}")).to_have_text(f"{count:,}")


def value(page, metric):
    return float(result(page, metric).first.get_attribute("data-value"))


def expect_the_forty_cases(page, rows="40 rows read, 40 used"):
    expect(page.locator("#row-counts")).to_have_text(rows)
    expect_counts(page, 11, 2, 6, 21)
    assert value(page, "roc_auc") == close_to(0.8746803069)


def test_every_sample_file_gives_its_answer(visit):
    page = visit("#tab=predictions")
    page.wait_for_selector("html[data-worker=ready]")
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    special = (".", "matrix-", "excel-german", "r-tidymodels", "solution", "submission", "workbook")
    for file in sorted(file for file in INPUTS.iterdir() if not file.name.startswith(special)):
        choose(page, file)
        expect_the_forty_cases(page)
    assert not any("calamine" in url for url in fetched)

    choose(page, INPUTS / "workbook.xlsx")
    expect_the_forty_cases(page)
    assert any("calamine" in url for url in fetched)

    choose(page, INPUTS / "r-tidymodels.csv")
    page.select_option("#choice-positive", "churn")
    expect_the_forty_cases(page, "41 rows read, 40 used")
    expect(page.locator("#row-notes")).to_contain_text(re.compile(r"line \d+"))

    choose(page, INPUTS / "excel-german.csv")
    expect(page.locator("#question")).to_contain_text("Which class is positive")
    expect(result(page, "roc_auc")).to_have_count(0)
    page.get_by_role("button", name="auffällig", exact=True).click()
    expect_the_forty_cases(page)

    choose(page, INPUTS / "submission.csv")
    expect(page.locator("#question")).to_contain_text("second file with the true labels")
    choose(page, INPUTS / "solution.csv", field="#labels-file")
    expect_the_forty_cases(page)
    choose(page, INPUTS / "solution.csv", INPUTS / "submission.csv")
    expect_the_forty_cases(page)
