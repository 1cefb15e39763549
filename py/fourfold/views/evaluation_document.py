"""An evaluation, laid out for export."""

from collections.abc import Iterator
from functools import partial

from fourfold.errors import quoted
from fourfold.metrics.metric import Measure
from fourfold.metrics.proportions import RECALL
from fourfold.notes import reading
from fourfold.numerals import count, percent
from fourfold.predictions.binary import BinaryModel
from fourfold.predictions.evaluation import Evaluation
from fourfold.predictions.model import ModelReport
from fourfold.predictions.multiclass import ClassScoresModel
from fourfold.predictions.scored import ScoredModel
from fourfold.predictions.subgroups import group_measures
from fourfold.views.comparison_blocks import Block, comparison_blocks
from fourfold.views.counts_document import counts_table
from fourfold.views.document import (
    RESULT_COLUMNS,
    Document,
    Figure,
    Heading,
    Paragraph,
    Table,
    interval_title,
    result_cells,
    result_record,
    results_table,
)
from fourfold.views.matrix_document import matrix_blocks
from fourfold.views.score_charts import CAPTIONS, charts_of
from fourfold.views.subgroup_blocks import subgroup_blocks

Record = list[str | float | None]


def evaluation_document(evaluation: Evaluation, program: str = "", source: str = "") -> Document:
    """A caller that knows where the rows came from gives that as a sentence, `source`, and a `program`
    that makes the same report.
    """
    return Document(
        "Evaluation report",
        blocks=lambda: evaluation_blocks(evaluation, source),
        data=lambda: ({"source": source} if source else {}) | evaluation.to_dict(),
        records=lambda: list(_records(evaluation)),
        python=lambda: program,
    )


def evaluation_blocks(evaluation: Evaluation, source: str = "") -> list[Block]:
    read, used = evaluation.cases.rows_read, evaluation.rows_used
    blocks: list[Block] = [Paragraph(f"{source} Rows: {count(read)} read, {count(used)} used.".lstrip())]
    blocks += [Paragraph(note) for note in evaluation.notes]
    blocks += comparison_blocks(evaluation)
    for model in evaluation.models.values():
        blocks += [Heading(f"Model {quoted(model.name)}"), *model_blocks(model)]
    return blocks + subgroup_blocks(evaluation)


def model_blocks(model: ModelReport) -> list[Block]:
    notes: list[Block] = [Paragraph(note) for note in model.own_notes()]
    blanks: list[Block] = [blanks_table(model)] if model.blank_rows else []
    if not isinstance(model, BinaryModel):
        by_class: list[Block] = [class_scores_table(model)] if isinstance(model, ClassScoresModel) else []
        return notes + matrix_blocks(model.report, rows=model.rows()) + by_class + blanks
    blocks: list[Block] = [Paragraph(rule_sentence(model)), *notes]
    if isinstance(model, ScoredModel):
        blocks.append(results_table("Over all thresholds", model.score_rows(), model.settings))
        blocks += [Figure(name, CAPTIONS[name], partial(_draw, model, name)) for name in charts_of(model)]
        blocks += [best_thresholds_table(model)] if model.sweep.has_both_classes else []
    caption = f"At the threshold {model.threshold_text}" if isinstance(model, ScoredModel) else "Metrics"
    blocks += [
        counts_table(model.counts, model.settings.vocabulary),
        Paragraph(reading(model.counts, model.settings.vocabulary)),
        results_table(caption, model.report.rows(), model.settings),
    ]
    return blocks + [Paragraph(note) for note in model.report.notes] + blanks


def _draw(model: ScoredModel, name: str) -> str:
    return charts_of(model)[name]().svg(model.threshold)


def rule_sentence(model: BinaryModel) -> str:
    sentence = f"The positive class is {quoted(model.labels[model.positive])}."
    if not isinstance(model, ScoredModel):
        return sentence
    side = "more" if model.sweep.sign > 0 else "less"
    return f"{sentence} A case is called positive when its score is {model.threshold_text} or {side}."


def best_thresholds_table(model: ScoredModel) -> Table:
    rows = []
    for metric_id, ties in model.best_thresholds.items():
        for threshold in ties[:3]:
            tp, fp, fn, tn = model.counts_at(threshold).cells
            aim = ("Youden’s J" if metric_id == "youden" else "F1 score") + f" ({len(ties)} tie)" * (
                len(ties) > 1
            )
            rows.append([aim, model.short_text(threshold), percent(tp / (tp + fn)), percent(tn / (tn + fp))])
    recall = RECALL.name_in(model.settings.vocabulary)
    caption = "Best thresholds on these rows, which flatter them"
    return Table(caption, ["Best for", "Threshold", recall, "Specificity"], rows, "lrrr")


def blanks_table(model: ModelReport) -> Table:
    level = interval_title(model.settings)
    rows = [
        [
            measure.name_in(model.settings.vocabulary),
            *result_cells(measure, model.result(measure)),
            *result_cells(measure, strict),
        ]
        for measure, strict in model.blanks_as_wrong()
    ]
    return Table("Blank predictions", ["Metric", "Left out", level, "Counted as wrong", level], rows, "lrrrr")


def class_scores_table(model: ClassScoresModel) -> Table:
    level = interval_title(model.settings)
    rows = [
        [label, *(cell for row in model.class_score_rows(index) for cell in result_cells(*row))]
        for index, label in enumerate(model.labels)
    ]
    header = ["Class", "ROC AUC", level, "Average precision", level]
    return Table("Each class’s scores against the rest", header, rows, "lrrrr")


def _records(evaluation: Evaluation) -> Iterator[Record]:
    """A comparison is `model` minus `versus`."""
    yield ["model", "versus", "group", "class", "rows", "threshold", *RESULT_COLUMNS, "p_value", "p_holm"]
    for model in evaluation.models.values():
        rows = model.sample.rows
        yield from _model_records(model, None, model.measures())
        for index, label in enumerate([] if isinstance(model, BinaryModel) else model.labels):
            scores = model.class_score_rows(index) if isinstance(model, ClassScoresModel) else []
            for row in scores + model.report.class_report(index).rows():
                yield [model.name, None, None, label, rows, None, *result_record(*row), None, None]
    for c in evaluation.comparisons:
        yield [*c.models, None, None, c.rows, None, *result_record(c.measure, c.result), c.p_value, c.p_holm]
    for group in evaluation.groups:
        for model in group.models.values():
            yield from _model_records(model, group.name, group_measures(model))


def _model_records(model: ModelReport, group: str | None, measures: list[Measure]) -> Iterator[Record]:
    threshold = model.threshold if isinstance(model, ScoredModel) else None
    for measure in measures:
        figures = result_record(measure, model.result(measure))
        yield [model.name, None, group, None, model.sample.rows, threshold, *figures, None, None]
