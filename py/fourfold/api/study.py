"""The tools of a diagnostic study."""

from collections import deque

from fourfold.api.report import Report
from fourfold.settings import VOCABULARIES, Settings, parse_choice
from fourfold.study.plan import Plan
from fourfold.study.rates import RatesReport
from fourfold.study.recover import Recovery
from fourfold.views.counts_document import counts_document
from fourfold.views.study import plan_document, recovery_document


def recover(
    *,
    n: int | str,
    positives: int | str | None = None,
    recall: float | str | None = None,
    specificity: float | str | None = None,
    precision: float | str | None = None,
    npv: float | str | None = None,
    accuracy: float | str | None = None,
    f1: float | str | None = None,
    prevalence: float | str | None = None,
    vocabulary: str = "ml",
) -> Report:
    """Every table that rounds to two or more figures: `total` counts them, `tables` has the first 1,000.

    The digits give the precision, so pass text, as in "0.80" or "88%": the float 0.80 is just 0.8.
    """
    vocabulary = parse_choice(vocabulary, VOCABULARIES, "vocabulary")
    recovery = Recovery(
        n,
        positives,
        recall=recall,
        specificity=specificity,
        precision=precision,
        npv=npv,
        accuracy=accuracy,
        f1=f1,
        prevalence=prevalence,
    )
    deque(recovery.search(), maxlen=0)
    return Report(recovery, recovery_document(recovery, vocabulary))


def from_rates(
    *,
    n: int | str,
    recall: float | str,
    specificity: float | str,
    prevalence: float | str,
    beta: float | str = 2,
    level: float | str = 0.95,
    interval: str = "wilson",
    vocabulary: str = "ml",
) -> Report:
    """The report on the table of `n` whole cases that comes closest to these rates."""
    settings = Settings(beta=beta, level=level, interval=interval, vocabulary=vocabulary)
    report = RatesReport(settings, n=n, recall=recall, specificity=specificity, prevalence=prevalence)
    return Report(report, counts_document(report))


def plan(
    *,
    recall: float | str,
    specificity: float | str,
    prevalence: float | str,
    margin: float | str,
    level: float | str = 0.95,
    vocabulary: str = "ml",
) -> Report:
    """The cases needed to measure both rates to ± `margin`: `n`, `n_for_recall`, `n_for_specificity`."""
    vocabulary = parse_choice(vocabulary, VOCABULARIES, "vocabulary")
    sizes = Plan(recall=recall, specificity=specificity, prevalence=prevalence, margin=margin, level=level)
    return Report(sizes, plan_document(sizes, vocabulary))
