"""Times zhtypo beside pycorrector, and prints the figures and then the targets, in Markdown."""

import argparse
import os
import platform
import shutil
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from benchmarks.speed import editor, features, throughput
from benchmarks.speed.bench import Bench, table
from benchmarks.speed.process import check
from benchmarks.speed.rival import Rival
from zhtypo.cli.model import resolve_model
from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.models.bert.install import store
from zhtypo.system.cores import usable_cores

PARTS: dict[str, Callable[[Bench], Iterator[str]]] = {
    "documents": throughput.documents,
    "news": throughput.news,
    "cached": throughput.cached,
    "editor": editor.editor,
    "inputs": features.inputs,
}
_NEEDED = ("documents/*.md", "cscd-ns-dev.tsv", "sighan15-hant.tsv", "fiction.txt.xz")
#: Where platformdirs looks for a user's config and cache.
_USER_FOLDERS = ("XDG_CACHE_HOME", "XDG_CONFIG_HOME")


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help=f"it has {', '.join(_NEEDED)}")
    add("--only", nargs="+", choices=PARTS, default=list(PARTS), help="these parts (default: all)")
    add("--model", choices=["ngram", "bert"], help="this one alone, in every part")
    add("--posts", type=int, default=512, help="news posts to judge accuracy on (default: 512)")
    add("--plot", type=Path, metavar="FILE.svg", help="draw the news part; needs matplotlib")
    name = CHECKPOINT.repository
    add("--bert", metavar="FOLDER", default=name, help=f"{name}, in place of the hub")
    home = user_cache_path("zhtypo") / "pycorrector"
    add("--rival", type=Path, metavar="FOLDER", default=home, help="for pycorrector's environment")
    arguments = parser.parse_args()
    if missing := [name for name in _NEEDED if not any(arguments.folder.glob(name))]:
        parser.error(f"{arguments.folder} lacks {', '.join(missing)}")
    if arguments.plot and not ("news" in arguments.only and find_spec("matplotlib")):
        parser.error("--plot needs the news part, and matplotlib: pip install '.[bench]'")
    if "inputs" in arguments.only and not (shutil.which("soffice") and shutil.which("git")):
        parser.error("the inputs part needs LibreOffice and git")
    if arguments.posts < 1:
        parser.error("--posts must be at least 1")
    return arguments


def warm_up(bench: Bench) -> None:
    """So that the first figure does not pay for compiling bytecode, or for reading the disk."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sample = bench.write("warm", {"a.md": next(iter(bench.documents.files.values()))[:500]})
    for model in bench.models:
        check(sample.folder, model)


def main() -> None:
    arguments = parse()
    rival = Rival(arguments.rival.absolute(), arguments.bert)
    resolve_model(arguments.model or "bert")
    print(
        f"{usable_cores()} cores, {platform.machine()}, {platform.system()},"
        f" Python {platform.python_version()}"
    )
    with TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        # The user's settings must not count, and their cache must not be touched.
        os.environ["ZHTYPO_MODEL_DIR"] = str(store.folder().parent)
        os.environ.setdefault("HF_HOME", str(user_cache_path("huggingface")))
        os.environ.update(dict.fromkeys(_USER_FOLDERS, str(scratch / "user")))
        options = arguments.model, arguments.posts, arguments.plot
        bench = Bench(arguments.folder, scratch, rival, *options)
        warm_up(bench)
        for part in dict.fromkeys(arguments.only):
            print(f"\n### {part.title()}\n", flush=True)
            for line in PARTS[part](bench):
                print(line, flush=True)
    if bench.targets:
        rows = ((t.name, t.wanted, t.measured, "met" if t.met else "missed") for t in bench.targets)
        print("\n### Targets\n", *table(("", "target", "measured", ""), rows), sep="\n")


if __name__ == "__main__":
    main()
