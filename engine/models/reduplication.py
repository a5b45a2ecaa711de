"""Tells a word that is said twice on purpose (商量商量) from one that was typed twice."""

import re

from zhtypo.models.sheet import Sheet

#: The parts of speech that are never doubled: nouns, pronouns, prepositions, conjunctions, and
#: words of time and place.
_NEVER = "nrpctfs"
#: The adverbs that are doubled for emphasis, and the vague words that are.
_EMPHATIC = re.compile("非常|特别|十分|真的|真正|永远|绝对|绝不|超级|极其|无比|相当|远远|不断|很少")
_VAGUE = re.compile("许多|很多|好多|很久|好久|什么|怎么")
#: From the symbol before two equal ones: a measure (一个个), 最最, a cry that is a clause of its
#: own (对对，), and a stammer.
_SAID_AGAIN = re.compile(r"一(.)\1|.最最|[，。！？：「 ](.)\2[，。！？…」 ]|(.)\3\3")
#: A doubled verb is tentative. Someone is to do it a little, or it ends its clause.
_SOMEONE = re.compile("[我你您他她咱俺家再多先来去想得该请让帮给快好][^，。；：？！ ]{0,6}$")
_INVITATION = re.compile("(?:[我你咱]们?|大家|好好|一起|[再先多来去想要得该])$")
_CLAUSE_END = re.compile("[，。；！？、…」 吧看呗啊呢嘛也就再才]")
#: A verb that seldom takes 一下 is not doubled either. As log10, just under an unknown verb's.
_SELDOM_TRIED = -4.2


def is_reduplicated(sheet: Sheet, start: int, width: int) -> bool:
    """Whether the one or two symbols at `start` repeat those before them on purpose."""
    if width == 1:
        return bool(_SAID_AGAIN.match(sheet.text, start - 2))
    return _is_word_reduplicated(sheet, start - 2)


def _is_word_reduplicated(sheet: Sheet, start: int) -> bool:
    text, pair = sheet.text, sheet.text[start : start + 2]
    if not text.startswith(pair, start + 2):
        return False
    word, tag = sheet.words[sheet.word_at[start + 2]]
    if word == pair * 2 or _EMPHATIC.match(pair) or _VAGUE.match(pair):
        return True
    # jieba takes many verbs for nouns.
    if word == pair and tag == "n" and _INVITATION.search(text, start - 2, start):
        return True
    # A stutter runs into a longer word.
    if len(word) > 2 or tag[0] in _NEVER or (tag == "d" and word == pair):
        return False
    if tag[0] == "v" and word == pair:
        score = sheet.tables.language_model.score
        return score(f"{pair}一下") - score(pair) > _SELDOM_TRIED and bool(
            _SOMEONE.search(text, max(start - 7, 0), start) or _CLAUSE_END.match(text, start + 4)
        )
    return True
