"""What the front ends share: a project's config, files, baseline and cache."""

from zhtypo.project.project import Project
from zhtypo.project.projects import Projects

__all__ = ["Project", "Projects"]
