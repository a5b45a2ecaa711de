"""Some fonts give a character the code point of the radical that looks the same."""

from unicodedata import normalize

from zhtypo.text.script import traditional_lean

#: Each radical of the supplement that is a character in use, and then that character.
_SUPPLEMENT = (
    "⺁厂⺇几⺊卜⺌小⺎兀⺏尣⺐尢⺒巳⺓幺⺛旡⺜日⺝月⺞歺⺟母⺠民⺩王⺫目⺮竹⺶羊⺼肉⺽臼⻁虎⻃西⻄西"
    "⻅见⻆角⻇角⻉贝⻊足⻋车⻑長⻓长⻔门⻗雨⻘青⻙韦⻚页⻛风⻜飞⻝食⻡首⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤"
    "⻨麦⻩黄⻪黾⻫斉⻬齐⻭歯⻮齿⻯竜⻰龙⻱龜⻲亀⻳龟"
)


def table_for(text: str) -> dict[int, str]:
    """For `str.translate`. NFKC would also change punctuation, and gives two forms out of use."""
    kangxi_and_duplicates = *range(0x2F00, 0x2FD6), *range(0xF900, 0xFB00)
    table = {code: normalize("NFKC", chr(code)) for code in kangxi_and_duplicates}
    table |= zip(map(ord, _SUPPLEMENT[::2]), _SUPPLEMENT[1::2], strict=True)
    table[ord("⾭")] = "青"
    if traditional_lean(text) <= 0:
        table |= {ord("⼾"): "户", ord("⿈"): "黄"}
    return table
