"""The page, in Chromium."""

import io
import random
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.models.install.hub import Fault, Hub
from tests.web.served import Served, make_project
from tests.web.tab import Tab, needs_chromium
from tests.web.word import word_file
from zhtypo.models.bert.checkpoint import CHECKPOINT
from zhtypo.prose.office import read_office

pytestmark = needs_chromium

TEXT = "😀𠮷请登录帐号。\n他坐的士回家。\n请发伊妹儿给我。\n这个帐号停用了。"


def test_each_decision_by_keyboard_and_its_undoing(tab):
    tab.review(TEXT)
    expect(tab.marks).to_have_text(["帐号", "的士", "伊妹儿", "帐号"])
    expect(tab.card).to_contain_text("第 1 行")
    tab.press("Enter", "2", "i")
    expect(tab.marks).to_have_text(["帐号"])
    decided = "😀𠮷请登录账号。\n他坐计程车回家。\n请发伊妹儿给我。\n这个帐号停用了。"
    assert tab.toast_after("c") == "已复制全文"
    assert tab.clipboard() == tab.text() == decided
    tab.press(*["ControlOrMeta+z"] * 3)
    assert tab.text() == TEXT
    expect(tab.marks).to_have_count(4)
    tab.press(*["ControlOrMeta+y"] * 3)
    assert tab.text() == decided
    # The settled ones are the last filter, and any of them can be taken back alone.
    tab.press("ArrowLeft", "ArrowDown", "Enter")
    assert tab.text() == decided.replace("计程车", "的士")


def test_accepting_all_alike_and_all_of_a_kind_with_the_mouse(tab):
    tab.review(TEXT + "\n今天下雨,我们不去了。")
    tab.marks.nth(3).click()
    tab.card.get_by_role("button", name="接受相同的 2 处").click()
    expect(tab.marks).to_have_text(["的士", "伊妹儿", ","])
    tab.page.get_by_role("button", name=re.compile("^用词")).click()
    tab.card.get_by_role("button", name="接受全部“用词”").click()
    expect(tab.marks).to_have_text([","])
    assert "他坐出租车回家。\n请发电子邮件给我。\n这个账号" in tab.text()
    tab.page.get_by_role("button", name="撤销").click()
    expect(tab.marks).to_have_text(["的士", "伊妹儿", ","])


def test_a_word_goes_into_the_projects_list_and_comes_out_on_undo(tab, served):
    words = served.folder / ".zhtypo-words.txt"
    tab.review("请先按装驱动程序。\n请发伊妹儿给我。\n然后按装软件。")
    expect(tab.marks).to_have_text(["按装", "伊妹儿", "按装"])
    tab.press("w")
    expect(tab.marks).to_have_text(["伊妹儿"])
    assert words.read_text("utf-8") == "按装\n"
    tab.press("ControlOrMeta+z")
    expect(tab.marks).to_have_count(3)
    assert words.read_text("utf-8") == ""


def test_typing_is_checked_and_keeps_the_caret_and_what_was_ignored(tab):
    tab.review("他坐的士回家。请登录帐号。")
    tab.press("i", "e")
    tab.page.keyboard.type("伊妹儿")
    expect(tab.marks).to_have_text(["伊妹儿"])
    tab.page.keyboard.type("系统")
    assert tab.text() == "他坐的士回家。请登录伊妹儿系统。"


def test_a_bracket_is_no_fault_while_its_line_is_being_typed(tab):
    tab.page.keyboard.type("请登录帐号（就是你的邮箱。")
    expect(tab.marks).to_have_text(["帐号"])
    tab.press("Escape")
    expect(tab.marks).to_have_text(["帐号", "（"])
    # It has no suggestion, so there is nothing to accept.
    tab.press("End", "Enter", "a")
    assert tab.text() == "请登录帐号（就是你的邮箱。"


