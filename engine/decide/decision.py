"""The one learned decision: a logistic model of whether a suspect is right.

Training uses this same code. It is plain Python, so that deciding on cached suspects loads nothing.
"""

import json
from collections.abc import Mapping
from functools import cache
from math import exp, log, log1p

from zhtypo.config.settings import ModelName
from zhtypo.decide.evidence import Counts, Elsewhere, Rivalry, Usage, is_of_a_word
from zhtypo.findings import Kind, Signs, Suspect
from zhtypo.tables.assets import data_folder

WEIGHTS: Mapping[ModelName, str] = {"ngram": "ngram-decision.json", "bert": "bert-decision.json"}
#: More uses than this say nothing new.
_MANY = 30
#: In characters. A text up to the first length says nothing by its size, and the last says all.
_PARAGRAPH, _ARTICLE, _LONG = 300, 2000, 1_000_000
#: A project may have the same slip this often for each right spelling. With less, a draft's typos
#: shelter each other.
_SLIPS = 1 / 3
#: A word's uses for each character of prose, at a commonness of 0 and of 1.
_RAREST, _COMMON = 1e-7, 2.5e-3
#: Uses that are added to the expected ones: it takes a few to make a term, and one to be a rival.
_FEW, _SOME = 3, 0.3


def confidence(model: ModelName, suspect: Suspect, usage: Usage, is_traditional: bool) -> float:
    weights = _shipped(model)
    features = describe(suspect, usage, is_traditional)
    return 1 / (1 + exp(-sum(weights[name] * value for name, value in features.items())))


def describe(suspect: Suspect, usage: Usage, is_traditional: bool) -> dict[str, float]:
    signs, chance = suspect.signs, min(max(suspect.confidence, 1e-4), 1 - 1e-4)
    score = log(chance / (1 - chance))
    sure = max(score, 0)
    kind, is_idiom = suspect.kind, suspect.rule != suspect.kind
    features: dict[str, float] = {
        "bias": 1,
        "score": score,
        "sure": sure,
        **{each.value: kind is each for each in (Kind.SHAPE, Kind.EXTRA, Kind.MISSING, Kind.SWAP)},
        "idiom": is_idiom,
        "traditional": is_traditional,
        "traditional*sure": is_traditional * sure,
        "in_name": -log(1 - signs.in_name),
        "may_be_name": signs.may_be_name,
        "accepted": signs.is_accepted,
        "known": signs.is_known_misspelling,
        # The 5-gram has learned the commonest misspellings from the corpus, and doubts those less.
        "known*unsure": signs.is_known_misspelling * (sure - score),
        "rejected": signs.is_rejected,
        "written_commonness": signs.written_commonness,
        "meant_commonness": signs.meant_commonness,
        # An idiom or a quotation that is put right is classical itself.
        "classical": signs.classical_style * (not is_idiom),
        "cantonese": signs.is_cantonese,
        "listed": signs.is_listed,
        "regional": signs.is_regional and is_traditional,
    }
    features |= {f"document.{k}": v for k, v in _of_document(usage.document, suspect, sure).items()}
    return features | {f"project.{k}": v for k, v in _of_project(usage.project, signs).items()}


def _of_document(counts: Counts, suspect: Suspect, sure: float) -> dict[str, float]:
    """All are 0 where there is no other text."""
    signs = suspect.signs
    repeats, phrases, longs, rivals, rival_phrases, rival_longs = (
        log1p(min(n, _MANY)) for n in counts[:-1]
    )
    length = log(min(max(counts.characters, _PARAGRAPH), _LONG) / _PARAGRAPH)
    article = min(length / log(_ARTICLE / _PARAGRAPH), 1)
    # A mistake that many writers make is not excused by a writer's making it often.
    if signs.is_known_misspelling:
        repeats = phrases = longs = 0
    is_word = is_of_a_word(suspect)
    is_lone_word = is_word and not repeats
    return {
        "length": length / 4,
        "article": article,
        "article*known": article * signs.is_known_misspelling,
        "repeated": bool(repeats),
        "repeated*common": bool(repeats) * signs.written_commonness,
        "repeated*sure": bool(repeats) * min(sure, 3),
        "repeats_over_rivals": max(repeats - rivals, 0),
        "phrase": bool(phrases),
        "phrases": phrases,
        "long_phrases": longs,
        "rival": is_lone_word * bool(rivals),
        "rivals": is_lone_word * rivals,
        "rivals*common": is_lone_word * rivals * signs.meant_commonness,
        "rivals*name": is_lone_word * min(rivals, 2) * signs.in_name,
        "rival_phrases": is_lone_word * rival_phrases,
        "rival_long_phrases": (not longs) * rival_longs,
        # Where both words are in use, their neighbours tell them apart.
        "rival_phrases*repeated": is_word * bool(repeats) * (not phrases) * rival_phrases,
        "no_rival_phrase*article": is_word * (not rival_phrases) * article,
        "no_rival*article": is_word * (not rivals) * article,
        "rivals_over_repeats": is_word * bool(repeats) * max(rivals - repeats, 0),
        "rivals_of_no_word": (not is_word) * rivals * (not repeats),
    }


def _of_project(project: Elsewhere, signs: Signs) -> dict[str, float]:
    """All are 0 where the other files have neither spelling, however large they are."""

    def meant_so(uses: Rivalry) -> float:
        """The uses as written that are too many to be the same slip."""
        return 0 if signs.is_known_misspelling else max(uses.written - _SLIPS * uses.meant, 0)

    def expected(commonness: float) -> float:
        return project.characters * _RAREST * exp(commonness * log(_COMMON / _RAREST))

    word, features = project.word, dict[str, float]()
    # Any project has 一下 and 使用 often. Only what is commoner than elsewhere is its own word.
    term = min(max(meant_so(word) / (expected(signs.written_commonness) + _FEW), 1), _MANY)
    for reach, sides in enumerate(project.strings, 1):
        repeats = list(map(meant_so, sides))
        rivals = [0 if each.written else each.meant / term for each in sides]
        features |= {
            f"repeated_{reach}": sum(min(n, 1) for n in repeats) / len(sides),
            f"repeats_{reach}": sum(log1p(min(n, _MANY)) for n in repeats) / len(sides),
            f"rivals_{reach}": sum(log1p(min(n, _MANY)) for n in rivals) / len(sides),
        }
    rival = (word.meant + _SOME) / (expected(signs.meant_commonness) + _SOME)
    return features | {
        "repeated": min(meant_so(word), 1),
        "term": log(term),
        "rival": 0 if word.written else log(max(rival, 1)),
    }


@cache
def _shipped(model: ModelName) -> Mapping[str, float]:
    weights: Mapping[str, float] = json.loads((data_folder() / WEIGHTS[model]).read_bytes())
    return weights
