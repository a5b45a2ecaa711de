/** The packed extension in real VS Code. The steps are one story, and each builds on the last. */

import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { findProgram } from "../../src/programs";
import { scratch, VENV_BIN, withFiles } from "../scratch";
import { CodeServer } from "./code-server";
import { startHub } from "./hub";
import { trustedProject, untrustedProject } from "./projects";
import { eventually, Workbench } from "./workbench";

const CLIENT = path.resolve(__dirname, "../..");
/** Installing fetches the dependencies, at whatever speed the network allows. */
const INSTALLING = { timeout: 600_000 };

test("a new user's first minutes", async (t) => {
  const hub = await startHub();
  const server = new CodeServer({
    HF_ENDPOINT: "overridden by the setting",
    HF_HUB_OFFLINE: "",
    ZHTYPO_MODEL_DIR: scratch(),
  });
  withFiles(server.profile, {
    "data/Machine/settings.json": JSON.stringify({ "zhtypo.modelSource": hub.url }),
  });
  const extension = server.install(path.join(CLIENT, "zhtypo.vsix"));
  const executablePath = findProgram("chromium", String(process.env.PATH).split(path.delimiter));
  const browser = await chromium.launch({ executablePath });
  t.after(() => Promise.all([hub.release(), browser.close(), server.stop()]));
  const page = await browser.newPage({ viewport: { width: 1000, height: 680 }, locale: "en-US" });
  const code = new Workbench(page);
  const squiggles = (...words: string[]) => eventually(() => code.squiggles(), words);
  const status = (text: string) => eventually(() => code.statusText(), text);
  const photograph = (name: string) =>
    page.screenshot({ path: `${CLIENT}/test-output/${name}.png` });

  let failed = false;
  const step = (name: string, body: () => Promise<unknown>) =>
    t.test(name, { skip: failed }, async () => {
      try {
        await body();
      } catch (error) {
        failed = true;
        await photograph("failure");
        console.log(server.log());
        throw error;
      }
    });

  const marker = path.join(scratch(), "ran");
  const untrusted = untrustedProject(marker);
  let host = await server.start();

  await step("offers the install, and checks in Restricted Mode", async () => {
    await code.visit(host, untrusted, "notes.md");
    await page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
    await status("zhtypo 未安装");
    await code.notification("需要先安装").waitFor();
    await photograph("offer");
    await code.answer("需要先安装", "安装");
    await code.notification("正在安装").waitFor();
    await code.notification("正在安装").waitFor({ state: "hidden", ...INSTALLING });
    await squiggles("按装", "因该");
  });

  await step("shows the model and its download", async () => {
    await status("zhtypo ngram · 下载 bert 50%");
    await photograph("download");
    hub.release();
    await status("zhtypo bert");
    await squiggles("按装", "因该");
  });

  await step("applies a quick fix", async () => {
    await code.choose(await code.quickFixes("按装"), "改为“安装”");
    await squiggles("因该");
    assert.match(await code.text(), /请先安装软件/);
  });

  await step("adds a word, and opens the list", async () => {
    await code.choose(await code.quickFixes("因该"), "加入项目词表");
    await squiggles();
    await page.keyboard.press("ControlOrMeta+s");
    await code.status.click();
    await code.pick("Open Word List");
    await code.pick("项目词表");
    await page.locator(".tab.active", { hasText: ".zhtypo-words.txt" }).waitFor();
    await eventually(async () => (await code.text()).includes("因该"), true);
  });

  await step("offers again after an upgrade, but only once", async () => {
    const wheel = JSON.parse(readFileSync(`${extension}/wheel.json`, "utf8"));
    withFiles(extension, { "wheel.json": JSON.stringify({ ...wheel, id: "next" }) });
    await code.visit(host, untrusted, "notes.md");
    await code.answer("已升级", "暂不");
    await code.notification("已升级").waitFor({ state: "hidden" });
    await Promise.all([page.waitForEvent("load"), code.command("Developer: Reload Window")]);
    await status("zhtypo 未安装");
    await code.command("Notifications: Show Notifications");
    assert.doesNotMatch(await page.locator(".notifications-center").innerText(), /zhtypo/);
    await page.keyboard.press("Escape");
    await code.status.click();
    await code.status.filter({ hasText: "bert" }).waitFor(INSTALLING);
  });

  await step("has run nothing from the untrusted folder", async () => {
    assert.equal(existsSync(marker), false);
  });

  /** A row for each file, and one for each of its problems. */
  const problems = page.locator(".markers-panel .monaco-list-row");
  const project = trustedProject();
  const configure = (settings: object) =>
    withFiles(project, { ".vscode/settings.json": JSON.stringify(settings) });

  await step("starts no Python until Chinese is typed, here in an untitled buffer", async () => {
    host = await server.start("--disable-workspace-trust");
    await code.visit(host, project, "english.txt");
    await eventually(() => server.log().includes("Waiting for"), true);
    await code.command("zhtypo: 显示日志");
    await page.locator(".part.panel .view-line", { hasText: "Waiting" }).waitFor();
    await code.command("View: Toggle Panel Visibility");
    assert.deepEqual([await code.statusText(), server.servers()], ["", []]);
    await code.command("File: New Untitled Text File");
    await page.locator(".tab.active", { hasText: "Untitled" }).waitFor();
    await page.keyboard.insertText("请先按装软件，然后重新启动电脑。");
    await squiggles("按装");
    assert.equal(server.servers().length, 1);
    await code.command("View: Revert and Close Editor");
  });

  await step("marks the prose of a guide", async () => {
    await code.open("guide.md");
    await squiggles("配制", "按装", "因该");
    await code.command("Problems: Focus on Problems View");
    await eventually(() => problems.count(), 1 + 3);
    await code.quickFixes("因该");
    await photograph("vscode");
    await page.keyboard.press("Escape");
  });

  await step("fixes all", async () => {
    await code.open("style.txt");
    await code.command("zhtypo: 修正全部");
    await code.notification("已修正 2 处").waitFor();
    await eventually(async () => (await code.text()).trim(), "旧账号停用后，请申请新账号。");
    await code.command("Notifications: Clear All Notifications");
    await page.keyboard.press("ControlOrMeta+s");
  });

  const onDisk = (name: string) => readFileSync(`${project}/${name}`, "utf8");
  const toasts = () => page.locator(".notification-list-item-message").allInnerTexts();
  const clearToasts = () => code.command("Notifications: Clear All Notifications");

  await step("says once, and truly, why nothing was done", async () => {
    await code.open("quoted.txt");
    await squiggles("帐号");
    await code.command("zhtypo: 修正全部");
    await eventually(toasts, ["未作改动：发现的 1 处疑似错别字都需要你逐个确认。"]);
    await clearToasts();
    const baseline = `${project}/.zhtypo-baseline.jsonl`;
    const refusals = async () => (await toasts()).map((text) => text.includes("符号链接"));
    symlinkSync("absent", baseline);
    await code.choose(await code.quickFixes("帐号"), "忽略此处");
    await eventually(refusals, [true]);
    // A second message would have come by the time that this command has run.
    await code.command("Notifications: Show Notifications");
    await page.locator(".notifications-center.visible").waitFor();
    const listed = page.locator(".notifications-center .notification-list-item-message");
    assert.equal(await listed.count(), 1);
    await clearToasts();
    rmSync(baseline);
  });

  await step("fixes the commit message, and not the file behind it", async () => {
    await code.open("behind.txt");
    await squiggles("帐号");
    await code.command("Source Control: Focus on Changes View");
    const box = page.locator(".scm-editor");
    await box.click();
    await page.keyboard.insertText("停用旧帐号");
    await code.command("zhtypo: 修正全部");
    await box.locator(".view-line", { hasText: "停用旧账号" }).waitFor();
    assert.match(await code.text(), /请输入帐号/);
    await clearToasts();
    await box.click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.press("Delete");
    await code.command("File: Focus on Files Explorer");
  });

  await step("fixes every cell of a notebook", async () => {
    await code.open("all.ipynb");
    await eventually(() => code.squiggles(code.notebook), ["帐号"]);
    await code.command("zhtypo: 修正全部");
    await eventually(toasts, ["已修正 2 处。"]);
    await clearToasts();
    await code.command("File: Save");
    await eventually(() => onDisk("all.ipynb").match(/[帐账]号/g), ["账号", "账号"]);
  });

  await step("fixes on save, in a long file and in a notebook", async () => {
    const onSave = { "editor.codeActionsOnSave": { "source.fixAll.zhtypo": "explicit" } };
    configure({ ...onSave, "zhtypo.model": "ngram" });
    await status("zhtypo ngram");
    await code.open("long.txt");
    await code.editor.locator(".view-line", { hasText: "第0项" }).click();
    await page.keyboard.press("Home");
    await page.keyboard.insertText("请输入帐号。");
    // A save waits only so long for the check.
    const saved = async (name: string) => {
      await page.keyboard.press("ControlOrMeta+s");
      await page.locator(".tab.active:not(.dirty)", { hasText: name }).waitFor();
      return onDisk(name);
    };
    await eventually(async () => (await saved("long.txt")).slice(0, 6), "请输入账号。");
    await code.open("saved.ipynb");
    await eventually(() => code.squiggles(code.notebook), ["帐号"]);
    await page.keyboard.press("ControlOrMeta+s");
    await eventually(() => onDisk("saved.ipynb").match(/[帐账]号/g), ["账号", "账号"]);
    configure({});
    await status("zhtypo bert");
  });

  await step("keeps a choice in Settings that is the server's default", async () => {
    const choose = async (key: string, value: string) => {
      await code.command("Preferences: Open Workspace Settings");
      const search = page.locator(".settings-editor .suggest-input-container");
      await search.click();
      await page.keyboard.press("ControlOrMeta+a");
      await page.keyboard.insertText(`@id:zhtypo.${key}`);
      await eventually(() => page.locator(".settings-editor .setting-item").count(), 1);
      await page.locator(`[data-key="zhtypo.${key}"] select`).selectOption({ label: value });
      await eventually(() => onDisk(".vscode/settings.json").includes(key), true);
      await search.click();
      await code.command("View: Close Editor");
    };
    await choose("sensitivity", "normal");
    await choose("strings", "true");
    await code.open("main.py");
    await squiggles("因该", "按装");
    configure({});
  });

  await step("lets the project's config stand until a setting is made", async () => {
    await code.open("main.py");
    await squiggles("因该");
    configure({ "zhtypo.strings": true, "zhtypo.model": "ngram" });
    await squiggles("因该", "按装");
    await status("zhtypo ngram");
  });

  await step("turns a rule off in the project's config", async () => {
    const before = onDisk("zhtypo.toml");
    await code.choose(await code.quickFixes("因该"), "关闭此规则");
    await squiggles();
    await code.notification("已关闭 term/replacement").waitFor();
    await clearToasts();
    assert.equal(onDisk("zhtypo.toml").replace('ignore = ["term/replacement"]\n', ""), before);
    withFiles(project, { "zhtypo.toml": before });
    await squiggles("因该", "按装");
  });

  await step("checks a notebook", async () => {
    await code.open("sheet.ipynb");
    await eventually(() => code.squiggles(code.notebook), ["按装"]);
  });

  await step("checks the commit message, and only the new side of a diff", async () => {
    await code.command("Source Control: Focus on Changes View");
    const box = page.locator(".scm-editor");
    await box.click();
    await page.keyboard.insertText("请先按装软件，然后重新启动电脑。");
    await eventually(() => code.squiggles(box), ["按装"]);
    await page.locator(".scm-view .resource", { hasText: "history.md" }).click();
    await eventually(() => code.squiggles(page.locator(".editor.modified")), ["因该"]);
    await page.getByPlaceholder(/^Filter/).fill("history.md");
    await eventually(async () => problems.count(), 1 + 1);
    await code.command("File: Focus on Files Explorer");
    await code.open("main.py");
  });

  await step("restarts on request, and after a crash", async () => {
    for (const end of [
      () => code.command("zhtypo: 重新启动"),
      () => process.kill(Number.parseInt(String(server.servers()[0]), 10), "SIGKILL"),
    ]) {
      const [before] = server.servers();
      await end();
      await eventually(() => server.servers().map((each) => each !== before), [true]);
      await squiggles("因该", "按装");
    }
  });

  await step("turns off for the workspace, and on again", async () => {
    await code.command("zhtypo: 在此工作区关闭");
    await status("zhtypo 已关闭");
    await squiggles();
    await eventually(() => server.servers(), []);
    assert.match(readFileSync(`${project}/.vscode/settings.json`, "utf8"), /enable": false/);
    await code.status.click();
    await squiggles("因该", "按装");
  });

  await step("explains a server path that does not work, and uses one that does", async () => {
    configure({ "zhtypo.serverPath": "absent/zhtypo" });
    await code.notification("找不到 zhtypo.serverPath").waitFor();
    withFiles(project, { broken: "#!/bin/sh\nexit 1\n" });
    configure({ "zhtypo.serverPath": "./broken" });
    await code.notification("无法运行").waitFor();
    await status("zhtypo 未运行");
    configure({ "zhtypo.serverPath": `${VENV_BIN}/zhtypo` });
    await squiggles("因该");
    assert.deepEqual(server.servers(), []);
  });

  await step("prefers a zhtypo on PATH to its own", async () => {
    withFiles(server.bin, { zhtypo: `#!/bin/sh\nexec "${VENV_BIN}/zhtypo" "$@"\n` });
    configure({ "zhtypo.strings": true });
    await eventually(() => server.log().includes(`Starting ${server.bin}/zhtypo`), true);
    await squiggles("因该", "按装");
  });
});
