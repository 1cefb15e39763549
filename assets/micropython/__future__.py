"""A stand-in: MicroPython parses annotations and drops them, so it needs nothing from here."""

annotations = None
