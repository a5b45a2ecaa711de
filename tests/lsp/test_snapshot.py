"""Snapshots against a naive model of the specification."""

import random

import pytest
from lsprotocol import types

from tests.lsp.spec import Text
from zhtypo.lsp.change import Change
from zhtypo.lsp.encoding import Encoding
from zhtypo.lsp.snapshot import Snapshot

PIECES = [
    *"ab 按装é🎉𠮷\u0301\u2028\u2029\x0c\x0b\x85\x00\ufeff\ud83c\udf89\r\n",
    *("\r\n", "\n\r", "👩‍🔧"),
]


def some_text(rng, most):
    return "".join(rng.choices(PIECES, k=rng.randint(0, most)))


def some_position(rng, model):
    return types.Position(rng.randint(0, len(model.lines())), rng.randint(0, 12))


def change(snapshot, start, end, text):
    where = types.Range(types.Position(*start), types.Position(*end))
    return snapshot.changed(types.TextDocumentContentChangePartial(where, text), 2)


@pytest.mark.parametrize("encoding", Encoding)
def test_random_edits_agree_with_the_model(encoding):
    rng = random.Random(1)
    for _ in range(150):
        model = Text(some_text(rng, 30), encoding)
        snapshot = Snapshot.of(model.text, 0, encoding)
        for version in range(1, 25):
            if rng.random() < 0.1:
                model = Text(some_text(rng, 3) + model.text[rng.randint(0, 4) :], encoding)
                event = types.TextDocumentContentChangeWholeDocument(model.text)
            else:
                start = some_position(rng, model)
                where = types.Range(start, rng.choice([start, some_position(rng, model)]))
                event = types.TextDocumentContentChangePartial(where, some_text(rng, 6))
                model.replace(where, event.text)
            before = snapshot.text
            snapshot, edit = snapshot.changed(event, version)
            assert snapshot == Snapshot.of(model.text, version, encoding)
            assert edit.apply(before) == model.text


@pytest.mark.parametrize("encoding", Encoding)
def test_positions_agree_with_the_model(encoding):
    rng = random.Random(2)
    for _ in range(200):
        model = Text(some_text(rng, 30), encoding)
        text = model.text
        snapshot = Snapshot.of(text, 0, encoding)
        offsets = [at for at in range(len(text) + 1) if text[max(at - 1, 0) : at + 1] != "\r\n"]
        spans = [tuple(sorted(rng.choices(offsets or [0], k=2))) for _ in range(8)]
        for span, where in zip(spans, snapshot.ranges(spans), strict=True):
            assert model.index(where.start) == len(model.encode(text[: span[0]]))
            assert model.index(where.end) == len(model.encode(text[: span[1]]))
            assert snapshot.span(where) == span


def test_a_column_past_the_end_of_a_line_means_its_end():
    snapshot = Snapshot.of("abc\r\nd", 1, Encoding.UTF16)
    assert change(snapshot, (0, 99), (0, 99), "X")[0].text == "abcX\r\nd"


def test_only_cr_and_lf_end_lines():
    snapshot = Snapshot.of("a\x0cb\u2028c\x85d\re\nf", 1, Encoding.UTF16)
    assert change(snapshot, (1, 0), (2, 0), "")[0].text == "a\x0cb\u2028c\x85d\rf"


def test_half_of_a_surrogate_pair_can_be_replaced():
    snapshot = Snapshot.of("a🎉b", 1, Encoding.UTF16)
    assert change(snapshot, (0, 2), (0, 3), "\udf8a")[0].text == "a🎊b"


def test_a_rewritten_line_is_narrowed_to_what_changed():
    snapshot = Snapshot.of("请按装驱动。", 1, Encoding.UTF16)
    assert change(snapshot, (0, 0), (0, 6), "请按装新驱动。")[1] == Change(3, 3, "新")


def test_an_insertion_stays_where_it_was_typed():
    snapshot = Snapshot.of("按装", 1, Encoding.UTF16)
    assert change(snapshot, (0, 0), (0, 0), "按")[1] == Change(0, 0, "按")


@pytest.mark.parametrize(
    ("offered", "chosen"),
    [(None, "utf-16"), (["utf-7"], "utf-16"), (["utf-7", "utf-32", "utf-8"], "utf-32")],
)
def test_the_editor_chooses_the_encoding(offered, chosen):
    assert Encoding.choose(offered) == chosen
