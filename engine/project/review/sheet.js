// Draws a text with its marks, a paragraph for each line. Lines are grouped in blocks: the browser
// lays out only the blocks in sight, and a change redraws only the blocks that differ.

import { make } from "./dom.js";
import { bisect } from "./marks.js";

const BLOCK_SIZE = 3000;

/** Where a block ends depends mostly on its last line, so that an edit moves few of the ends. */
function blocksOf(text) {
  const blocks = [];
  let block = { start: 0, firstLine: 1, lines: [] };
  let start = 0;
  const close = (end) => blocks.push({ ...block, end, text: text.slice(block.start, end) });
  for (const match of text.matchAll(/\r\n|\r|\n/g)) {
    const end = match.index;
    block.lines.push([start, end]);
    const isLast = (end - start) % 32 === 23 || end - block.start > BLOCK_SIZE;
    start = end + match[0].length;
    if (isLast) {
      close(end);
      block = { start, firstLine: block.firstLine + block.lines.length, lines: [] };
    }
  }
  block.lines.push([start, text.length]);
  close(text.length);
  return blocks;
}

function within(marks, start, end) {
  const first = bisect(marks, (mark) => mark.end > start);
  return marks.slice(
    first,
    bisect(marks, (mark) => mark.start > end),
  );
}

/** Fonts have nothing fit for the character that stands for a picture or an equation. */
const shown = (text, start, end) => text.slice(start, end).replaceAll("\ufffc", "▫");

function drawLine(text, [start, end], marks) {
  const line = make("p");
  let position = start;
  for (const mark of within(marks, start, end)) {
    const [from, to] = [Math.max(mark.start, start), Math.min(mark.end, end)];
    if (from === to) continue;
    const className = `${mark.status} ${mark.finding.group}`;
    const element = make("mark", { className }, shown(text, from, to));
    element.dataset.id = mark.id;
    if (position < from) line.append(shown(text, position, from));
    line.append(element);
    position = to;
  }
  if (position < end) line.append(shown(text, position, end));
  if (start === end) return make("p", { className: "blank" }, make("br"));
  return line;
}

function drawBlock(text, block) {
  const lines = block.lines.map((line) => drawLine(text, line, block.marks));
  const element = make("div", {}, ...lines);
  const rows = lines.length + Math.floor(block.text.length / 44);
  element.style.containIntrinsicHeight = `auto ${rows * 2}em`;
  return element;
}

export class Sheet {
  #root;
  #blocks = [];
  #current = [];

  constructor(root) {
    this.#root = root;
  }

  /** Returns whether anything was redrawn, which loses the caret. */
  draw(text, marks) {
    const unused = new Map();
    for (const { key, element } of this.#blocks.filter((block) => block.key).reverse()) {
      if (!unused.has(key)) unused.set(key, []);
      unused.get(key).push(element);
    }
    this.#blocks = blocksOf(text);
    for (const block of this.#blocks) {
      block.marks = within(marks, block.start, block.end);
      const parts = block.marks.map((each) => [each.id, each.start - block.start, each.status]);
      block.key = `${parts};${block.text}`;
      block.element = unused.get(block.key)?.pop() ?? drawBlock(text, block);
    }
    return this.#place(this.#blocks.map((block) => block.element));
  }

  /** For when the browser itself has changed this part, which must then be drawn afresh. */
  distrust(start, end) {
    for (const block of this.#blocks) {
      if (block.start <= end && start <= block.end) block.key = null;
    }
  }

  highlight(mark) {
    for (const element of this.#current) element.classList.remove("current");
    this.#current = mark ? [...this.#root.querySelectorAll(`[data-id="${mark.id}"]`)] : [];
    for (const element of this.#current) element.classList.add("current");
  }

  /** Scrolls an offset into sight, with at least `margin` of the height on either side. */
  reveal(offset, margin) {
    const desk = this.#root.closest("#desk");
    const block = this.#blockAt(offset).element;
    const [node, index] = this.pointAt(offset);
    const range = new Range();
    range.setStart(node, index);
    // Its neighbours' guessed heights would change under the reader once they came into sight.
    for (const each of [block.previousSibling, block, block.nextSibling])
      each?.classList.add("laid");
    const box =
      range.getClientRects()[0] ??
      (node.parentElement.closest("p") ?? node).getBoundingClientRect();
    const frame = desk.getBoundingClientRect();
    const room = Math.max(frame.height * margin, 12);
    const above = box.top - frame.top - room;
    const below = box.bottom - frame.bottom + room;
    if (above >= 0 && below <= 0) return;
    desk.scrollTop += margin ? box.top - frame.top - frame.height * 0.4 : above < 0 ? above : below;
  }

  lineAt(offset) {
    const block = this.#blockAt(offset);
    return block.firstLine + this.#lineIn(block, offset);
  }

  /** The DOM's [node, index] for an offset. */
  pointAt(offset) {
    const block = this.#blockAt(offset);
    const index = this.#lineIn(block, offset);
    const line = block.element.children[index];
    let left = Math.min(offset, block.lines[index][1]) - block.lines[index][0];
    const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); left -= node.length) {
      if (left <= node.length) return [node, left];
    }
    return [line, 0];
  }

  /** The offset of a point of the DOM. One outside the sheet counts as the nearer end. */
  offsetAt(node, index) {
    const upTo = new Range();
    upTo.setStart(document.body, 0);
    upTo.setEnd(node, index);
    const isLater = (element) => upTo.comparePoint(element, 0) > 0;
    const block =
      this.#blocks[Math.max(bisect(this.#blocks, (each) => isLater(each.element)) - 1, 0)];
    const lines = block.element.children;
    const number = Math.max(bisect(lines, isLater) - 1, 0);
    const [start, end] = block.lines[number];
    upTo.setStart(lines[number], 0);
    return Math.min(start + upTo.toString().length, end);
  }

  #blockAt(offset) {
    return this.#blocks[bisect(this.#blocks, (block) => block.start > offset) - 1];
  }

  #lineIn(block, offset) {
    return bisect(block.lines, ([start]) => start > offset) - 1;
  }

  #place(elements) {
    const wanted = new Set(elements);
    const stale = [...this.#root.childNodes].filter((each) => !wanted.has(each));
    for (const node of stale) node.remove();
    let hasChanged = stale.length > 0;
    let next = this.#root.firstChild;
    for (const element of elements) {
      if (element === next) next = next.nextSibling;
      else hasChanged = Boolean(this.#root.insertBefore(element, next));
    }
    return hasChanged;
  }
}
