"""The catalogue of a whole matrix's metrics."""

from __future__ import annotations

from fourfold.metrics.metric import SIGNED, Guide, Measure

SYMBOLS = (
    "There are K classes and N cases. Class k has aₖ actual cases and pₖ predicted ones, "
    "and nᵢⱼ cases of class i are predicted as j."
)

ACCURACY = Measure(
    "accuracy",
    "Accuracy",
    tex=r"\frac{\sum_k\TP_k}{N}",
    guide=Guide(
        "The share of all cases that got the right class: the diagonal over the total.",
        "The classes are about equally common and all errors cost about the same.",
        "Large classes decide it, so a rare class can be missed entirely at little cost.",
    ),
)
BALANCED_ACCURACY = Measure(
    "balanced_accuracy",
    "Balanced accuracy",
    tex=r"\mathop{\mathrm{mean}}\limits_{k:\,a_k>0}\frac{\TP_k}{a_k}",
    guide=Guide(
        "The mean recall of the classes that occur. Guessing scores 1 / K.",
        "The classes differ in size but matter equally.",
        "A class with a handful of cases counts as much as one with thousands.",
    ),
)
MCC = Measure(
    "mcc",
    "Matthews correlation",
    aliases=("MCC",),
    tex=r"\frac{N\sum_k\TP_k-\sum_k a_k p_k}{\sqrt{(N^2-\sum_k a_k^2)(N^2-\sum_k p_k^2)}}",
    range=SIGNED,
    guide=Guide(
        "The correlation between answers and truth: 1 is perfect and 0 is chance.",
        "You want one number that allows for the sizes of the classes.",
        "With more than two classes, even the worst answers may not reach −1.",
    ),
)
KAPPA = Measure(
    "kappa",
    "Cohen’s kappa",
    tex=r"\frac{N\sum_k\TP_k-\sum_k a_k p_k}{N^2-\sum_k a_k p_k}",
    range=SIGNED,
    guide=Guide(
        "Agreement beyond what chance would give with the same totals: 1 is perfect and 0 is chance.",
        "You compare two raters, and the classes have no order.",
        "It can be low despite close agreement when one class holds most cases.",
    ),
)
KAPPA_LINEAR = Measure(
    "kappa_linear",
    "Linear weighted kappa",
    tex=r"1-\frac{N\sum_{i,j}|i-j|\,n_{ij}}{\sum_{i,j}|i-j|\,a_i p_j}",
    range=SIGNED,
    guide=Guide(
        "Kappa in which an error costs its distance along the order of the classes.",
        "The classes are grades, and each step further off is equally bad.",
        "It changes with the order of the classes, and means nothing if they have none.",
    ),
)
KAPPA_QUADRATIC = Measure(
    "kappa_quadratic",
    "Quadratic weighted kappa",
    aliases=("QWK",),
    tex=r"1-\frac{N\sum_{i,j}(i-j)^2\,n_{ij}}{\sum_{i,j}(i-j)^2\,a_i p_j}",
    range=SIGNED,
    guide=Guide(
        "Kappa in which an error costs the square of its distance along the order of the classes.",
        "The classes are grades, and a near miss is almost as good as a hit.",
        "It means nothing if the classes have no order, and tends to rise with the number of grades.",
    ),
)

# For each metric that is averaged: its name, its clinical name, and one class's numerator and denominator.
AVERAGED = (
    ("precision", "precision", "PPV", r"\TP_k", "p_k"),
    ("recall", "recall", "sensitivity", r"\TP_k", "a_k"),
    ("f1", "F1", "F1", r"2\,\TP_k", "(a_k+p_k)"),
)
# For each way to average: its formula and its guide.
_AVERAGES = (
    (
        "macro",
        r"\frac{1}{K}\sum_k\frac{TOP}{BOTTOM}",
        "The plain mean of each class’s NAME.",
        "Every class matters equally, however rare.",
        "A tiny class moves it as much as a large one, and an undefined one counts as 0.",
    ),
    (
        "micro",
        r"\frac{\sum_k TOP}{\sum_k BOTTOM}",
        "The NAME of all classes’ counts added together. With one label a case, it equals accuracy.",
        "Every case matters equally.",
        "It adds nothing to accuracy, and hides failures on rare classes.",
    ),
    (
        "weighted",
        r"\sum_k\frac{a_k}{N}\cdot\frac{TOP}{BOTTOM}",
        "The mean of each class’s NAME, weighted by its number of actual cases.",
        "Classes matter in proportion to their size.",
        "Large classes decide it. Weighted recall is just accuracy.",
    ),
)

OVERALL = (ACCURACY, BALANCED_ACCURACY, MCC, KAPPA, KAPPA_LINEAR, KAPPA_QUADRATIC)
MEASURES = OVERALL + tuple(
    Measure(
        f"{average}_{id}",
        f"{average[0].upper()}{average[1:]} {name}",
        clinical=f"{average[0].upper()}{average[1:]} {clinical}",
        tex=tex.replace("TOP", top)
        .replace("{BOTTOM}", "{" + bottom.strip("()") + "}")
        .replace("BOTTOM", bottom),
        guide=Guide(measures.replace("NAME", name), use, misleads),
    )
    for average, tex, measures, use, misleads in _AVERAGES
    for id, name, clinical, top, bottom in AVERAGED
)
