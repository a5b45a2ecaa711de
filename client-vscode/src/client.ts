/** One run of the server, from launch to stop. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import * as vscode from "vscode";
import {
  type ClientCapabilities,
  CloseAction,
  DidChangeConfigurationNotification,
  ErrorAction,
  LanguageClient,
  LSPErrorCodes,
  ResponseError,
  type StaticFeature,
} from "vscode-languageclient/node";
import { SELECTOR } from "./documents";
import type { Command } from "./programs";
import { explicitSettings, serverEnvironment } from "./settings";
import type { ModelStatus } from "./status";

/** Each crash is followed by a new server until there have been this many. */
const MOST_CRASHES = 3;

/** With pull diagnostics VS Code asks only about tabs, which leaves out the commit message box. */
const PUSH_DIAGNOSTICS: StaticFeature = {
  fillClientCapabilities(capabilities: ClientCapabilities) {
    delete capabilities.textDocument?.diagnostic;
  },
  initialize() {},
  clear() {},
  getState: () => ({ kind: "static" }),
};

export interface Listener {
  status(status: ModelStatus): void;
  /** The server did not start, or keeps crashing. */
  failed(): void;
}

export class Client extends LanguageClient {
  private readonly retired: AbortController;
  /** Settles when the first start has succeeded or failed. */
  readonly started: Promise<void>;

  /** `cwd` must not be the opened folder, where Python would look for modules. */
  constructor(command: Command, cwd: string, log: vscode.LogOutputChannel, listener: Listener) {
    const retired = new AbortController();
    let crashesLeft = 0;
    const fail = () => {
      if (!retired.signal.aborted) listener.failed();
      retired.abort();
    };
    super("zhtypo", "zhtypo", () => launch(command, cwd, retired.signal), {
      documentSelector: SELECTOR,
      outputChannel: log,
      middleware: {
        executeCommand: async (name, args, next) => {
          try {
            return await next(name, args);
          } catch (error) {
            if (!isRefusal(error)) throw error;
          }
        },
        handleDiagnostics: (uri, diagnostics, next) => next(uri, listable(uri, diagnostics)),
        workspace: {
          configuration: ({ items }) =>
            items.map(({ scopeUri }) =>
              explicitSettings(scopeUri ? vscode.Uri.parse(scopeUri) : undefined),
            ),
        },
      },
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue }),
        closed: () => {
          const again = --crashesLeft > 0 && !retired.signal.aborted;
          if (!again) fail();
          return { action: again ? CloseAction.Restart : CloseAction.DoNotRestart };
        },
      },
    });
    this.retired = retired;
    this.registerFeature(PUSH_DIAGNOSTICS);
    this.onNotification("zhtypo/status", listener.status);
    this.started = this.start().then(() => {
      crashesLeft = MOST_CRASHES;
    }, fail);
  }

  /** Only logged: the library's own pop-ups are in English, and come several to a fault. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  /** The server answers by asking for the settings again. */
  async settingsChanged(): Promise<void> {
    await this.started;
    if (!this.isRunning()) return;
    await this.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
  }

  /** Ends the process, even one that hangs or has not yet answered `initialize`. */
  async retire(): Promise<void> {
    if (this.isRunning()) await this.dispose().catch(() => undefined);
    this.retired.abort();
  }
}

/** The Problems panel leaves hints out, and in a file that is not open it alone can show them. */
function listable(uri: vscode.Uri, diagnostics: vscode.Diagnostic[]): vscode.Diagnostic[] {
  const { Hint, Information } = vscode.DiagnosticSeverity;
  const name = uri.toString();
  if (vscode.workspace.textDocuments.some((each) => each.uri.toString() === name)) {
    return diagnostics;
  }
  for (const each of diagnostics) if (each.severity === Hint) each.severity = Information;
  return diagnostics;
}

/** The server has shown why it refused a command, so the error needs no second message. */
export function isRefusal(error: unknown): boolean {
  return error instanceof ResponseError && error.code === LSPErrorCodes.RequestFailed;
}

async function launch(command: Command, cwd: string, signal: AbortSignal) {
  const env = serverEnvironment();
  const child = spawn(command.program, command.args, { cwd, env, windowsHide: true });
  signal.addEventListener("abort", () => child.kill());
  await once(child, "spawn");
  return child;
}
