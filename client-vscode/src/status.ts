/** The status bar item. */

import * as vscode from "vscode";

/** The server's `zhtypo/status` notification. */
export interface ModelStatus {
  readonly state: "ready" | "downloading" | "unavailable";
  readonly model: "ngram" | "bert";
  readonly percent: number | null;
  readonly message: string | null;
}

export type Status = ModelStatus | { readonly state: "off" | "missing" | "running" | "failed" };

interface Look {
  readonly text: string;
  readonly tooltip: string;
  /** What a click does, where there is one obvious thing. Otherwise it lists the commands. */
  readonly command?: string;
}

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Right);

  show(status: Status): void {
    const { text, tooltip, command } = lookOf(status);
    this.item.name = "zhtypo";
    this.item.text = text;
    this.item.tooltip = tooltip;
    this.item.command = command ?? {
      title: "zhtypo",
      command: "workbench.action.quickOpen",
      arguments: [">zhtypo: "],
    };
    this.item.show();
    void vscode.commands.executeCommand("setContext", "zhtypo.state", status.state);
  }

  dispose(): void {
    this.item.dispose();
  }
}

function lookOf(status: Status): Look {
  switch (status.state) {
    case "off":
      return {
        text: "$(circle-slash) zhtypo 已关闭",
        tooltip: "点击开启",
        command: "zhtypo.turnOn",
      };
    case "missing":
      return {
        text: "$(cloud-download) zhtypo 未安装",
        tooltip: "点击安装检查程序",
        command: "zhtypo.install",
      };
    case "failed":
      return { text: "$(error) zhtypo 未运行", tooltip: "点击查看日志或重新启动" };
    case "running":
      return { text: "zhtypo", tooltip: "检查程序已启动" };
    case "ready":
      return { text: `$(check) zhtypo ${status.model}`, tooltip: `正在使用 ${status.model} 模型` };
    case "downloading": {
      const step = status.percent === 100 ? "正在转换 bert" : `下载 bert ${status.percent ?? 0}%`;
      return {
        text: `$(sync~spin) zhtypo ${status.model} · ${step}`,
        tooltip: `更准确的 bert 模型就绪之前，先用 ${status.model} 模型检查`,
      };
    }
    case "unavailable":
      return {
        text: `$(warning) zhtypo ${status.model}`,
        tooltip: `${status.message ?? "bert 模型不可用"}\n也可以在设置 zhtypo.modelSource 中指定镜像或文件夹`,
      };
  }
}
