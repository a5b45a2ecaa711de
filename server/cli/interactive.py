"""`--interactive`: asks about one finding at a time. Prompts go to stderr.

Nothing is written until the end, so that any answer can be taken back.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from zhtypo.cli.reports import Row, rows_of
from zhtypo.cli.reports.text import describe
from zhtypo.cli.targets import Input
from zhtypo.cli.terminal import printable, say
from zhtypo.config.wordlists import add_word
from zhtypo.findings import Finding
from zhtypo.project.fixes import run_of, typed_fix
from zhtypo.prose import Document, Use
from zhtypo.system.language import tr
from zhtypo.system.problems import FileProblem


@dataclass(frozen=True, slots=True)
class _Answer:
    #: The key that was pressed, with `e` for any replacement.
    key: str
    #: The replacement, as a reader sees it.
    text: str = ""


@dataclass(eq=False)
class Answered:
    """A file, and what was said of the findings that were asked about."""

    source: Input
    findings: Sequence[Finding]
    answers: dict[int, _Answer] = field(default_factory=dict)

    def fix_for(self, finding: Finding, text: str) -> str | None:
        """`text` as the source must spell it. None if it cannot be written there."""
        offered = dict(zip(finding.replacements, finding.suggestions, strict=True))
        fix = offered[text] if text in offered else typed_fix(self._document, finding, text)
        return fix if fix is not None and self.source.can_hold(fix) else None

    def is_prose(self, finding: Finding) -> bool:
        found = run_of(self._document, finding)
        return found is not None and found[0].use is Use.PROSE

    @cached_property
    def _document(self) -> Document:
        return self.source.project.checker().read(self.source.text, self.source.syntax)


class Questions:
    def __init__(self, is_asked: Callable[[Input, Finding], bool]) -> None:
        #: Those that have been reached.
        self.files: list[Answered] = []
        self._is_asked = is_asked
        self._queue: list[tuple[Answered, Row]] = []
        #: The places in the queue that the user answered, each with what else that stood for.
        self._history: list[tuple[int, object]] = []
        self._standing: dict[object, _Answer] = {}
        self._ended = False

    def ask(self, checked: Iterator[tuple[Input, Sequence[Finding]]]) -> None:
        """Takes each file only when its turn comes."""
        at = 0
        while not self._ended:
            if at < len(self._queue):
                at = self._settle(at)
            elif following := next(checked, None):
                self._add(Answered(*following))
            # Or the last answer alone could not be taken back.
            elif self._history and sys.stdin.isatty() and self._confirm() == "u":
                at = self._undo()
            else:
                return

    def outcome(
        self, file: Answered, on_error: Callable[[object], None]
    ) -> tuple[list[tuple[Finding, str]], list[Finding]]:
        """The chosen fixes, and the findings less those that it now allows or ignores."""
        fixes, allowed, ignored = [], [], []
        for finding in file.findings:
            answer = file.answers.get(finding.start, _Answer("s"))
            if answer.key == "e" and (fix := file.fix_for(finding, answer.text)) is not None:
                fixes.append((finding, fix))
            elif not self._is_asked(file.source, finding):
                continue
            elif _word(file, finding) in self._standing:
                allowed.append(finding)
            elif answer.key == "i":
                ignored.append(finding)
        project = file.source.project
        try:
            for word in dict.fromkeys(each.anchor.text for each in allowed):
                add_word(project.word_file(), word)
            if ignored:
                project.accept(file.source.path, [each.anchor for each in ignored])
        except FileProblem as error:
            on_error(error)
            return fixes, list(file.findings)
        settled = {each.start for each in (*allowed, *ignored)}
        return fixes, [each for each in file.findings if each.start not in settled]

    def _add(self, file: Answered) -> None:
        self.files.append(file)
        asked = [each for each in file.findings if self._is_asked(file.source, each)]
        self._queue += ((file, row) for row in rows_of(file.source, file.source.text, asked))

    def _settle(self, at: int) -> int:
        """Returns the place in the queue to go on from."""
        file, row = self._queue[at]
        finding = row.finding
        alike = (finding.rule, finding.anchor.text, finding.replacements[:1])
        standing = self._standing.get(_word(file, finding))
        # What was meant for prose does not reach unseen into strings, nor the reverse.
        if not standing and any(self._standing.get((alike, each)) for each in (True, False)):
            standing = self._standing.get((alike, file.is_prose(finding)))
        if standing:
            file.answers[finding.start] = standing
            return at + 1
        answer, for_all = self._question(file, row)
        if answer.key == "u":
            return self._undo()
        if answer.key == "q":
            self._ended = True
            return at
        file.answers[finding.start] = answer
        scope: object = (alike, file.is_prose(finding)) if for_all else None
        if scope := _word(file, finding) if answer.key == "a" else scope:
            self._standing[scope] = answer
        self._history.append((at, scope))
        return at + 1

    def _undo(self) -> int:
        at, scope = self._history.pop()
        self._standing.pop(scope, None)
        for file, row in self._queue[at:]:
            file.answers.pop(row.finding.start, None)
        return at

    def _question(self, file: Answered, row: Row) -> tuple[_Answer, bool]:
        """The answer, and whether it stands for all later findings like this one."""
        choices = {str(number): each for number, each in enumerate(row.finding.replacements, 1)}
        keys = {
            "e": tr("edit"),
            **({"a": tr("allow the word")} if row.finding.listable else {}),
            "i": tr("ignore here"),
            "s": tr("skip"),
            **({"u": tr("undo")} if self._history else {}),
            "q": tr("save and quit"),
        }
        lines = (
            "  ".join(f"[{k}] {printable(each)}" for k, each in line.items())
            for line in (choices, keys)
        )
        menu = "\n".join(
            [*filter(None, lines), tr("Add * for all like this, in every file: 1* or s*")]
        )
        print(f"\n{describe(row, sys.stderr)}\n{menu}", file=sys.stderr)
        while True:
            typed = self._read("> ").lower().replace("＊", "*")
            key = "q" if self._ended else typed.strip("* ") or ("1" if typed else "s")
            if key not in choices and key not in keys:
                print(menu, file=sys.stderr)
            elif answer := self._answer(file, row.finding, key, choices.get(key)):
                return answer, "*" in typed

    def _answer(
        self, file: Answered, finding: Finding, key: str, text: str | None
    ) -> _Answer | None:
        """None, with a message, if it could not be carried out."""
        if key == "e":
            text = self._read(tr("replace {text} with: ", text=printable(finding.anchor.text)))
            if not text:
                return None
        if text is not None:
            # U+FFFD is what is left of input in another encoding.
            if (
                printable(text) == text
                and "\ufffd" not in text
                and file.fix_for(finding, text) is not None
            ):
                return _Answer("e", text)
            say(tr("that text cannot be written here; try another, or edit the file"))
            return None
        try:
            if key == "a":
                file.source.project.word_file()
            elif key == "i":
                file.source.project.baseline_file()
        except FileProblem as error:
            say(error)
            return None
        return _Answer(key)

    def _confirm(self) -> str:
        return self._read("\n" + tr("That was the last. [Enter] save  [u] undo: ")).lower()

    def _read(self, prompt: str) -> str:
        """Ctrl-C and the end of input are `q`: the answers so far are not thrown away."""
        if self._ended:
            return ""
        print(prompt, end="", file=sys.stderr, flush=True)
        try:
            line = sys.stdin.readline()
        except KeyboardInterrupt:
            line = ""
        if not line:
            self._ended = True
            print(file=sys.stderr)
        return line.strip()


def _word(file: Answered, finding: Finding) -> object:
    return file.source.project, finding.anchor.text
