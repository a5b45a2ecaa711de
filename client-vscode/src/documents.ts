/** Which documents are checked. */

import * as vscode from "vscode";

/**
 * Any language: the server knows which parts are prose. Not `git:` and the like, where the text is
 * an old version that cannot be mended. `vscode-scm` is the commit message box.
 */
export const SELECTOR = ["file", "untitled", "vscode-notebook-cell", "vscode-scm"].map(
  (scheme) => ({ scheme }),
);

/** As itself, or escaped: `\u4e2d`, `&#x4e2d;` or `&#20013;`. */
const HAN = /\p{Unified_Ideograph}|(?:\\u\{?|&#x)(?:4[ef]|[5-9][\da-f])[\da-f]{2}|&#[23]\d{4};/iu;

export function isChecked(document: vscode.TextDocument): boolean {
  return SELECTOR.some(({ scheme }) => scheme === document.uri.scheme);
}

/** Calls back once, as soon as a checked document has Chinese in it. */
export function whenChineseAppears(callback: () => void): vscode.Disposable {
  let seen = false;
  const look = (document: vscode.TextDocument, text?: string) => {
    if (seen || !isChecked(document) || !HAN.test(text ?? document.getText())) return;
    seen = true;
    callback();
  };
  for (const document of vscode.workspace.textDocuments) look(document);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument((document) => look(document)),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      for (const change of contentChanges) look(document, change.text);
    }),
  );
}
