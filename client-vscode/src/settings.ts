/** What VS Code's settings and workspace tell the extension, and what it passes to the server. */

import * as vscode from "vscode";
import { searchPath, type Workspace } from "./programs";
import { SERVER_SETTINGS } from "./schema";

/** Changing one of these takes a new server. The others reach the one that is running. */
export const LAUNCH_SETTINGS = ["zhtypo.enable", "zhtypo.modelSource", "zhtypo.serverPath"];

/** Only what the user has set: a default sent from here would override the project's config. */
export function explicitSettings(resource?: vscode.Uri): Record<string, unknown> {
  const section = vscode.workspace.getConfiguration("zhtypo", resource);
  const explicit: Record<string, unknown> = {};
  for (const key of [...Object.keys(SERVER_SETTINGS), "config"]) {
    const set = section.inspect(key);
    const layers = [set?.globalValue, set?.workspaceValue, set?.workspaceFolderValue].filter(
      (value) => value !== undefined,
    );
    if (layers.length === 0) continue;
    // VS Code lets a workspace's array hide the user's, but word lists and ignored rules add up.
    const addsUp = /words|names|_files|^ignore$/.test(key) && layers.every(Array.isArray);
    explicit[key] = addsUp ? [...new Set(layers.flat())] : section.get(key);
  }
  return explicit;
}

export function isEnabled(): boolean {
  return vscode.workspace.getConfiguration("zhtypo").get("enable") !== false;
}

export async function setEnabled(enabled: boolean): Promise<void> {
  const { Global, Workspace } = vscode.ConfigurationTarget;
  const target = vscode.workspace.workspaceFolders ? Workspace : Global;
  await vscode.workspace.getConfiguration("zhtypo").update("enable", enabled, target);
}

/** VS Code leaves out an untrusted workspace's value, as the manifest lists this as restricted. */
export function serverPath(): string {
  return text("serverPath");
}

/** No workspace can set `modelSource`, as the manifest gives it the machine's scope. */
export function serverEnvironment(): NodeJS.ProcessEnv {
  const source = text("modelSource");
  if (!source) return process.env;
  return /^https?:/i.test(source)
    ? { ...process.env, HF_ENDPOINT: source, ZHTYPO_MODEL_SOURCE: "" }
    : { ...process.env, ZHTYPO_MODEL_SOURCE: source };
}

export function currentWorkspace(): Workspace {
  const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  return { folders, trusted: vscode.workspace.isTrusted };
}

export function programFolders(): string[] {
  return searchPath(process.env.PATH ?? "", currentWorkspace());
}

function text(key: string): string {
  return String(vscode.workspace.getConfiguration("zhtypo").get(key) ?? "").trim();
}
