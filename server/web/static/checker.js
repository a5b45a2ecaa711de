// Runs one check at a time on a document, and hands its findings to the draft.

import { marksOf } from "./marks.js";
import * as server from "./server.js";

const PAUSE_MS = 500;

export class Checker {
  /** The model that gave the last full result. */
  model = null;
  /** Whether the text has changed since the last full result was asked for. */
  isStale = true;
  hasFailed = false;
  #document;
  #page;
  #timer;
  #hasHeldBack = false;
  #running = null;

  /** `page` has isComposing(), typingAt(), onProgress(share), onFindings(notices) and onError(error). */
  constructor(document, page) {
    [this.#document, this.#page] = [document, page];
  }

  get isBusy() {
    return this.#running !== null;
  }

  /** After typing. A running check may finish, or a book would never get its findings. */
  soon() {
    this.isStale = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => (this.isBusy || this.#page.isComposing() ? this.soon() : this.now()),
      PAUSE_MS,
    );
  }

  /** After a change that the running check's result would undo. */
  again() {
    this.stop();
    this.soon();
  }

  /** The user has stopped typing, so what was held back is due. */
  leaveLine() {
    if (this.#hasHeldBack) this.soon();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#running?.abort();
    this.#running = null;
  }

  async now() {
    this.stop();
    if (this.#page.isComposing()) return this.soon();
    const { draft, name, file, isOffice } = this.#document;
    const running = (this.#running = new AbortController());
    const text = draft.beginCheck(isOffice);
    const asked = {
      name,
      text: isOffice ? "" : text,
      interim: !draft.marks.some((each) => each.status === "open"),
    };
    [this.isStale, this.hasFailed] = [false, false];
    this.#page.onProgress(0);
    try {
      for await (const event of server.check(asked, isOffice ? file : null, running.signal)) {
        while (event.findings && this.#page.isComposing())
          await new Promise((go) => setTimeout(go, 100));
        if (running.signal.aborted) return;
        if (event.model) [this.model, this.#running] = [event.model, null];
        if (event.findings) {
          draft.land(marksOf(text, event.findings));
          this.#holdBack(draft);
          this.#page.onFindings(event.notices);
        }
        this.#page.onProgress(this.isBusy ? event.progress : null);
      }
    } catch (error) {
      if (running.signal.aborted) return;
      [this.#running, this.isStale, this.hasFailed] = [null, true, true];
      this.#page.onProgress(null);
      this.#page.onError(error);
    }
  }

  /** A bracket that is open in the line being typed is not yet a fault. */
  #holdBack(draft) {
    const [caret, { text, marks }] = [this.#page.typingAt(), draft];
    const isEarly = ({ start, finding, status }) =>
      status === "open" &&
      finding.waits &&
      !/[\r\n]/.test(text.slice(Math.min(start, caret), Math.max(start, caret)));
    if (caret !== undefined) draft.marks = marks.filter((each) => !isEarly(each));
    this.#hasHeldBack = draft.marks.length < marks.length;
  }
}
