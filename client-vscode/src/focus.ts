/** Which document the user is in. */

import * as vscode from "vscode";
import { SELECTOR } from "./documents";

const PROBE = vscode.CodeActionKind.Empty.append("zhtypo.focus");

/**
 * `activeTextEditor` stays on the file while the commit box has the focus, and no API names the box.
 * But VS Code asks for code actions where the focus is, so we have it ask us for an empty one.
 */
export class Focus implements vscode.Disposable {
  private asked: vscode.Uri | undefined;
  private readonly provider = vscode.languages.registerCodeActionsProvider(
    SELECTOR,
    {
      provideCodeActions: (document, _range, { only }) => {
        if (only?.value !== PROBE.value) return [];
        this.asked = document.uri;
        return [new vscode.CodeAction("zhtypo", PROBE)];
      },
    },
    { providedCodeActionKinds: [PROBE] },
  );

  /** A checked document that can be edited, or a notebook. */
  async uri(): Promise<vscode.Uri | undefined> {
    this.asked = undefined;
    const request = { kind: PROBE.value, apply: "first" };
    await vscode.commands.executeCommand("editor.action.codeAction", request);
    // The command does not wait for providers, but messages from the window come in order.
    await vscode.commands.getCommands(true);
    return this.asked ?? vscode.window.activeNotebookEditor?.notebook.uri;
  }

  dispose(): void {
    this.provider.dispose();
  }
}
