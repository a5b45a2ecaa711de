"""How often each typo occurs in the labelled training sentences."""

from collections import defaultdict
from collections.abc import Mapping


def typo_keys(text: str, edit: tuple[int, int, str]) -> tuple[str, str, str]:
    """The edit alone, with the symbol before it, and with the symbol after it."""
    start, end, new = edit
    key = f"{text[start:end]}>{new}"
    return (
        key,
        f"{text[max(start - 1, 0) : start].strip()}|{key}",
        f"{key}|{text[end : end + 1].strip()}",
    )


class TypoCounts:
    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts
        meant = defaultdict(list)
        for key in counts:
            if len(key) == 3 and key[1] == ">" and "|" not in key:
                meant[key[0]].append(key[2])
        #: For a character, those that writers meant by it.
        self.meant: Mapping[str, list[str]] = dict(meant)

    def count(self, text: str, edit: tuple[int, int, str]) -> list[int]:
        """For each of `typo_keys`, and then for the opposite typo."""
        start, end, new = edit
        old, counts = text[start:end], self._counts
        opposite = counts.get(f"{new}>{old}", 0)
        if f"{old}>{new}" not in counts:  # Nor then is it there with a neighbour.
            return [0, 0, 0, opposite]
        return [*(counts.get(key, 0) for key in typo_keys(text, edit)), opposite]
