"""The softer provisions of GB/T 15834. Much edited text ignores them, so they are optional."""

from collections.abc import Callable, Iterator
from functools import partial

from zhtypo.findings import Severity
from zhtypo.rules._punctuation import PRECEDENCE, is_traditional, matches, prose
from zhtypo.rules._punctuation_pairs import pairing
from zhtypo.rules.context import Context
from zhtypo.rules.rule import Fault, Rule

_Optional = partial(Rule, severity=Severity.INFO, precedence=PRECEDENCE, optional=True)
_NUMERAL = r"(?:\d{1,2}|[一二三四五六七八九十]{1,3})"


def _replacing(*cases: tuple[str, tuple[str, ...]]) -> Callable[[Context], Iterator[Fault]]:
    """Finds the group of each pattern, which is given with its replacements."""

    def find(context: Context) -> Iterator[Fault]:
        for pattern, fixes in cases:
            for run, match in matches(context, pattern):
                # Taiwan has provisions of its own.
                if not is_traditional(context, run.text, match.start()):
                    yield Fault(run, *match.span(1), fixes)

    return find


def _brackets_in_brackets(context: Context) -> Iterator[Fault]:
    for run, text in prose(context, "（[^（）]*+（"):
        found = pairing(text)
        for start, end, outer in () if found.single else found.pairs:
            if outer >= 0 and text[outer] == text[start] == "（":
                yield Fault(run, outer, outer + 1, detail=text[start : min(end + 1, start + 12)])


TITLES_IN_A_ROW = _Optional(
    "punctuation/quoted-series",
    "并列的引号或书名号之间用了顿号",
    message="并列的引号、书名号之间通常不用顿号（GB/T 15834 4.5.3.5）",
    find=_replacing(("(、)(?:(?<=”、)(?=“)|(?<=》、)(?=《))", ("",))),
    wrong=("他读过《边城》[、→]《围城》。",),
    sound=("他订了《读者》（合订本）、《收获》。",),
)

BEFORE_ETC = _Optional(
    "punctuation/comma-before-etc",
    "“等”前面用了顿号",
    message="并列成分末尾的“等”前面不用顿号（GB/T 15834 B.1.2）",
    find=_replacing(
        ("(、)(?=等等|等(?![级于待候价同号效量额温压距分比差式离高边腰长值着到]))", ("",))
    ),
    wrong=("院里种着桃、李、杏[、→]等果树。",),
    sound=("请填写名称、等级和数量。",),
)

ORDINAL = _Optional(
    "punctuation/ordinal",
    "序次语后面的标点不合规范",
    message="序次语写作“首先，”“一、”“（一）”“1.”“（1）”（GB/T 15834 B.3）",
    find=_replacing(
        (rf"^[（(]{_NUMERAL}[）)]([、，.．])", ("",)),
        (r"^\d{1,2}(、)(?!\d)", (".",)),
        (r"^[一二三四五六七八九十]{1,3}([，.．])", ("、",)),
        (
            r"(?:^|[。；：])(?:首先|其次|再次|最后|[第其][一二三四五六七八九十])(、)(?![第其一二三四五六七八九十])",
            ("，",),
        ),
    ),
    wrong=("（一）[、→]适用范围", "1[、→.]适用范围", "首先[、→，]要保证安全。"),
    sound=("一、适用范围", "第一、二组留下。"),
)

RANGE = _Optional(
    "punctuation/range",
    "数值范围用了短横线",
    message="数值的起止用浪纹线或一字线（GB/T 15834 4.13.3.2）",
    find=_replacing(
        (
            r"(?<![!-~])\d+(?:\.\d+)?[%年月日]?([-~])\d+(?:\.\d+)? ?"
            r"(?:[%℃年月日天个人岁元米倍次万亿克吨页]|小时|分钟|公[里斤])",
            ("～", "—"),
        )
    ),
    wrong=("需要3[-→～]5天。",),
    sound=("电话是010-12345678。", "见图3-2。"),
)

COLON_IN_COLON = _Optional(
    "punctuation/colon-in-colon",
    "一句话里套用冒号",
    message="一个句子里一般不套用冒号（GB/T 15834 4.7.3.5）",
    find=_replacing((r"：[^：。！？；“”（）《》\s]{1,60}(?<!\d)(：)(?!“)", ())),
    wrong=("通知如下：集合时间[：→?]上午八点。",),
    sound=("他说：“记住一点：别迟到。”",),
)

BRACKETS_IN_BRACKETS = _Optional(
    "punctuation/brackets-in-brackets",
    "圆括号里又用了圆括号",
    message="括号里还有 {detail}，套用时宜换一种括号（GB/T 15834 4.9.3.6）",
    find=_brackets_in_brackets,
    wrong=("请带好证件[（→?]身份证（原件）或护照）。",),
    sound=("请带好证件［身份证（原件）或护照］。",),
)

CAPTION_STOP = _Optional(
    "punctuation/caption-stop",
    "图表标题末尾用了句号",
    message="图、表的简短说明末尾不用句号（GB/T 15834 A.1）",
    find=_replacing(
        (r"^[图表] ?\d[\d.-]*[ \u3000：](?![是为中给列显展所表说描])[^，。]{2,30}(。)$", ("",))
    ),
    wrong=("图3 各地区的产量[。→]",),
    sound=("图3给出了各地区的产量。",),
)

STOP_IN_ITEM = _Optional(
    "punctuation/stop-in-item",
    "已含句号的分项以分号结尾",
    message="分项里已经用了句号，末尾就不再用分号（GB/T 15834 A.5）",
    find=_replacing((rf"^(?:[（(]{_NUMERAL}[）)]|{_NUMERAL}[、.])[^。“]*+。[^“]*(；)$", ("。",))),
    wrong=("（一）按时到场。迟到的不得入内[；→。]",),
    sound=("（一）按时到场，迟到的不得入内；",),
)
