"""pycorrector, from PyPI, in an environment of its own."""

import json
import sys
import venv
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from benchmarks.speed.process import Cost, run
from benchmarks.speed.texts import RUN
from zhtypo.tables.assets import data_folder

#: It imports the last two without declaring them.
REQUIREMENTS = ("pycorrector==1.1.4", "torch==2.13.0", "ufal-kenlm")

Method = Literal["KenLM", "MacBERT"]


@dataclass(frozen=True, slots=True)
class Corrected:
    #: The times are those of correcting alone, without starting or loading.
    cost: Cost
    targets: list[str]


@dataclass(frozen=True, slots=True)
class Rival:
    home: Path
    #: A folder or a name on the hub.
    bert: str

    def correct(self, method: Method, texts: Sequence[str]) -> Corrected:
        model = str(data_folder() / "characters.bin") if method == "KenLM" else self.bert
        batches = [texts[start : start + RUN] for start in range(0, len(texts), RUN)]
        with TemporaryDirectory() as scratch:
            task, result = Path(scratch, "task.json"), Path(scratch, "result.json")
            task.write_text(json.dumps({"method": method, "model": model, "batches": batches}))
            script = Path(__file__).with_name("rival_script.py")
            command = [self._python(), "-P", str(script), str(task), str(result)]
            memory = run(command, environment={"PYCORRECTOR_DATA_DIR": scratch}).cost.memory
            done = json.loads(result.read_text())
        return Corrected(Cost(done["seconds"], done["cpu_seconds"], memory), done["targets"])

    def _python(self) -> str:
        python = str(self.home / ("Scripts" if sys.platform == "win32" else "bin") / "python")
        stamp, wanted = self.home / "requirements.txt", "\n".join(REQUIREMENTS)
        if not stamp.exists() or stamp.read_text() != wanted:
            print(f"installing pycorrector in {self.home}", file=sys.stderr)
            venv.create(self.home, with_pip=True)
            run([python, "-m", "pip", "install", *REQUIREMENTS])
            stamp.write_text(wanted)
        return python
