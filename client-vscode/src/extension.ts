/** Wires the parts together. Everything about typos is in the server. */

import { mkdir, readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import * as vscode from "vscode";
import { isRefusal } from "./client";
import { checkFolder, fixDocument, openWordList } from "./commands";
import { whenChineseAppears } from "./documents";
import { PrivateEnvironment, type Wheel } from "./environment";
import { Focus } from "./focus";
import { Installation } from "./installation";
import { fixNotebooksOnSave } from "./notebooks";
import { Service } from "./service";
import { LAUNCH_SETTINGS, setEnabled } from "./settings";
import { StatusItem } from "./status";

let running: Service | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  locateSchema(context);
  const storage = context.globalStorageUri.fsPath;
  await mkdir(storage, { recursive: true });
  const log = vscode.window.createOutputChannel("zhtypo", { log: true });
  const status = new StatusItem();
  const environment = new PrivateEnvironment(storage, await carriedWheel(context));
  const installation = new Installation(environment, context.globalState, log);
  const onMissing = () => void installation.offer();
  const service = new Service({ storage, environment, status, log, onMissing });
  const focus = new Focus();
  running = service;
  log.info("Waiting for a document with Chinese in it");

  const commands = {
    "zhtypo.fixDocument": () => fixDocument(service, focus),
    "zhtypo.checkFolder": () => checkFolder(service),
    "zhtypo.openWordList": () => openWordList(service),
    "zhtypo.showLog": () => log.show(),
    "zhtypo.restart": () => service.restart(),
    "zhtypo.install": async () => (await installation.install()) && service.restart(),
    "zhtypo.turnOff": () => setEnabled(false),
    "zhtypo.turnOn": () => setEnabled(true),
  };
  context.subscriptions.push(
    log,
    status,
    focus,
    fixNotebooksOnSave(service, log),
    ...Object.entries(commands).map(([name, action]) => register(name, action)),
    whenChineseAppears(() => service.start()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => service.refresh()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (LAUNCH_SETTINGS.some((key) => change.affectsConfiguration(key))) await service.refresh();
      else if (change.affectsConfiguration("zhtypo")) await service.settingsChanged();
    }),
  );
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

/** A failure becomes a notification; VS Code would put it in a modal dialog. */
function register(name: string, action: () => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(name, async () => {
    try {
      await action();
    } catch (error) {
      if (isRefusal(error)) return;
      void vscode.window.showErrorMessage(error instanceof Error ? error.message : String(error));
    }
  });
}

async function carriedWheel(context: vscode.ExtensionContext): Promise<Wheel> {
  const wheel: Wheel = JSON.parse(await readFile(context.asAbsolutePath("wheel.json"), "utf8"));
  return { ...wheel, file: context.asAbsolutePath(wheel.file) };
}

/** TOML extensions read our manifest in memory when they start, and take only an absolute URL. */
function locateSchema(context: vscode.ExtensionContext): void {
  for (const rule of context.extension.packageJSON.contributes.tomlValidation) {
    if (rule.url.startsWith(".")) rule.url = pathToFileURL(context.asAbsolutePath(rule.url)).href;
  }
}
