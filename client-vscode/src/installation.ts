/** What the user sees of installing the server: the offer, the progress and the failures. */

import * as vscode from "vscode";
import { NoPython, type PrivateEnvironment } from "./environment";
import { NEWEST, OLDEST } from "./python";
import { programFolders } from "./settings";

const ANSWERED = "answeredOffer";
const NEEDS = `Python ${OLDEST} 至 ${NEWEST}`;

export class Installation {
  private offered = false;
  private running: Promise<boolean> | undefined;

  constructor(
    private readonly environment: PrivateEnvironment,
    private readonly memory: vscode.Memento,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** Asks once for each wheel. After a refusal, the status bar item is the way back. */
  async offer(): Promise<void> {
    const { id } = this.environment.wheel;
    if (this.offered || this.memory.get(ANSWERED) === id) return;
    this.offered = true;
    const message = (await this.environment.isOutdated())
      ? "zhtypo 已升级，需要重新安装检查程序才能继续检查错别字。"
      : "zhtypo 需要先安装检查程序才能检查错别字。它会装在扩展自己的目录里，依赖从 PyPI 下载；" +
        "随后默认在后台下载 412 MB 的模型。你的文字不会离开本机。";
    if ((await vscode.window.showInformationMessage(message, "安装", "暂不")) === "安装") {
      await vscode.commands.executeCommand("zhtypo.install");
    } else {
      await this.memory.update(ANSWERED, id);
    }
  }

  /** Whether the server is installed afterwards. */
  install(): Promise<boolean> {
    this.running ??= this.attempt().finally(() => {
      this.running = undefined;
    });
    return this.running;
  }

  private async attempt(): Promise<boolean> {
    const abort = new AbortController();
    const location = vscode.ProgressLocation.Notification;
    try {
      if (await this.environment.server()) return true;
      await vscode.window.withProgress(
        { location, title: "正在安装 zhtypo", cancellable: true },
        (progress, token) => {
          token.onCancellationRequested(() => abort.abort());
          const onLine = (line: string) => {
            this.log.info(line);
            progress.report({ message: line.trim().slice(0, 60) });
          };
          return this.environment.install(programFolders(), { signal: abort.signal, onLine });
        },
      );
      return true;
    } catch (error) {
      this.log.error(`Not installed: ${error}`);
      if (!abort.signal.aborted) void this.explain(error);
      return false;
    }
  }

  private async explain(error: unknown): Promise<void> {
    const choice =
      error instanceof NoPython
        ? await vscode.window.showErrorMessage(
            `zhtypo 需要 ${NEEDS}，但没有找到。请安装 Python 或 uv，再重新打开 VS Code。` +
              "Debian 和 Ubuntu 还需要安装 python3-venv。",
            "下载 Python",
            "重试",
          )
        : await vscode.window.showErrorMessage(
            `zhtypo 安装失败。安装需要 ${NEEDS}，并且能访问 PyPI 或其镜像` +
              "（可用 pip config set global.index-url 设置）。详情见日志。",
            "显示日志",
            "重试",
          );
    if (choice === "重试") await vscode.commands.executeCommand("zhtypo.install");
    if (choice === "显示日志") this.log.show();
    if (choice === "下载 Python") {
      await vscode.env.openExternal(vscode.Uri.parse("https://www.python.org/downloads/"));
    }
  }
}
