"""`zhtypo rules`: the rules as a table, or as their manual."""

from zhtypo.cli.terminal import printable
from zhtypo.rules import Rule, all_rules

_INTRODUCTION = """# Rules

`zhtypo rules --markdown` writes this page from the rules, and their examples are run as tests.
`[wrong→right]` marks a finding and its first suggestion, and `warning/info` is a warning only when
it is confident. [Configuration](configuration.md#rules) says how to turn a rule on or off."""


def table() -> str:
    rows = [(rule.id, _default(rule), rule.summary) for rule in all_rules().values()]
    widths = [max(len(row[column]) for row in rows) for column in range(2)]
    return "\n".join(f"{id:{widths[0]}}  {level:{widths[1]}}  {about}" for id, level, about in rows)


def manual() -> str:
    return "\n\n".join([_INTRODUCTION, *map(_section, all_rules().values())])


def _default(rule: Rule) -> str:
    by_confidence = "warning/info" if rule.estimated else "warning"
    return "off" if rule.optional else rule.severity or by_confidence


def _record(rule: Rule) -> str:
    if rule.measured is None:
        return ""
    hits, right, sampled = rule.measured
    precision = f", right in {right} of {sampled}" if sampled else ""
    return f" {hits:g} hits in a million Han{precision}."


def _section(rule: Rule) -> str:
    examples = [*(f"✗ {each}" for each in rule.wrong), *(f"✓ {each}" for each in rule.sound)]
    lines = "\n".join(printable(each).replace("\u200b", "\\u200b") for each in examples)
    needs = "".join(
        f" With `{key}` set to `{each}`:" for key, each in rule.example_settings.items()
    )
    about = f"{rule.summary}。Default: {_default(rule)}.{_record(rule)}{needs}"
    return f"## `{rule.id}`\n\n{about}\n\n```\n{lines}\n```"
