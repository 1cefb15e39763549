"""The Multiclass tab. `results` serves the Predictions tab too."""
