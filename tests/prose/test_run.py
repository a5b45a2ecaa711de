"""A fix keeps whatever lies between the characters that it replaces."""

import pytest

from zhtypo.prose import read_document, syntax_for


@pytest.mark.parametrize(
    ("path", "source", "old", "new", "fixed"),
    [
        ("a.md", "请按装它", "按装", "安装", "请安装它"),
        ("a.md", "请**按**装它", "按装", "安装", "请**安**装它"),
        ("a.md", "> 请按\r\n> 装它", "按装", "安装", "> 请安\r\n> 装它"),
        ("a.md", "用[伊妹](a)儿发", "伊妹儿", "电子邮件", "用[电子](a)邮件发"),
        ("a.md", "用[电子邮](a)件发", "电子邮件", "信", "用[信](a)发"),
        ("a.md", "我**的**的书", "的的", "的", "我**的**书"),
        ("a.md", "我的**的**书", "的的", "的", "我**的**书"),
        ("a.md", "开浏览**浏览**器吧", "浏览浏览器", "浏览器", "开**浏览**器吧"),
        ("a.md", "我们\n们\n走吧", "我们们", "我们", "我\n们\n走吧"),
        ("a.md", "**浏**器", "浏器", "浏览器", "**浏览**器"),
        ("a.md", "用 Visul\nStudio 写", "Visul Studio", "Visual Studio", "用 Visual\nStudio 写"),
        ("a.md", "做R&amp;D吧", "R＆D", "R＆xD", "做R&amp;xD吧"),
        ("a.md", "做R&amp;D吧", "R＆D", "研发", "做研发&amp;吧"),
        ("a.json", '["叫\\"甲\\"吧"]', '"甲"', '"乙"了', '["叫\\"乙了\\"吧"]'),
    ],
)
def test_rewrite(path, source, old, new, fixed):
    (run,) = read_document(source, syntax_for(path)).paragraphs
    start = run.text.index(old)
    first, last = run.locate(start, start + len(old))
    assert (
        source[:first] + run.rewrite(source, start, start + len(old), new) + source[last:] == fixed
    )
