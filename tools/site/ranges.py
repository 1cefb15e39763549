"""A metric's range in words, for the guide and the manual."""

from fourfold.metrics.metric import Measure
from fourfold.numerals import significant


def range_text(measure: Measure) -> str:
    low, high = [significant(end).rstrip("0").rstrip(".") or "0" for end in measure.range]
    span = f"{low} to {high}".replace("-", "−") + (", or 0% to 100%" if measure.style == "percent" else "")
    return span + (f"; {measure.better} is better." if measure.better else ".")
