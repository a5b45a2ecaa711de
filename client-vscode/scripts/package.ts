/** Gathers the extension in dist/ and packs it as zhtypo.vsix. */

import { createHash } from "node:crypto";
import { copyFile, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import type { Wheel } from "../src/environment";
import { type Command, findProgram, run, searchPath } from "../src/programs";
import { findPython, NEWEST, OLDEST } from "../src/python";
import { manifest } from "./manifest";

const CLIENT = path.resolve(__dirname, "..");
const ROOT = path.dirname(CLIENT);
const DIST = path.join(CLIENT, "dist");

async function main(): Promise<void> {
  await rm(DIST, { recursive: true, force: true });
  await mkdir(DIST);
  const notices = await licencesOf(await bundle());
  await writeFile(path.join(DIST, "ThirdPartyNotices.txt"), notices);
  await writeFile(path.join(DIST, "wheel.json"), JSON.stringify(await buildWheel()));
  for (const file of ["LICENSE", "zhtypo.schema.json", "client-vscode/README.md"]) {
    await copyFile(path.join(ROOT, file), path.join(DIST, path.basename(file)));
  }
  const shipped = { ...manifest(), files: await readdir(DIST) };
  await writeFile(path.join(DIST, "package.json"), JSON.stringify(shipped, null, 2));
  await createVSIX({
    cwd: DIST,
    packagePath: path.join(CLIENT, "zhtypo.vsix"),
    dependencies: false,
    allowMissingRepository: true,
  });
}

/** Returns the files that went into the bundle. */
async function bundle(): Promise<string[]> {
  const { metafile } = await build({
    absWorkingDir: CLIENT,
    entryPoints: ["src/extension.ts"],
    outdir: DIST,
    bundle: true,
    external: ["vscode"],
    platform: "node",
    target: "node20",
    minify: true,
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

async function licencesOf(inputs: string[]): Promise<string> {
  const packages = new Set(
    inputs.flatMap((file) => file.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
  );
  let text = "";
  for (const name of packages) {
    const folder = path.join(CLIENT, name);
    const licence = (await readdir(folder)).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} has no licence file`);
    text += `${path.basename(name)}\n\n${await readFile(path.join(folder, licence), "utf8")}\n\n`;
  }
  return text;
}

async function buildWheel(): Promise<Wheel> {
  await run(await wheelBuilder(), { cwd: CLIENT, onLine: console.log });
  const file = (await readdir(DIST)).find((name) => name.endsWith(".whl"));
  if (!file) throw new Error("no wheel was built");
  const contents = await readFile(path.join(DIST, file));
  return { file, id: createHash("sha256").update(contents).digest("hex").slice(0, 12) };
}

async function wheelBuilder(): Promise<Command> {
  // setuptools packs whatever an earlier build left here, deleted modules included.
  await rm(path.join(ROOT, "build", "zhtypo"), { recursive: true, force: true });
  const folders = searchPath(process.env.PATH ?? "", { folders: [], trusted: true });
  const uv = findProgram("uv", folders);
  if (uv) {
    return {
      program: uv,
      args: ["build", "-q", "--wheel", "--no-create-gitignore", "-o", DIST, ROOT],
    };
  }
  const python = await findPython(folders, CLIENT);
  if (!python) throw new Error(`building the wheel needs uv, or Python ${OLDEST} to ${NEWEST}`);
  return { program: python, args: ["-m", "pip", "wheel", "-q", "--no-deps", "-w", DIST, ROOT] };
}

void main();
