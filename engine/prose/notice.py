"""Telling the user about Chinese that was not read."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Notice:
    #: Where the unread part starts.
    offset: int
    english: str
    chinese: str
