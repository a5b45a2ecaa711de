/** A model hub on the loopback interface. It serves the real files, and can dawdle half-way. */

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createReadStream, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { Readable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { VENV_BIN } from "../scratch";

/** The developer's own copy, which is fetched once and shared with the Python tests. */
const ORIGINALS = `
from zhtypo.models.bert.install import store
source = store.source()
print(store.fetch(source, lambda: None, 300) if isinstance(source, str) else source)
`;

export async function startHub() {
  const folder = String(execFileSync(`${VENV_BIN}/python`, ["-c", ORIGINALS])).trim();
  let held = true;

  async function* contents(file: string, size: number) {
    let sent = file.endsWith(".safetensors") ? Math.floor(size * 0.505) : 1;
    yield* createReadStream(file, { end: sent - 1 });
    // A byte now and then, or the download would give the connection up.
    for (; held && sent > 1; sent++) {
      yield* createReadStream(file, { start: sent, end: sent });
      await setTimeout(200);
    }
    yield* createReadStream(file, { start: sent });
  }

  const server = createServer((request, response) => {
    const file = path.join(folder, path.basename(String(request.url)));
    const { size } = statSync(file);
    Readable.from(contents(file, size)).pipe(response.writeHead(200, { "Content-Length": size }));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    release() {
      held = false;
    },
  };
}
