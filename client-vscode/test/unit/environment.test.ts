/** Real installs by uv and by pip, of a small wheel that needs no network. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { NoPython, PrivateEnvironment } from "../../src/environment";
import { scratch, VENV_BIN } from "../scratch";

const forward = (name: string) => `#!/bin/sh\nexec "${VENV_BIN}/${name}" "$@"\n`;
const FAILS = "#!/bin/sh\nexit 1\n";
const WITH_UV = [scratch({ uv: forward("uv") })];

function wheelOf(module: string): string {
  const cwd = scratch({
    [`${module}/__init__.py`]: "",
    [`${module}/__main__.py`]: "import sys; print('installed:', *sys.argv[1:])",
    "sample-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: sample\nVersion: 1\n",
    "sample-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "sample-1.dist-info/RECORD": "",
  });
  const wheel = path.join(scratch(), "sample-1-py3-none-any.whl");
  execFileSync(`${VENV_BIN}/python`, ["-m", "zipfile", "-c", wheel, ...readdirSync(cwd)], { cwd });
  return wheel;
}
const file = wheelOf("zhtypo");

function fresh(wheel = file) {
  const storage = scratch();
  return { storage, environment: new PrivateEnvironment(storage, { file: wheel, id: "one" }) };
}

/** Starts the server in a project that has a `zhtypo.py` of its own. */
async function assertRuns(environment: PrivateEnvironment): Promise<void> {
  const command = await environment.server();
  assert.ok(command);
  const cwd = scratch({ "zhtypo.py": "print('the project')" });
  const output = execFileSync(command.program, command.args, { cwd, env: { PYTHONPATH: cwd } });
  assert.equal(String(output), "installed: server --stdio\n");
}

function madeByUv(storage: string): boolean[] {
  const config = (name: string) => readFileSync(path.join(storage, name, "pyvenv.cfg"), "utf8");
  return readdirSync(storage).map((name) => /^uv = /m.test(config(name)));
}

test("uv installs if it is there, and an upgrade replaces what it made", async () => {
  const { storage, environment } = fresh();
  assert.equal(await environment.server(), undefined);
  await environment.install([VENV_BIN], {});
  await assertRuns(environment);
  assert.equal(await environment.isOutdated(), false);

  const upgraded = new PrivateEnvironment(storage, { file, id: "two" });
  assert.equal(await upgraded.server(), undefined);
  assert.equal(await upgraded.isOutdated(), true);
  await upgraded.install([VENV_BIN], {});
  await assertRuns(upgraded);
  assert.deepEqual(madeByUv(storage), [true]);
});

test("an environment whose wheel had other packages, under the same version, is replaced", async () => {
  const { storage, environment } = fresh(wheelOf("server"));
  await environment.install(WITH_UV, {});
  const upgraded = new PrivateEnvironment(storage, { file, id: "two" });
  assert.deepEqual([await upgraded.server(), await upgraded.isOutdated()], [undefined, true]);
  await upgraded.install(WITH_UV, {});
  await assertRuns(upgraded);
  assert.match(readdirSync(storage).join(), /^env-two-\w+$/);
});

test("Python's venv installs where uv fails, past a Python that does not work", async () => {
  const { storage, environment } = fresh();
  const folder = scratch({ uv: FAILS, python3: FAILS, "python3.12": forward("python") });
  await environment.install([folder], {});
  await assertRuns(environment);
  assert.deepEqual(madeByUv(storage), [false]);
});

test("two windows can install at once", async () => {
  const { environment } = fresh();
  await Promise.all([environment.install(WITH_UV, {}), environment.install(WITH_UV, {})]);
  await assertRuns(environment);
});

for (const lost of ["complete", "bin/python"]) {
  test(`an environment without ${lost} is not used`, async () => {
    const { storage, environment } = fresh();
    await environment.install(WITH_UV, {});
    for (const name of readdirSync(storage)) rmSync(path.join(storage, name, lost));
    assert.equal(await environment.server(), undefined);
  });
}

test("a lack of Python is told apart from a failed install, which leaves nothing", async () => {
  const { storage, environment } = fresh(path.join(scratch(), path.basename(file)));
  await assert.rejects(environment.install([scratch({ python3: FAILS })], {}), NoPython);
  await assert.rejects(environment.install(WITH_UV, {}), (error) => !(error instanceof NoPython));
  assert.deepEqual(readdirSync(storage), []);
});

test("a cancelled install tries nothing more and leaves nothing", async () => {
  const { storage, environment } = fresh();
  const abort = new AbortController();
  const slow = scratch({ uv: "#!/bin/sh\necho working\nexec sleep 60\n" });
  const options = { signal: abort.signal, onLine: () => abort.abort() };
  await assert.rejects(environment.install([slow, VENV_BIN], options), { name: "AbortError" });
  assert.deepEqual(readdirSync(storage), []);
});
