// Typing in the sheet. The browser may not change it: each input becomes an edit to the draft,
// which is then drawn. An input method is the exception, and is left alone until it has finished.

import { toast } from "./footer.js";

export class Editor {
  #root;
  #sheet;
  #actions;
  /** The range that the composition replaces, while there is one. */
  #composing = null;

  /** `actions` has text(), type(start, end, text), travel(way), redraw() and open(file). */
  constructor(root, sheet, actions) {
    [this.#root, this.#sheet, this.#actions] = [root, sheet, actions];
    Object.assign(root, {
      spellcheck: false,
      role: "textbox",
      ariaLabel: "正文",
      ariaMultiLine: "true",
    });
    root.addEventListener("beforeinput", (event) => this.#beforeInput(event));
    root.addEventListener("input", (event) => this.#afterInput(event));
    root.addEventListener("compositionstart", () => (this.#composing ??= this.selection));
    root.addEventListener("compositionend", (event) => this.#composed(event.data));
    root.addEventListener("dragstart", (event) => event.preventDefault());
    document.addEventListener("copy", (event) => this.#copy(event));
    document.addEventListener(
      "cut",
      (event) => this.#copy(event) && this.isOn && this.#replace(""),
    );
    document.addEventListener("paste", (event) => this.#paste(event));
  }

  get isOn() {
    return this.#root.isContentEditable;
  }

  set isOn(value) {
    this.#root.contentEditable = value;
    this.#root.ariaReadOnly = !value;
  }

  get isComposing() {
    return this.#composing !== null;
  }

  get hasFocus() {
    return this.isOn && document.activeElement === this.#root;
  }

  /** [start, end] */
  get selection() {
    return getSelection().rangeCount ? this.#offsets(getSelection().getRangeAt(0)) : [0, 0];
  }

  select(anchor, focus = anchor) {
    this.#root.focus({ preventScroll: true });
    getSelection().setBaseAndExtent(...this.#sheet.pointAt(anchor), ...this.#sheet.pointAt(focus));
  }

  /** Runs `draw`, which says whether it redrew anything, and keeps the caret where it was. */
  keepingCaret(draw) {
    const { anchorNode, anchorOffset, focusNode, focusOffset } = getSelection();
    if (!this.hasFocus || !anchorNode) return draw();
    const ends = [
      this.#sheet.offsetAt(anchorNode, anchorOffset),
      this.#sheet.offsetAt(focusNode, focusOffset),
    ];
    if (draw()) this.select(...ends);
  }

  #offsets({ startContainer, startOffset, endContainer, endOffset }) {
    return [
      this.#sheet.offsetAt(startContainer, startOffset),
      this.#sheet.offsetAt(endContainer, endOffset),
    ];
  }

  #replace(text, [start, end] = this.selection) {
    if (text || start < end) this.#actions.type(start, end, text);
  }

  #beforeInput(event) {
    if (this.isComposing || !event.cancelable) return;
    event.preventDefault();
    const type = event.inputType;
    const [target] = event.getTargetRanges();
    const range = target && getSelection().isCollapsed ? this.#offsets(target) : this.selection;
    if (type.startsWith("history")) this.#actions.travel(type === "historyUndo" ? "undo" : "redo");
    else if (type.startsWith("delete")) this.#replace("", range);
    else if (type === "insertParagraph" || type === "insertLineBreak") this.#replace("\n", range);
    else if (type.startsWith("insert")) {
      const text = event.data ?? event.dataTransfer?.getData("text/plain");
      if (text) this.#replace(text, range);
    }
  }

  /** An extension can change the sheet with no warning, and what is shown must be the draft. */
  #afterInput(event) {
    if (this.isComposing || event.inputType.includes("Composition")) return;
    this.#sheet.distrust(0, Infinity);
    this.#actions.redraw();
  }

  #composed(text) {
    if (!this.isComposing) return;
    const range = this.#composing;
    this.#composing = null;
    this.#sheet.distrust(...range);
    this.#actions.type(...range, text);
  }

  /** The browser's own copy would add blank lines, and take the marks' colours along. */
  #copy(event) {
    const { anchorNode, isCollapsed } = getSelection();
    if (isCollapsed || !this.#root.contains(anchorNode)) return false;
    event.preventDefault();
    event.clipboardData.setData("text/plain", this.#actions.text().slice(...this.selection));
    return true;
  }

  #paste(event) {
    if (this.isComposing || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    // Word puts a picture of the selection beside its text.
    const text = event.clipboardData.getData("text/plain");
    const [file] = event.clipboardData.files;
    if (file && !text) this.#actions.open(file);
    else if (this.hasFocus) this.#replace(text);
    else if (this.isOn && !this.#actions.text()) this.#replace(text, [0, 0]);
    else
      toast(
        this.isOn ? "请先在正文中点一下要粘贴的位置" : "这个文件不能在此编辑，可先“新建”再粘贴",
      );
  }
}
