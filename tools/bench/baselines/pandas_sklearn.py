"""What a practitioner would write to evaluate a CSV file. As a program: FILE ACTUAL SCORE POSITIVE."""

import sys
from pathlib import Path

import pandas as pd
from sklearn import metrics


def evaluate(path: Path | str, actual: str, score: str, positive: str) -> float:
    """Gives the AUC. It reads only the two columns, and turns the labels into booleans only once."""
    table = pd.read_csv(path, usecols=[actual, score])
    labels, scores = table[actual], table[score].to_numpy()
    truth = (labels == (int(positive) if positive.isdigit() else positive)).to_numpy()
    metrics.average_precision_score(truth, scores)
    metrics.roc_curve(truth, scores)
    metrics.precision_recall_curve(truth, scores)
    metrics.classification_report(truth, scores >= 0.5)
    metrics.brier_score_loss(truth, scores)
    metrics.log_loss(truth, scores)
    return float(metrics.roc_auc_score(truth, scores))


if __name__ == "__main__":
    print(evaluate(*sys.argv[1:]))
