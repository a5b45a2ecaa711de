"""Reads and writes whole numbers, in Arabic digits and in Simplified Chinese numerals."""

import re

DIGITS = "〇一二三四五六七八九"
#: Makes the numerals of cheques and contracts (大写), and other variants, into the plain ones.
_PLAIN = str.maketrans(
    "零○壹贰叁参肆伍陆柒捌玖拾佰仟两", "〇〇一二三三四五六七八九十百千二"
) | str.maketrans({"廿": "二十", "卅": "三十"})
_ARABIC = str.maketrans(DIGITS, "0123456789")
_UNITS = (("亿", 10**8), ("万", 10**4), ("千", 1000), ("百", 100), ("十", 10))


def value_of(numeral: str) -> int | None:
    """Of 2024, 二〇二四, 二千零二十四 or 贰仟零贰拾肆. None if it is not exact: 二十三四."""
    plain = numeral.translate(_PLAIN).translate(_ARABIC)
    if plain.isdecimal():
        return int(plain)
    return _by_units(plain, _UNITS) if plain else None


def _by_units(text: str, units: tuple[tuple[str, int], ...]) -> int | None:
    if not units:
        return int(text or 0) if re.fullmatch(r"0*\d?", text) else None
    (unit, size), smaller = units[0], units[1:]
    high, found, low = text.partition(unit)
    if not found:
        return _by_units(text, smaller)
    count, rest = _by_units(high, smaller), _by_units(low, smaller)
    if count is None or rest is None or rest >= size:
        return None
    # A last unit may go unsaid: 一万五 is 15,000.
    return (count or 1) * size + rest * (size // 10 if low.isdecimal() and len(low) == 1 else 1)


def in_chinese(number: int) -> str:
    """Below 10,000, as it is spoken: 十二, 一百零五."""
    digits = str(number)
    units = ("千", "百", "十", "")[-len(digits) :]
    parts = (DIGITS[int(d)] + u if d != "0" else "零" for d, u in zip(digits, units, strict=True))
    spoken = re.sub("零+", "零", "".join(parts)).rstrip("零") or "零"
    return spoken[1:] if 10 <= number < 20 else spoken
