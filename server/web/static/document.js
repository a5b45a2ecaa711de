// A draft with the file that it came from, if any: opening, keeping and giving back.

import { Draft } from "./draft.js";
import { isOpen, newId } from "./marks.js";
import * as server from "./server.js";
import * as storage from "./storage.js";

export class Document {
  name = "";
  /** "text", or an Office format, whose text changes only by accepted suggestions. */
  format = "text";
  file = null;
  draft = new Draft();
  /** Whether there is work in it that has been neither copied nor downloaded. */
  isChanged = false;
  #ticket = null;

  get isOffice() {
    return this.format !== "text";
  }

  /** For the clipboard. An Office file's text has marks for its pictures, and blank lines. */
  get plainText() {
    const { text } = this.draft;
    return this.isOffice ? text.replaceAll("\ufffc", "").replace(/\n\n+/g, "\n") : text;
  }

  static async open(picked) {
    // A copy, since the browser refuses to read a file again once Word has saved it.
    const bytes = await picked.arrayBuffer().catch(() => {
      throw new Error(`${picked.name}：无法读取。它可能是文件夹，或正被其他程序占用。`);
    });
    const file = new Blob([bytes]);
    const { text, format } = await server.open(picked.name, file);
    const document = Object.assign(new Document(), {
      name: picked.name,
      format,
      file,
      draft: new Draft(text),
    });
    document.#ticket = await storage.saveFile(file).catch(() => null);
    return document;
  }

  /** What the tab had before a reload. If its file is lost, the text is still there. */
  static async restore() {
    const [document, work] = [new Document(), storage.loadWork()];
    if (!work) return document;
    document.draft = new Draft(
      work.text,
      work.settled.map((mark) => ({ ...mark, id: newId() })),
    );
    document.isChanged = work.isChanged;
    const file = work.ticket && (await storage.loadFile(work.ticket).catch(() => null));
    if (!file) return document;
    document.#ticket = work.ticket;
    return Object.assign(document, { name: work.name, format: work.format, file });
  }

  /** Returns whether a reload would lose nothing. The open findings are found again. */
  keep() {
    const { name, format, isChanged, draft } = this;
    const settled = draft.marks.filter((each) => !isOpen(each));
    const work = { name, format, isChanged, text: draft.text, settled, ticket: this.#ticket };
    return storage.saveWork(work) && Boolean(this.#ticket || !this.file);
  }

  close() {
    if (this.#ticket) storage.dropFile(this.#ticket);
  }

  /** Returns {name, blob}, and `count`: how many findings are marked in an Office file. */
  async download() {
    const { name, draft, file } = this;
    if (!this.isOffice) return server.download({ name, text: draft.text }, file);
    const accepted = draft.marks.filter((each) => each.status === "accepted");
    const isTracked = this.format === "docx";
    const marks = isTracked ? accepted : draft.marks.filter((each) => each.status !== "ignored");
    const findings = marks.map(({ finding, choice }) =>
      choice ? preferring(finding, choice) : finding,
    );
    return { ...(await server.download({ name, findings }, file)), count: marks.length };
  }
}

function preferring(finding, choice) {
  const first = (list) => [list[choice], ...list.filter((_, index) => index !== choice)];
  return {
    ...finding,
    suggestions: first(finding.suggestions),
    replacements: first(finding.replacements),
  };
}
