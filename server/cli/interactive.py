"""`--interactive`: asks about one finding at a time. Prompts go to stderr."""

import sys
from collections.abc import Sequence

from zhtypo.cli.reports import Row, rows_of
from zhtypo.cli.reports.text import describe
from zhtypo.cli.targets import Input
from zhtypo.cli.terminal import printable, say
from zhtypo.config.wordlists import add_word
from zhtypo.findings import Finding
from zhtypo.project.fixes import apply_fixes, typed_fix
from zhtypo.project.project import Project
from zhtypo.prose import syntax_for
from zhtypo.system.language import tr
from zhtypo.system.problems import FileProblem


class Questions:
    def __init__(self) -> None:
        self.ended = False
        self._allowed: set[tuple[Project, str]] = set()

    def ask(
        self, source: Input, findings: Sequence[Finding]
    ) -> tuple[list[tuple[Finding, str]], list[Finding]]:
        """The fixes that were chosen, and the findings that were skipped."""
        fixes = []
        skipped = []
        for row in rows_of(source.target, source.text, findings):
            if self._is_allowed(row):
                continue
            answer = False if self.ended else self._settle(source, row)
            if isinstance(answer, str):
                fixes.append((row.finding, answer))
            elif not answer:
                skipped.append(row)
        return fixes, [row.finding for row in skipped if not self._is_allowed(row)]

    def _is_allowed(self, row: Row) -> bool:
        return (row.target.project, row.finding.anchor.text) in self._allowed

    def _settle(self, source: Input, row: Row) -> str | bool:
        """A replacement, or whether the finding was dealt with some other way."""
        choices = {str(number): each for number, each in enumerate(row.finding.suggestions, 1)}
        keys = {
            "e": tr("edit"),
            "a": tr("allow the word"),
            "i": tr("ignore here"),
            "s": tr("skip"),
            "q": tr("save and quit"),
        }
        if not row.finding.listable:
            del keys["a"]
        menu = "\n".join(
            "  ".join(f"[{key}] {printable(label)}" for key, label in line.items())
            for line in (dict(zip(choices, row.finding.replacements, strict=True)), keys)
            if line
        )
        print(f"\n{describe(row, sys.stderr)}\n{menu}", file=sys.stderr)
        while (answer := self._read("> ").lower()) not in ("", "s", "q"):
            if answer in choices:
                return choices[answer]
            if answer == "e":
                if typed := self._type(source, row.finding):
                    return typed
            elif answer not in keys:
                print(menu, file=sys.stderr)
            elif self._remember(row, everywhere=answer == "a"):
                return True
        self.ended |= answer == "q"
        return False

    def _type(self, source: Input, finding: Finding) -> str | None:
        """The user's own fix, as the source must spell it."""
        typed = self._read(tr("replace {text} with: ", text=printable(finding.anchor.text)))
        if not typed:
            return None
        document = source.project.checker().read(source.text, syntax_for(str(source.path)))
        fix = typed_fix(document, finding, typed)
        # U+FFFD is what is left of input in another encoding.
        if fix is None or printable(typed) != typed or "\ufffd" in typed:
            say(tr("that text cannot be written here; try another, or edit the file"))
            return None
        try:
            source.file.encode(apply_fixes(source.text, [(finding, fix)]), source.target.label)
        except FileProblem as error:  # Or it would cost all the other answers for this file.
            say(error)
            return None
        return fix

    def _remember(self, row: Row, everywhere: bool) -> bool:
        project = row.target.project
        try:
            if everywhere:
                add_word(project.word_file(), row.finding.anchor.text)
                self._allowed.add((project, row.finding.anchor.text))
            else:
                project.accept(row.target.path, [row.finding.anchor])
        except FileProblem as error:
            say(error)
            return False
        return True

    def _read(self, prompt: str) -> str:
        """Ctrl-C and the end of input are `q`: the answers so far are not thrown away."""
        if self.ended:
            return ""
        print(prompt, end="", file=sys.stderr, flush=True)
        try:
            line = sys.stdin.readline()
        except KeyboardInterrupt:
            line = ""
        if not line:
            self.ended = True
            print(file=sys.stderr)
        return line.strip()