def test_the_start_of_a_paste_can_be_reached_before_the_next_frame(tab):
    paste_and_go_home = """(text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      getSelection().modify("move", "backward", "documentboundary");
      getSelection().modify("move", "forward", "character");
    }"""
    tab.page.evaluate(paste_and_go_home, f"{'好' * 23}\n" * 6)
    tab.press("a")
    assert tab.text().startswith("好a好")


def test_editing_does_what_a_textarea_does(tab):
    # A line of 23 characters ends one of the sheet's blocks.
    start = f"请登录帐号😀。\n\n{'好' * 23}\n他坐的士\n{'好' * 23}\n\n伊妹儿"
    keys = ["ArrowLeft", "ArrowRight", "Shift+ArrowLeft", "Shift+ArrowRight", "Shift+ArrowRight"]
    keys += ["Backspace", "Delete", "Enter", "Home", "End", "a", "Space"]
    script = ["ControlOrMeta+Home", *random.Random(1).choices(keys, k=120)]
    plain = Tab(tab.page.context.new_page())
    plain.page.set_content("<textarea cols=200 rows=50></textarea>")
    plain.page.fill("textarea", start)
    plain.press(*script)
    tab.page.bring_to_front()
    tab.paste(start)
    # The blocks in between are laid out with the next frame, which no person could forestall.
    tab.page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
    tab.press(*script, "ControlOrMeta+a", "ControlOrMeta+x")
    assert tab.clipboard() == plain.page.input_value("textarea") != start
    assert tab.text() == ""


@pytest.mark.parametrize("selected", [0, 27])
def test_nothing_is_checked_or_redrawn_in_mid_composition(tab, selected):
    start = f"请登录帐号。{'好' * 17}\n{'好' * 23}\n他坐"
    tab.review(start)
    tab.page.clock.install(time=0)
    tab.page.clock.pause_at(1000)
    checks = []
    tab.page.on("request", lambda each: each.url.endswith("/check") and checks.append(each))
    tab.press("e", "ControlOrMeta+End", "x", "Backspace", *["Shift+ArrowLeft"] * selected)
    method = tab.page.context.new_cdp_session(tab.page)

    def compose(text):
        ends = {"selectionStart": len(text), "selectionEnd": len(text)}
        method.send("Input.imeSetComposition", {"text": text, **ends})

    compose("d")
    node = tab.page.evaluate_handle("getSelection().anchorNode")
    tab.page.clock.run_for(3000)
    compose("di'shi")
    assert node.evaluate("(node) => node.isConnected && node.data").endswith("di'shi")
    assert checks == []
    tab.page.clock.resume()
    method.send("Input.insertText", {"text": "，坐的士"})
    compose("hui")
    compose("")
    tab.page.keyboard.type("。")
    assert tab.text() == start[: len(start) - selected] + "，坐的士。"
    expect(tab.marks.last).to_have_text("的士")


@pytest.mark.parametrize(("encoding", "bom"), [("gbk", ""), ("utf-16-le", "\ufeff")])
def test_a_text_file_comes_back_in_its_own_bytes_after_a_reload(tab, encoding, bom):
    text = bom + "# 使用说明\r\n\r\n请先登录**帐号**，不要输入 `帐号`。\n然后请发伊妹儿给我们。\r\n"
    tab.drop("说明.md", text.encode(encoding))
    expect(tab.marks).to_have_text(["帐号", "伊妹儿"])
    tab.press("Enter", "e", "End", "Enter", "a")
    tab.page.reload()
    expect(tab.marks).to_have_text(["伊妹儿"])
    changed = text.replace("帐号", "账号", 1) + "a"
    assert tab.download() == (
        "说明.校对.md",
        changed.replace("\r\na", "\r\na\r\n").encode(encoding),
    )


