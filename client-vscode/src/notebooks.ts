/** Fixing a notebook on save. VS Code runs `editor.codeActionsOnSave` for text files only. */

import * as vscode from "vscode";
import type { Service } from "./service";

const FIX_ALL = "source.fixAll.zhtypo";

export function fixNotebooksOnSave(service: Service, log: vscode.LogOutputChannel) {
  return vscode.workspace.onWillSaveNotebookDocument((save) => {
    const { uri } = save.notebook;
    if (!service.isRunning() || !isDue(uri, save.reason)) return;
    const fixing = service.execute("zhtypo.fixAll", { uri: uri.toString(), quiet: true });
    save.waitUntil(fixing.catch((error) => log.warn(`Not fixed on save: ${error}`)));
  });
}

/** As VS Code reads the setting for a text file. */
function isDue(notebook: vscode.Uri, reason: vscode.TextDocumentSaveReason): boolean {
  const actions = vscode.workspace
    .getConfiguration("editor", notebook)
    .get<string[] | Record<string, boolean | string>>("codeActionsOnSave");
  const when = Array.isArray(actions) ? actions.includes(FIX_ALL) : actions?.[FIX_ALL];
  const { Manual, FocusOut } = vscode.TextDocumentSaveReason;
  if (when === "always") return reason === Manual || reason === FocusOut;
  return (when === true || when === "explicit") && reason === Manual;
}
