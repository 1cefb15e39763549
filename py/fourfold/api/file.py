"""A file of true labels and predictions."""

from collections.abc import Sequence

from fourfold.api.predictions import PredictionsReport
from fourfold.predictions.evaluation import evaluate
from fourfold.predictions.reading.collect import Progress
from fourfold.predictions.reading.file import PredictionFile
from fourfold.predictions.reading.tables.source import File
from fourfold.predictions.thresholds import parse_rule
from fourfold.settings import Settings


def from_file(
    file: File,
    *,
    labels: File | None = None,
    threshold: float | str | None = None,
    beta: float | str = 2,
    prevalence: float | str | None = None,
    level: float | str = 0.95,
    interval: str = "wilson",
    vocabulary: str = "ml",
    progress: Progress | None = None,
    **choices: str | float | Sequence[str] | None,
) -> PredictionsReport:
    """Evaluates a CSV, Excel, Parquet or JSON file: a path, bytes, or an open file.

    The keywords are the options of `fourfold evaluate`, such as `actual="label"`, `score=["a", "b"]` and
    `positive="spam"`. Columns that are not named are found, or else an InputError says which to name.
    `progress` is called with the share that has been read, and the rows so far.
    """
    settings = Settings(
        beta=beta, level=level, interval=interval, prevalence=prevalence, vocabulary=vocabulary
    )
    # A mistyped threshold should not wait for a long read.
    parse_rule(threshold, settings)
    predictions = PredictionFile(file)
    predictions.set_labels(labels)
    cases = predictions.read(choices, progress)
    origin = predictions.origin()
    encoding = predictions.chosen["encoding"] or "utf"
    if not choices.get("encoding") and not encoding.startswith("utf"):
        cases.notes.append(f"The file was read as {encoding}. If labels look garbled, name its encoding.")
    # What was read and is not in `cases` goes before the sorting starts.
    del predictions
    return PredictionsReport(evaluate(cases, settings, threshold), origin)
