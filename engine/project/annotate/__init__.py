"""A copy of a Word file or a PDF with the findings marked in it."""

from collections.abc import Mapping, Sequence

from zhtypo.findings import Finding


def annotate(
    data: bytes, name: str, findings: Sequence[Finding], *, chosen: Mapping[int, str] | None = None
) -> bytes:
    """`findings` are at offsets into `read_office(data, name).text`. Raises FileProblem.

    With `chosen`, which maps a finding's start to its replacement, only those are marked: in Word
    as tracked changes, with a comment only where a change cannot be made.
    """
    raise NotImplementedError
