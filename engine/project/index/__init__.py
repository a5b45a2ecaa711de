"""What a project's prose says, so that each file is judged in the light of the others.

indexes = Indexes(cached=True, say=print)
if index := indexes.of(project, path):
    index.refresh(near=path)
    findings = checker.decide(document, suspects, index.view(path))
"""

from zhtypo.project.index.index import Index, Indexes

__all__ = ["Index", "Indexes"]
