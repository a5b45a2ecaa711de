"""What git says has changed: files, and lines in them."""

import codecs
import os
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from unicodedata import normalize

from zhtypo.project.git import repository_of, run_git
from zhtypo.system.language import tr
from zhtypo.system.problems import FileProblem, reason_for
from zhtypo.system.textfile import LINE_END, TextFile
from zhtypo.text.ranges import Ranges, Span

_HUNK = re.compile(rb"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
#: So that nothing in the user's git config changes the output.
_DIFF = ("diff", "--find-renames", "--no-ext-diff", "--no-textconv", "--no-color")


class Changes:
    """Since the merge base with `revision`, or else since HEAD. Any method may raise FileProblem.

    They are those of the index if `staged`, or else of the working tree and its untracked files.
    """

    def __init__(self, folder: Path, revision: str | None, staged: bool) -> None:
        top = repository_of(folder)
        if top is None:
            raise FileProblem(folder, tr("is not in a git repository"))
        self.top, self.staged = top, staged
        base = [] if revision is None else [self._merge_base(revision)]
        self._diff = (*_DIFF, *["--cached"] * staged, *base)
        #: For each file that has changed: its earlier name, if it had one, and its name.
        self._names = {_key(top / names[-1]): names for names in self._changed()}
        self._folders = {folder for path in self._names for folder in path.parents}

    @property
    def files(self) -> list[Path]:
        return [self.top / names[-1] for names in self._names.values()]

    def touch(self, path: Path) -> bool:
        """Whether the file, or a file in the folder, has changed."""
        return (key := _key(path)) in self._names or key in self._folders

    def staged_bytes(self, path: Path) -> bytes:
        """As they would be checked out, with the working tree's line ends."""
        return self._git("cat-file", "--filters", f":0:{self._names[_key(path)][-1]}")

    def lines(self, path: Path, file: TextFile) -> Ranges | None:
        """The changed lines, as ranges of the text. None if the whole file is new."""
        names = self._names[_key(path)]
        if len(names) == 1:
            return None
        options = ("--text", "--unified=0", "--inter-hunk-context=0")
        hunks = _HUNK.findall(self._git(*self._diff, *options, "--", *names))
        # Git counts line feeds in the bytes, which in UTF-16 also fall inside characters.
        pieces = map(
            codecs.getincrementaldecoder(file.encoding)().decode, re.split(b"(?<=\n)", file.data)
        )
        starts = list(accumulate(map(len, pieces), initial=-len(file.bom)))
        spans = ((int(first) - 1, int(first) - 1 + int(count or 1)) for first, count in hunks)
        last = len(starts) - 1
        return Ranges(
            _whole_lines(file, starts[min(first, last)], starts[min(stop, last)])
            for first, stop in spans
            if first < stop
        )

    def _changed(self) -> Iterator[tuple[str, ...]]:
        listed = self._git(*self._diff, "--name-status", "-z", "--diff-filter=AMRT", "--")
        fields = map(os.fsdecode, listed.split(b"\0")[:-1])
        for status in fields:
            name = next(fields)
            yield (name, next(fields)) if status[0] == "R" else (name,) * (1 + (status == "M"))
        if not self.staged:
            untracked = self._git("ls-files", "--others", "--exclude-standard", "-z")
            yield from ((os.fsdecode(name),) for name in untracked.split(b"\0")[:-1])

    def _merge_base(self, revision: str) -> str:
        is_shallow = self._git("rev-parse", "--is-shallow-repository").strip() == b"true"
        named = run_git(
            self.top, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
        )
        base = run_git(self.top, "merge-base", named.stdout.decode().strip(), "HEAD")
        if base.returncode == 0:
            return base.stdout.decode().strip()
        if is_shallow:
            message = tr(
                "this shallow clone does not reach back to it; run `git fetch --unshallow`,"
                " or check out with `fetch-depth: 0`"
            )
        elif named.returncode:
            message = tr("is not a revision that git knows")
        else:
            message = tr("has no history in common with HEAD")
        raise FileProblem(revision, message)

    def _git(self, *arguments: str) -> bytes:
        try:
            done = run_git(self.top, "--literal-pathspecs", *arguments)
        except OSError as error:
            raise FileProblem(
                "git", tr("cannot be run: {reason}", reason=reason_for(error))
            ) from error
        if done.returncode:
            raise FileProblem("git", done.stderr.decode(errors="replace").strip())
        return done.stdout


def _key(path: Path) -> Path:
    """Git composes the names that macOS decomposes."""
    return Path(normalize("NFC", str(path)))


def _whole_lines(file: TextFile, start: int, end: int) -> Span:
    text, start = file.text, max(start, 0)
    # In UTF-16LE a line feed's second byte begins git's next line.
    start += text.startswith("\n", start) and start + 1 < end
    line_end = LINE_END.search(text, max(end - 1, start))
    return text.rfind("\n", 0, start) + 1, line_end.end() if line_end else len(text)
