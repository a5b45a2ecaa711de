"""Characters that only look right: radicals from a PDF, kana or a dash for Han, and unseen ones."""

import re
from collections.abc import Iterator
from unicodedata import name, normalize

from zhtypo.prose import Run
from zhtypo.rules.rule import Fault, Rule
from zhtypo.text.han import HAN_RANGES
from zhtypo.text.script import to_simplified
from zhtypo.text.words import encodable, is_word
from zhtypo.thresholds import CERTAIN

#: How much better, in log10, the sentence must read with Han than with a letter, or with a dash.
#: The 5-gram takes any letter for a Latin word, which fits almost anywhere. No real dash in eight
#: million Han of the corpus gains 2.5.
_LEAST_GAIN, _LEAST_GAIN_OVER_DASH = -1.5, 3.0

#: The radicals that are characters in their own right and that NFKC does not map to them, after
#: Unicode's EquivalentUnifiedIdeograph.txt. The rest are parts, which only a text on writing uses.
_RADICALS = dict(
    zip(
        "⺎⺒⺛⺜⺝⺞⺟⺠⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻗⻘⻙⻚⻛⻜⻝⻡⻢⻣⻤⻥⻦⻧⻨⻩⻪⻬⻮⻰⻱⻳⾭",
        "兀巳旡日月歹母民虎西见角贝车长长长门雨青韦页风飞食首马骨鬼鱼鸟卤麦黄黾齐齿龙龟龟青",
        strict=True,
    )
)
_LETTERS = dict(
    zip("ロエカタトニハチオヒㄧㄚㄦㄏㄕㅡㅁ", "口工力夕卜二八千才匕一丫儿厂尸一口", strict=True)
)
_DASHES = "—―─━–－ー"
# The word joiner is not here: between two characters of a word is where it belongs.
_UNSEEN = "\u00ad\u200b\u200c\u200d\ufeff"
_COPIES = f"{''.join(_RADICALS)}\u2f00-\u2fd5\uf900-\ufaff\U0002f800-\U0002fa1d"
_ALPHABETS = "\u3041-\u30ff\u3105-\u312f\u3131-\u318e\uac00-\ud7a3ˊˇˋ˙"

_COPY = re.compile(f"[{_COPIES}]")
_STAND_IN = re.compile(
    f"(?<![{_ALPHABETS}{_DASHES}0-9A-Za-z])[{''.join(_LETTERS)}{_DASHES}](?![{_ALPHABETS}{_DASHES}])"
)
_GAP = re.compile(f"(?<=[{HAN_RANGES}{_COPIES}])[{_UNSEEN}]+(?=[{HAN_RANGES}{_COPIES}])")
_IN_TEXT = re.compile(rf"[\w{_COPIES}\ufffc]")
_ABOUT_WRITING = re.compile("部首|偏旁|字[旁头頭底]|康熙|假名|注音|[笔筆][画畫劃]|U\\+")


#: By the first word of the character's Unicode name.
_CALLED = {
    "KANGXI": "部首符号",
    "CJK": "部首或兼容字符",
    "KATAKANA": "日文假名",
    "KATAKANA-HIRAGANA": "日文长音符",
    "BOPOMOFO": "注音符号",
    "HANGUL": "韩文字母",
}


def _radicals(sentence: Run) -> Iterator[Fault]:
    """Unicode defines what each stands for, so the fix is certain."""
    text = sentence.text
    for match in _matches(_COPY, text):
        start, end = match.span()
        beside = text[:start].rstrip()[-1:] + text[end:].lstrip()[:1]
        # Alone between punctuation marks, it is being shown and not used.
        if (han := _original(match[0])) != match[0] and _IN_TEXT.search(beside):
            yield Fault(sentence, start, end, (han,), CERTAIN, _describe(match[0]))


def _invisible(sentence: Run) -> Iterator[Fault]:
    for match in _matches(_GAP, sentence.text):
        yield Fault(sentence, *match.span(), ("",), CERTAIN, f"U+{ord(match[0][0]):04X}")


def _stand_ins(sentence: Run) -> Iterator[Fault]:
    for match in _matches(_STAND_IN, sentence.text):
        from zhtypo.tables.fluency import gains

        start, end = match.span()
        plain = _COPY.sub(lambda copy: _original(copy[0]), sentence.text)
        han = _LETTERS.get(match[0], "一")
        least = _LEAST_GAIN if match[0] in _LETTERS or match[0] == "ー" else _LEAST_GAIN_OVER_DASH
        if (
            _makes_a_word(plain[:start], han, plain[end:])
            and gains(plain, start, end, [han])[0] >= least
        ):
            yield Fault(sentence, start, end, (han,), detail=_describe(match[0]))


def _matches(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    found = list(pattern.finditer(text))
    return [] if found and _ABOUT_WRITING.search(text) else found


def _describe(char: str) -> str:
    """The two words look the same on screen, so the message has to tell them apart."""
    return f"“{char}”是{_CALLED.get(name(char, 'CJK').split()[0], '横线')}（U+{ord(char):04X}）"


def _original(char: str) -> str:
    original = _RADICALS.get(char) or normalize("NFKC", char)
    # A PDF's fonts give 户 as the radical ⼾, so a radical says nothing about the script.
    return char if original == char else to_simplified(original)


def _makes_a_word(before: str, han: str, after: str) -> bool:
    left = encodable(before[-3:])
    text = to_simplified(left + han + encodable(after[:3]))
    return any(
        is_word(text[start:end])
        for start in range(len(left) + 1)
        for end in range(max(len(left) + 1, start + 2), len(text) + 1)
    )


RADICAL = Rule(
    "shape/radical",
    "冒充汉字的部首符号或兼容字符，多来自 PDF",
    message="“{wrong}”疑为“{right}”：{detail}",
    mend=_radicals,
    wrong=("请打开[⽂件→文件]。",),
    sound=("这个字的部首是⽂。",),
)
LOOKALIKE = Rule(
    "shape/lookalike",
    "冒充汉字的假名、注音符号或横线",
    message="“{wrong}”疑为“{right}”：{detail}",
    mend=_stand_ins,
    wrong=("服务器的[端ロ→端口]已被占用。", "这是[—个→一个]常见的问题。"),
    sound=("他来了——个子很高。",),
)
INVISIBLE = Rule(
    "extra/invisible",
    "词中的不可见字符",
    message="“{right}”中夹有不可见字符（{detail}）",
    mend=_invisible,
    wrong=("这个[问\u200b题→问题]已经解决了。",),
    sound=("这个\u200b问题已经解决了。",),
)
