"""An export that says how far it has come. With many classes, subgroups or models, one takes seconds."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from fourfold.rows.evaluation import Evaluation
from fourfold.views.blocks import Block, Heading
from fourfold.views.document import Document
from fourfold.views.export.selection import class_count
from fourfold.worker import progress

_LABEL = "Preparing the export"


def with_progress(document: Document, evaluation: Evaluation) -> Document:
    """Results are kept, so JSON and CSV lose little by having theirs worked out ahead, a step at a time."""
    models: list[Any] = list(evaluation.models.values())

    def body() -> Iterator[Block]:
        progress(_LABEL)
        for block in document.body():
            if isinstance(block, Heading) and block.model and models[1:]:
                progress(_LABEL, list(evaluation.models).index(block.model) / len(models))
            yield block

    def after(of_groups: list[Callable[[], object]], make: Callable[[], Any]) -> Any:
        classes = [model.class_results(at) for model in models for at in range(class_count(model))]
        steps = [each.rows for each in models + classes] + of_groups
        for at, step in enumerate(steps):
            if at % (len(steps) // 100 + 1) == 0:
                progress(_LABEL, at / len(steps))
            step()
        progress("Writing the export")
        return make()

    groups = evaluation.groups
    return document.but(
        body=body,
        data=lambda: after([partial(group.to_dict, len(groups)) for group in groups], document.data),
        records=lambda: after([m.rows for group in groups for m in group.models.values()], document.records),
    )
