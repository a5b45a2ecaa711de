// The list of findings. Only the cards in sight exist, so that thousands cost no more than ten.

import { $, make } from "./dom.js";

/** A closed card and the gap under it, in pixels, as view.css has them. */
const ROW = 68;
const SPARE = 8;

/** Spaces and line ends would be invisible where they are the very point. */
export const visible = (text) => text.replace(/\r\n?|\n/g, "↵").replace(/\s/g, "␣");

function change(text, { start, end, finding, status, choice }) {
  // A comma or a 的 says nothing without its neighbours.
  const isBare = !/\p{L}.*\p{L}|\p{N}/u.test(finding.anchor.text);
  const before = isBare && text.slice(Math.max(start - 4, 0), start).match(/\p{L}{0,2}$/u)[0];
  const after = isBare && text.slice(end, end + 4).match(/^\p{L}{0,2}/u)[0];
  const placed = (tag, part) => [before, make(tag, {}, visible(part)), after];
  const right = finding.replacements[status === "accepted" ? choice : 0];
  if (right === undefined || status === "ignored") return placed("b", finding.anchor.text);
  const arrow = make("span", { className: "arrow" }, "→");
  const fixed = right ? placed("ins", right) : [make("ins", {}, "删去")];
  return [...placed("del", finding.anchor.text), arrow, ...fixed];
}

function card(text, mark, details) {
  const { finding, status } = mark;
  const label = { open: finding.label, accepted: "已接受", ignored: "已忽略" }[status];
  const element = make(
    "li",
    { className: `card ${finding.group} ${status}` },
    make(
      "div",
      { className: "change" },
      make("span", {}, ...change(text, mark)),
      make("small", {}, label),
    ),
    make("p", { className: "reason" }, finding.message),
    ...(details ?? []),
  );
  element.dataset.id = mark.id;
  if (details) element.setAttribute("aria-current", "true");
  return element;
}

export class Cards {
  #text = "";
  #marks = [];
  #index = -1;
  #opened = null;
  /** How much taller the open card is than the others. */
  #extra = 0;
  #closed = new Map();

  constructor() {
    $("list").addEventListener("scroll", () => this.#fill());
    new ResizeObserver(() => this.#fill()).observe($("list"));
  }

  /** The card of `marks[index]` is open, and has the elements in `details` too. */
  draw(text, marks, index, details) {
    const opened = details && card(text, marks[index], details);
    const hadFocus = $("cards").contains(document.activeElement);
    [this.#text, this.#marks, this.#index, this.#opened] = [text, marks, index, opened];
    this.#closed.clear();
    this.#extra = 0;
    if (opened) {
      $("cards").append(opened);
      this.#extra = opened.offsetHeight + parseFloat(getComputedStyle(opened).marginBottom) - ROW;
    }
    this.#fill();
    if (hadFocus) $("list").focus();
  }

  reveal() {
    const list = $("list");
    const top = this.#index * ROW;
    const slack = Math.max(0, Math.min(ROW, list.clientHeight - 2 * ROW - this.#extra) - 8);
    const least = top + ROW + this.#extra + slack + 8 - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, least), top - slack);
    this.#fill();
  }

  #fill() {
    const { scrollTop, clientHeight } = $("list");
    const count = this.#marks.length;
    const last = Math.min(count, Math.ceil((scrollTop + clientHeight) / ROW) + SPARE);
    const first = Math.max(0, Math.min(last, Math.floor((scrollTop - this.#extra) / ROW)) - SPARE);
    const shown = this.#marks.slice(first, last).map((mark, offset) => {
      if (first + offset === this.#index) return this.#opened;
      if (!this.#closed.has(mark)) this.#closed.set(mark, card(this.#text, mark));
      return this.#closed.get(mark);
    });
    const cards = $("cards");
    cards.style.height = `${count * ROW + this.#extra}px`;
    cards.style.paddingTop = `${first * ROW + (this.#index < first ? this.#extra : 0)}px`;
    // A card that stays is not moved, as that would take the focus from its buttons.
    for (const each of [...cards.children]) if (!shown.includes(each)) each.remove();
    shown.forEach((each, at) => {
      if (cards.children[at] !== each) cards.insertBefore(each, cards.children[at] ?? null);
    });
  }
}
