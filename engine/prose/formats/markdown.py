"""Markdown, parsed by pulldown-cmark."""

import pyromark
from pyromark import Options

from engine.prose.passage import Collector, Passage

_OPTIONS = (
    Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
)


def read(source: str) -> list[Passage]:
    out, data = Collector(source), source.encode()
    byte = char = 0
    skipping = False
    for event, span in pyromark.events_with_range(source, options=_OPTIONS):
        kind, value = (event, "") if isinstance(event, str) else next(iter(event.items()))
        if kind in ("Start", "End"):
            tag = next(iter(value)) if isinstance(value, dict) else value
            skipping = kind == "Start" and tag in ("CodeBlock", "MetadataBlock")
            if tag not in ("Emphasis", "Strong", "Link"):
                out.end()
        elif not skipping:
            char += len(data[byte : span["start"]].decode())
            byte = span["start"]
            if kind == "Text":
                out.copy(char, char + len(data[byte : span["end"]].decode()))
            elif kind == "SoftBreak":
                out.stand_in(char, "\n")
            elif kind in ("Code", "InlineMath", "DisplayMath"):
                out.stand_in(char)
            elif kind == "HardBreak":
                out.end()
    return out.finish()
