"""Text in, findings out. Knows nothing of LSP or of the command line."""

import os

from engine.checker import Checker
from engine.findings import Finding, Kind
from engine.settings import Settings

__all__ = ["Checker", "Finding", "Kind", "Settings"]

# Importing ONNX Runtime starts its telemetry, unless this is set by then. It is set here so that it
# comes before any use of the package. Nothing imported above may import ONNX Runtime.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
