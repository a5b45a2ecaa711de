import pickle
import subprocess
import sys

import pytest

from zhtypo.prose import syntax_for


@pytest.mark.parametrize(
    ("path", "language_id", "name"),
    [
        (None, None, "text"),
        ("备忘", "", "text"),
        ("a.unknown", "unknown", "unknown"),
        ("notes.org", "org", "org"),
        ("d:\\文档\\README.MD", None, "markdown"),
        ("/w/.git/COMMIT_EDITMSG", None, "git-commit"),
        ("/w/Makefile", None, "make"),
        ("CMakeLists.txt", None, "cmake"),
        ("a.PY", None, "python"),
        ("a.R", None, "splus"),
        ("a.h", None, "c"),
        ("a.ts", None, "typescript"),
        ("a.sql", None, "sql"),
        ("a.m", None, "objective-c"),
        ("a.pl", None, "perl"),
        ("a.csproj", "xml", "xml"),
        ("a.xsd", None, "xml"),
        ("a.py", "plaintext", "python"),
        ("a.txt", "markdown", "markdown"),
        ("a.mdx", "markdown", "mdx"),
        ("a.ipynb", "json", "notebook"),
        ("a.ipynb", "python", "python"),
        (None, "gitcommit", "git-commit"),
        (None, "shellscript", "bash"),
        (None, "typescriptreact", "tsx"),
        (None, "emacs-lisp", "emacs-lisp"),
    ],
)
def test_syntax_for(path, language_id, name):
    syntax = syntax_for(path, language_id)
    assert syntax.name == name
    assert pickle.loads(pickle.dumps(syntax)) in {syntax}


def test_no_parser_is_imported_until_there_is_chinese_to_read():
    script = (
        "import sys; from zhtypo.prose import *;"
        "read_document('# title', syntax_for('a.md')); read_document('正文', PLAIN);"
        "print(*{'pygments', 'pyromark', 'rjieba', 'turbohtml', 'yaml'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
