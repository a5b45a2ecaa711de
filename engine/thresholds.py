"""The confidences at which a suspect is kept, reported and fixed unasked."""

#: The least probability from a ranker that is kept. The decision seldom lifts a lower one enough.
KEEP = 0.02

#: The least that is reported, by model and by the `sensitivity` setting. `normal` is just high
#: enough to keep false alarms in the proofread benchmark documents within 2 in 10,000 Han.
REPORT = {
    "ngram": {"low": 0.65, "normal": 0.42, "high": 0.22},
    "bert": {"low": 0.6, "normal": 0.35, "high": 0.15},
}

#: From here a finding is a warning, not information.
CONFIDENT = 0.6

#: A rule's confidence is a judgement. This one leaves the fix to a person, and the next does not.
LIKELY, CERTAIN = 0.9, 0.99

#: The least that `--fix` applies. On sources left out, `bert` is then right 99 times in 100. A
#: higher one for `ngram` applies fewer fixes, but no better ones.
SURE = {"ngram": 0.96, "bert": 0.985}
#: The least that the ranker itself must give it: the words around never make a fix safe alone.
SURE_BY_ITSELF = {"ngram": 0.96, "bert": 0.9}
