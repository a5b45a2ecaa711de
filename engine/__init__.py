"""Text in, findings out. Knows nothing of LSP or of the command line."""

from engine.checker import Checker
from engine.findings import Finding, Kind
from engine.settings import Settings

__all__ = ["Checker", "Finding", "Kind", "Settings"]
