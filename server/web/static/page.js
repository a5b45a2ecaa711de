// Joins the parts of the page.

import { Checker } from "./checker.js";
import { buttonsFor, choicesFor } from "./choices.js";
import { ask, askForFix } from "./dialogs.js";
import { Document } from "./document.js";
import { $, counted, make, notify } from "./dom.js";
import { Editor } from "./editor.js";
import { onFile } from "./files.js";
import { showError, showSize, showWork, toast, watchServer } from "./footer.js";
import { isOpen } from "./marks.js";
import { SAMPLE } from "./sample.js";
import * as server from "./server.js";
import { View } from "./view.js";

/** An edit of more characters than this makes the running check not worth waiting for. */
const LARGE_EDIT = 200;
const KEEP_AFTER_MS = 1000;
const DOWNLOADS = { text: "下载", docx: "下载修订稿", pdf: "下载批注稿" };

let doc = new Document();
let checker;
let keepTimer;
let maxSize = Infinity;
/** While the server is changing the word list, so that steps stay in order. */
let isWaiting = false;

const view = new View({ details: (mark) => buttonsFor(choices(mark)), nothing });
const editor = new Editor($("sheet"), view.sheet, {
  text: () => doc.draft.text,
  type,
  travel,
  redraw: draw,
  open,
});

function choices(mark) {
  return choicesFor(mark, doc.draft.marks, { settle, allow, edit });
}

function nothing() {
  const say = (title, words) => [make("strong", {}, title), words];
  if (!doc.draft.text) return ["错别字、标点、数字和语法问题", make("br"), "会在这里逐条列出"];
  if (checker.hasFailed) return say("未能检查", "原因见页面上方的提示");
  if (!checker.model) return ["正在检查…"];
  if (doc.draft.marks.length) return say("都处理完了", "现在可以复制全文，或下载文件");
  return checker.isStale || checker.isBusy
    ? ["正在检查…"]
    : say("没有发现问题", "机器校对难免遗漏，重要的文稿请再通读一遍");
}

function draw() {
  if (editor.isComposing) return false;
  const { text, marks } = doc.draft;
  document.body.classList.toggle("empty", !text);
  $("welcome").hidden = Boolean(text || doc.name);
  $("copy").disabled = $("download").disabled = !text;
  for (const way of ["undo", "redo"]) $(way).disabled = !doc.draft.nextStep(way);
  clearTimeout(keepTimer);
  keepTimer = setTimeout(() => doc.keep(), KEEP_AFTER_MS);
  return view.show(text, marks);
}

function focusList() {
  if (view.current) $("list").focus();
  else document.activeElement.blur();
}

function goTo(mark) {
  if (mark) view.select(mark);
  focusList();
}

function start(opened) {
  checker?.stop();
  doc.close();
  doc = opened;
  // So that a notice which was dismissed does not come back with each check.
  let told = "";
  checker = new Checker(doc, {
    isComposing: () => editor.isComposing,
    typingAt: () => (editor.hasFocus ? doc.draft.typedAt : undefined),
    onProgress: (share) => showWork(share === null ? "" : "正在检查", share),
    onFindings(notices) {
      editor.keepingCaret(draw);
      showSize(doc.draft.text);
      if (notices && `${notices}` !== told) notify("unread", notices.join("；"), { tone: "info" });
      if (notices) told = `${notices}`;
      if (document.activeElement === document.body && view.current) $("list").focus();
    },
    onError(error) {
      showError(error);
      editor.keepingCaret(draw);
    },
  });
  for (const name of ["error", "unread"]) notify(name, "");
  $("name").textContent = $("name").title = doc.name;
  document.title = doc.name ? `${doc.name} - zhtypo 校对` : "zhtypo 校对";
  $("download-label").textContent = DOWNLOADS[doc.format] ?? "下载报告";
  $("sheet").classList.toggle("office", doc.isOffice);
  editor.isOn = !doc.isOffice;
  view.reset();
  draw();
  showSize(doc.draft.text);
  if (doc.draft.text) document.activeElement.blur();
  else if (editor.isOn) editor.select(0);
  checker.now();
}

function type(from, to, text) {
  const isEdit = Boolean(text) || from < to;
  const isFirstPaste = !doc.draft.text && text.length > LARGE_EDIT;
  const caret = isEdit ? doc.draft.type(from, to, text) : from;
  doc.isChanged ||= isEdit;
  if (to - from + text.length > LARGE_EDIT) checker.now();
  else checker.soon();
  draw();
  editor.select(caret);
  view.sheet.reveal(isFirstPaste ? 0 : caret, 0);
}

async function edit(mark) {
  view.sheet.reveal(mark.start, 0.12);
  if (editor.isOn) return editor.select(mark.start, mark.end);
  const own = await askForFix(doc.draft.text, mark);
  // A check may have landed meanwhile.
  const now = doc.draft.marks.find((each) => each.id === mark.id);
  if (own !== null && now) settle([now], "accepted", { own });
}

function settle(marks, status, options) {
  if (isWaiting) return;
  doc.draft.settle(marks, status, options);
  doc.isChanged = true;
  if (status === "open") checker.again();
  draw();
  goTo(view.current);
  if (marks.length > 1) toast(`已接受 ${counted(marks.length)} 处，按 Ctrl+Z 可撤销`);
}

