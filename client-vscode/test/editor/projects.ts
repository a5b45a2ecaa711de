/** The folders that the tests open. */

import { execFileSync } from "node:child_process";
import { scratch, withFiles } from "../scratch";

/** Only these are reported, so that no step depends on what a model makes of a sentence. */
const config = (more: string) =>
  `select = ["term"]\n\n[replacements]\n"按装" = "安装"\n"因该" = "应该"\n${more}`;

/** Each program in it leaves `marker` behind if it is run. */
export function untrustedProject(marker: string): string {
  const python = `open(${JSON.stringify(marker)}, "w")\n`;
  const shell = `#!/bin/sh\necho > "${marker}"\n`;
  const folder = scratch({
    "zhtypo.toml": config(""),
    "notes.md": "请先按装软件，然后重新启动电脑。\n\n遇到问题时，我们因该先查看日志。\n",
    ...Object.fromEntries(
      ["server.py", "zhtypo.py", "venv.py", "pip.py"].map((name) => [name, python]),
    ),
    ...Object.fromEntries(["zhtypo", "uv", "python3"].map((name) => [name, shell])),
  });
  // If this list were read, 电脑 would get a squiggle.
  const outside = scratch({ "private.txt": "电脑 计算机\n" });
  return withFiles(folder, {
    ".vscode/settings.json": JSON.stringify({
      "zhtypo.serverPath": `${folder}/zhtypo`,
      "zhtypo.replacement_files": [`${outside}/private.txt`],
    }),
  });
}

const GUIDE = `# 快速入门

本文介绍如何快速完成服务器的基本配制。

请先按装 Python 3.11 或更高版本，然后运行 \`make serve\`。

如果一切顺利，你因该能在浏览器中看到欢迎页面。
`;

/** A git repository, whose history.md has a typo in its last commit and another on disk. */
export function trustedProject(): string {
  const cell = { cell_type: "code", metadata: {}, outputs: [], execution_count: null };
  const notebook = (...cells: object[]) =>
    JSON.stringify({
      nbformat: 4,
      nbformat_minor: 4,
      metadata: { language_info: { name: "python" } },
      cells,
    });
  const twoCells = notebook(
    { cell_type: "markdown", metadata: {}, source: "请申请新帐号。" },
    { ...cell, source: "# 旧帐号已经停用。" },
  );
  const folder = withFiles(`${scratch()}/handbook`, {
    "all.ipynb": twoCells,
    "saved.ipynb": twoCells,
    "behind.txt": "请输入帐号。\n",
    "long.txt": Array.from({ length: 600 }, (_, n) => `第${n}项检查已经完成。\n`).join(""),
    "quoted.txt": "他说：“请输入帐号。”\n",
    "english.txt": "Nothing to check here.\n",
    "guide.md": GUIDE,
    "history.md": "请先按装软件，然后重新启动电脑。\n",
    "main.py": "# 遇到问题时，我们因该先查看日志。\nprint('请先按装软件，然后重新启动电脑。')\n",
    "sheet.ipynb": notebook({ ...cell, source: "# 请先按装软件，然后重新启动电脑。" }),
    "style.txt": "旧帐号停用后，请申请新帐号。\n",
    "zhtypo.toml": `strings = false\n${config('"帐号" = "账号"\n"配制" = "配置"\n')}`,
  });
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  for (const command of ["init -q", "add .", "commit -q --no-gpg-sign -m start"]) {
    execFileSync("git", [...identity, ...command.split(" ")], { cwd: folder });
  }
  return withFiles(folder, { "history.md": "遇到问题时，我们因该先查看日志。\n" });
}
