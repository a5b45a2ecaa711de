"""Pinyin that the input method left behind: 这个问题wo们再讨论."""

import re
from collections.abc import Iterator
from math import inf

from zhtypo.findings import MAX_REPLACEMENTS
from zhtypo.prose import Run
from zhtypo.rules.rule import Fault, Rule
from zhtypo.tables.orthography import orthography
from zhtypo.text.han import HAN_RANGES
from zhtypo.text.script import to_simplified
from zhtypo.text.skeleton import WORD

#: Han must fit the sentence as well as an average Latin word does, less this for each syllable
#: after the first. In log10, like the two below. All lie above any sound use in eight million Han.
_ALLOWANCE = 2.0
#: The gain that it takes if spaces set the letters off, or if they are a word too: men, you.
_GAIN_IF_SET_OFF, _GAIN_OVER_WORD = 1.0, 2.5
#: A runner-up is offered if it is this near the best.
_NEAR = 2.0
#: Below `--fix`, since pinyin has no tones to choose among the homophones by.
_CONFIDENCE = 0.8
#: The characters tried for a syllable, commonest first, and the best beginnings that are kept.
_HOMOPHONES, _BEAM = 30, 12
_MOST_SYLLABLES = 4

_SYLLABLE = re.compile(
    r"(?:(?:[zcs]h|[bpmfdtnlgkhrzcs])(?:u(?:ang|an|ai|[aion])?|ang|eng|ong|a[ino]?|e[in]?|ou?|i)"
    r"|[bpmdtnljqx]i(?:ang|ong|a[no]?|ng?|[eu])?|[jqxy]u(?:an|[en])?|[nl](?:ve?|ue)"
    r"|y(?:ang|ing|ong|a[no]?|in?|ou|e)|w(?:ang|eng|a[in]?|e[in]|[ou])|a(?:ng|[ino])?|e[nr]?|ou)"
    r"(?![aeiouv])"
)
# Letters at the very end of a sentence may still be being typed.
_LETTERS = re.compile(
    rf"(?:(?<=[{HAN_RANGES}]) ?|(?<=[，；：])|^)(?P<letters>[a-z][a-z']{{1,27}})"
    rf"(?= ?[{HAN_RANGES}]|[，。！？；、：])"
)
#: Words that introduce a reading, a keystroke or an identifier.
_ON_PURPOSE = re.compile(
    "拼音|注音|[读讀发發]音|音[节節标標]|[声聲韵韻]母|字母|[单單][词詞]|输入法|輸入法"
    "|(?:[读讀念唸写寫叫][作做成为為]?|名[为為]|[输輸键鍵]入|敲"
    "|[变變][量數]|函[数數]|命令|[参參][数數]) ?[a-z]"
)


def syllables_of(letters: str) -> list[str]:
    """Empty unless all the letters are pinyin."""
    syllables = _SYLLABLE.findall(letters)
    return syllables if "".join(syllables) == letters.replace("'", "") else []


def _find(run: Run) -> Iterator[Fault]:
    sentence = run.text
    for match in _LETTERS.finditer(sentence):
        syllables = syllables_of(letters := match["letters"])
        # "ta" is how writers leave the choice of 他 and 她 open.
        if not 0 < len(syllables) <= _MOST_SYLLABLES or letters == "ta":
            continue
        start, end = match.start(), match.end() + sentence.startswith(" ", match.end())
        if _ON_PURPOSE.search(sentence) or _glosses(sentence[:start], syllables):
            continue
        least = _least_gain(letters, end - start > len(letters)) - _ALLOWANCE * (len(syllables) - 1)
        ranked = _readings(sentence, start, end, syllables) if least < inf else []
        if ranked and ranked[0][0] >= least:
            near = tuple(text for gain, text in ranked if gain > ranked[0][0] - _NEAR)
            yield Fault(run, start, end, near[:MAX_REPLACEMENTS], _CONFIDENCE)


def _least_gain(letters: str, set_off: bool) -> float:
    if f" {letters} " in f" {orthography().latin_words} ":
        return inf if set_off else _GAIN_OVER_WORD
    return _GAIN_IF_SET_OFF if set_off else 0


def _glosses(before: str, syllables: list[str]) -> bool:
    """Whether the pinyin gives the reading of the characters just before it."""
    from zhtypo.tables.fluency import homophones

    pairs = list(zip(to_simplified(before[-len(syllables) :]), syllables, strict=False))
    return bool(pairs) and all(char in homophones().get(sound, "") for char, sound in pairs)


def _readings(sentence: str, start: int, end: int, syllables: list[str]) -> list[tuple[float, str]]:
    """What the syllables may stand for, best first, each with its gain."""
    from zhtypo.tables.fluency import gains, homophones

    ranked = [(0.0, "")]
    for done, syllable in enumerate(syllables, 1):
        chars = homophones().get(syllable, "")[:_HOMOPHONES]
        texts = [text + char for _, text in ranked[:_BEAM] for char in chars]
        rest = WORD if done < len(syllables) else ""
        scores = gains(sentence, start, end, [text + rest for text in texts])
        ranked = sorted(zip(scores, texts, strict=True), reverse=True)
    return ranked


PINYIN = Rule(
    "sound/pinyin",
    "没有转成汉字的拼音",
    message="“{wrong}”疑为“{right}”：拼音未转成汉字",
    mend=_find,
    estimated=True,
    listable=True,
    wrong=("这个问题[wo们→我们]再讨论。",),
    sound=("这个字的拼音是wo，读第三声。",),
)
