"""What the rules of punctuation share: which text they look at, and which marks in it count.

Their patterns are strings, which `re` compiles on first use. Each opens with the mark that it is
about and then looks behind, since `re` skips quickly to a first character.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from zhtypo.prose import OBJECT, PLAIN, Run, Use
from zhtypo.rules.context import Context
from zhtypo.text.han import count_han

#: Below any spelling finding that is reported, so that none is displaced.
PRECEDENCE = 0.01
#: For a rule that says more of a place than another rule of punctuation does.
SPECIFIC = 0.02

#: A Han character, near enough. The exact ranges take twice as long to compile, each time.
HAN = "[\u4e00-\u9fff]"
#: The marks for a pause, which the standard calls 点号.
POINTS = "，。、；：！？"
OPENERS, CLOSERS = "（【〔［《〈“‘「『", "）】〕］》〉”’」』"

_MARK = r"(?:[^\w\s\ufffc]|_)"
_TERM = r"[-+−]?[A-Za-z0-9.∞π\ufffc+*/^ -]{1,12}"
#: Marks that do not punctuate the sentence.
_NOT_PUNCTUATION = rf"""
    [“「『‘] [ ]?{_MARK}{{1,3}}?[ ]? [”」』’](?<![”」』’]{{2}})  # Marks that are spoken of
      (?<![“「][…—？！]{{2}}.)
  | [（(] [ ]?(?:[^\w\s\ufffc（(）)]{{1,3}}|\.{{3,6}})[ ]? [）)]
  | "[^\w\s\ufffc"、，,]{{1,3}}" | '[^\w\s\ufffc'、，,]{{1,3}}'
  | 号(?<=[逗句问叹顿分冒引括名略折点]号)[ ]{_MARK}{{1,2}}(?=[ ，。]|$)
  | 號(?<=[逗句問嘆頓分冒引括名節折點]號)[ ]{_MARK}{{1,2}}(?=[ ，。]|$)
  | [(（]{_TERM}[,，]{_TERM}[\]］] | [\[［]{_TERM}[,，]{_TERM}[)）]  # Half-open intervals
  | [:;]-?[)(](?![\w\ufffc]) | [:：;；]-[)）(（]  # Smileys
  | [(（][^()（）\u4e00-\u9fa5]{{0,6}}[°□▽ω╯￣´・∀≧◕_^][^()（）\u4e00-\u9fa5]{{0,6}}[)）]
  | :[a-z_+][a-z0-9_+-]*+: | ::+ | :=  # Emoji, roles and containers
  | [-=—]》 | 《[-=]  # Arrows
  | ['’](?<=[A-Za-z].)(?=[A-Za-z])  # Apostrophes
  | \((?<=\w\()[^()]{{0,80}}?[=_"'<>*&|\\][^()，。]{{0,80}}\)(?<!["']\))  # Calls and formulas
  | \((?<=[a-z_]\()(?:[^(),，。]{{0,4}}|[^()，。]{{0,40}}[,"'][^()，。]{{0,40}})\)
  | \((?:[^(),，。]{{1,5}},[ ]?){{1,8}}[^(),，。]{{1,5}}\)  # Tuples
  | \([^()，。]{{1,60}},[ ]?(?:19|20)\d\d[a-z]?(?::[ \d-]+)?\)  # Citations
  | \[[^\[\]，。]{{0,80}}[,:;][^\[\]，。]{{0,80}}\] | \{{[^{{}}，。]{{0,120}}\}}
  | <[^<>，。]{{0,80}}[,:="][^<>，。]{{0,80}}>
"""
#: GB/T 7714 sets references with half-width marks.
_REFERENCE = r"\[(?:[A-Z]|DB|CP|EB|CM|DS)(?:/[A-Z]{2})?\](?:\.|//| ?$)|^\[\d+\].*\. ?.*\d{4}"
_STATEMENT = r"^(?:[$>#] |//|/\*|@\w|[A-Za-z_][\w.]* ?[-+]?= ?\S)|[{}]$|[)\"'];$"
_SEPARATORS = ",;|:"
#: What a document does this often, and in this share of its sentences, is its style. Real slips
#: are in under one sentence in a hundred.
_HABIT, _HABIT_SHARE = 8, 0.03


def prose(context: Context, sign: str) -> Iterator[tuple[Run, str]]:
    """The paragraphs in which the pattern `sign` is found, each with its `masked` text."""
    search, document = re.compile(sign).search, context.document
    for run in [each for each in context.paragraphs if search(each.text)]:
        # In a file of code or data, the user has asked for these rules by name.
        if document.syntax.is_prose and (run.use is not Use.PROSE or run.is_comment):
            continue
        text = masked(run.text)
        if text and not (document.syntax == PLAIN and _is_row(document.source, run)):
            yield run, text


def matches(context: Context, pattern: str) -> Iterator[tuple[Run, re.Match[str]]]:
    """The matches in `prose`."""
    for run, text in prose(context, pattern):
        for match in re.finditer(pattern, text):
            yield run, match


@lru_cache(2048)
def masked(text: str) -> str:
    """With OBJECT for each mark that is not punctuation. Empty if it is not Chinese prose."""
    if re.search(_REFERENCE, text) or re.search(_STATEMENT, text) or _is_foreign(text):
        return ""
    # The width rule reports these. To the others they are quotes like any.
    text = text.replace("｢", "「").replace("｣", "」")
    return re.sub(_NOT_PUNCTUATION, lambda each: OBJECT * len(each[0]), text, flags=re.VERBOSE)


def _is_foreign(text: str) -> bool:
    """Whether it is a sentence of another language that cites some Chinese."""
    if re.search(f"[{POINTS}]", text):
        return False
    words = len(re.findall(r"(?<![^ ])[A-Za-z]++(?![^ ,.:?!])", text))
    return words >= 3 and 1.5 * words >= count_han(text)


def _is_row(source: str, run: Run) -> bool:
    """Whether a line of plain text is a record: it has fields, and so has a line beside it."""
    text = run.text
    if re.search("[，。！？；]|[.?!]$", text):
        return False
    separator = max(_SEPARATORS, key=text.count)
    fields = text.split(separator)
    if len(fields) < 2 or not fields[-1] or separator + " " in text:
        return False
    if len(fields) > 2 and sorted(map(len, fields))[len(fields) // 2] <= 4:
        return True
    start, end = run.locate(0, len(text))
    beside = (
        source[max(0, start - 200) : start].splitlines()[-1:]
        + source[end : end + 200].splitlines()[1:2]
    )
    return any(each.count(separator) == len(fields) - 1 and "。" not in each for each in beside)


def is_habit(context: Context, rule: str, pattern: str) -> bool:
    """Whether the source has `pattern` throughout, and no setting asks for the rule by its id."""
    document, settings = context.document, context.settings
    if rule in settings.select or rule in settings.severity:
        return False
    least = max(_HABIT, _HABIT_SHARE * len(document.texts))
    return len(re.findall(pattern, document.source)) >= least


def is_traditional(context: Context, text: str, at: int) -> bool:
    """Whether Taiwan's conventions hold at a place in a paragraph, which may be very long."""
    return context.is_traditional(text[max(0, at - 100) : at + 100])


def is_han(char: str) -> bool:
    return "\u4e00" <= char <= "\u9fff"


def is_typed(context: Context, run: Run, start: int, end: int) -> bool:
    """Whether the range stands in the source as it reads, with no markup or line break in it."""
    start, end = max(start, 0), min(end, len(run.text))
    first, last = run.locate(start, end)
    return context.document.source[first:last] == run.text[start:end]


def clause_before(text: str, at: int) -> str:
    """What leads up to `at` from the last pause, as far as that is near."""
    return re.split("[，。；：！？,;]", text[max(0, at - 40) : at])[-1]


def clause_after(text: str, at: int) -> str:
    return re.split("[，。；：！？,;]", text[at : at + 40])[0]


def is_enclosed(text: str, at: int, reach: int = 30) -> bool:
    """Whether `at` is in a short quotation or title, which is someone else's wording."""
    before, after = text[max(0, at - reach) : at], text[at : at + reach]
    return any(
        before.rfind(opener) > before.rfind(closer) and closer in after
        for opener, closer in ("“”", "「」", "『』", "‘’", "《》", "〈〉", "【】")
    ) or (before.count('"') % 2 == 1 and '"' in after)
