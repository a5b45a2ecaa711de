"""Faults in the user's settings, lists and files."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Problem:
    """Said twice: the command line and logs are English, and what a writer reads is Chinese."""

    #: A file, `file:line`, or where else the value came from.
    where: str
    english: str
    chinese: str

    def __str__(self) -> str:
        return f"{self.where}: {self.english}"

    def in_chinese(self) -> str:
        return f"{self.where}：{self.chinese}"


class FileProblem(Exception):
    """A file could not be read or written, and is as it was."""

    def __init__(self, where: object, english: str, chinese: str) -> None:
        super().__init__(where, english, chinese)
        self.problem = Problem(str(where), english, chinese)

    def __str__(self) -> str:
        return str(self.problem)
