"""Metrics of scores, which need no threshold. fourfold.predictions computes them."""

from fourfold.metrics.metric import POSITIVE, Guide, Measure
from fourfold.numerals import INFINITY

_ANY_NUMBER = (-INFINITY, INFINITY)

ROC_AUC = Measure(
    "roc_auc",
    "ROC AUC",
    aliases=("Area under the ROC curve", "C-statistic"),
    tex=r"P(s_+>s_-)+\tfrac{1}{2}\,P(s_+=s_-)",
    style="decimal",
    guide=Guide(
        "The chance that a random positive outscores a random negative. Guessing scores 0.5.",
        "You judge how well scores rank the cases, before any threshold is chosen.",
        "It averages over thresholds that you would never use, and can be high while most alarms are false.",
    ),
)
AVERAGE_PRECISION = Measure(
    "average_precision",
    "Average precision",
    aliases=("Area under the precision-recall curve",),
    tex=r"\sum_k(R_k-R_{k-1})\cdot P_k",
    style="decimal",
    guide=Guide(
        "The mean precision at the thresholds where a positive is found. Guessing scores the prevalence.",
        "Positives are rare, and the top of the ranking is what gets acted on.",
        "It moves with prevalence, so values from different data sets cannot be compared.",
    ),
)
BRIER = Measure(
    "brier",
    "Brier score",
    tex=r"\frac{1}{n}\sum_i(p_i-y_i)^2",
    better="lower",
    style="decimal",
    guide=Guide(
        "The mean squared gap between each probability and what happened. 0 is perfect.",
        "The probabilities themselves will be used, as in a forecast or a risk estimate.",
        "It is small for any model of a rare event, even one that gives every case the base rate.",
    ),
)
LOG_LOSS = Measure(
    "log_loss",
    "Log loss",
    aliases=("Cross-entropy",),
    tex=r"-\frac{1}{n}\sum_i\ln p_i(y_i)",
    range=POSITIVE,
    better="lower",
    guide=Guide(
        "The mean surprise at what happened, in natural logarithms. 0 is perfect.",
        "A confident mistake is far worse than a hesitant one.",
        "A few cases can dominate it: one certain answer that is wrong makes it infinite.",
    ),
)
CALIBRATION_SLOPE = Measure(
    "calibration_slope",
    "Calibration slope",
    tex=r"b\text{ in }\mathop{\mathrm{logit}}P(y=1)=a+b\cdot\mathop{\mathrm{logit}}p",
    range=_ANY_NUMBER,
    better=None,
    style="decimal",
    guide=Guide(
        "1 is ideal. Below 1 the probabilities are too extreme, and above 1 too timid.",
        "You check a risk model on new data for overfitting.",
        "It can be 1 while every probability is too high. Read it with the intercept and the curve.",
    ),
)
CALIBRATION_INTERCEPT = Measure(
    "calibration_intercept",
    "Calibration intercept",
    aliases=("Calibration-in-the-large",),
    tex=r"a\text{ in }\mathop{\mathrm{logit}}P(y=1)=a+\mathop{\mathrm{logit}}p",
    range=_ANY_NUMBER,
    better=None,
    style="decimal",
    guide=Guide(
        "0 is ideal. Below 0 the probabilities run too high on average, and above 0 too low.",
        "A model moves to a place or a time with another prevalence.",
        "It can be 0 when errors at high and low risk cancel out.",
    ),
)

SCORE_MEASURES = (ROC_AUC, AVERAGE_PRECISION, BRIER, LOG_LOSS, CALIBRATION_SLOPE, CALIBRATION_INTERCEPT)

MACRO_ROC_AUC = Measure(
    "roc_auc",
    "ROC AUC, one-vs-rest macro",
    tex=r"\frac{1}{K}\sum_k\mathrm{AUC}_k",
    style="decimal",
    guide=Guide(
        "The mean over the classes of each one’s AUC against all the others.",
        "You judge the ranking within each class’s scores, with every class counting equally.",
        "With many classes it is near 1 even when the top choice is often wrong.",
    ),
)
MULTICLASS_BRIER = Measure(
    "brier",
    "Brier score",
    tex=r"\frac{1}{n}\sum_i\sum_k(p_{ik}-y_{ik})^2",
    range=(0.0, 2.0),
    better="lower",
    style="decimal",
    guide=BRIER.guide,
)
TOP_K = {
    k: Measure(
        f"top_{k}_accuracy",
        f"Top-{k} accuracy",
        tex=r"\frac{1}{n}\sum_i[\mathrm{rank}_i(y_i)\le " + str(k) + "]",
        guide=Guide(
            f"The share of cases whose true class is among the {k} that scored highest.",
            "A person picks from a short list of suggestions.",
            "It nears 100% for any model as the list nears the number of classes.",
        ),
    )
    for k in (2, 3, 5)
}
