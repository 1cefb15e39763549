"""Brier score and log loss: means over the rows, for any number of classes."""

from collections.abc import Callable
from functools import cached_property
from math import inf, log
from typing import Protocol

import numpy as np

from fourfold.core.result import Result
from fourfold.rows.bounds import Unseen, unseen_in_mean
from fourfold.rows.cases import Floats
from fourfold.rows.estimate import Estimate
from fourfold.rows.sample import Sample

_CERTAIN_AND_WRONG = "A true class was given a probability of exactly 0, which makes the loss infinite."


class Probabilities(Protocol):
    """A model's scores. Each method gives a new array with one number a row."""

    sample: Sample

    def squared_errors(self) -> Floats: ...

    def chances_of_truth(self) -> Floats: ...


class Loss(Estimate):
    """The mean of `losses`, which `again` gives anew. A case that is wholly wrong has the loss `worst`."""

    def __init__(self, sample: Sample, losses: Floats, again: Callable[[], Floats], worst: float) -> None:
        value = sample.sum(losses) / sample.total
        super().__init__(sample, value)
        self._again, self._worst = again, worst
        # Worked out now, while the losses are at hand.
        self.spread = sample.spread(self._influence(losses))

    def influence(self) -> Floats:
        return self._influence(self._again())

    def _influence(self, losses: Floats) -> Floats:
        losses -= self.value
        losses /= self.sample.total
        return losses

    @cached_property
    def unseen(self) -> Unseen:
        """A case that is wholly wrong or, for a model that mostly is, wholly right."""
        pool, gap = self.sample.whole, max(self._worst - self.value, -self.value, key=abs)
        return unseen_in_mean(pool.case(self.spread), pool.total, gap)


def brier(model: Probabilities) -> Estimate:
    """With more than two classes, a wrong case errs on two of them."""
    worst = 1 if model.sample.cases.positive is not None else 2
    return Loss(model.sample, model.squared_errors(), model.squared_errors, worst)


def log_loss(model: Probabilities) -> Estimate | Result:
    def surprises() -> Floats:
        losses = model.chances_of_truth()
        with np.errstate(divide="ignore"):
            np.log(losses, out=losses)
        return np.subtract(0, losses, out=losses)

    losses = surprises()
    if (largest := float(losses.max())) == inf:
        return Result(inf, reason=_CERTAIN_AND_WRONG)
    # No loss is the worst. An event that n cases did not show had a chance of about 1 / n, and a model
    # whose losses are all tiny gave it less.
    chance = min(1 / (model.sample.size + 1), float(losses.mean()) or 1)
    return Loss(model.sample, losses, surprises, max(largest, -log(chance)))
