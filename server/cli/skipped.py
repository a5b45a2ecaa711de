"""The files that a run did not read, so that "no findings" never hides them."""

from collections import Counter

from zhtypo.cli.terminal import listed, say
from zhtypo.project.walk import Reason
from zhtypo.system.language import tr


class Skipped:
    """A folder that is not entered counts once."""

    def __init__(self, verbose: bool) -> None:
        self._verbose = verbose
        self._reasons: dict[str, Reason] = {}

    def add(self, label: str, reason: Reason, *, named: bool = False) -> None:
        if label not in self._reasons and (named or self._verbose):
            say(tr("{name}: skipped ({reason})", name=label, reason=_words(reason)))
        self._reasons[label] = reason

    def __str__(self) -> str:
        counts = Counter(self._reasons.values())
        parts = listed(
            tr("{count:,} {reason}", count=counts[each], reason=_words(each))
            for each in Reason
            if counts[each]
        )
        clause = tr("; skipped {count:,} ({reasons})", count=counts.total(), reasons=parts)
        return clause if counts else ""


def _words(reason: Reason) -> str:
    return {
        Reason.BINARY: tr("not text"),
        Reason.OFFICE: tr("Office or PDF without --office"),
        Reason.LOCK: tr("lock file"),
        Reason.EXCLUDED: tr("excluded"),
        Reason.IGNORED: tr("ignored by git"),
        Reason.LINK: tr("symbolic link"),
        Reason.PACKAGES: tr("installed packages"),
    }[reason]
