"""The confidences at which a suspect is kept, reported and fixed unasked."""

#: The least that a scorer keeps, which is below every threshold here.
KEEP = 0.05

#: The least that is reported, by model and by the `sensitivity` setting. `normal` is the lowest
#: that keeps findings in the proofread benchmark documents within 3.1 in 10,000 Han for `ngram`,
#: and 4.8 for `bert`, more of whose findings there are real typos.
REPORT = {
    "ngram": {"low": 0.6, "normal": 0.45, "high": 0.2},
    "bert": {"low": 0.6, "normal": 0.17, "high": 0.07},
}

#: From here a finding is a warning, not information.
CONFIDENT = 0.6

#: The least that `--fix` applies: both models are right 97 times in 100 from here, on the
#: training sentences that their rankers did not see.
SURE = 0.92
