"""The counts of a run, and the last line that gives them."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from zhtypo.cli.terminal import files_counted, listed
from zhtypo.system.language import tr


@dataclass(slots=True)
class Tally:
    files: int = 0
    #: Those that are reported, so neither fixed nor accepted.
    findings: int = 0
    fixable: int = 0
    failing: int = 0
    fixed: int = 0
    accepted: int = 0

    def line(self, arguments: Namespace, models: Sequence[str], errors: int) -> str:
        files, results = files_counted(self.files), listed(self._results(arguments, errors))
        if not models:
            return tr("checked {files} with no model: {results}", files=files, results=results)
        return tr(
            "checked {files} with model {models}: {results}",
            files=files,
            models=tr(" and ").join(models),
            results=results,
        )

    def _results(self, arguments: Namespace, errors: int) -> Iterator[str]:
        if arguments.diff:
            yield tr(
                "{count:,} to fix, {left:,} left for a person",
                count=self.fixable,
                left=self.findings - self.fixable,
            )
        elif arguments.fix or arguments.interactive:
            yield tr(
                "{count:,} fixed, {left:,} left for a person", count=self.fixed, left=self.findings
            )
        elif self.findings:
            many = tr("{count:,} findings", count=self.findings)
            yield tr("1 finding") if self.findings == 1 else many
            if self.fixable:
                yield tr("{count:,} safe for --fix", count=self.fixable)
        elif not arguments.write_baseline:
            yield tr("no findings")
        if self.accepted or arguments.write_baseline:
            yield tr("{count:,} accepted in the baseline", count=self.accepted)
        if errors:
            yield tr("1 error") if errors == 1 else tr("{count:,} errors", count=errors)
