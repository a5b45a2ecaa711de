"""The confidences at which a suspect is kept, reported and fixed unasked."""

#: The least that a scorer keeps, which is below every threshold here.
KEEP = 0.05

#: The least that is reported, by model and by the `sensitivity` setting. `normal` is just high
#: enough to keep false alarms in the proofread benchmark documents within 2 in 10,000 Han.
REPORT = {
    "ngram": {"low": 0.6, "normal": 0.36, "high": 0.2},
    "bert": {"low": 0.6, "normal": 0.33, "high": 0.15},
}

#: From here a finding is a warning, not information.
CONFIDENT = 0.6

#: Lists and the document raise a confidence no further, so `--fix` acts on a model's word alone.
BY_EVIDENCE = 0.9

#: A rule's confidence is a judgement. This one leaves the fix to a person, and the next does not.
LIKELY, CERTAIN = 0.9, 0.99

#: The least that `--fix` applies: from here both models are right 97 times in 100.
SURE = 0.96
