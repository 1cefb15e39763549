"""The Multiclass tab. `results` serves the Predictions tab too."""

# The keys that the controls in `results` edit.
KEYS = (("normalise", "none"), ("columns", "main"), ("sort", ""), ("find", ""), ("page", "1"))
