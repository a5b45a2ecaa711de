/** The commands that ask something of the server. */

import * as vscode from "vscode";
import { isChecked } from "./documents";
import type { Focus } from "./focus";
import type { Service } from "./service";

export async function fixDocument(service: Service, focus: Focus): Promise<void> {
  const uri = (await focus.uri())?.toString();
  if (!uri) throw new Error("请先把光标放到要修正的文字中。");
  const { fixed, left } = await service.execute<{ fixed: number; left: number }>("zhtypo.fixAll", {
    uri,
  });
  void vscode.window.showInformationMessage(outcome(fixed, left));
}

function outcome(fixed: number, left: number): string {
  if (left === 0) return fixed > 0 ? `已修正 ${fixed} 处。` : "没有发现错别字。";
  if (fixed > 0) return `已修正 ${fixed} 处。还有 ${left} 处需要你逐个确认。`;
  return `未作改动：发现的 ${left} 处疑似错别字都需要你逐个确认。`;
}

interface Checked {
  readonly files: number;
  readonly findings: number;
  readonly cancelled: boolean;
}

export async function checkFolder(service: Service): Promise<void> {
  await vscode.commands.executeCommand("workbench.panel.markers.view.focus");
  const checked = await service.execute<Checked>("zhtypo.checkWorkspace", {});
  const found = checked.findings > 0 ? `发现 ${checked.findings} 处问题` : "没有发现问题";
  const message = `${checked.cancelled ? "已取消。" : ""}检查了 ${checked.files} 个文件，${found}。`;
  void vscode.window.showInformationMessage(message);
}

export async function openWordList(service: Service): Promise<void> {
  const uri = activeUri();
  const lists = [
    { label: "项目词表", description: "只用于本项目，可以提交到版本库", scope: "project" },
    { label: "用户词表", description: "用于你的所有项目", scope: "user" },
  ];
  const choice = await vscode.window.showQuickPick(lists, { placeHolder: "打开哪个词表？" });
  if (!choice) return;
  const list = await service.execute<{ uri: string }>("zhtypo.wordList", {
    scope: choice.scope,
    uri,
  });
  await vscode.window.showTextDocument(vscode.Uri.parse(list.uri));
}

function activeUri(): string | undefined {
  const document = vscode.window.activeTextEditor?.document;
  return document && isChecked(document) ? document.uri.toString() : undefined;
}
