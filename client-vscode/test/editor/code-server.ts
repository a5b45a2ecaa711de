/** Real VS Code, as conda-forge's code-server, with a fresh profile. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { findProgram } from "../../src/programs";
import { scratch, VENV_BIN } from "../scratch";

const PREFIX = process.env.CODE_SERVER_PREFIX ?? path.resolve(VENV_BIN, "../tools/code-server");
// code-server's own Node.js: under an older one the editor opens, but no extension starts.
const NODE = path.join(PREFIX, "bin/node");
const ENTRY = path.join(PREFIX, "share/code-server/out/node/entry.js");

const QUIET = {
  "chat.disableAIFeatures": true,
  "editor.fontSize": 16,
  "editor.minimap.enabled": false,
  "editor.occurrencesHighlight": "off",
  "editor.unicodeHighlight.ambiguousCharacters": false,
  "editor.wordWrap": "on",
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.blame.statusBarItem.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "workbench.editor.useModal": "off",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export class CodeServer {
  readonly profile = scratch({ "data/User/settings.json": JSON.stringify(QUIET) });
  /** First on PATH, and empty to begin with. */
  readonly bin = scratch();
  private readonly env: NodeJS.ProcessEnv;
  private readonly args = [
    ENTRY,
    `--user-data-dir=${this.profile}/data`,
    `--extensions-dir=${this.profile}/extensions`,
  ];
  private stopRunning = async () => {};

  constructor(env: NodeJS.ProcessEnv) {
    if (!existsSync(ENTRY)) throw new Error(`no code-server in ${PREFIX}; see docs/vscode.md`);
    const folders = `${this.bin}${path.delimiter}${process.env.PATH}`.split(path.delimiter);
    this.env = {
      ...process.env,
      ...env,
      PATH: folders.filter((folder) => !findProgram("zhtypo", [folder])).join(path.delimiter),
      XDG_CONFIG_HOME: configHome(),
      XDG_DATA_HOME: scratch(),
      EXTENSIONS_GALLERY: "{}",
      // Or VS Code takes PATH from the user's login shell.
      VSCODE_CLI: "1",
    };
  }

  /** Returns the folder that the extension is unpacked in. */
  install(vsix: string): string {
    execFileSync(NODE, [...this.args, `--install-extension=${vsix}`], { env: this.env });
    const extensions = path.join(this.profile, "extensions");
    const name = readdirSync(extensions).find((each) => each.startsWith("zhtypo."));
    return path.join(extensions, String(name));
  }

  /** Returns the host and port. */
  async start(...flags: string[]): Promise<string> {
    await this.stop();
    const options =
      "--bind-addr=127.0.0.1:0 --auth=none --disable-telemetry --disable-update-check";
    const child = spawn(NODE, [...this.args, ...options.split(" "), ...flags], {
      env: this.env,
      stdio: ["ignore", "pipe", "ignore"],
      detached: true,
    });
    const exited = once(child, "exit");
    this.stopRunning = async () => {
      if (child.pid && child.exitCode === null) process.kill(-child.pid, "SIGKILL");
      await exited;
    };
    for await (const line of createInterface({ input: child.stdout })) {
      const host = line.match(/listening on http:\/\/([\d.:]+)/)?.[1];
      if (!host) continue;
      setImmediate(() => child.stdout.resume());
      return host;
    }
    throw new Error("code-server did not start");
  }

  async stop(): Promise<void> {
    await this.stopRunning();
    this.stopRunning = async () => {};
  }

  /** What the extension has logged since the latest start. */
  log(): string {
    const logs = path.join(this.profile, "data/logs");
    const latest = path.join(logs, String(readdirSync(logs).sort().at(-1)));
    return readdirSync(latest, { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith("/zhtypo.log"))
      .map((name) => readFileSync(path.join(latest, name), "utf8"))
      .join("");
  }

  /** The command lines of what runs from the extension's storage: its Python, that is. */
  servers(): string[] {
    const all = execFileSync("ps", ["-A", "-ww", "-o", "pid=,args="], { encoding: "utf8" });
    return all.split("\n").filter((line) => line.includes(`${this.profile}/data/User/globalS`));
  }
}

/** Empty, but for the settings that tell pip and uv which mirror to use. */
function configHome(): string {
  const real = process.env.XDG_CONFIG_HOME ?? path.join(homedir(), ".config");
  const folder = scratch();
  for (const name of ["pip", "uv"]) symlinkSync(path.join(real, name), path.join(folder, name));
  return folder;
}
