"""The exact files that the model is made from. Nothing else is ever fetched or converted."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = "google-bert/bert-base-chinese"
REVISION = "8f23c25b06e129b6c986331a13d8d025a92cf0ea"


@dataclass(frozen=True)
class PinnedFile:
    name: str
    size: int
    sha256: str

    def matches(self, path: Path) -> bool:
        if not path.is_file() or path.stat().st_size != self.size:
            return False
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


VOCABULARY = PinnedFile(
    "vocab.txt", 109_540, "45bbac6b341c319adc98a532532882e91a9cefc0329aa57bac9ae761c27b291c"
)
WEIGHTS = PinnedFile(
    "model.safetensors",
    411_553_788,
    "3404a1ffd8da507042e8161013ba2a4fc49858b4e3f8fbf5ce5724f94883aec3",
)
#: The small file comes first, so that a wrong endpoint is found out cheaply.
FILES = (VOCABULARY, WEIGHTS)
TOTAL_SIZE = sum(file.size for file in FILES)
