"""Four counts."""

from collections.abc import Mapping, Sequence

from fourfold.api.report import Report
from fourfold.changes import ChangeReport, parse_baseline
from fourfold.counts import parse_counts
from fourfold.report import CountsReport
from fourfold.settings import Settings
from fourfold.views.changes import changes_document
from fourfold.views.counts_document import counts_document


def from_counts(
    *,
    tp: float | str,
    fp: float | str,
    fn: float | str,
    tn: float | str | None = None,
    beta: float | str = 2,
    prevalence: float | str | None = None,
    baseline: Mapping[str, object] | Sequence[object] | None = None,
    level: float | str = 0.95,
    interval: str = "wilson",
    vocabulary: str = "ml",
) -> Report:
    """Every metric of a binary confusion matrix. Without `tn`, those that need it are unavailable.

    `baseline` is a table of other cases, as (tp, fp, fn, tn) or a dict. It adds `report.changes`.
    """
    settings = Settings(
        beta=beta, level=level, interval=interval, prevalence=prevalence, vocabulary=vocabulary
    )
    counts = parse_counts(tp, fp, fn, tn)
    if baseline is not None:
        compared = ChangeReport(counts, parse_baseline(baseline), settings)
        return Report(compared, changes_document(compared))
    report = CountsReport(counts, settings)
    return Report(report, counts_document(report))
