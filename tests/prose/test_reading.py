"""Chinese is read wherever it is, is known for prose or data, or else is said to be unread."""

import pickle

import pytest
from pygments.lexers import get_all_lexers

from zhtypo.prose import Syntax, Use, may_have_prose, read_document, syntax_for

SENTENCE = "我们因该出发了，时间不早了。"
PROSE, DATA, FIXED = Use


@pytest.mark.parametrize(
    "language", [aliases[0] for _, aliases, _, _ in get_all_lexers(plugins=False) if aliases]
)
def test_no_lexer_loses_a_sentence(language):
    for form in ("@\n", 'a = "@"\n', "<p>@</p>\n", "# @\n", "a\n  @\n"):
        runs = read_document(form.replace("@", SENTENCE), Syntax(language, "code")).paragraphs
        assert "".join(run.text for run in runs).count("我们因该出发了") == 1, form


@pytest.mark.parametrize(
    ("paths", "source", "use"),
    [
        ("a.txt a.md a.html a.tex a.lrc README", "@", PROSE),
        (
            "a.jsp a.hbs a.twig a.liquid a.j2 a.aspx a.phtml a.vm a.tpl a.ejs a.erb",
            "<p>@</p>",
            PROSE,
        ),
        ("a.ftl a.cshtml a.mustache a.njk a.js a.jsx a.tsx a.php a.svg", "<svg>@</svg>", PROSE),
        ("a.j2 a.vm a.tpl a.hbs", "@\n", PROSE),
        ("a.j2 a.vm a.tpl a.yml.j2", "name: @\n", DATA),
        ("a.twig a.j2 a.vue a.md", "<p>{{ t('@') }}</p>", DATA),
        ("a.pug a.slim", "div\n  p @\n", PROSE),
        ("a.haml", "%p @\n", PROSE),
        ("a.feature", "Feature: a\n  Scenario: b\n    Given @\n", DATA),
        ("a.feature a.py a.yaml a.toml a.properties a.ini", "# @\n", PROSE),
        ("a.ts", '<?xml version="1.0"?><TS><source>a</source><translation>@</translation>', PROSE),
        ("a.ts", "<!DOCTYPE TS><TS><translation>a</translation><source>@</source>", DATA),
        ("a.xml", "<resources><string>@</string></resources>", DATA),
        ("a.xml", "<book><title>@</title></book>", PROSE),
        ("a.html a.js", '<img alt="@" />', PROSE),
        ("a.html a.js", '<input value="@" />', DATA),
        ("a.html", '<p data-tip="@">', DATA),
        ("a.html a.js a.md", "<select><option>@</option></select>", DATA),
        ("a.html a.js", '<select><option value="1">@</option></select>', PROSE),
        ("a.html", "<select><option>a</select>@", PROSE),
        ("a.po", 'msgid "a"\nmsgstr "@"', PROSE),
        ("a.py", 'def f():\n    """@"""', PROSE),
        ("a.py", 'f(\n    """@"""\n)', DATA),
        ("a.py", 'a = {1:\n    """@"""}', DATA),
        ("a.py", 'a = \\\n    """@"""', DATA),
        ("a.py a.toml a.ini a.properties a.txt a.unknown", 'a = "@"\n', DATA),
        ("a.go", "// Output: @\n", DATA),
        ("a.sh", "cat <<E\n@\nE\n", DATA),
        ("a.json a.yaml", '{"a": "@"}', DATA),
        ("a.md", "---\nslug: @\n---\n", DATA),
        ("a.csv a.tsv a.unknown stopwords.txt", "@\n", DATA),
        ("a.txt", "@\t1\n", DATA),
        ("a.log a.patch", "+@\n", FIXED),
        ("a.eml", "Subject: a\n\n@\n", PROSE),
    ],
)
def test_use(paths, source, use):
    for path in paths.split():
        runs = read_document(source.replace("@", SENTENCE), syntax_for(path)).paragraphs
        assert [(SENTENCE in run.text, run.slice(1, 3).use) for run in runs] == [(True, use)], path
        assert pickle.loads(pickle.dumps(runs)) == runs
        assert read_document(source.replace("@", SENTENCE), syntax_for(path)).notices == []


@pytest.mark.parametrize(
    ("path", "before", "opening", "closing"),
    [
        ("a.md", "正文\n\n", "```sh\n", "```"),
        ("a.md", "正文\n\n> ", "~~~\n> ", "> ~~~"),
        ("a.md", "正文\n\n", "<!--\n\n", "-->"),
        ("a.md", "正文\n\n", "<pre>\n\n", "</pre>"),
        ("a.html", "<p>正文</p>", "<pre>", "</pre>"),
        ("a.html", "<p>正文</p>", "<script>", "</script>"),
        ("a.html", "<p>正文</p>", '<a href="', '">'),
        ("a.tex", "正文\n", "\\begin{verbatim}\n", "\\end{verbatim}"),
        ("a.tex", "正文\n", "\\begin{equation}\n", "\\end{equation}"),
        ("a.tex", "正文\n", "\\[", "\\]"),
        ("a.tex", "正文\\ref", "{", "}"),
        ("a.typ", "正文\n", "```\n", "```"),
        ("a.adoc", "正文\n\n", "----\n", "----"),
        ("a.adoc", "正文\n\n", "////\n", "////"),
        ("a.org", "正文\n", "#+begin_src\n", "#+end_src"),
    ],
)
def test_an_unclosed_block_gets_a_notice_if_it_hides_chinese(path, before, opening, closing):
    def offsets(rest):
        return [
            each.offset for each in read_document(before + opening + rest, syntax_for(path)).notices
        ]

    assert offsets(SENTENCE + "\n") == offsets(SENTENCE) == [len(before)]
    assert offsets(f"{SENTENCE}\n{closing}\n") == offsets(f"{SENTENCE}\n{closing}") == []
    assert offsets("abc\n") == []


@pytest.mark.parametrize("rest", ["\n\n``a``\n", "\n- ``a``\n", ""])
def test_what_follows_an_unclosed_literal_of_rest_is_read(rest):
    document = read_document(f"- ``make {SENTENCE}{rest}", syntax_for("a.rst"))
    assert document.texts == [f"``make {SENTENCE}"]


def test_mail_that_cannot_be_decoded_gets_a_notice():
    head = "Content-Type: text/plain; charset=nonesuch\nContent-Transfer-Encoding: base64\n\n"
    assert [each.offset for each in read_document(head + "5Lit", syntax_for("a.eml")).notices] == [
        len(head)
    ]


def test_text_without_chinese_is_known_unread():
    assert not may_have_prose('café "\\u00e9" &#160; C:\\users')
