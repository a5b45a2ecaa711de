"""Which model serves. `ngram` stands in while `bert` is fetched, or if it cannot be had."""

import threading
from dataclasses import dataclass
from typing import Literal

from zhtypo.config.settings import ModelName, ModelSetting
from zhtypo.models.choice import is_installed, wanted_model
from zhtypo.models.scoring import load_scorer


@dataclass(frozen=True, slots=True)
class Status:
    model: ModelName
    state: Literal["ready", "downloading", "converting", "unavailable"] = "ready"
    #: Bytes of the download.
    done: int = 0
    total: int = 0
    #: Why `bert` cannot be had, or that a mirror is being tried.
    message: str = ""


class Models:
    """Thread-safe."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._closed = threading.Event()
        #: Of `bert`, once it has been wanted. A failed download is not tried again.
        self._status: Status | None = None

    def status(self, setting: ModelSetting) -> Status:
        """Starts the download if one is due."""
        if wanted_model(setting) == "ngram":
            return Status("ngram")
        with self._lock:
            if self._status is None and is_installed("bert"):
                self._status = Status("bert")
            elif self._status is None:
                self._status = Status("ngram", "downloading")
                threading.Thread(target=self._fetch).start()
            return self._status

    def prepare(self, setting: ModelSetting) -> None:
        """Loads the model while the browser opens."""
        model = self.status(setting).model
        threading.Thread(target=load_scorer, args=(model,)).start()

    def close(self) -> None:
        self._closed.set()

    def _fetch(self) -> None:
        from zhtypo.models.bert.install import store

        note = ""

        def advance(done: int, total: int) -> None:
            self._status = Status(
                "ngram", "downloading" if done < total else "converting", done, total, note
            )

        def mirror(address: str, reason: str) -> None:
            nonlocal note
            note = store.mirror_notice(address, reason)

        try:
            store.install(advance, self._closed.is_set, on_mirror=mirror)
            load_scorer("bert")
            self._status = Status("bert")
        except Exception as error:  # noqa: BLE001 - The page shows it, and ngram goes on serving.
            self._status = Status("ngram", "unavailable", message=str(error))
