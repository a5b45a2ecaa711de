"""`--format html` and `--format csv`."""

import csv
import io
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.served import make_project
from tests.web.tab import needs_chromium
from tests.web.word import word_file
from zhtypo.__main__ import main

TEXT = "😀</script><!--<img src=x>请登录帐号。\r\n他坐的士回家。"


@pytest.fixture
def check(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(make_project(tmp_path))

    def check(format, files):
        for name, content in files.items():
            if content is not None:
                Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        main(["check", "--format", format, "--select", "term", "--", *files])
        return capsysbinary.readouterr().out

    return check


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@needs_chromium
@pytest.mark.parametrize("encoding", ["ascii", "utf-16"])
def test_the_report_is_the_view_in_one_file(check, blank, tmp_path, encoding):
    files = {"a&b.txt": TEXT, "稿.docx": word_file("请发伊妹儿给我。"), "missing.txt": None}
    html = check("html", files).decode("ascii")
    assert str(tmp_path) not in html.split('"errors"')[0].partition('id="data"')[2]
    # The second is what Windows PowerShell's `>` makes of it.
    (tmp_path / "report.html").write_text(html, encoding, newline="\r\n")
    blank.page.goto((tmp_path / "report.html").as_uri())
    expect(blank.marks).to_have_text(["帐号", "的士"])
    expect(blank.notices).to_contain_text("missing.txt")
    blank.press("ArrowDown", "Enter", "x")
    expect(blank.card).to_contain_text("其他建议：计程车")
    assert blank.text() == TEXT.replace("\r", "")
    blank.page.select_option("#files", index=1)
    expect(blank.marks).to_have_text(["伊妹儿"])
    expect(blank.page.locator("img, [contenteditable]")).to_have_count(0)


@needs_chromium
def test_the_report_is_a_table_where_no_script_runs(check, browser, tmp_path):
    (tmp_path / "report.html").write_bytes(check("html", {"a.txt": TEXT}))
    page = browser.new_page(java_script_enabled=False)
    page.goto((tmp_path / "report.html").as_uri())
    assert page.get_by_role("row").last.inner_text().startswith("第 2 行\t用词\t他坐的士回家。")


def test_csv_has_what_excel_needs(check):
    text = '他说"好",又坐的士回家。'
    data = check("csv", {"a.txt": f"\n{text}", "b.docx": word_file("请登录帐号。")})
    assert data.startswith(b"\xef\xbb\xbf") and data.count(b"\r\n") == data.count(b"\n") == 3
    first, second = rows_of(data)
    wanted = {"行": "2", "列": "9", "建议": "出租车", "其他建议": "计程车", "句子": text}
    assert first.items() >= wanted.items()
    assert (second["位置"], second["行"]) == ("第 1 段", "")


@pytest.mark.parametrize("sign", "=+-@＝＋－＠")
def test_no_cell_becomes_a_formula(check, sign):
    [row] = rows_of(check("csv", {f"{sign}1.txt": f"\t{sign}SUM(1)请登录帐号。"}))
    assert (row["文件"], row["句子"]) == (f"'{sign}1.txt", f"'{sign}SUM(1)请登录帐号。")


def test_a_cell_that_looks_like_a_date_stays_as_written(check):
    [row] = rows_of(check("csv", {"1-2": "请登录帐号。"}))
    assert row["文件"] == "1-2\t"
