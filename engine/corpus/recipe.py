"""A checker as text: all that its results depend on, the same in every process and on every run."""

import hashlib
import json
from dataclasses import replace
from functools import cache, lru_cache

import msgspec

from zhtypo.checker import BatchChecker, Checker
from zhtypo.config.settings import ModelName, Settings
from zhtypo.config.terms import Terms
from zhtypo.config.wordlists import WordLists
from zhtypo.models.choice import model_at_hand
from zhtypo.system.language import tr
from zhtypo.tables.assets import data_folder


def recipe_of(checker: Checker) -> str:
    """It holds the lists' entries, so their files need not be on another machine."""
    lists = checker.terms.lists
    settings = replace(checker.settings, model=checker.model, words=(), names=(), replacements={})
    settings = replace(settings, word_files=(), name_files=(), replacement_files=())
    parts = {"release": _release(checker.model), "settings": settings, "lists": lists}
    return json.dumps(msgspec.to_builtins(parts, order="deterministic"), ensure_ascii=False)


@lru_cache(maxsize=4)
def checker_of(recipe: str) -> BatchChecker:
    """Built once a process, however many tasks bring the recipe. Raises ModelUnavailable."""
    from platform import node

    from zhtypo.models.bert.install.store import ModelUnavailable

    parts = json.loads(recipe)
    model, wanted = parts["settings"]["model"], parts["release"]
    if wanted != _release(model):
        raise ModelUnavailable(
            tr(
                "this Corrector was made with {wanted}, and {host} has {found}:"
                " install the same zhtypo on every machine",
                wanted=wanted,
                host=node(),
                found=_release(model),
            )
        )
    if model == "bert" and model_at_hand("auto") != model:
        raise ModelUnavailable(
            tr(
                "this Corrector uses the bert model, which {host} lacks: run `zhtypo model install`"
                " there, or set ZHTYPO_MODEL_DIR to a folder that has it",
                host=node(),
            )
        )
    terms = Terms(msgspec.convert(parts["lists"], WordLists))
    return BatchChecker(Checker(msgspec.convert(parts["settings"], Settings), terms))


@cache
def _release(model: ModelName) -> str:
    """Any retraining changes the rankers, so they stand for all the tables."""
    from importlib.metadata import version

    rankers = sorted(data_folder().glob("*.onnx"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in rankers))
    return f"zhtypo {version('zhtypo')} ({model} {digest.hexdigest()[:8]})"
