// Keeps a tab's work over a reload, and no longer than the tab. The text is in sessionStorage.
// A file may be too large for that, so it goes in IndexedDB, under a key that only the tab has.

/** A closed tab's file can no longer be read, and is dropped at this age. */
const KEPT_MS = 7 * 24 * 3600 * 1000;

/** Returns whether there was room. */
export function saveWork(work) {
  try {
    // Or a reload could bring back an older text as if it were the latest.
    sessionStorage.removeItem("work");
    sessionStorage.setItem("work", JSON.stringify(work));
    return true;
  } catch {
    return false;
  }
}

export const loadWork = () => JSON.parse(sessionStorage.getItem("work"));

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function files() {
  const request = indexedDB.open("zhtypo");
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  return (await settled(request)).transaction("files", "readwrite").objectStore("files");
}

async function cipher(method, secret, data) {
  const bytes = Uint8Array.from(secret);
  const key = await crypto.subtle.importKey("raw", bytes.slice(12), "AES-GCM", false, [method]);
  return crypto.subtle[method]({ name: "AES-GCM", iv: bytes.slice(0, 12) }, key, data);
}

/** Returns the ticket for `loadFile`. */
export async function saveFile(blob) {
  const ticket = { id: Date.now(), secret: [...crypto.getRandomValues(new Uint8Array(12 + 32))] };
  const data = await cipher("encrypt", ticket.secret, await blob.arrayBuffer());
  const store = await files();
  store.delete(IDBKeyRange.upperBound(ticket.id - KEPT_MS));
  store.put(new Blob([data]), ticket.id);
  await settled(store.transaction);
  return ticket;
}

export async function loadFile({ id, secret }) {
  const blob = await settled((await files()).get(id));
  return new Blob([await cipher("decrypt", secret, await blob.arrayBuffer())]);
}

export const dropFile = async ({ id }) => (await files()).delete(id);
