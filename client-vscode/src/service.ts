/** Decides whether a server should be running, and which, and keeps it so. */

import * as vscode from "vscode";
import { Client } from "./client";
import type { PrivateEnvironment } from "./environment";
import { type Command, findProgram, namedProgram } from "./programs";
import { currentWorkspace, isEnabled, programFolders, serverPath } from "./settings";
import type { StatusItem } from "./status";

export interface Parts {
  readonly storage: string;
  readonly environment: PrivateEnvironment;
  readonly status: StatusItem;
  readonly log: vscode.LogOutputChannel;
  readonly onMissing: () => void;
}

export class Service {
  private client: Client | undefined;
  /** No Python runs until there is Chinese to check, or the user asks. */
  private wanted = false;
  private turn = Promise.resolve();

  constructor(private readonly parts: Parts) {}

  /** Starts the server, unless a command already has. */
  start(): Promise<void> {
    return this.wanted ? this.turn : this.restart();
  }

  /** Starts the server, or starts it afresh. */
  restart(): Promise<void> {
    this.wanted = true;
    return this.refresh();
  }

  /** Follows a change in what should be run. */
  refresh(): Promise<void> {
    this.turn = this.turn
      .then(() => this.replaceClient())
      .catch((error) => this.parts.log.error(error));
    return this.turn;
  }

  stop(): Promise<void> {
    this.wanted = false;
    return this.refresh();
  }

  async settingsChanged(): Promise<void> {
    await this.client?.settingsChanged();
  }

  isRunning(): boolean {
    return this.client?.isRunning() ?? false;
  }

  /** Runs one of the server's commands. Rejects with a message for the user. */
  async execute<Result>(command: string, argument: object): Promise<Result> {
    await this.start();
    await this.client?.started;
    if (!this.client?.isRunning()) throw new Error("检查程序没有运行。请点击状态栏中的 zhtypo。");
    return this.client.sendRequest("workspace/executeCommand", { command, arguments: [argument] });
  }

  private async replaceClient(): Promise<void> {
    const { storage, status, log } = this.parts;
    await this.client?.retire();
    this.client = undefined;
    if (!this.wanted) return;
    if (!isEnabled()) return status.show({ state: "off" });
    const command = await this.findServer();
    if (!command) return;
    log.info(`Starting ${command.program} ${command.args.join(" ")}`);
    status.show({ state: "running" });
    this.client = new Client(command, storage, log, {
      status: (model) => status.show(model),
      failed: () => void this.fail("zhtypo 的检查程序无法运行。", "显示日志", "zhtypo.showLog"),
    });
  }

  /** Tells the user if there is none. */
  private async findServer(): Promise<Command | undefined> {
    const setting = serverPath();
    const program = setting
      ? namedProgram(setting, programFolders(), currentWorkspace())
      : findProgram("zhtypo", programFolders());
    if (program) return { program, args: ["server", "--stdio"] };
    if (setting) {
      // The value goes only to the log: a notification would turn brackets in it into a link.
      this.parts.log.error(`zhtypo.serverPath names no program that may be run: ${setting}`);
      void this.fail(
        "找不到 zhtypo.serverPath 指定的程序（相对路径只在受信任的工作区中有效）。",
        "打开设置",
        "workbench.action.openSettings",
        "zhtypo.serverPath",
      );
      return undefined;
    }
    const own = await this.parts.environment.server();
    if (!own) {
      this.parts.status.show({ state: "missing" });
      this.parts.onMissing();
    }
    return own;
  }

  private async fail(message: string, button: string, command: string, ...args: string[]) {
    this.parts.status.show({ state: "failed" });
    if (await vscode.window.showErrorMessage(message, button)) {
      await vscode.commands.executeCommand(command, ...args);
    }
  }
}
