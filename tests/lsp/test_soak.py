"""Ten thousand random edits end where a fresh start does, in the same memory."""

import random
from itertools import pairwise

from lsprotocol import types

from tests.lsp.spec import Text
from zhtypo.lsp.outline import WINDOW

PIECES = [
    *("请按装驱动。", "服务已经布署。", "帐号", "我们", "已经完成", "的", "，", "。", "。"),
    *("\n", "\r\n", "\r", "\n\n", "\u2028", "\x0c", "🎉", "𠮷", "**", "- ", "# ", "Git "),
]
EDITS, ROUNDS = 10_000, 20
#: A leak of one object an edit would pass this in the second half. Bytes would not do: how many the
#: process keeps depends on how its threads interleave.
ALLOWED_GROWTH = 4_000
EVERY_RULE = {"select": None}


class Lines:
    """The text by lines, so that the naive model sees only the few that an edit touches."""

    def __init__(self, text):
        self.lines = self.split(Text(text, "utf-16"))

    @staticmethod
    def split(model):
        starts = [*(start for start, _ in model.lines()), len(model.units)]
        return [b"".join(model.units[a:b]).decode("utf-16-le") for a, b in pairwise(starts)]

    def edit(self, rng, line, shrink):
        first, last = max(line - 1, 0), min(line + 3, len(self.lines))
        model = Text("".join(self.lines[first:last]), "utf-16")
        offset = len("".join(self.lines[first:line]))
        offset += rng.randint(0, len(self.lines[line].rstrip("\r\n")))
        reach = len("".join(self.lines[first : line + 2]).rstrip("\r\n"))
        end = max(min(offset + rng.randint(0, 8 if shrink else 1), reach), offset)
        ends = [model.position(at) for at in (offset, end)]
        text = rng.choice(PIECES) * (rng.random() < 0.8)
        model.replace(types.Range(*(types.Position(*at) for at in ends)), text)
        lines = self.split(model)
        self.lines[first:last] = lines if last == len(self.lines) else lines[:-1]
        where = types.Range(*(types.Position(first + row, column) for row, column in ends))
        return types.TextDocumentContentChangePartial(where, text)


async def test_soak(start, project):
    rng, client, path = (
        random.Random(4),
        await start(options=EVERY_RULE),
        project(name="a.md", 帐号="账号"),
    )
    text = "".join(f"第{n}项检查已经完成。{rng.choice(PIECES)}\n\n" for n in range(WINDOW // 14))
    buffer, copy = client.open(path, text, "markdown"), Lines(text)
    memory, line = [], 0
    for count in range(1, EDITS + 1):
        line = min(line if rng.random() < 0.9 else rng.randrange(999), len(copy.lines) - 1)
        change = copy.edit(rng, line, shrink=sum(map(len, copy.lines)) > len(text))
        target = types.VersionedTextDocumentIdentifier(count + 1, buffer.uri)
        client.text_document_did_change(types.DidChangeTextDocumentParams(target, [change]))
        if rng.random() < 0.03:
            await buffer.client.text_document_code_action_async(
                types.CodeActionParams(buffer.id, change.range, types.CodeActionContext([]))
            )
        if count % (EDITS // ROUNDS) == 0:
            await client.checked()
            memory.append(await client.protocol.send_request_async("test/objects"))

    buffer.save()
    await client.checked()
    versions = [each.version for each in client.published]
    assert versions == sorted(versions)
    assert versions[-1] == EDITS + 1
    fresh = await start(options=EVERY_RULE)
    fresh.open(path, "".join(copy.lines), "markdown")
    await fresh.checked()
    assert len(fresh.diagnostics[buffer.uri]) > 50
    assert client.diagnostics == fresh.diagnostics
    assert min(memory[-3:]) - max(memory[: ROUNDS // 2]) < ALLOWED_GROWTH, memory
