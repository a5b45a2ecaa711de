// Starts the read-only report.

import { $, counted, make, notify } from "./dom.js";
import { marksOf } from "./marks.js";
import { View } from "./view.js";

const { files, errors } = JSON.parse($("data").textContent);
const view = new View({
  nothing: () => [make("strong", {}, errors.length ? "有文件未能检查" : "没有发现问题")],
});

function showFile(index) {
  const { text, findings, office } = files[index] ?? { text: "", findings: [] };
  $("sheet").classList.toggle("office", Boolean(office));
  view.reset();
  view.show(text, marksOf(text, findings));
  if (view.current) view.select(view.current);
}

for (const { name, findings } of files) {
  $("files").append(make("option", {}, `${name}（${counted(findings.length)} 处）`));
}
$("files").hidden = !files.length;
$("files").onchange = () => showFile($("files").selectedIndex);
errors.forEach((error, index) => notify(`error${index}`, error));
document.addEventListener("keydown", (event) => {
  const action = view.keys[event.code];
  if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target === $("files"))
    return;
  event.preventDefault();
  action();
});
document.body.classList.remove("static");
showFile(0);
