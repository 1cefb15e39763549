"""The results of a model of more than two classes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fourfold.multiclass.notes import reading
from fourfold.views.controls import beta_controls
from fourfold.views.formats.as_html import block_html
from fourfold.views.matrix_document import matrix_blocks
from fourfold.views.predictions.fields import cautions
from fourfold.views.predictions.sections import section_steps, sections_markup
from fourfold.views.predictions.view import View

if TYPE_CHECKING:
    from fourfold.views.markup import Regions


class ClassesView(View):
    def markup(self) -> str:
        return (
            f"{self.heading()}<div hidden>{beta_controls()}</div>"
            f'<div class="model-notes" id="model-notes"></div><div class="blocks" id="matrix"></div>'
            f"{sections_markup(self)}"
        )

    def first_regions(self) -> "Regions":
        return {"matrix": "".join(map(block_html, matrix_blocks(self.model.report)))}

    def later_steps(self) -> Iterator["Regions"]:
        yield from section_steps(self)
        yield {"model-notes": cautions(self.model.own_notes())}

    def summary(self) -> str:
        return reading(self.model.report.matrix)
