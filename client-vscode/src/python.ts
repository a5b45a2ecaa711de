/** The ways that this machine has of making a Python environment. */

import { type Command, findProgram, succeeds } from "./programs";

const MINORS = [14, 13, 12, 11];
export const OLDEST = `3.${Math.min(...MINORS)}`;
export const NEWEST = `3.${Math.max(...MINORS)}`;

const PIP_INSTALL =
  "-I -m pip install --prefer-binary --no-compile --no-input --disable-pip-version-check".split(
    " ",
  );

export interface Installer {
  create(environment: string): Command;
  /** `wheel` is a file. The name zhtypo is not ours on PyPI, so it is never asked for by name. */
  install(python: string, wheel: string): Command;
}

/** Best first. Python's own follows uv, which does not read the mirror that pip is set to use. */
export async function* installers(
  folders: readonly string[],
  cwd: string,
): AsyncGenerator<Installer> {
  const uv = findProgram("uv", folders);
  if (uv) {
    yield {
      create: (environment) => ({
        program: uv,
        args: ["venv", "--no-project", "--python", `>=${OLDEST},<=${NEWEST}.99`, environment],
      }),
      install: (python, wheel) => ({
        program: uv,
        args: ["pip", "install", "--python", python, wheel],
      }),
    };
  }
  const base = await findPython(folders, cwd);
  if (base) {
    yield {
      create: (environment) => ({ program: base, args: ["-I", "-m", "venv", environment] }),
      install: (python, wheel) => ({
        program: python,
        args: [...PIP_INSTALL, wheel],
      }),
    };
  }
}

/** A supported Python that can make an environment. Debian's cannot without python3-venv. */
export async function findPython(
  folders: readonly string[],
  cwd: string,
): Promise<string | undefined> {
  const probe = `import ensurepip, sys, venv; sys.exit(sys.version_info[1] not in [${MINORS}])`;
  for (const name of ["python3", "python", "py", ...MINORS.map((minor) => `python3.${minor}`)]) {
    for (const folder of folders) {
      const program = findProgram(name, [folder]);
      if (program && (await succeeds({ program, args: ["-I", "-c", probe] }, cwd))) return program;
    }
  }
  return undefined;
}
