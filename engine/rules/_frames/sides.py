"""Both sides of a question, answered by one: 能否……充满信心."""

from zhtypo.rules._frames.frame import END, Frame, gap

_ONE_SIDE = "“{x}”说的是正反两面，“{a}”只照应了一面"
FRAMES = (
    Frame(
        "信心",
        f"对[^，。]{{0,12}}?(?P<x>能否|能不能|是否能){gap(20, '不|没|是否', True)}"
        "(?P<a>充满了?信心|很有信心|信心十足)",
        _ONE_SIDE,
        ("能",),
    ),
    Frame("坚信 深信", "(?P<a>坚信|深信)[^，。]{0,8}?(?P<x>能否)", _ONE_SIDE, ("能",)),
    Frame(
        "能否 是否",
        f"(?:^|(?<=[，。；！？]))[^，。；]{{0,6}}?(?P<x>能否|是否)"
        f"{gap(24, '是|[，,].*[，,]', True)}是(?:(?!能否|是否|与否|[衡判检])[^，。；]){{2,20}}?的"
        f"(?:重要|根本|基本|有力|可靠)?(?P<a>保证|保障){END}",
        _ONE_SIDE,
        (),
    ),
)
