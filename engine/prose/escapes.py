"""Chinese that is written as `\\u4e2d` or `&#x4e2d;`: reading it, and writing more like it."""

import re

_HEX = "[0-9A-Fa-f]"
#: An escaped backslash is matched too, so that it does not start an escape.
BACKSLASH = re.compile(
    rf"""\\(?: \\ | u(?P<high>[Dd][89ABab]{_HEX}{{2}})\\u(?P<low>[Dd][C-Fc-f]{_HEX}{{2}})
             | [ux]\{{(?P<braced>{_HEX}{{4,6}})\}} | U(?P<long>000{_HEX}{{5}})
             | [uU](?P<short>{_HEX}{{4}}) )""",
    re.VERBOSE,
)
REFERENCE = re.compile(rf"&#(?:[xX](?P<hex>{_HEX}{{4,8}})|(?P<decimal>\d{{4,8}}));")

#: The first form of each number that may be Han.
_HAN_ESCAPE = re.compile(r"\\[uUx]\{?0{0,4}(?:[3-9]|[Dd]8|[Ff][9Aa]|2\w\w\w\w)")
_HAN_REFERENCE = re.compile(r"&#(?:[xX]0*+(?:[3-9Ff]|2\w\w\w\w)|0*+\d{5})")
_FORM = re.compile(rf"(\\+[uUx]\{{?|.*#[xX]?)({_HEX}+)(.*)", re.DOTALL)


def has_escaped_han(source: str) -> bool:
    return bool(_HAN_ESCAPE.search(source) or _HAN_REFERENCE.search(source))


def decode(match: re.Match[str]) -> str | None:
    """The character of a match, if it is one of Chinese text, which no parser takes for syntax."""
    if match.lastgroup is None:
        return None
    code = int(match[match.lastgroup], 10 if match.lastgroup == "decimal" else 16)
    if match.lastgroup == "low":
        code = 0x10000 + (int(match["high"], 16) - 0xD800 << 10) + code - 0xDC00
    return chr(code) if 0x2010 <= code < 0x110000 and chr(code).isprintable() else None


def encode_like(text: str, sample: str) -> str:
    """`text` with all that is not ASCII escaped in the manner of `sample`."""
    if not (form := _FORM.fullmatch(sample)):
        return text
    head, digits, tail = form.groups()
    style = "d" if head.endswith("#") else "X" if digits != digits.lower() else "x"

    def encode(char: str) -> str:
        if tail in (";", "}"):
            return f"{head}{ord(char):{style}}{tail}"
        if len(digits) == 8:
            return f"{head}{ord(char):08{style}}"
        units = char.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
        return "".join(f"{head}{int(unit, 16):04{style}}" for unit in units)

    return "".join(char if char.isascii() else encode(char) for char in text)
