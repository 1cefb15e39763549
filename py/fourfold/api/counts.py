"""Four counts."""

from fourfold.api.report import Report
from fourfold.counts import parse_counts
from fourfold.report import CountsReport
from fourfold.settings import Settings
from fourfold.views.counts_document import counts_document


def from_counts(
    *,
    tp: float | str,
    fp: float | str,
    fn: float | str,
    tn: float | str | None = None,
    beta: float | str = 2,
    prevalence: float | str | None = None,
    level: float | str = 0.95,
    interval: str = "wilson",
    vocabulary: str = "ml",
) -> Report:
    """Every metric of a binary confusion matrix. Without `tn`, those that need it are unavailable."""
    settings = Settings(
        beta=beta, level=level, interval=interval, prevalence=prevalence, vocabulary=vocabulary
    )
    report = CountsReport(parse_counts(tp, fp, fn, tn), settings)
    return Report(report, counts_document(report))
