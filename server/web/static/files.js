import { $ } from "./dom.js";
import { toast } from "./footer.js";

const hasFiles = (event) => event.dataTransfer.types.includes("Files");

/** Calls `open` with each file that is picked or dropped. */
export function onFile(open) {
  $("picker").onchange = () => {
    const [file] = $("picker").files;
    $("picker").value = "";
    if (file) open(file);
  };
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    $("drop").hidden = false;
  });
  addEventListener("dragleave", (event) => ($("drop").hidden ||= !event.relatedTarget));
  addEventListener("drop", (event) => {
    $("drop").hidden = true;
    if (!hasFiles(event)) return;
    event.preventDefault();
    const { files } = event.dataTransfer;
    if (files.length > 1) toast(`一次只能打开一个文件，现在打开的是 ${files[0].name}`);
    if (files.length) open(files[0]);
  });
}
