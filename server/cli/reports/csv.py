"""For a spreadsheet: one row a finding."""

import csv
import re
from collections.abc import Sequence
from typing import TextIO

from zhtypo.cli.reports.row import Row
from zhtypo.cli.terminal import printable
from zhtypo.project.review import LABELS
from zhtypo.system.language import in_chinese

#: The same in every locale, for the sake of programs, and in the language of the messages.
_HEADER = "文件 位置 行 列 类别 原文 建议 其他建议 说明 句子 规则 级别 置信度"
#: Without it, Excel reads the file in the system's code page.
_BOM = "\ufeff"
#: Chinese Excel takes the full-width signs too.
_FORMULA = re.compile(r"\s*[-=+@－＝＋＠]")
#: What Excel would turn into a number or a date, and show otherwise than it is written.
_VALUE = re.compile(r"(?=.*\d)[-+\d .,:/%()$¥￥Ee．，：／％－年月日时分秒]+")


class Report:
    def __init__(self, stream: TextIO) -> None:
        stream.write(_BOM)
        # Quoted, a cell stays whole where the system's separator is a semicolon.
        self._writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
        self._writer.writerow(_HEADER.split())

    @in_chinese()
    def add(self, rows: Sequence[Row]) -> None:
        for row in rows:
            finding = row.finding
            first, *others = [each or "（删去）" for each in finding.replacements] or [""]
            cells = (
                row.target.label,
                *((str(row.place), "", "") if row.place else ("", row.line, row.column)),
                LABELS[finding.kind],
                finding.anchor.text,
                first,
                " / ".join(others),
                finding.message,
                row.sentence,
                finding.rule,
                finding.severity,
                round(finding.confidence, 2),
            )
            self._writer.writerow(_text(each) if isinstance(each, str) else each for each in cells)

    def close(self, errors: Sequence[str]) -> None:
        pass


def _text(cell: str) -> str:
    cell = printable(re.sub(r"[\t\r\n]+", " ", cell))
    if _FORMULA.match(cell):
        return f"'{cell}"
    return f"{cell}\t" if _VALUE.fullmatch(cell) else cell
