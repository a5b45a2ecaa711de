"""The program behind `sweep`: what `zhtypo check` does for a folder, told to the server."""

import os
import pickle
import re
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from time import monotonic
from typing import BinaryIO

from lsprotocol import types

from zhtypo.config.settings import ModelName, ModelSetting
from zhtypo.lsp import claim_stdio
from zhtypo.lsp.diagnostics import diagnostics_of, notices_of
from zhtypo.lsp.related import Places
from zhtypo.lsp.snapshot import Snapshot
from zhtypo.lsp.sweep import HEADER, Advanced, Checked, Finished, News, Order, Planned, Stamps
from zhtypo.lsp.workspace import ORIGIN
from zhtypo.models.choice import is_installed, wanted_model
from zhtypo.project.cache import Cache
from zhtypo.project.pipeline import Pipeline, Result
from zhtypo.project.project import Project
from zhtypo.project.projects import Projects
from zhtypo.project.walk import walk
from zhtypo.prose import Syntax, syntax_for
from zhtypo.system import textfile
from zhtypo.system.cores import usable_cores
from zhtypo.system.language import speak_chinese
from zhtypo.system.paths import stamp_of
from zhtypo.system.problems import FileProblem, Problem
from zhtypo.system.textfile import BinaryFile, TextFile
from zhtypo.system.workers import Workers
from zhtypo.text.han import HAN

#: Each worker loads its own model, beside the editor and its server.
_MOST_JOBS = 4
#: Seconds between reports of progress.
_INTERVAL = 0.25
#: How a character may stand in a file as other than itself.
_ESCAPE = re.compile(r"\\[uUx]|&#|&\w+;|=\?|Content-Transfer-Encoding|\{\\rtf", re.IGNORECASE)
#: Neovim takes it for a line end in some files and not in others.
_LONE_CR = re.compile(r"\r(?!\n)")


@dataclass(frozen=True, slots=True)
class _Source:
    path: Path
    project: Project
    file: TextFile

    @property
    def text(self) -> str:
        return self.file.text

    @property
    def syntax(self) -> Syntax:
        return syntax_for(str(self.path))


class _Sweeper:
    def __init__(self, order: Order, output: BinaryIO) -> None:
        self._order = order
        self._output = output
        self._stamps: Stamps = {}
        self._problems: list[Problem | str] = []
        self._done = self._total = 0
        self._reported = 0.0

    def run(self) -> None:
        order = self._order
        # Results are cached by their settings, and the command line is given no `delay`.
        loaders = {
            top: Projects({k: v for k, v in settings.items() if k != "delay"}, top, ORIGIN)
            for top, settings in order.folders.items()
        }
        files = dict(pair for each in loaders.items() for pair in self._find(*each))
        for projects in loaders.values():
            stamps: Stamps = {path: stamp_of(path) for path in projects.sources}
            # No stamp equals this one, so a config that changed meanwhile counts as changed.
            self._stamps |= dict.fromkeys(stamps, "stale") if projects.is_stale() else stamps
        self._send(Planned(self._stamps, order.skipped.intersection(files)))
        due = [path for path in files if path not in order.skipped]
        due = [path for path in due if order.only is None or path in order.only]
        due.sort(key=lambda path: path not in order.first)
        self._total = len(due)
        remarks: list[str] = []
        self._advance(0)
        with (
            closing(Cache(True, remarks.append)) as cache,
            closing(Workers(min(max(usable_cores() - 1, 1), _MOST_JOBS))) as workers,
        ):
            pipeline = Pipeline(cache, workers, self._choose, self._advance, remarks.append)
            for source, result in pipeline.run(self._read(due, files)):
                self._done += 1
                self._advance(0)
                if isinstance(result, Exception):
                    self._problems.append(Problem(str(source.path), f"无法检查：{result}"))
                else:
                    self._send(self._checked(source, result))
        faults = dict.fromkeys(each for one in set(files.values()) for each in one.problems)
        problems = [*faults, *self._problems]
        self._send(Finished(problems, remarks, [*pipeline.models]))

    def _find(self, top: Path, projects: Projects) -> Iterator[tuple[Path, Project]]:
        def enter(folder: Path) -> None:
            # A folder's stamp changes when a file in it is made, deleted or renamed.
            for path in (folder, folder / ".gitignore"):
                self._stamps[path] = stamp_of(path)

        def skips(folder: Path) -> bool:
            if folder in self._order.folders or projects.skips_folder(folder):
                return True
            enter(folder)
            return False

        enter(top)
        for path in walk(top, True, skips, lambda *_: None, self._problems.append):
            if not (project := projects.for_path(path)).skips(path):
                self._stamps[path] = stamp_of(path)
                yield path, project

    def _read(self, paths: Sequence[Path], projects: dict[Path, Project]) -> Iterator[_Source]:
        for path in paths:
            try:
                file = textfile.read(path)
            except FileProblem as error:
                if not isinstance(error, BinaryFile):
                    self._problems.append(error.problem)
            else:
                if _may_contain(file.text, self._order.containing):
                    yield _Source(path, projects[path], file)
                    continue
            self._done += 1

    def _choose(self, setting: ModelSetting) -> ModelName:
        wanted = wanted_model(setting)
        return wanted if self._order.may_use_bert and is_installed(wanted) else "ngram"

    def _checked(self, source: _Source, result: Result) -> Checked:
        path, file, order = source.path, source.file, self._order
        findings = source.project.unaccepted(path, result.findings)
        if not findings and not result.notices:
            return Checked(path, self._stamps[path], [], [], b"", None)
        snapshot = Snapshot.of(file.text, 0, order.encoding)
        squiggles = Places(path.as_uri(), snapshot).squiggles(findings)
        diagnostics = diagnostics_of(snapshot, squiggles, related=order.shows_related)
        fixes = [
            (correction, types.TextEdit(diagnostic.range, each.finding.suggestions[0]))
            for each, diagnostic in zip(squiggles, diagnostics, strict=True)
            if (correction := each.correction)
        ]
        diagnostics += notices_of(snapshot, result.notices)
        # An editor would open another encoding as UTF-8, and may count a BOM as a character.
        editable = file.encoding == "utf-8" and not _LONE_CR.search(file.text)
        first = len(file.bom) if editable else None
        digest = blake2b(file.data).digest()
        return Checked(path, self._stamps[path], diagnostics, fixes, digest, first)

    def _advance(self, share: float) -> None:
        if monotonic() > self._reported + _INTERVAL:
            self._reported = monotonic()
            self._send(Advanced(self._done + share, self._total))

    def _send(self, news: News) -> None:
        data = pickle.dumps(news)
        self._output.write(HEADER.pack(len(data)) + data)
        self._output.flush()


def _may_contain(source: str, text: str) -> bool:
    """Markup may lie between its characters, and may stand for those that are not Han."""
    return all(each in source for each in filter(HAN.match, text)) or bool(_ESCAPE.search(source))


def main() -> None:
    speak_chinese()
    if sys.platform != "win32":
        os.nice(5)
    source, output = claim_stdio()
    order = pickle.load(source)

    def stop_with_input() -> None:
        """It also ends if the server is killed. The cache is saved every few seconds."""
        os.read(source.fileno(), 1)
        os._exit(0)

    threading.Thread(target=stop_with_input, daemon=True).start()
    _Sweeper(order, output).run()


if __name__ == "__main__":
    main()
