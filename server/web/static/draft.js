// The text under review, what was decided about each finding, and the way back. No DOM here.
// An edit is {start, end, text}. A list of them is in order, at offsets into the same text.

import { bisect, isOpen } from "./marks.js";

const KEPT_STEPS = 300;
/** Typing with no longer pause than this is undone at once. */
const PAUSE_MS = 1000;
/** No input method commits this many characters at once. */
const PASTED = 40;

/** The edited text, and the edits that would bring the old one back. */
function spliced(text, edits) {
  const [pieces, inverse] = [[], []];
  let [position, shift] = [0, 0];
  for (const edit of edits) {
    pieces.push(text.slice(position, edit.start), edit.text);
    const start = edit.start + shift;
    inverse.push({
      start,
      end: start + edit.text.length,
      text: copied(text.slice(edit.start, edit.end)),
    });
    shift += edit.text.length - (edit.end - edit.start);
    position = edit.end;
  }
  return [pieces.join("") + text.slice(position), inverse];
}

/** A slice would keep the whole of its book in memory, for each step of the history. */
const copied = (slice) => structuredClone(slice);

const shifted = (mark, by) => (by ? { ...mark, start: mark.start + by, end: mark.end + by } : mark);

/** The marks that the edits do not cut into, at their new places. */
function moved(marks, edits) {
  let [next, shift] = [0, 0];
  return marks.flatMap((mark) => {
    for (; next < edits.length && edits[next].end <= mark.start; next++) {
      shift += edits[next].text.length - (edits[next].end - edits[next].start);
    }
    return edits[next]?.start < mark.end ? [] : [shifted(mark, shift)];
  });
}

const textOf = ({ status, finding, choice }) =>
  status === "accepted" ? finding.suggestions[choice] : finding.text;

const suggesting = (finding, text) => ({
  ...finding,
  suggestions: [text, ...finding.suggestions],
  replacements: [text, ...finding.replacements],
});

export class Draft {
  /** The lists of edits made since the running check took its text. */
  #since = [];
  #history = { undo: [], redo: [] };
  #typed = null;

  constructor(text = "", marks = []) {
    this.text = text;
    this.marks = marks;
    this.lineEnd = text.match(/\r\n|\r|\n/)?.[0] ?? "\n";
  }

  /** Where the last change left the caret, if it was typing within a line. */
  get typedAt() {
    return this.#typed?.isKeyed ? this.#typed.caret : undefined;
  }

  /** `way` is "undo" or "redo". A step has a `focus` (a mark) or a `caret`, and may have a `word`. */
  nextStep(way) {
    return this.#history[way].at(-1);
  }

  travel(way) {
    const step = this.#history[way].pop();
    const edits = step.edits.map((each) => this.#apply(each)).reverse();
    this.#history[way === "undo" ? "redo" : "undo"].push({ ...step, edits, marks: this.marks });
    this.marks = step.marks;
    this.#typed = null;
    const last = step.edits.at(-1)?.[0];
    return { focus: step.focus, caret: last && last.start + last.text.length };
  }

  /** Returns where the caret goes. */
  type(start, end, typed) {
    const edits = [{ start, end, text: typed.replace(/\r\n|\r|\n/g, this.lineEnd) }];
    const { caret, at } = this.#typed ?? {};
    const goesOn = (caret === start || caret === end) && Date.now() - at < PAUSE_MS;
    if (!goesOn) this.#begin({});
    this.nextStep("undo").edits.unshift(this.#apply(edits));
    this.marks = moved(this.marks, edits);
    this.#typed = {
      caret: start + edits[0].text.length,
      at: Date.now(),
      isKeyed: typed.length < PASTED,
    };
    return this.#typed.caret;
  }

  /** Gives `marks` a status in one step, with the text to match. `own` is a fix that was typed. */
  settle(marks, status, { choice = 0, own, focus = marks[0] } = {}) {
    this.#begin({ focus });
    const [ids, edits] = [new Set(marks.map((each) => each.id)), []];
    let shift = 0;
    this.marks = this.marks.map((old) => {
      if (!ids.has(old.id)) return shifted(old, shift);
      const finding = own === undefined ? old.finding : suggesting(old.finding, own);
      const mark = { ...old, start: old.start + shift, status, choice, finding };
      const text = textOf(mark);
      if (text !== textOf(old)) edits.push({ start: old.start, end: old.end, text });
      shift += text.length - (old.end - old.start);
      return { ...mark, end: mark.start + text.length };
    });
    this.nextStep("undo").edits.push(this.#apply(edits));
  }

  /** For a word that has gone into the word list. */
  allow(word, focus) {
    this.#begin({ focus, word });
    const isAllowed = (mark) => mark.finding.listable && mark.finding.anchor.text === word;
    this.marks = this.marks.filter((mark) => !(isOpen(mark) && isAllowed(mark)));
  }

  /** The text to check. With `asOpened`, that is the file's own, without the accepted fixes. */
  beginCheck(asOpened) {
    const accepted = asOpened ? this.marks.filter((each) => each.status === "accepted") : [];
    const reverts = accepted.map(({ start, end, finding }) => ({ start, end, text: finding.text }));
    const [text, fixes] = spliced(this.text, reverts);
    this.#since = [fixes];
    return text;
  }

  /** Takes in marks on the text that `beginCheck` gave. What the user has settled stays settled. */
  land(found) {
    const settled = this.marks.filter((each) => !isOpen(each));
    const known = new Map(this.marks.filter(isOpen).map((each) => [each.start, each]));
    const outdated = new Set();
    const fresh = this.#since.reduce(moved, found).flatMap((mark) => {
      const first = bisect(settled, (each) => each.end > mark.start);
      const under = settled.slice(
        first,
        bisect(settled, (each) => each.start >= mark.end),
      );
      const isIgnored = (each) => each.status === "ignored";
      const covers = (each) => each.start <= mark.start && mark.end <= each.end;
      if (under.some((each) => isIgnored(each) || covers(each))) return [];
      for (const each of under) outdated.add(each);
      const old = known.get(mark.start);
      return old?.end === mark.end && old.finding.rule === mark.finding.rule
        ? { ...mark, id: old.id }
        : mark;
    });
    this.marks = [...settled.filter((each) => !outdated.has(each)), ...fresh];
    this.marks.sort((a, b) => a.start - b.start || a.end - b.end);
  }

  #begin(step) {
    this.#history.undo.push({ ...step, edits: [], marks: this.marks });
    this.#history = { undo: this.#history.undo.slice(-KEPT_STEPS), redo: [] };
    this.#typed = null;
  }

  #apply(edits) {
    const [text, inverse] = spliced(this.text, edits);
    this.text = text;
    this.#since.push(edits);
    return inverse;
  }
}
