"""Which model serves. `ngram` stands in while `bert` is fetched, or if it cannot be had."""

import asyncio
import gc
import logging
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from lsprotocol import types

from zhtypo.config.settings import ModelName, ModelSetting
from zhtypo.lsp.editor import Editor
from zhtypo.lsp.progress import Progress
from zhtypo.lsp.recent import RecentScores
from zhtypo.lsp.scheduler import Scheduler
from zhtypo.models.choice import is_installed, wanted_model
from zhtypo.models.scoring import load_scorer
from zhtypo.system.cores import usable_cores

log = logging.getLogger(__name__)

STATUS = "zhtypo/status"


class Models:
    def __init__(self, editor: Editor, scheduler: Scheduler, on_change: Callable[[], None]) -> None:
        self.recent = RecentScores()
        self._editor = editor
        self._scheduler = scheduler
        self._on_change = on_change
        self._loaded: set[ModelName] = set()
        #: The documents that `ngram` serves until the download ends.
        self._waiting: set[str] = set()
        self._fetching = False
        self._cancelled = threading.Event()
        self._percent = 0
        #: Why `bert` cannot be had. Once set, no download is tried again.
        self._failure: str | None = None
        self._progress = Progress(editor, "zhtypo：下载模型", cancellable=True)
        self._status: object = None

    async def choose(self, uri: str, setting: ModelSetting) -> ModelName:
        """A model that is loaded. Starts the download if one is due."""
        wanted = wanted_model(setting)
        if wanted == "ngram":
            self._waiting.discard(uri)
            if not self._waiting:
                self._cancelled.set()
        elif self._fetching:
            self._waiting.add(uri)
        elif "bert" not in self._loaded and self._failure is None:
            await self._look_for_bert(uri)
        model: ModelName = wanted if wanted in self._loaded else "ngram"
        if model not in self._loaded:
            await self._scheduler.run(partial(self._load, model), urgent=False)
        self._report(model, wants_bert=wanted != "ngram")
        return model

    @property
    def may_use_bert(self) -> bool:
        return self._failure is None and not self._fetching

    async def fetch_for_listing(self, setting: ModelSetting) -> None:
        """Starts the download if unopened files need it, as an open document would."""
        if not await asyncio.to_thread(is_installed, wanted_model(setting)):
            await self.choose("the listing", setting)

    def cancel(self, params: types.WorkDoneProgressCancelParams) -> None:
        if params.token == self._progress.token:
            self._failure = "已取消下载 bert 模型，改用 ngram。下次启动时会接着下载。"
            self._cancelled.set()

    def close(self) -> None:
        self._cancelled.set()

    async def _look_for_bert(self, uri: str) -> None:
        try:
            found = await self._scheduler.run(self._load_bert_if_installed, urgent=False)
        except Exception as error:
            log.exception("Cannot load bert")
            self._fail(f"无法加载 bert 模型，改用 ngram。原因：{error}")
            return
        if not found and self._failure is None:
            if not self._fetching:
                self._fetching = True
                self._cancelled.clear()
                self._editor.spawn(self._fetch())
            self._waiting.add(uri)

    async def _fetch(self) -> None:
        from zhtypo.models.bert.install import store

        loop = asyncio.get_running_loop()

        def advance(done: int, total: int) -> None:
            loop.call_soon_threadsafe(self._advance, done, total)

        def mirror(address: str, reason: str) -> None:
            message = f"无法从模型网站下载，改从镜像 {address} 下载。原因：{reason}"
            loop.call_soon_threadsafe(self._editor.show, message, types.MessageType.Info)

        def install() -> None:
            store.install(advance, self._cancelled.is_set, on_mirror=mirror)
            self._load("bert")

        try:
            await asyncio.to_thread(install)
        except store.InstallCancelled:
            log.info("The download was cancelled")
        except Exception as error:
            log.exception("Cannot fetch bert")
            self._fail(
                f"无法获取 bert 模型，改用查错较少的 ngram。可用环境变量 HF_ENDPOINT 指定镜像，"
                f'或设置 model = "ngram" 不再下载。原因：{error}'
            )
        self._fetching = False
        self._progress.end()
        self._report("bert" if "bert" in self._loaded else "ngram", wants_bert=bool(self._waiting))
        self._waiting.clear()
        self._on_change()

    def _advance(self, done: int, total: int) -> None:
        self._percent = 100 * done // total
        size = f"{done / 1e6:.0f} / {total / 1e6:.0f} MB"
        self._progress.report(self._percent, size if done < total else "正在转换")
        self._report("ngram", wants_bert=bool(self._waiting))

    def _fail(self, message: str) -> None:
        if self._failure is None:
            self._failure = message
            self._editor.show(message)

    def _report(self, model: ModelName, *, wants_bert: bool) -> None:
        state = "ready"
        if model == "ngram" and wants_bert:
            state = "downloading" if self._fetching else "unavailable"
        status = {
            "model": model,
            "state": state,
            "percent": self._percent if state == "downloading" else None,
            "message": self._failure if state == "unavailable" else None,
        }
        if status != self._status:
            self._status = status
            self._editor.notify(STATUS, status)

    def _load_bert_if_installed(self) -> bool:
        if is_installed("bert"):
            self._load("bert")
        return "bert" in self._loaded

    def _load(self, model: ModelName) -> None:
        # Each document that is opened meanwhile asks too.
        if model not in self._loaded:
            load_scorer(model, threads=min(usable_cores(), 2))
            _settle_memory()
            self._loaded.add(model)


def _settle_memory() -> None:
    # Looking through what a model has built would hold up every thread for tens of milliseconds.
    gc.freeze()
    if sys.platform == "linux":
        import ctypes

        # glibc keeps what was freed while loading. Other C libraries lack the call.
        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)
