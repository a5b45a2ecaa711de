"""What a file's check asked of the other files. Its result holds while the answers do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from zhtypo.findings import Related
from zhtypo.project.cache import key_of
from zhtypo.project.index.view import View
from zhtypo.rules.others import Uses

if TYPE_CHECKING:
    from zhtypo.tables.resembling import Near

_Answer = TypeVar("_Answer")


@dataclass(frozen=True, slots=True)
class Questions:
    #: Which file asked, and of which snapshot. While that is the same, nothing is asked again.
    source: bytes
    #: Each method of View, with its arguments.
    asked: Sequence[tuple[str, ...]]
    answers: bytes

    def again(self, view: View) -> "Questions | None":
        """As of `view`. None if an answer has changed."""
        if self.source == _source(view):
            return self
        answers = [repr(getattr(view, method)(*arguments)) for method, *arguments in self.asked]
        same = key_of(*answers) == self.answers
        return Questions(_source(view), self.asked, self.answers) if same else None


class Recorder:
    """`OtherFiles` for one check."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._answers: dict[tuple[str, ...], Any] = {}

    def count(self, text: str) -> int:
        return self._ask(self._view.count, text)

    def size(self) -> int:
        return self._ask(self._view.size)

    def uses(self, text: str) -> Uses:
        return self._ask(self._view.uses, text)

    def names_near(self, text: str) -> Sequence["Near"]:
        if text == self._view.prose:  # The cache need not hold it too.
            return self._ask(self._view.names_near_own, key_of(text).hex()) or ()
        return self._ask(self._view.names_near, text)

    @property
    def prose(self) -> str:
        """It only saves work, so it is no question."""
        return self._view.prose

    def place(self, text: str) -> Related | None:
        return self._ask(self._view.place, text)

    def questions(self) -> Questions:
        digest = key_of(*map(repr, self._answers.values()))
        return Questions(_source(self._view), list(self._answers), digest)

    def _ask(self, method: Callable[..., _Answer], *arguments: str) -> _Answer:
        if (question := (method.__name__, *arguments)) not in self._answers:
            self._answers[question] = method(*arguments)
        answer: _Answer = self._answers[question]
        return answer


def _source(view: View) -> bytes:
    return view.snapshot.digest + key_of(view.name)
