import os

import pytest

from zhtypo.system import textfile
from zhtypo.system.problems import FileProblem

TEXT = "請先安裝驅動程式，然後重新啟動。\r\n第二行\n"


def saved(tmp_path, data):
    path = tmp_path / "a.txt"
    path.write_bytes(data)
    return path, textfile.read(path)


@pytest.mark.parametrize(
    ("bom", "encoding"),
    [
        ("", "utf-8"),
        ("\ufeff", "utf-8"),
        ("\ufeff", "utf-16-le"),
        ("\ufeff", "utf-16-be"),
        ("", "gbk"),
        ("", "big5"),
    ],
)
def test_a_rewrite_changes_no_other_byte(tmp_path, bom, encoding):
    path, file = saved(tmp_path, (bom + TEXT).encode(encoding))
    assert file.text == TEXT
    textfile.rewrite(path, file, TEXT.replace("先", "再"))
    assert path.read_bytes() == (bom + TEXT.replace("先", "再")).encode(encoding)


@pytest.mark.parametrize(
    ("data", "new"),
    [
        (TEXT.encode("big5"), "简体"),
        # Big5 has two codes for 十, and this is the one that is not written.
        (TEXT.encode("big5") + b"\xa2\xcc", TEXT),
    ],
)
def test_what_would_not_round_trip_is_left_alone(tmp_path, data, new):
    path, _ = saved(tmp_path, data)
    with pytest.raises(FileProblem, match="written back"):
        textfile.rewrite(path, textfile.read(path, "cp950"), new)
    assert path.read_bytes() == data


def test_a_file_that_changed_meanwhile_is_left_alone(tmp_path):
    path, file = saved(tmp_path, b"old")
    path.write_bytes(b"new")
    with pytest.raises(FileProblem, match="changed meanwhile"):
        textfile.rewrite(path, file, "ours")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"new"]


def test_a_full_disk_loses_nothing(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path, file = saved(tmp_path, b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileProblem, match="No space"):
        textfile.rewrite(path, file, "ours")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_modes_and_links_stay(tmp_path):
    path, file = saved(tmp_path, b"old")
    path.chmod(0o750)
    link = tmp_path / "link"
    link.symlink_to(path.name)
    textfile.rewrite(link, file, "new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (
        True,
        "new",
        0o750,
    )
    path.chmod(0o444)
    with pytest.raises(FileProblem, match="read-only"):
        textfile.rewrite(path, textfile.read(path), "newer")
    path.chmod(0o644)
    (tmp_path / "hard").hardlink_to(path)
    with pytest.raises(FileProblem, match="hard link"):
        textfile.rewrite(path, textfile.read(path), "newer")


@pytest.mark.parametrize("encoding", ["gbk", "cp950"])
@pytest.mark.parametrize(
    "word", ["联合国", "按装", "初始化", "登录失败", "聯合國", "設定檔", "執行失敗"]
)
def test_a_short_file_is_read_rightly_or_refused(word, encoding):
    data = f"int x; // {word}\n".encode(encoding, "ignore")
    try:
        assert textfile.decode(data, "a.c").text == data.decode(encoding)
    except FileProblem as error:
        assert "--encoding" in str(error)
    assert textfile.decode(data, "a.c", encoding).text == data.decode(encoding)


def test_a_list_in_a_doubtful_encoding_gets_no_bytes_of_the_other(tmp_path):
    path = tmp_path / "words.txt"
    path.write_bytes("联合国\n".encode("gbk"))
    with pytest.raises(FileProblem, match="UTF-8"):
        textfile.update(path, lambda text: text + "灰度\n")
    assert path.read_bytes() == "联合国\n".encode("gbk")
