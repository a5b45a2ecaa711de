/**
 * The private Python environment that the extension's wheel is installed into.
 *
 * Each attempt gets a new folder, named after the wheel and marked when complete. So two windows
 * can install at once, an interrupted install is never used, and an upgrade finds nothing ready.
 */

import { existsSync } from "node:fs";
import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { type Command, type RunOptions, run, succeeds, WINDOWS } from "./programs";
import { installers } from "./python";

const PREFIX = "env-";
const COMPLETE = "complete";

export interface Wheel {
  readonly file: string;
  /** From its contents, so that it differs between builds of one version. */
  readonly id: string;
}

export class NoPython extends Error {}

export class PrivateEnvironment {
  constructor(
    private readonly storage: string,
    readonly wheel: Wheel,
  ) {}

  /** How to start the server, if this wheel is installed and its Python still works. */
  async server(): Promise<Command | undefined> {
    for (const folder of await this.folders(true)) {
      const program = pythonIn(folder);
      if (
        existsSync(path.join(folder, COMPLETE)) &&
        (await succeeds({ program, args: ["-I", "-c", "import zhtypo"] }, this.storage))
      ) {
        // -I keeps the current folder and PYTHONPATH out of Python's search for `zhtypo`.
        return { program, args: ["-I", "-m", "zhtypo", "server", "--stdio"] };
      }
    }
    return undefined;
  }

  /** Whether an earlier release of the extension installed its own. */
  async isOutdated(): Promise<boolean> {
    return (await this.folders(false)).length > 0;
  }

  /** Rejects with NoPython, or with the failure of the last installer tried. */
  async install(searchPath: readonly string[], options: Omit<RunOptions, "cwd">): Promise<void> {
    const inStorage = { ...options, cwd: this.storage };
    let failure: unknown = new NoPython("found neither uv nor a usable Python");
    for await (const installer of installers(searchPath, this.storage)) {
      const folder = await mkdtemp(path.join(this.storage, this.prefix));
      try {
        await run(installer.create(folder), inStorage);
        await run(installer.install(pythonIn(folder), this.wheel.file), inStorage);
        await writeFile(path.join(folder, COMPLETE), "");
      } catch (error) {
        await discard(folder);
        options.signal?.throwIfAborted();
        failure = error;
        continue;
      }
      await Promise.all((await this.folders(false)).map(discard));
      return;
    }
    throw failure;
  }

  private get prefix(): string {
    return `${PREFIX}${this.wheel.id}-`;
  }

  /** This wheel's environments, or those of other wheels. */
  private async folders(own: boolean): Promise<string[]> {
    return (await readdir(this.storage))
      .filter((name) => name.startsWith(PREFIX) && name.startsWith(this.prefix) === own)
      .map((name) => path.join(this.storage, name));
  }
}

function pythonIn(environment: string): string {
  return path.join(environment, WINDOWS ? "Scripts/python.exe" : "bin/python");
}

/** Windows keeps files that another window is running; they go at the next upgrade. */
function discard(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
}
