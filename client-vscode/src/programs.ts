/** Finds and runs programs. Nothing here goes through a shell or looks in the current folder. */

import { spawn } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

export const WINDOWS = process.platform === "win32";

export interface Command {
  readonly program: string;
  readonly args: readonly string[];
}

export interface RunOptions {
  /** Always given, since Python and uv read code and settings from the current folder. */
  readonly cwd: string;
  readonly signal?: AbortSignal;
  readonly onLine?: (line: string) => void;
}

export interface Workspace {
  readonly folders: readonly string[];
  readonly trusted: boolean;
}

/** The folders of PATH, less those that the opened folder could have put a program in. */
export function searchPath(variable: string, workspace: Workspace): string[] {
  const suspect = workspace.trusted ? [] : workspace.folders;
  return variable
    .split(path.delimiter)
    .filter((entry) => path.isAbsolute(entry) && !suspect.some((root) => isInside(entry, root)));
}

export function findProgram(name: string, folders: readonly string[]): string | undefined {
  return folders.map((folder) => executable(path.join(folder, name))).find(Boolean);
}

/** Resolves a setting as a user would expect: `~`, a bare name, or a path in a trusted workspace. */
export function namedProgram(
  setting: string,
  folders: readonly string[],
  workspace: Workspace,
): string | undefined {
  const name = setting.replace(/^~(?=[\\/])/, homedir).replace(/^\$\{workspaceFolder\}/, ".");
  if (path.isAbsolute(name)) return executable(name);
  if (name === path.basename(name)) return findProgram(name, folders);
  return workspace.trusted ? findProgram(name, workspace.folders) : undefined;
}

/** Rejects with the program's last words if it fails. */
export function run(command: Command, options: RunOptions): Promise<void> {
  return new Promise((resolve, reject) => {
    const child = spawn(command.program, command.args, {
      cwd: options.cwd,
      signal: options.signal,
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    });
    let last = "";
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        last = line.trim() || last;
        options.onLine?.(line);
      });
    }
    child.on("error", reject);
    child.on("close", (status) =>
      status === 0 ? resolve() : reject(new Error(last || `exit status ${status}`)),
    );
  });
}

export function succeeds(command: Command, cwd: string): Promise<boolean> {
  return run(command, { cwd }).then(
    () => true,
    () => false,
  );
}

function executable(name: string): string | undefined {
  const file = WINDOWS && !/\.exe$/i.test(name) ? `${name}.exe` : name;
  try {
    accessSync(file, constants.X_OK);
    // Windows refuses to stat the aliases by which a Python from its store is started.
    return WINDOWS || statSync(file).isFile() ? file : undefined;
  } catch {
    return undefined;
  }
}

function isInside(file: string, folder: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}
