/** Checking the whole folder in real VS Code, with the development environment's server. */

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { findProgram } from "../../src/programs";
import { scratch, VENV_BIN, withFiles } from "../scratch";
import { CodeServer } from "./code-server";
import { eventually, Workbench } from "./workbench";

const CLIENT = path.resolve(__dirname, "../..");
const WINDOWS_TEXT = "\ufeff序。\r\n\r\n🚀请按装驱动。\r\n";

test("lists unopened files, and replaces in them as one edit", async (t) => {
  const server = new CodeServer({});
  server.install(path.join(CLIENT, "zhtypo.vsix"));
  const executablePath = findProgram("chromium", String(process.env.PATH).split(path.delimiter));
  const browser = await chromium.launch({ executablePath });
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const page = await browser.newPage({ viewport: { width: 1000, height: 900 }, locale: "en-US" });
  const code = new Workbench(page);
  const folder = scratch({
    "zhtypo.toml": `model = "ngram"\nselect = ["term"]\nseverity = { term = "hint" }
      replacements = { "按装" = "安装" }`,
    ".vscode/settings.json": JSON.stringify({ "zhtypo.serverPath": `${VENV_BIN}/zhtypo` }),
    "english.txt": "Nothing to check here.\n",
    "一.txt": "请先按装软件。\n",
    "二.txt": WINDOWS_TEXT,
    "gone.txt": "请再按装一次。\n",
  });
  /** A row for each file, and one for each of its problems. */
  const problems = page.locator(".markers-panel .monaco-list-row");
  const onDisk = () =>
    ["一.txt", "二.txt"].map((name) => readFileSync(`${folder}/${name}`, "utf8"));

  try {
    await code.visit(await server.start("--disable-workspace-trust"), folder, "english.txt");
    await eventually(() => server.log().includes("Waiting for"), true);
    await code.command("zhtypo: 检查整个文件夹");
    await code.notification("发现 3 处问题").waitFor();
    await eventually(() => problems.count(), 3 * 2);
    rmSync(`${folder}/gone.txt`);
    await eventually(() => problems.count(), 2 * 2);

    const config = readFileSync(`${folder}/zhtypo.toml`, "utf8");
    withFiles(folder, { "zhtypo.toml": config.replace("hint", "warning") });
    await code.open("一.txt");
    await eventually(() => code.squiggles(), ["按装"]);
    await eventually(() => problems.count(), 2 * 2);
    await code.choose(await code.quickFixes("按装"), "整个项目 2 处都改为“安装”");
    await code.notification("已修改 2 处").waitFor();
    await eventually(() => problems.count(), 0);
    await page.locator(".tab.dirty", { hasText: "二.txt" }).waitFor();
    await code.command("File: Save All Files");
    await eventually(onDisk, ["请先安装软件。\n", WINDOWS_TEXT.replace("按装", "安装")]);

    await code.editor.locator(".view-line").first().click();
    await page.keyboard.press("ControlOrMeta+z");
    await eventually(() => problems.count(), 2 * 2);
    assert.match(await code.text(), /请先按装软件/);
  } catch (error) {
    await page.screenshot({ path: `${CLIENT}/test-output/folder-failure.png` });
    console.log(server.log());
    throw error;
  }
});
