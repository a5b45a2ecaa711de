"""The settings and lists of the folder that the page was started in."""

import threading
from collections.abc import Mapping
from pathlib import Path

from zhtypo.config.wordlists import add_word
from zhtypo.project.layers import user_word_file
from zhtypo.project.project import Project
from zhtypo.project.projects import Projects
from zhtypo.system import textfile


class Workspace:
    """Thread-safe."""

    def __init__(self, overrides: Mapping[str, object], folder: Path) -> None:
        self._overrides = overrides
        self._folder = folder
        self._projects = Projects(overrides, folder)
        self._lock = threading.RLock()
        #: Where the page put each word. It takes out no other.
        self._added: dict[str, Path] = {}

    def project(self) -> Project:
        """As the files say now."""
        with self._lock:
            if self._projects.is_stale():
                self._projects = Projects(self._overrides, self._folder)
            return self._projects.for_path(None)

    def add_word(self, word: str) -> Path:
        """Returns the list that now has it. Raises FileProblem."""
        with self._lock:
            project = self.project()
            # Any folder serves as a root, but a list left in Downloads would soon be lost.
            path = project.word_file() if project.scope.is_marked else user_word_file()
            if word not in project.terms.lists.words:
                add_word(path, word)
                self._added[word] = path
            return path

    def remove_word(self, word: str) -> None:
        """Undoes `add_word`. Raises FileProblem."""

        def without(text: str) -> str:
            return "".join(line for line in text.splitlines(True) if line.strip() != word)

        with self._lock:
            if path := self._added.get(word):
                textfile.update(path, without)
                del self._added[word]
