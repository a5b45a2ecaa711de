/** The commands that ask something of the server. */

import * as vscode from "vscode";
import { isChecked } from "./documents";
import type { Service } from "./service";

export async function fixDocument(service: Service): Promise<void> {
  const uri = activeUri();
  if (!uri) throw new Error("请先打开要修正的文件。");
  const { fixed, left } = await service.execute<{ fixed: number; left: number }>("zhtypo.fixAll", {
    uri,
  });
  const done = fixed > 0 ? `已修正 ${fixed} 处。` : "没有可以自动修正的错别字。";
  const rest = left > 0 ? `还有 ${left} 处需要你逐个确认。` : "";
  void vscode.window.showInformationMessage(done + rest);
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
