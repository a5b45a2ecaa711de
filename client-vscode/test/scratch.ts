import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** The checkout's own environment, which `scripts/setup` makes. */
export const VENV_BIN = path.resolve(__dirname, "../../.venv/bin");

const ROOT = realpathSync(mkdtempSync(path.join(tmpdir(), "zhtypo-")));
process.on("exit", () => rmSync(ROOT, { recursive: true, force: true, maxRetries: 3 }));

/** A folder with these files, which goes when the tests end. */
export function scratch(files: Record<string, string> = {}): string {
  return withFiles(mkdtempSync(path.join(ROOT, "demo-")), files);
}

/** A file with a `#!` line can be run. */
export function withFiles(folder: string, files: Record<string, string>): string {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
  return folder;
}
