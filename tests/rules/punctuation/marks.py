"""Checks punctuation alone, and writes each finding as `⟦wrong→right⟧`."""

import re

from zhtypo import Checker
from zhtypo.prose import syntax_for

MARK = re.compile("⟦([^→]*)→([^⟧]*)⟧")


def check(source, path="a.txt", **options):
    """No model runs."""
    checker = Checker(model="ngram", **{"select": ["punctuation"], **options})
    document = checker.read(source, syntax_for(path))
    return checker.decide(document, [()] * len(document.sentences))


def marked(example, path="a.txt", **options):
    text = MARK.sub(r"\1", example)
    for each in reversed(check(text, path, **options)):
        fix = each.suggestions[0] if each.suggestions else "?"
        text = f"{text[: each.start]}⟦{each.text}→{fix}⟧{text[each.end :]}"
    return text


def fixed(text, path="a.md", **options):
    for each in reversed(check(text, path, **options)):
        if each.safe:
            text = text[: each.start] + each.suggestions[0] + text[each.end :]
    return text
