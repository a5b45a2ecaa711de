import assert from "node:assert/strict";
import { test } from "node:test";
import { findProgram, namedProgram, run, searchPath } from "../../src/programs";
import { scratch } from "../scratch";

const SCRIPT = "#!/bin/sh\n";
const root = scratch({
  "bin/zhtypo": SCRIPT,
  "plain/zhtypo": "not a program",
  "folder/zhtypo/file": "",
  "project/.venv/bin/zhtypo": SCRIPT,
});
const trusted = { folders: [`${root}/project`], trusted: true };
const untrusted = { ...trusted, trusted: false };

test("PATH's relative entries are never searched", () => {
  assert.deepEqual(searchPath(".::bin:/usr/bin:node_modules/.bin", trusted), ["/usr/bin"]);
});

test("PATH's entries in the workspace are searched only if it is trusted", () => {
  const entries = [`${root}/project`, `${root}/project/..bin`, `${root}/project-2/bin`, root];
  assert.deepEqual(searchPath(entries.join(":"), trusted), entries);
  assert.deepEqual(searchPath(entries.join(":"), untrusted), entries.slice(2));
});

test("only a file that can be run is a program", () => {
  const folders = ["absent", "plain", "folder", "bin"].map((name) => `${root}/${name}`);
  assert.equal(findProgram("zhtypo", folders), `${root}/bin/zhtypo`);
  assert.equal(findProgram("zhtypo", folders.slice(0, 3)), undefined);
});

test("a setting may be an absolute path, a path from home, or a name on PATH", () => {
  process.env.HOME = root;
  for (const setting of [`${root}/bin/zhtypo`, "~/bin/zhtypo", "zhtypo"]) {
    assert.equal(namedProgram(setting, [`${root}/bin`], untrusted), `${root}/bin/zhtypo`);
  }
});

test("a setting reaches into the workspace only if it is trusted", () => {
  for (const setting of [".venv/bin/zhtypo", "${workspaceFolder}/.venv/bin/zhtypo"]) {
    assert.equal(namedProgram(setting, [], trusted), `${root}/project/.venv/bin/zhtypo`);
    assert.equal(namedProgram(setting, [], untrusted), undefined);
  }
});

test("a program that fails is reported by its last words", async () => {
  const command = { program: "/bin/sh", args: ["-c", "echo one; echo two; echo; exit 3"] };
  await assert.rejects(run(command, { cwd: root }), { message: "two" });
});
