"""Counts a few hundred thousand short words without making a string of each."""

import numpy as np

_BASE = np.uint64(0x9E3779B97F4A7C15)


def recurring(text: str, least: int) -> dict[str, int]:
    """The words that `text` has at least so often, with their counts. Spaces divide them."""
    codes = np.frombuffer(f"{text} ".encode("utf-32-le", "surrogatepass"), "<u4")
    ends = np.flatnonzero(codes == ord(" "))
    starts = np.concatenate([[0], ends[:-1] + 1])
    hashes = np.zeros(len(ends), np.uint64)
    for at in range((ends - starts).max()):
        hashes *= _BASE
        hashes += codes.take(np.minimum(starts + at, ends))
    order = hashes.argsort()
    hashes = hashes[order]
    edges = np.flatnonzero(np.concatenate([[True], hashes[1:] != hashes[:-1], [True]]))
    words, counts = order[edges[:-1]], np.diff(edges)
    kept = (counts >= least) & (ends > starts)[words]
    columns = starts[words[kept]].tolist(), ends[words[kept]].tolist(), counts[kept].tolist()
    return {text[start:end]: count for start, end, count in zip(*columns, strict=True)}
