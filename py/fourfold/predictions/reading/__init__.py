"""From a file (see file.py), or from columns in memory, to clean `Cases`."""

from fourfold.predictions.reading.memory import cases_from_columns

__all__ = ["cases_from_columns"]
