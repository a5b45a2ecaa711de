"""The view of a text beside its findings, which `zhtypo web` and `--format html` share."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from string import Template

import msgspec

from zhtypo.findings import Finding, Kind

FOLDER = Path(__file__).parent

#: Short enough for a button. Kinds with the same label are filtered and accepted together.
LABELS: Mapping[Kind, str] = {
    Kind.SOUND: "别字",
    Kind.SHAPE: "别字",
    Kind.DE: "的地得",
    Kind.EXTRA: "多字",
    Kind.MISSING: "漏字",
    Kind.SWAP: "颠倒",
    Kind.SCRIPT: "繁简",
    Kind.TERM: "用词",
    Kind.PUNCTUATION: "标点",
    Kind.NUMBER: "数字",
    Kind.NUMBERING: "编号",
    Kind.GRAMMAR: "语法",
    Kind.CONSISTENCY: "一致性",
}
_ORDER = {label: index for index, label in enumerate(LABELS.values())}
_OF_FORM = {Kind.PUNCTUATION, Kind.NUMBER, Kind.NUMBERING}


def entry(finding: Finding, place: object = None) -> dict[str, object]:
    """A finding as the view's script reads it. With no `place`, the view gives its line."""
    kind = finding.kind
    fields: dict[str, object] = msgspec.to_builtins(finding)
    # It holds an absolute path, which is not for whoever is sent a report.
    del fields["related"]
    return fields | {
        "label": LABELS[kind],
        "order": _ORDER[LABELS[kind]],
        "group": "spelling" if kind.is_spelling else "form" if kind in _OF_FORM else "sense",
        "place": str(place or "") or None,
    }


def page(*, title: str, mode: str, head: str, tools: str, rest: str) -> str:
    """The view's markup. Every argument is HTML already."""
    template = Template((FOLDER / "view.html").read_text("utf-8"))
    return template.substitute(title=title, mode=mode, head=head, tools=tools, rest=rest)


def policy(allowed: Iterable[str]) -> str:
    """A Content Security Policy that forbids all but `allowed`, and any HTML from a string."""
    always = ("img-src data:", "base-uri 'none'", "form-action 'none'")
    return "; ".join(
        ("default-src 'none'", *always, "require-trusted-types-for 'script'", *allowed)
    )
