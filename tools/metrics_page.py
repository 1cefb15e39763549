"""docs/metrics.md, from the catalogue."""

from collections.abc import Iterable

from fourfold.counts import CELLS
from fourfold.metrics import catalogue
from fourfold.metrics.at_prevalence import at_prevalence
from fourfold.metrics.metric import Measure
from fourfold.metrics.scores import MACRO_ROC_AUC, MULTICLASS_BRIER, SCORE_MEASURES, TOP_K
from fourfold.multiclass.measures import MEASURES, SYMBOLS
from tools.site.files import ROOT
from tools.site.ranges import range_text

PAGE = ROOT / "docs" / "metrics.md"
_OPENING = """\
# Metrics

<!-- Written by `make docs` from the records in py/fourfold. Change those, not this. -->

The id names a metric in links, JSON and Python. Methods are in [Intervals](intervals.md),
[Multiclass](multiclass.md) and [Scores](scores.md).
"""


def _table(title: str, measures: Iterable[Measure]) -> str:
    lines = [
        f"## {title}\n",
        "| Metric | Formula | What it measures | Where it misleads |",
        "|---|---|---|---|",
    ]
    for measure in measures:
        tex = measure.tex.replace("|", r"\vert ")
        for cell in CELLS:
            tex = tex.replace(f"\\{cell.upper()}", f"\\mathrm{{{cell.upper()}}}")
        names = ", ".join([f"**{measure.name}**", *measure.other_names("ml")])
        meaning = f"{measure.guide.measures} Range: {range_text(measure)}"
        lines.append(f"| {names}<br>`{measure.id}` | $`{tex}`$ | {meaning} | {measure.guide.misleads} |")
    return "\n".join(lines) + "\n"


def metrics_page() -> str:
    tables = [
        _table("From four counts", catalogue()),
        _table("At another prevalence", at_prevalence(0.5)),
        "π is the prevalence where the test will be used.\n",
        _table("From a matrix", MEASURES),
        SYMBOLS + "\n",
        _table("From scores", SCORE_MEASURES),
        _table("From a score for each class", [MACRO_ROC_AUC, MULTICLASS_BRIER, *TOP_K.values()]),
    ]
    return "\n".join([_OPENING, *tables])


if __name__ == "__main__":
    PAGE.write_text(metrics_page(), encoding="utf-8")
