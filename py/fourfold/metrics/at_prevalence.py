r"""What the same test would do where positives are more or less common. \pi is that prevalence."""

from __future__ import annotations

from fourfold.metrics.metric import ALL, ROWS, Guide, Metric

_FOUND, _CLEARED = r"\pi\cdot\frac{\TP}{\TP+\FN}", r"(1-\pi)\cdot\frac{\TN}{\TN+\FP}"
ASSUMPTION = "It assumes that the test does as well there, in each class, as it did in this sample."


def expected_cells(
    tp: float, fp: float, fn: float, tn: float, prevalence: float
) -> tuple[float, float, float, float]:
    """In proportion to the table that these rates would give at the prevalence."""
    positive, negative = prevalence * (fp + tn), (1 - prevalence) * (tp + fn)
    return tp * positive, fp * negative, fn * positive, tn * negative


def at_prevalence(prevalence: float) -> tuple[Metric, Metric, Metric]:
    """PPV, NPV and accuracy."""

    def shares(tp: float, fp: float, fn: float, tn: float) -> tuple[tuple[float, float], ...]:
        tp, fp, fn, tn = expected_cells(tp, fp, fn, tn, prevalence)
        return (tp, tp + fp), (tn, tn + fn), (tp + tn, tp + tn + fp + fn)

    return (
        Metric(
            "ppv_at_prevalence",
            "Precision at prevalence",
            clinical="PPV at prevalence",
            fraction=lambda *cells: shares(*cells)[0],
            tex=r"\frac{" + _FOUND + "}{" + _FOUND + r"+(1-\pi)\cdot\frac{\FP}{\TN+\FP}}",
            top="tp fn",
            bottom=ALL,
            sums=ROWS + ("tp fp",),
            interval="predictive value of positives",
            guide=Guide(
                "The chance that a positive answer is right, where the test will be used.",
                "The sample has more or fewer positives than real use will.",
                ASSUMPTION,
            ),
        ),
        Metric(
            "npv_at_prevalence",
            "NPV at prevalence",
            fraction=lambda *cells: shares(*cells)[1],
            tex=r"\frac{" + _CLEARED + "}{" + _CLEARED + r"+\pi\cdot\frac{\FN}{\TP+\FN}}",
            top="fp tn",
            bottom=ALL,
            sums=ROWS + ("fn tn",),
            interval="predictive value of negatives",
            guide=Guide(
                "The chance that a negative answer is right, where the test will be used.",
                "A negative result is to rule the condition out.",
                ASSUMPTION,
            ),
        ),
        Metric(
            "accuracy_at_prevalence",
            "Accuracy at prevalence",
            fraction=lambda *cells: shares(*cells)[2],
            tex=_FOUND + "+" + _CLEARED,
            top="tp tn",
            bottom=ALL,
            sums=ROWS,
            interval="function of rows",
            guide=Guide(
                "The share of answers that are right, where the test will be used.",
                "Both kinds of error cost about the same.",
                ASSUMPTION,
            ),
        ),
    )
