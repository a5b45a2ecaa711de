import { $, make } from "./dom.js";

let closed = Promise.resolve();

/** Shows a dialog, and returns whether the answer was yes. */
export async function ask(id) {
  // A dialog's `close` comes a frame late, and must not pass for the answer to the next question.
  await closed;
  $(id).returnValue = "no";
  $(id).showModal();
  closed = new Promise((resolve) => $(id).addEventListener("close", resolve, { once: true }));
  await closed;
  return $(id).returnValue === "yes";
}

/** The user's own replacement for a mark, or null. For a text that cannot be typed in. */
export async function askForFix(text, { start, end }) {
  const before = text.slice(Math.max(start - 24, 0), start).match(/.{0,12}$/u)[0];
  const after = text.slice(end, end + 24).match(/^.{0,12}/u)[0];
  const wrong = text.slice(start, end);
  $("own-context").replaceChildren(before, make("mark", { className: "spelling" }, wrong), after);
  $("own-cancel").onclick = () => $("own").close("no");
  $("own-text").value = wrong;
  const offered = $("own-text").value;
  $("own-text").select();
  return (await ask("own")) && $("own-text").value !== offered ? $("own-text").value : null;
}
