"""Streams a corpus through a Corrector: records in, bytes out, in order."""

import gzip
import hashlib
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice

from zhtypo.corpus.corrector import Corrector, Error
from zhtypo.corpus.output import State
from zhtypo.corpus.records import Lines, Record
from zhtypo.corpus.source import Source
from zhtypo.system.language import tr
from zhtypo.system.streaming import batches, in_order

#: What a character outside the fields counts for in a batch's size, which bounds memory.
_OTHER_CHARACTER = 1 / 64


class Job:
    def __init__(self, corrector: Corrector, source: Source, format: Lines, gzipped: bool) -> None:
        self._corrector, self._source, self._format = corrector, source, format
        self._gzipped = gzipped
        self._records = iter(format)
        self._read = hashlib.sha256(source.mark)

    def skip(self, state: State, progress: Callable[[], None]) -> bool:
        """Reads past what an earlier run did. False if that was another input."""
        for record in islice(self._records, state.taken):
            self._read.update(self._source.encode(record.text))
            progress()
        return self._read.hexdigest() == state.read

    def run(
        self, state: State, jobs: int, on_bad: Callable[[int, str], None]
    ) -> Generator[bytes, None, None]:
        """The output in pieces. `state` is kept up to date with each."""
        waiting: deque[list[Record]] = deque()

        def texts() -> Iterator[list[str]]:
            for batch in batches(self._records, _size_of, self._corrector.batch_size):
                waiting.append(batch)
                yield [field.text for record in batch for field in record.fields or ()]

        with closing(in_order(partial(_errors_in, self._corrector), texts(), jobs)) as results:
            for result in map(iter, results):
                pieces = [
                    self._written(
                        record, [next(result) for _ in record.fields or ()], state, on_bad
                    )
                    for record in waiting.popleft()
                ]
                yield self._packed("".join(pieces), state)
        if not state.written:
            yield self._packed("", state)

    def _written(
        self,
        record: Record,
        results: Sequence[list[Error] | str],
        state: State,
        on_bad: Callable[[int, str], None],
    ) -> str:
        self._read.update(self._source.encode(record.text))
        state.taken += 1
        state.records += record.fields is not None or bool(record.fault)
        if fault := record.fault or next((each for each in results if isinstance(each, str)), ""):
            state.bad += 1
            on_bad(record.line, fault)
            return record.text
        errors = [
            [error for error in each if self._source.can_hold(error[0] + error[1])]
            for each in results
            if not isinstance(each, str)
        ]
        state.changed += any(errors)
        state.edits += sum(map(len, errors))
        return self._format.written(record, errors)

    def _packed(self, text: str, state: State) -> bytes:
        data = (b"" if state.written else self._source.mark) + self._source.encode(text)
        if self._gzipped:
            # A member for each piece, so that the file can be cut after any and carried on.
            data = gzip.compress(data, compresslevel=6, mtime=0)
        state.read = self._read.hexdigest()
        state.written += len(data)
        return data


def _size_of(record: Record) -> float:
    own = sum(len(field.text) + 1 for field in record.fields or ())
    return 1 + own + (len(record.text) - own) * _OTHER_CHARACTER


def _errors_in(corrector: Corrector, texts: Sequence[str]) -> Sequence[list[Error] | str]:
    """Or for a text that cannot be checked, the reason. It costs only its own record."""
    from zhtypo.models.bert.install.store import ModelUnavailable

    try:
        return [each["errors"] for each in corrector.correct_batch(texts)]
    except (ModelUnavailable, ImportError, OSError):
        raise
    except Exception as error:  # noqa: BLE001 - It is reported with the record's line.
        if len(texts) == 1:
            return [tr("could not be checked: {error}", error=repr(error))]
    return [_errors_in(corrector, [text])[0] for text in texts]