/** Returns the server's answer, or nothing if the list is as it was. */
async function listWord(word, listed) {
  const asked = doc;
  isWaiting = true;
  const answer = await server.listWord(word, listed).catch(showError);
  isWaiting = false;
  return asked === doc && answer;
}

async function allow(mark) {
  const word = mark.finding.anchor.text;
  const answer = !isWaiting && (await listWord(word, true));
  if (!answer) return;
  doc.draft.allow(word, mark);
  checker.again();
  draw();
  goTo(view.current);
  toast(`已把“${word}”加入 ${answer.list}`);
}

async function travel(way) {
  const step = doc.draft.nextStep(way);
  if (!step || isWaiting) return;
  const answer = step.word && (await listWord(step.word, way === "redo"));
  if (step.word && !answer) return;
  if (step !== doc.draft.nextStep(way)) return;
  if (step.word)
    toast(
      way === "redo" ? `已把“${step.word}”加入 ${answer.list}` : `已从词表中移除“${step.word}”`,
    );
  const { focus, caret } = doc.draft.travel(way);
  doc.isChanged = true;
  checker.again();
  draw();
  if (focus)
    return goTo(
      doc.draft.marks.find((each) => each.id === focus.id && isOpen(each)) ?? view.current,
    );
  editor.select(caret);
  view.sheet.reveal(caret, 0);
}

const mayDiscard = async () => !doc.isChanged || !doc.draft.text || ask("discard");

/** Shows `label` while `work` runs, and its error if it fails. */
async function attempt(label, work) {
  notify("error", "");
  showWork(label);
  await work().catch(showError);
  if (!checker.isBusy) showWork("");
}

async function open(file) {
  if (file.size >= maxSize) return notify("error", `${file.name}：超过 ${maxSize / 1e6} MB 的上限`);
  if (await mayDiscard()) attempt("正在打开", async () => start(await Document.open(file)));
}

async function copy() {
  await navigator.clipboard.writeText(doc.plainText);
  // An Office file's formatting is still to be had only by downloading.
  doc.isChanged &&= doc.isOffice;
  toast("已复制全文");
}

async function download() {
  if (doc.format === "docx" && !doc.draft.marks.some((each) => each.status === "accepted")) {
    return toast("还没有接受任何建议。接受的建议会成为 Word 中的修订");
  }
  const { name, blob, count } = await doc.download();
  const link = make("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  doc.isChanged = false;
  const noun = doc.format === "docx" ? "修订" : "标注";
  toast(doc.isOffice ? `已下载 ${name}，含 ${counted(count)} 处${noun}` : `已下载 ${name}`);
}

const buttons = {
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  new: async () => (await mayDiscard()) && start(new Document()),
  open: () => $("picker").click(),
  browse: () => $("picker").click(),
  copy: () => attempt("正在复制", copy),
  download: () => attempt("正在生成文件", download),
  help: () => $("keys").showModal(),
  sample() {
    type(0, 0, SAMPLE);
    doc.isChanged = false;
    focusList();
  },
};
for (const [id, onclick] of Object.entries(buttons)) $(id).onclick = onclick;

function actionFor({ code, key, shiftKey, ctrlKey, metaKey, altKey, target }) {
  const press = (id) => id && (() => $(id).click());
  if (altKey) return null;
  if (ctrlKey || metaKey) {
    if (key === "a" && !editor.hasFocus) return () => editor.select(0, doc.draft.text.length);
    return press(
      { z: shiftKey ? "redo" : "undo", y: "redo", o: "open", s: "download" }[key.toLowerCase()],
    );
  }
  if (code === "Escape") return focusList;
  if (code === "F8") {
    return () => {
      view.step(shiftKey ? -1 : 1);
      focusList();
    };
  }
  if (editor.hasFocus || (key === "Enter" && target.closest("button"))) return null;
  const pressed = key === "Enter" ? key : code;
  const choice = view.current && choices(view.current).find((each) => each.keys.includes(pressed));
  if (pressed === "KeyE" && !choice && editor.isOn)
    return () => editor.select(view.current?.start ?? 0);
  return (
    choice?.run ?? view.keys[code] ?? press({ KeyC: "copy", KeyN: "new", Slash: "help" }[code])
  );
}

document.addEventListener("keydown", (event) => {
  if (event.isComposing || editor.isComposing || document.querySelector("dialog[open]")) return;
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

for (const name of ["focus", "blur"]) {
  $("sheet").addEventListener(name, () =>
    document.body.classList.toggle("typing", name === "focus"),
  );
}
$("sheet").addEventListener("blur", () => checker.leaveLine());
onFile(open);
$("paper").append($("welcome"));
$("sheet").addEventListener("compositionstart", () => ($("welcome").hidden = true));
start(await Document.restore().catch(() => new Document()));
addEventListener("pagehide", () => doc.keep());
addEventListener("beforeunload", (event) => !doc.keep() && doc.isChanged && event.preventDefault());
watchServer((status, isBack) => {
  maxSize = status.maxSize;
  const hasOtherModel = checker.model && checker.model !== status.model.model;
  if (!checker.isBusy && (isBack || (hasOtherModel && !checker.hasFailed))) checker.now();
});
