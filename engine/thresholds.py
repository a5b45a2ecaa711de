"""The confidences at which a suspect is kept, reported and fixed unasked."""

#: The least confidence that a scorer keeps, for the document's evidence to raise or lower.
KEEP = 0.04

#: The least confidence that is reported, by the `sensitivity` setting.
REPORT = {"low": 0.8, "normal": 0.5, "high": 0.25}

#: The least confidence that `--fix` applies.
SURE = 0.97
