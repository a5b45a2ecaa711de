"""The frames of `grammar.py`: pairs of words that are nearly always wrong together."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from zhtypo.rules._scan import Hit, tagged
from zhtypo.text.words import word_edges


@dataclass(frozen=True)
class Frame:
    #: Each match has one of these strings, which have spaces between them.
    cues: str
    #: Verbose and Simplified. Group `x` is at fault, given group `a`. `gap` lies between them.
    pattern: str
    #: With `{a}` and `{x}`.
    why: str
    #: For `x`. The empty one deletes it.
    fixes: tuple[str, ...] = ("",)
    test: Callable[[Hit], object] | None = None

    def fits(self, hit: Hit) -> bool:
        """The match must begin and end with whole words: 合约 has no 约, and 不再生 no 不再."""
        start = len(hit.before)
        whole = {start, start + len(hit[0])} <= word_edges(hit.sentence)
        return whole and (self.test is None or bool(self.test(hit)))


def _gap(most: int, without: str = "", commas: bool = False) -> str:
    """Up to `most` characters of one clause, or of one sentence, with none of some words."""
    char = f"[^。！？；：!?;:…（()）{'' if commas else '，,'}]"
    return f"(?P<gap>(?:{f'(?!{without})' if without else ''}{char}){{1,{most}}}?)"


def _starts_with_verb(text: str) -> bool:
    return any(tag[0] in "vpdi" or tag == "ad" for _, _, tag in tagged(text)[:1])


def _is_condition(hit: Hit) -> bool:
    """Whether 只有 means "only if", as in 只有努力, and not "has only", as in 只有五岁."""
    gap = hit["gap"].strip()
    is_had = re.search(r"[\d一两二三四五六七八九十几半少\ufffc]|的[，,]|[，,].*[，,]", gap[:4] + gap[-2:])
    is_conditional = re.search("如果|假如|若|即使|哪怕|就算|虽然|因为|由于|只要|一旦|当", hit.before)
    return not (is_had or is_conditional) and (gap.startswith("这样") or _has_verb(re.split("[，,]", gap)[0]))


def _has_verb(text: str) -> bool:
    """At its start, or after a subject of one word. jieba files some phrases as idioms or nouns."""
    return any(tag[0] in "vpdil" or tag == "ad" or len(word) == 4 for _, word, tag in tagged(text)[:2])


def _not_after(words: str) -> Callable[[Hit], bool]:
    return lambda hit: not re.search(words, hit.before)


_END = r"(?=[，。！？；,.!?;”」）)]|$)"
_NUMERAL = "[\\d一二两三四五六七八九十百千万亿半]"
#: A number with its unit, and perhaps a short noun: 3.5 万平方米, 百分之三十, 五十名学生.
_AMOUNT = rf"""\s?(?:[百千]分之)?{_NUMERAL}(?:{_NUMERAL}|[.,]\d|分之){{0,12}}\s?
    (?:[A-Za-z%％℃°/]{{1,5}}\s?|(?:(?![的在于和或及与至到后前就即且并而从向可能会被是以]|{_NUMERAL}(?![米克瓦]))[\u4e00-\u9fff]){{0,4}}?)"""
_ROUND = r"(?<![\d.])(?:\d{0,6}0|(?:[一二两三四五六七八九]|\d{1,4})?[十百千万]{1,2})"
_LINK = "(?:[有为是在要需达了到于]|需要|达到|只有|用了|花了|经过|持续|占|[增减][长加少]了?|[提降][高低]了?){0,2}"
#: A short verb, after an adverb: 至少要睡, 大约走了.
_VERB = "(?:(?![的和或与及在从])[\u4e00-\u9fff]){0,4}?"
_TWICE = "“{a}”与“{x}”意思重复，留一个即可"
_SAID = "“{a}”已含“{x}”的意思"
_REVERSED = "“{a}”本身表示否定，再加“{x}”就把意思说反了"
_ADVERBS = "(?:主要|就|正|大多|往往|可能|其实|也许|多半|还|都|完全|无非|很可能|只|并不|不)?"


def _either(one: str, other: str) -> str:
    return f"“{one}”与“{other}”只能用一种"


_REDUNDANT = (
    Frame(
        "左右 上下",
        f"(?P<a>(?P<adverb>大约|大概|约莫|差不多)|约|将近|近)(?(adverb){_VERB}){_LINK}{_AMOUNT}(?P<x>左右|上下)(?![两手侧边方文游]|[移滑摆晃浮波]动)",
        _TWICE,
    ),
    Frame(
        "以上",
        f"(?P<a>(?P<adverb>至少|最少|起码)|超过|超出|不少于|不低于|多于|高于|大于)(?(adverb){_VERB}){_LINK}{_AMOUNT}(?P<x>以上)",
        _TWICE,
        # 不超过三年以上… and 高于二级以上医院的标准 compare with a class of things.
        test=lambda hit: not re.search("[级等类科士]|[高初]中|大[专学]", hit[0][-4:]) and not hit.before.endswith(("不", "未")),
    ),
    Frame(
        "以下",
        f"(?P<a>不足|不到|低于|少于|小于|至多|最多){_LINK}{_AMOUNT}(?P<x>以下){_END}",
        _TWICE,
        test=_not_after("[不得]$"),
    ),
    Frame(
        "左右 上下",
        f"(?P<a>超过|至少|最少|至多|最多|不少于|不低于|起码){_LINK}{_AMOUNT}(?P<x>左右|上下)(?![两手侧边方文游])",
        "“{a}”给出的是界限，不能再用表示约数的“{x}”",
    ),
    Frame(
        "近",
        rf"(?P<x>将近|近)\s?{_ROUND}\s?(?P<a>[多余])(?![年天月]|个月)",
        "“{x}”是不到，“{a}”是超过，二者矛盾",
        test=_not_after("[最接附靠]$"),
    ),
    Frame(
        "约 超过",
        rf"(?P<x>大约|约|超过)(?:有|为)?\s?{_ROUND}\s?(?P<a>[多余])(?![少元于])",
        "“{a}”已表示比整数多一些，不必再用“{x}”",
    ),
    Frame("左右", rf"{_ROUND}\s?(?P<a>[多余])[\u4e00-\u9fff]{{1,3}}?(?P<x>左右){_END}", _TWICE),
    Frame(
        "原因 理由",
        f"(?P<a>原因|理由)(?:之一)?[，,]?{_ADVERBS}是(?P<x>因为|由于)",
        _SAID,
        # 出于这个原因，是因为… and 不知什么原因，是因为… start afresh.
        test=_not_after("(?:什么|这个|某种|何种?|等|有|[他它]|没有?|[知找到道解明析]|的?其中)$"),
    ),
    Frame("目的", f"(?P<a>目的)(?:之一)?{_ADVERBS}(?:是|在于)(?P<x>为了)", _SAID),
    Frame("诸于", "(?P<a>[付诉见公]诸)(?P<x>于)", "“诸”就是“之于”，后面不必再加“{x}”"),
    Frame("堪称", "(?P<x>可以?)(?P<a>堪称)", _SAID),
    Frame("堪称", "(?P<a>堪称)(?P<x>为)", _SAID),
    Frame("忍俊不禁", "(?P<a>忍俊不禁)(?P<x>[地的]笑(?:了?起来|了?出来|出了?声来?|了)?)", _SAID),
    Frame("不禁 不由 忍不住", "(?P<x>不禁|不由得|忍不住)(?P<a>忍俊不禁|情不自禁|不由自主)", _SAID),
    Frame("堪忧", "(?P<x>[令让]人)(?P<a>堪忧)", "“{a}”就是“令人担忧”，不必再加“{x}”"),
    Frame("方兴未艾", "(?P<x>正在)(?P<a>方兴未艾)", _SAID),
    Frame("弥足珍贵", "(?P<x>更加|十分|非常)(?P<a>弥足珍贵)", _SAID),
    Frame("应邀", "(?P<x>被)(?P<a>应邀)", _SAID),
    Frame("公认", "(?P<x>一致)(?P<a>公认)", _SAID),
    Frame("苟同", "(?P<x>随便|轻易)(?P<a>苟同)", _SAID),
    Frame("的现状", "(?P<x>(?:目前|当前|现在)的)(?P<a>现状)", _SAID),
    Frame("国际之间", "(?P<a>国际)(?P<x>之间)", "“际”已含“{x}”的意思"),
    Frame("难言之隐", "(?P<a>难言之隐)(?P<x>的苦衷)", _SAID),
    Frame("莘莘学子", "(?P<a>莘莘学子)(?P<x>们)", "“莘莘”已是众多的意思，不必再加“{x}”"),
    Frame(
        "莘莘学子",
        "(?P<x>[一每这那][个位名]|众多的?|许多|广大的?)(?P<a>莘莘学子)",
        "“莘莘”是众多的意思，不能再用“{x}”修饰",
        (),
    ),
    Frame("当务之急", "(?P<x>(?:目前|当前|眼下|眼前|现在|当下)的)(?P<a>当务之急)", _SAID),
    Frame("真知灼见", "(?P<a>真知灼见)(?P<x>的(?:意见|见解))", _SAID),
    Frame("贻笑大方", "(?P<x>[被让令]人)(?P<a>贻笑大方)", _SAID),
    Frame("溢美之", "(?P<x>过[分度]的)(?P<a>溢美之[词辞])", _SAID),
    Frame("遍体鳞伤", "(?P<x>[浑全满]身(?:上下)?)(?:被\\w{1,2}得)?(?P<a>遍体鳞伤)", _SAID),
    Frame("生灵涂炭 民不聊生", "(?P<x>人民|老?百姓)(?P<a>生灵涂炭|民不聊生)", _SAID),
    Frame("众所周知", "(?P<x>人人|大家都?)(?P<a>众所周知)", _SAID),
    Frame("扪心自问", "(?P<a>扪心自问)(?P<x>自己)" + _END, _SAID),
    Frame("相形见绌", "(?P<x>显得)(?P<a>相形见绌)", _SAID),
    Frame("与日俱增", "(?P<x>一天天地?|每天都?在?|日益)(?P<a>与日俱增)", _SAID),
    Frame("悬殊", "(?P<a>悬殊)(?P<x>(?:很|极|太|非常|巨|较)大)", _SAID),
    Frame("酷爱 酷似", "(?P<x>非常|十分|很|特别|极其)(?P<a>酷爱|酷似)", _SAID),
    Frame("凯旋", "(?P<x>胜利)(?P<a>凯旋)", _SAID),
    Frame("奢望 奢求", "(?P<x>过[高分]的)(?P<a>奢望|奢求)", _SAID),
    Frame("处女作", "(?P<x>第一部)(?P<a>处女作)", _SAID),
)

_OTHER_WEI = "[成作称视列定更较最因认行转变化]为"
_CAUSED = "(?:所)?(?:造成|引起|导致|引发|决定)的|所致|使然|在作怪|在作祟"
_BLENDS = (
    Frame(
        "围绕",
        f"(?P<a>围绕)[着著]?{_gap(30, '以|' + _OTHER_WEI, True)}(?P<x>为(?:中心|核心|主题|重点|主线|目标))",
        _either("围绕……", "以……{x}"),
        test=_not_after("以[^，,]*$"),
    ),
    Frame("围绕", f"(?P<x>围绕[着著]?)以{_gap(20)}(?P<a>为(?:中心|核心|主题|重点|主线))(?!的|这)", _either("{x}……", "以……{a}")),
    Frame(
        "本着 本著",
        f"(?P<a>本[着著])以?{_gap(30, '以|的(?:原则|精神)|' + _OTHER_WEI, True)}(?P<x>为(?:原则|宗旨|目的|目标|理念))(?!的)",
        _either("{a}……的原则", "以……{x}"),
        (),
    ),
    Frame(
        "组成 构成",
        f"(?P<a>包括|分为|包含|分成){_gap(40, '由|[，,].{0,3}[其这它共并]|的|以及|[和与及].{0,2}[组构]成', True)}"
        f"(?:(?<=部分)|(?<=等)|(?<=方面)|(?<=[个类种][\u4e00-\u9fff]{{2}}))(?P<x>所?[组构]成的?){_END}",
        _either("{a}……", "由……{x}"),
        test=_not_after("由"),
    ),
    Frame(
        "组成 构成",
        f"(?P<a>包括){_gap(30, '由|的|其')}(?<!结构|化学|人员|元素|物质|成分)(?<![、和与及])(?P<x>所?[组构]成){_END}",
        _either("{a}……", "由……{x}"),
        test=lambda hit: "由" not in hit.before and re.search("[、和与及]", hit["gap"]),
    ),
    Frame(
        "原因",
        f"(?P<a>原因)(?:之一)?[，,]?{_ADVERBS}(?:是|在于){_gap(40, '是|什么|[，,][这那也还而其]', True)}(?P<x>{_CAUSED}){_END}",
        _either("原因是……", "是……{x}"),
        test=_not_after("(?:什么|这个|某种|何种?|等|[知找到道解明析])$"),
    ),
    Frame(
        "的结果 的缘故 的原因",
        f"是(?P<a>由于|因为){_gap(30, '是|[了到]|什么|其[他它]|特定|某|[别样种面身]的原因|[一这那]些')}(?P<x>的原因|(?:造成|导致)的结果){_END}",
        _either("是{a}……", "是……{x}"),
    ),
    Frame(
        "的结果",
        f"是(?P<a>由于){_gap(30, '是|[了到]')}(?P<x>的结果){_END}",
        _either("是{a}……", "是……{x}"),
    ),
    Frame("之所以", f"(?P<a>之所以){_gap(30, '是|在于')}(?P<x>的原因)[，,]?{_ADVERBS}(?:是|在于)", _either("之所以……是因为", "……的原因是")),
    Frame(
        "为目的 为目标 为宗旨",
        f"(?P<a>是?为了|旨在|(?:目的|目标|宗旨)(?:是|在于)){_gap(30, '以|' + _OTHER_WEI)}(?P<x>为(?:目的|目标|宗旨)的?){_END}",
        _either("{a}……", "以……{x}"),
    ),
    Frame(
        "为出发点",
        f"(?P<a>从){_gap(16, '以|[成作]为|出发')}(?P<x>为出发点)",
        _either("从……出发", "以……为出发点"),
        ("出发",),
        _not_after("以"),
    ),
    Frame("借口", f"(?P<a>借口){_gap(12, '以')}(?P<x>为名|为由)", _either("借口……", "以……{x}"), test=_not_after("[以为的找]")),
    Frame("为幌子 为旗号", f"(?P<a>打[着著]){_gap(16, '以')}(?P<x>为(?:幌子|旗号))", _either("{a}……的幌子", "以……{x}"), ()),
    Frame(
        "靠的是",
        f"(?P<a>靠的是){_gap(24)}(?P<x>(?:取得|得来|获得|换来|实现|完成)的){_END}",
        _either("靠的是……", "是靠……{x}"),
    ),
    Frame(
        "关键",
        f"(?P<a>关键(?:在于|是)){_gap(24, '是|认识|意识|知道|明白')}(?P<x>是(?:十分|非常|很|最|至关)重要的|起(?:着|了)?决定性?的?作用|决定的){_END}",
        _either("{a}……", "……{x}"),
    ),
    Frame("取决于", f"(?P<a>取决于){_gap(20, '[由是所]')}(?P<x>来?决定的){_END}", _either("取决于……", "由……决定的")),
    Frame(
        "成分",
        f"(?P<a>成分)(?:主要)?[是有为]{_gap(40, '是')}(?P<x>(?:配制|制作|组合|混合|加工|精制)而成的?|[组构]成的){_END}",
        _either("成分是……", "由……{x}"),
        test=lambda hit: re.search("[、和与及]", hit["gap"]),
    ),
    Frame(
        "深受 备受 广受 颇受 倍受",
        f"(?P<a>[深备广颇倍]受){_gap(14, '[为被的]')}(?P<x>所)(?:喜爱|欢迎|好评|青睐|称赞|喜欢|爱戴)",
        _either("{a}……的喜爱", "为……所喜爱"),
        ("的",),
    ),
    Frame(
        "誉为 称为",
        f"(?P<a>被(?:人们)?[誉称]为){_gap(14, '有|获|得')}(?P<x>的(?:美称|美誉|称号)|之称){_END}",
        _either("{a}……", "有……{x}"),
    ),
    Frame("之手", f"(?P<a>作者)是(?P<x>出自){_gap(14)}之手", _either("作者是……", "出自……之手"), ()),
    Frame(
        "下， 下,",
        f"(?:^|(?<=[，。；！？]))(?P<x>由于|经过|通过){_gap(20, '[在当于]')}(?:的|精心|共同|大力|耐心|不懈)(?:帮助|领导|指导|努力|支持|教育|带领|推动|影响|配合|鼓励)(?P<a>下)(?=[，,])",
        _either("{x}……", "在……下"),
        ("在",),
    ),
    Frame(
        "问题上",
        f"(?:^|(?<=[，。；！？]))(?P<a>对于|关于){_gap(20, '[在当]')}问题(?P<x>上)(?=[，,])",
        _either("{a}……问题", "在……问题上"),
    ),
    Frame(
        "即可 就行 就可以",
        f"(?P<a>以){_gap(16)}为宜(?P<x>即可|就行了?|就可以了?)",
        _either("以……为宜", "……{x}"),
    ),
    Frame("为主", f"(?P<x>大多数?|大都|大部分|多数)是?以{_gap(16, '以')}(?P<a>为主){_END}", _either("{x}是……", "以……为主")),
)

_PREVENT = "避免|防止|以免|以防|杜绝|严防|谨防|预防|阻止|防范"
_RECUR = "发生|出现|重演|重犯|复发|上演|犯|发作|受到?|遭受?|蔓延|扩大|扩散|恶化|反弹|流失|继续"
_ANOTHER_CLAUSE = "并|且|而|[使让令]|[确]保|保证|从此|以[后便]|才|就|后|了|时|措施|工作|[和及与]"
_NEGATIONS = (
    Frame(
        "不再",
        f"(?P<a>{_PREVENT})(?:{_gap(18, _ANOTHER_CLAUSE)})?(?:今后|以后)?(?P<x>不再)(?=(?:{_RECUR})(?![^，。]{{0,4}}的))",
        _REVERSED,
        ("再次",),
        _not_after("(?:[无难]法|难以|不可|不能|的)$"),
    ),
    Frame(
        _PREVENT.replace("|", " "),
        f"(?P<a>{_PREVENT})(?:{_gap(14, _ANOTHER_CLAUSE)})?"
        "(?P<x>不(?:要|会(?=再|发生))?)(?<![要决]不)(?=再?(?:发生|出现|犯|重演|复发|扩散|蔓延|恶化|流失|外泄|受伤)|遭受|受到?[伤侵损破污感]|被[盗泄破篡感污]|(?<=要)[被让受])(?!.{1,3}的)",
        _REVERSED,
        test=_not_after("(?:[无难]法|难以|不可|不能|的)$"),
    ),
    Frame("切忌 切勿 严禁 禁止", "(?P<a>切忌|切勿|严禁|禁止)(?P<x>不要|不可以?|不能|不得|不准|不许)(?![的已]|[^，。]{0,6}的)", _REVERSED, test=_not_after("[的被已]$")),
    Frame(
        "禁止 严禁",
        f"(?P<a>严禁|禁止){_gap(8, _ANOTHER_CLAUSE + '|[的或、区期]')}(?P<x>不得|不准|不许|不要)(?![不已])",
        _REVERSED,
        test=lambda hit: tagged(hit["gap"])[-1][2][0] in "nr" and not _starts_with_verb(hit["gap"]),
    ),
    Frame("劝阻", f"(?P<a>劝阻){_gap(8, _ANOTHER_CLAUSE)}(?P<x>不要|别)", _REVERSED),
    Frame(
        "无时无刻",
        "(?P<x>(?P<a>无时无刻))(?=地?(?:都|在))(?![^，。]{0,8}不)",
        "“{a}”是“没有一刻”，后面要跟“不”才表示“时时刻刻”",
        ("每时每刻",),
    ),
    Frame(
        "否认",
        f"(?:谁也不能|谁也不会|不能|不可|无法|没有人能?|谁能|难道能)(?P<a>否认)[，,]?{_gap(16, '[但而]')}(?P<x>不)是[^，。]{{1,20}}(?=[吗呢][？?])",
        "反问、“{a}”与“{x}”三重否定，把意思说反了",
    ),
    Frame("缺乏 缺少", f"(?P<a>缺乏|缺少){_gap(6, '[、和与及或的而且导致]')}(?P<x>不足|不够){_END}", _REVERSED, test=lambda hit: len(tagged(hit["gap"])) == 1 and re.search("(?:[还仍也都却于为]|^|[，,])$", hit.before)),
)

_CAN = "能够?|会|可以|可能"
_CONNECTIVES = (
    Frame(
        "只有",
        f"(?P<a>只有){_gap(30, '才|只|方[能可]|否则|不然|如果|那么|所以|因此|但|而|[，,]这|便|就|一旦|[，,].{5,}[，,]', True)}(?<![成造迁早也这那])(?P<x>就)(?:一定)?(?:{_CAN})",
        "“只有”与“才”搭配，“只要”才与“就”搭配",
        ("才",),
        lambda hit: _is_condition(hit) and "才" not in hit.after and re.search(r"(?:^|[，,]|[我你他她]们?|为|\w{2}人)$", hit.before),
    ),
    Frame(
        "只要",
        f"(?P<a>只要){_gap(30, '就|便|即|都|只|也|总|均|则|否则|不然|因为|但|这样|[，,]这|[，,].{5,}[，,]', True)}(?<![人刚天方英口成奴])(?P<x>才)(?:{_CAN})",
        "“只要”与“就”搭配，“只有”才与“才”搭配",
        ("就",),
        lambda hit: not re.search("[就便即]", hit.after),
    ),
    Frame(
        "尽管",
        f"(?:^|(?<=[，。；！？]))(?P<x>尽管){_gap(12, '不|没|知道|了解|关于|说|[这那]')}(?P<a>多么|怎样|如何|怎么)[^，。]{{0,10}}[，,][^，。]{{0,8}}?(?:都|也|总)",
        "“{a}”表示任何情况，应与“不管”“无论”搭配；“{x}”说的是既成的事实",
        ("不管", "无论"),
    ),
    Frame(
        "不管 无论 不论",
        f"(?:^|(?<=[，。；！？]))(?P<x>不管|无论|不论){_gap(8, '[是多怎如何什谁哪几或还和与、不没有再]')}(?P<a>非常|十分|极其|极端|很|这么|那么|如此)(?![^，。]*(?:还是|或|与否|[不没]))[^，。]{{1,4}}[，,]",
        "“{x}”后面应是“多么”“是否”之类不确定的说法；“{a}……”是事实，应用“尽管”",
        ("尽管",),
    ),
    Frame("与其", f"(?:^|(?<=[，。；！？]))(?P<a>与其){_gap(20, '不如|宁|[他它余中]')}[，,](?P<x>也不)(?![如若])", "“与其”与“不如”搭配，“宁可”才与“也不”搭配", ()),
    Frame("宁可 宁愿 宁肯", f"(?P<a>宁可|宁愿|宁肯){_gap(20, '也|与其')}[，,](?P<x>不如)", "“{a}”与“也不”搭配，“与其”才与“不如”搭配", (), _not_after("与其")),
    Frame("既然", f"(?P<a>既然){_gap(24, '就|那|因为|由于')}[，,](?P<x>所以|因此)", "“既然”与“就”“那么”搭配，“因为”才与“{x}”搭配", ("那么",)),
    Frame("之所以", f"(?P<a>之所以){_gap(24, '是|因|由于|在于')}[，,](?P<x>所以|因此)", "“之所以”与“是因为”搭配", ("是因为",)),
    Frame("虽然", f"(?P<a>虽然){_gap(20, '但|却|可|不过|因|由于')}[，,](?P<x>所以|因此)(?![^。]*(?:但|却|可是|不过|然而))", "“虽然”与“但是”搭配，“因为”才与“{x}”搭配", ("但是",), lambda hit: not hit.before),
    Frame("即使 即便", f"(?P<a>即使|即便){_gap(20, '也|都|仍|还|因|由于')}[，,](?P<x>所以)", "“{a}”与“也”搭配", (), lambda hit: not hit.before),
    Frame("不但 不仅", f"(?P<a>不但|不仅){_gap(20, '而|还|也|且|不|没|更|[是仅]')}[，,](?P<x>但是|可是)", "“{a}”与“而且”搭配，“虽然”才与“{x}”搭配", ("而且",)),
    Frame("无论 不管 不论", f"(?P<a>无论|不管|不论){_gap(20, '都|也|总|均')}[，,](?P<x>但是|可是)(?=[^，。]{{0,8}}?(?:都|也|总))", "“{a}”与“都”“也”搭配，不用“{x}”", test=lambda hit: not hit.before),
)

_ONE_SIDE = "“{x}”说的是正反两面，“{a}”只照应了一面"
_SIDES = (
    Frame("信心", f"对[^，。]{{0,12}}?(?P<x>能否|能不能|是否能){_gap(20, '不|没|是否', True)}(?P<a>充满了?信心|很有信心|信心十足)", _ONE_SIDE, ("能",)),
    Frame("坚信 深信", f"(?P<a>坚信|深信)[^，。]{{0,8}}?(?P<x>能否)", _ONE_SIDE, ("能",)),
    Frame(
        "能否 是否",
        f"(?:^|(?<=[，。；！？]))[^，。；]{{0,6}}?(?P<x>能否|是否){_gap(24, '是|[，,].*[，,]', True)}是(?:(?!能否|是否|与否|[衡判检])[^，。；]){{2,20}}?的(?:重要|根本|基本|有力|可靠)?(?P<a>保证|保障){_END}",
        _ONE_SIDE,
        (),
    ),
)

FRAMES = {
    "sides": _SIDES,
    "redundant": _REDUNDANT,
    "blend": _BLENDS,
    "negation": _NEGATIONS,
    "connective": _CONNECTIVES,
}