def test_a_word_file_comes_back_with_the_accepted_changes_tracked(tab):
    tab.drop("稿.docx", word_file(*TEXT.split("\n")))
    expect(tab.marks).to_have_count(4)
    expect(tab.card).to_contain_text("第 1 段")
    tab.press("ArrowDown", "2", "i")
    tab.page.reload()
    expect(tab.marks).to_have_text(["帐号", "帐号"])
    tab.press("e")
    tab.page.keyboard.type("邮箱")
    tab.press("Enter")
    expect(tab.marks).to_have_count(1)
    tab.press("Enter")
    name, data = tab.download()
    assert name == "稿.校对.docx"
    accepted = TEXT.replace("的士", "计程车").replace("个帐", "个账").replace("帐号", "邮箱")
    assert read_office(data, name).text.split() == accepted.split()
    xml = zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml").decode()
    assert re.findall(r"<w:delText[^>]*>([^<]*)", xml) == ["帐号", "的士", "帐"]


def test_neither_a_bad_file_nor_a_new_one_costs_the_text_unasked(tab):
    tab.review(TEXT)
    tab.drop("旧.txt", "另一篇文章。".encode())
    tab.page.get_by_role("button", name="取消").click()
    tab.drop("旧.doc", b"\0\1")
    tab.page.get_by_role("button", name="放弃").click()
    expect(tab.notices).to_contain_text(".docx")
    assert tab.text() == TEXT


def test_markup_in_a_text_or_a_name_stays_text(tab):
    text = "<img src=x onerror=alert(1)>请登录帐号。</script><b>&amp;"
    tab.drop("<img src=x>.txt", text.encode())
    expect(tab.marks.first).to_have_text("帐号")
    assert tab.text() == text
    expect(tab.page.locator("#name")).to_have_text("<img src=x>.txt")
    expect(tab.page.locator("img")).to_have_count(0)


def test_a_book_draws_only_the_cards_in_sight(tab):
    book = "他登录了帐号。\n" * 3000 + "最后他坐的士回家。"
    tab.review(book)
    expect(tab.page.locator("#tally")).to_have_text("3,001 处问题")
    tab.press("End")
    expect(tab.current).to_have_text("的士")
    expect(tab.current).to_be_in_viewport()
    expect(tab.card).to_be_in_viewport(ratio=1)
    assert tab.page.locator(".card").count() < 40
    tab.press("a")
    expect(tab.page.locator("#nothing")).to_contain_text("都处理完了")
    fixed = book.replace("帐号", "账号").replace("的士", "出租车")
    assert tab.download() == ("文稿.校对.txt", fixed.encode("utf-8-sig"))


def test_the_page_says_that_its_server_has_gone_and_finds_the_next(blank, tmp_path):
    with Served(make_project(tmp_path)) as first:
        blank.visit(first.url).review("请登录帐号。")
    expect(blank.notices).to_contain_text("连接已断开")
    blank.press("Enter", "e", "End")
    blank.page.keyboard.type("他坐的士回家。")
    with Served(tmp_path, "--port", str(first.port)) as second:
        Tab(blank.page.context.new_page()).visit(second.url)
        expect(blank.marks).to_have_text(["的士"])
        expect(blank.notices).to_be_empty()
        assert blank.text() == "请登录账号。他坐的士回家。"


def test_ngram_serves_while_the_download_shows_its_progress(blank, tmp_path, originals):
    faults = {CHECKPOINT.weights.name: [Fault(stall_after=9_000_000) for _ in range(20)]}
    with Hub(originals, faults) as hub:
        variables = {"HF_ENDPOINT": hub.url, "no_proxy": "127.0.0.1", "HF_HUB_OFFLINE": ""}
        variables |= {"ZHTYPO_MODEL_DIR": str(tmp_path / "models"), "ZHTYPO_MODEL_SOURCE": ""}
        with Served(tmp_path, **variables) as served:
            blank.visit(served.url).review("请先按装驱动程序。")
            expect(blank.marks).to_have_text(["按装"])
            expect(blank.page.locator("#model")).to_contain_text(re.compile(r"下载.* [1-9]\d* / "))


def test_a_narrow_window_shows_every_control(tab):
    tab.page.set_viewport_size({"width": 360, "height": 700})
    tab.review(TEXT)
    for button in tab.page.locator("header button, footer button, .choices button").all():
        expect(button).to_be_in_viewport(ratio=1)
    expect(tab.current).to_be_in_viewport()
