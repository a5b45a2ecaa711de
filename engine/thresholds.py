"""The confidences at which a suspect is kept, reported and fixed unasked."""

#: The least probability from a ranker that is kept. The decision seldom lifts a lower one enough.
KEEP = 0.04

#: The least that is reported, by the `sensitivity` setting. At `normal`, the proofread benchmark
#: documents have one or two false alarms in 10,000 Han.
REPORT = {"low": 0.6, "normal": 0.3, "high": 0.15}

#: Characters of prose from which `bert` skims a text. The decision by then takes it to have been
#: mostly read over, and reports few of the faint doubts that the gate stops.
SKIMMED = 1000

#: From here a finding is a warning, not information.
CONFIDENT = 0.6

#: A rule's confidence is a judgement. This one leaves the fix to a person, and the next does not.
LIKELY, CERTAIN = 0.9, 0.99

#: The least that `--fix` applies. The benchmark's labels then agree 98 times in 100, and most of
#: the rest are typos that they miss.
SURE = {"ngram": 0.96, "bert": 0.995}
#: The least that the ranker itself must give it: the words around never make a fix safe alone.
SURE_BY_ITSELF = {"ngram": 0.95, "bert": 0.9}
