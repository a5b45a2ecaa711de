"""Stock faults of grammar. Their frames are in `_frames/`, and are loaded on first use."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module

from zhtypo.findings import Severity
from zhtypo.rules._scan import BELOW_SPELLING, in_script, scan
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Measured, Rule


def _find(family: str, context: Context) -> Iterator[Fault]:
    for frame in import_module(f"zhtypo.rules._frames.{family}").FRAMES:
        for hit in scan(context, frame.cues, frame.pattern):
            if frame.fits(hit):
                fixes = (in_script(context, hit.run, fix, hit.start) for fix in frame.fixes)
                names = {
                    name: hit.written(name)
                    for name in ("a", "x")
                    if name in hit.match.re.groupindex
                }
                yield hit.fault("x", *fixes, detail=frame.why.format(**names))


_rule = partial(Rule, severity=Severity.HINT, precedence=BELOW_SPELLING)
REDUNDANT = _rule(
    "grammar/redundant",
    "成分赘余",
    message="成分赘余：{detail}",
    find=partial(_find, "redundant"),
    measured=Measured(16, 49, 50),
    wrong=("到场的大约有五十人[左右→]。", "他迟到的原因是[因为→]堵车。"),
    sound=("他的成绩超过了以上所有人。", "大约十点，左右两侧的门都开了。"),
)
BLEND = _rule(
    "grammar/blend",
    "句式杂糅",
    message="句式杂糅：{detail}",
    find=partial(_find, "blend"),
    measured=Measured(0.88, 25, 27),
    wrong=("各项工作都要围绕教学[为中心→]。", "事故的原因是线路老化[造成的→]。"),
    sound=("各项工作都要以教学为中心。", "事故是线路老化造成的。"),
)
NEGATION = _rule(
    "grammar/negation",
    "否定不当，把意思说反",
    message="否定不当：{detail}",
    find=partial(_find, "negation"),
    measured=Measured(0.24, 20, 20),
    wrong=("要避免此类事故[不再→再次]发生。", "服药期间切忌[不要→]饮酒。"),
    sound=("要防止不法分子混入。", "避免加载不再使用的模块。"),
)
CONNECTIVE = _rule(
    "grammar/connective",
    "关联词搭配不当",
    message="关联词搭配不当：{detail}",
    find=partial(_find, "connective"),
    measured=Measured(0.72, 20, 22),
    wrong=("只有坚持锻炼，[就→才]能保持健康。",),
    sound=("只要坚持锻炼，就能保持健康。", "他只有五岁，就能背很多诗。"),
)
SIDES = _rule(
    "grammar/two-sided",
    "两面对一面",
    message="前后不照应：{detail}",
    find=partial(_find, "sides"),
    measured=Measured(0, 0, 0),
    wrong=("他对[能否→能]考上大学充满信心。",),
    sound=("他对能否考上大学没有把握。",),
)
