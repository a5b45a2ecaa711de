// What can be done about one finding. Each choice is both a button on its card and a key.

import { visible } from "./cards.js";
import { counted, make } from "./dom.js";
import { isOpen } from "./marks.js";

const hasFix = (mark) => mark.finding.suggestions.length > 0;

/** `page` has settle(marks, status, options), allow(mark) and edit(mark). */
export function choicesFor(mark, marks, page) {
  const { finding } = mark;
  if (!isOpen(mark)) {
    const run = () => page.settle([mark], "open");
    return [{ label: "恢复", hint: "Enter", keys: ["Enter"], isMain: true, run }];
  }
  const fixes = finding.replacements.map((text, choice) => ({
    label: text ? `${choice ? "" : "改为 "}${visible(text)}` : "删去",
    hint: choice ? `${choice + 1}` : "Enter",
    keys: [`Digit${choice + 1}`, `Numpad${choice + 1}`, ...(choice ? [] : ["Enter"])],
    isMain: true,
    run: () => page.settle([mark], "accepted", { choice }),
  }));
  const ofKind = marks.filter(
    (each) => isOpen(each) && hasFix(each) && each.finding.label === finding.label,
  );
  const same = ofKind.filter(
    ({ finding: other }) =>
      other.anchor.text === finding.anchor.text &&
      other.replacements[0] === finding.replacements[0],
  );
  const acceptAll = (all) => () => page.settle(all, "accepted", { focus: mark });
  return [
    ...fixes,
    {
      label: "忽略",
      hint: "I",
      keys: ["KeyI", "Delete"],
      run: () => page.settle([mark], "ignored"),
    },
    finding.listable && {
      label: "加入词表",
      hint: "W",
      keys: ["KeyW"],
      run: () => page.allow(mark),
    },
    { label: "自己改", hint: "E", keys: ["KeyE"], run: () => page.edit(mark) },
    same.length > 1 && {
      label: `接受相同的 ${counted(same.length)} 处`,
      hint: "S",
      keys: ["KeyS"],
      run: acceptAll(same),
    },
    hasFix(mark) && {
      label: `接受全部“${finding.label}” ${counted(ofKind.length)} 处`,
      hint: "A",
      keys: ["KeyA"],
      isHidden: ofKind.length === same.length,
      run: acceptAll(ofKind),
    },
  ].filter(Boolean);
}

export function buttonsFor(choices) {
  const button = ({ label, hint, run }, className) => {
    return make(
      "button",
      { className, onclick: run },
      make("span", {}, label),
      make("kbd", { ariaHidden: "true" }, hint),
    );
  };
  const main = choices
    .filter((each) => each.isMain)
    .map((each, index) => button(each, index ? "" : "primary"));
  const rest = choices
    .filter((each) => !each.isMain && !each.isHidden)
    .map((each) => button(each, "plain"));
  return Object.entries({ choices: main, actions: rest })
    .filter(([, buttons]) => buttons.length)
    .map(([className, buttons]) => make("div", { className }, ...buttons));
}
