"""Text in, findings out. Knows nothing of LSP or of the command line."""

import os

from zhtypo.checker import Checker
from zhtypo.config.settings import Settings
from zhtypo.corpus.corrector import Correction, Corrector
from zhtypo.findings import Finding, Kind, Severity

__all__ = ["Checker", "Correction", "Corrector", "Finding", "Kind", "Settings", "Severity"]

# Importing ONNX Runtime starts its telemetry, unless this is set by then. It is set here so that it
# comes before any use of the package. Nothing imported above may import ONNX Runtime.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
