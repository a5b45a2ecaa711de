"""The text of a Word file, a PDF or the like, once `zhtypo.prose.office` has taken it out."""

from zhtypo.prose.formats.plain import read

__all__ = ["read"]
