// Calls to `zhtypo web`. Its address has the token in it.

/** The server does not answer, or is another run than the one that gave us our address. */
export class Gone extends Error {}

let base = location.pathname;
// A tab that outlives its server learns the next run's address from that run's own tab.
addEventListener("storage", ({ key, newValue }) => {
  if (key !== "address" || !/^\/\w+\/$/.test(newValue)) return;
  base = newValue;
  history.replaceState(null, "", base);
});
try {
  localStorage.setItem("address", base);
} catch {
  // Storage is blocked, which costs only that.
}

/** Half of a surrogate pair is not JSON to the server. Its stand-in keeps the offsets right. */
const wellFormed = (_, value) =>
  typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value;

function gone(error) {
  throw error.name === "AbortError" ? error : new Gone("zhtypo 没有在运行。");
}

async function call(route, options) {
  const response = await fetch(base + route, options).catch(gone);
  if (response.status === 403) gone(new Error());
  if (!response.ok) throw new Error(await response.text());
  return response;
}

function post(route, asked, file, signal) {
  const body = new Blob([JSON.stringify(asked, wellFormed), "\n", file ?? ""]);
  return call(route, { method: "POST", body, signal });
}

export const status = async () => (await call("status")).json();
export const open = async (name, file) => (await post("open", { name }, file)).json();
export const listWord = async (word, listed) => (await post("words", { word, listed })).json();

export async function download(asked, file) {
  const response = await post("download", asked, file);
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  return { name, blob: await response.blob() };
}

/** Yields {progress, findings?} as the work goes on. The last also has `model` and `notices`. */
export async function* check(asked, file, signal) {
  const response = await post("check", asked, file, signal);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { value, done } = await reader.read().catch(gone);
    if (done) gone(new Error());
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (event.error) throw new Error(event.error);
      yield event;
      if (event.model) return;
    }
  }
}
