// Progress, the model, and whether the server is still there.

import { $, counted, notify } from "./dom.js";
import * as server from "./server.js";

const POLL_MS = 1000;
/** Shorter work than this shows no bar, which would only flicker. */
const SHOW_AFTER_MS = 400;
const TOAST_MS = 3500;
const GONE =
  "与 zhtypo 的连接已断开，暂时不能检查或下载。文字仍在本页，可以复制。重新运行 zhtypo web 后即可继续。";

let workTimer = null;
let toastTimer;
let lastTrouble = "";
let lastProblems = "";

export function toast(text) {
  $("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").textContent = ""), TOAST_MS);
}

function fill(bar, share) {
  if (share) bar.value = share;
  else bar.removeAttribute("value");
}

/** With no label, the work has ended. With no share, it is not known how far it is. */
export function showWork(label, share) {
  document.body.ariaBusy = Boolean(label);
  $("work-label").textContent = share ? `${label} ${Math.floor(share * 100)}%` : label;
  fill($("work-bar"), share);
  if (label) workTimer ??= setTimeout(() => ($("work").hidden = false), SHOW_AFTER_MS);
  else {
    clearTimeout(workTimer);
    [workTimer, $("work").hidden] = [null, true];
  }
}

/** As Word counts them: each Chinese character or mark, and each Latin word or number. */
export function showSize(text) {
  const count = text.replace(/[!-~]+|[\u{10000}-\u{10ffff}]/gu, "字").replace(/\s+/g, "").length;
  $("size").textContent = `${counted(count)} 字`;
}

export function showError(error) {
  if (error instanceof server.Gone) notify("gone", GONE, { closable: false });
  else notify("error", error.message);
}

function showModel({ model, state, done, total, message }) {
  const size = total ? ` ${Math.round(done / 1e6)} / ${Math.round(total / 1e6)} MB` : "";
  $("model-label").textContent = {
    ready: model === "bert" ? "完整模型（bert）" : "基础模型（ngram）",
    downloading: `正在下载完整模型${size}，先用基础模型`,
    converting: "正在准备完整模型，先用基础模型",
    unavailable: "基础模型（ngram）",
  }[state];
  $("model").title = message;
  $("model-bar").hidden = state === "ready" || state === "unavailable";
  fill($("model-bar"), state === "downloading" && done / total);
  const trouble = state === "unavailable" ? message : "";
  if (trouble !== lastTrouble) {
    const advice = `未能取得完整模型，现用查错较少的基础模型。下次启动时会再试。原因：${trouble}`;
    notify("model", trouble && advice, { tone: "info" });
  }
  lastTrouble = trouble;
}

/** Asks for ever. `onStatus(status, isBack)` hears each answer. */
export async function watchServer(onStatus) {
  try {
    const status = await server.status();
    const isBack = Boolean(document.querySelector("[data-name=gone]"));
    notify("gone", "");
    showModel(status.model);
    const problems = status.problems.join("；");
    if (problems !== lastProblems) notify("settings", problems && `以下设置未生效：${problems}`);
    lastProblems = problems;
    onStatus(status, isBack);
  } catch (error) {
    showError(error);
  }
  setTimeout(() => watchServer(onStatus), POLL_MS);
}
