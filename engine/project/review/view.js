// The marked text beside the list, and moving about in them. It changes nothing by itself.

import { Cards, visible } from "./cards.js";
import { $, counted, make } from "./dom.js";
import { bisect, isOpen } from "./marks.js";
import { Sheet } from "./sheet.js";

const ALL = "全部";
const SETTLED = "已处理";

function otherSuggestions({ finding }) {
  const others = finding.replacements.slice(1).map((each) => visible(each) || "删去");
  return others.length
    ? [make("p", { className: "others" }, `其他建议：${others.join("、")}`)]
    : [];
}

export class View {
  sheet = new Sheet($("sheet"));
  /** The mark whose card is open. */
  current = null;
  #cards = new Cards();
  #text = "";
  #marks = [];
  #listed = [];
  #filter = ALL;
  #details;
  #nothing;

  /** `details(mark)` gives the rest of an open card, and `nothing()` the words for an empty list. */
  constructor({ details = otherSuggestions, nothing }) {
    this.#details = details;
    this.#nothing = nothing;
    $("previous").onclick = () => this.step(-1);
    $("next").onclick = () => this.step(1);
    $("sheet").addEventListener("click", ({ target }) => {
      const mark = this.#markOf(target);
      if (mark) this.select(mark, { inText: false });
    });
    $("cards").addEventListener("click", ({ target }) => {
      const mark = this.#markOf(target);
      if (mark && !target.closest("button")) this.select(mark);
    });
  }

  /** Returns whether any of the text was redrawn. The open card stays, or else the next opens. */
  show(text, marks) {
    const isRedrawn = this.sheet.draw(text, marks);
    [this.#text, this.#marks] = [text, marks];
    this.drawList();
    return isRedrawn;
  }

  reset() {
    [this.current, this.#filter] = [null, ALL];
    $("desk").scrollTop = $("list").scrollTop = 0;
  }

  select(mark, { inText = true } = {}) {
    if (!this.#listed.includes(mark)) this.#filter = isOpen(mark) ? ALL : SETTLED;
    if (mark !== this.current) {
      this.current = mark;
      this.drawList();
    }
    this.#cards.reveal();
    if (inText) this.sheet.reveal(mark.start, 0.12);
    $("spoken").textContent = mark.finding.message;
  }

  /** Goes round from the last to the first. */
  step(by) {
    const count = this.#listed.length;
    if (count) this.select(this.#listed[(this.#listed.indexOf(this.current) + by + count) % count]);
  }

  /** What each key does while the focus is not in a field, by `KeyboardEvent.code`. */
  get keys() {
    const jump = (index) => this.current && this.select(this.#listed.at(index));
    return {
      ArrowDown: () => this.step(1),
      ArrowUp: () => this.step(-1),
      KeyJ: () => this.step(1),
      KeyK: () => this.step(-1),
      Home: () => jump(0),
      End: () => jump(-1),
      ArrowRight: () => this.#stepFilter(1),
      ArrowLeft: () => this.#stepFilter(-1),
    };
  }

  drawList() {
    const groups = this.#groups();
    if (!groups.has(this.#filter)) this.#filter = ALL;
    const listed = (this.#listed = groups.get(this.#filter));
    const index = this.#indexNear(this.current);
    const mark = (this.current = listed[index] ?? null);
    const open = groups.get(ALL).length;
    const tally = open ? `${counted(open)} 处问题` : "校对结果";
    if ($("tally").textContent !== tally) $("tally").textContent = tally;
    $("previous").disabled = $("next").disabled = !mark;
    $("list").hidden = !mark;
    $("nothing").hidden = Boolean(mark);
    if (!mark) $("nothing").replaceChildren(...this.#nothing());
    this.#drawKinds(groups);
    this.#cards.draw(
      this.#text,
      listed,
      index,
      mark && [this.#where(mark), ...this.#details(mark)],
    );
    this.sheet.highlight(mark);
  }

  #indexNear(old) {
    if (!old) return 0;
    const index = this.#listed.findIndex((each) => each.id === old.id);
    if (index >= 0) return index;
    const { start } = this.#marks.find((each) => each.id === old.id) ?? old;
    return Math.min(
      bisect(this.#listed, (each) => each.start >= start),
      this.#listed.length - 1,
    );
  }

  #where({ finding, start }) {
    const place = finding.place ?? `第 ${counted(this.sheet.lineAt(start))} 行`;
    return make("p", { className: "where" }, place);
  }

  /** By filter: all the open marks, those of each kind, and the settled ones. */
  #groups() {
    const open = this.#marks.filter(isOpen);
    const groups = new Map([[ALL, open]]);
    for (const mark of [...open].sort((a, b) => a.finding.order - b.finding.order)) {
      if (!groups.has(mark.finding.label)) groups.set(mark.finding.label, []);
      groups.get(mark.finding.label).push(mark);
    }
    const settled = this.#marks.filter((each) => !isOpen(each));
    return settled.length ? groups.set(SETTLED, settled) : groups;
  }

  #drawKinds(groups) {
    const hadFocus = document.activeElement.matches(".chip");
    const chips = [...groups].map(([name, marks]) => {
      const group = name === ALL || name === SETTLED ? "" : marks[0].finding.group;
      const properties = { className: `chip ${group}`, onclick: () => this.#choose(name) };
      const chip = make("button", properties, name, make("span", {}, counted(marks.length)));
      chip.setAttribute("aria-pressed", name === this.#filter);
      return chip;
    });
    // Apart from the others, where its coming could wrap the row and move the list under the mouse.
    $("settled").replaceChildren(...(groups.has(SETTLED) ? [chips.pop()] : []));
    $("kinds").replaceChildren(...(groups.size > 1 ? chips : []));
    if (hadFocus) document.querySelector("[aria-pressed=true]")?.focus();
  }

  #choose(filter) {
    [this.#filter, this.current] = [filter, null];
    this.drawList();
    if (!this.current) return;
    this.select(this.current);
    $("list").focus();
    $("kinds").querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }

  #stepFilter(by) {
    const names = [...this.#groups().keys()];
    this.#choose(names[(names.indexOf(this.#filter) + by + names.length) % names.length]);
  }

  #markOf(element) {
    const id = Number(element.closest("[data-id]")?.dataset.id);
    return this.#marks.find((each) => each.id === id);
  }
}
