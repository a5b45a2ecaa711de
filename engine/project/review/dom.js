export const $ = (id) => document.getElementById(id);

/** Strings among `children` become text nodes, so nothing that a user wrote is ever parsed. */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const counted = (number) => number.toLocaleString("zh");

/** Adds a line under the header, in place of any with the same name. With no text, removes it. */
export function notify(name, text, { tone = "error", closable = true } = {}) {
  const old = [...$("notices").children].find((each) => each.dataset.name === name);
  if (old?.firstChild.textContent === text) return;
  old?.remove();
  if (!text) return;
  const notice = make("div", { className: `notice ${tone}` }, make("span", {}, text));
  notice.dataset.name = name;
  if (closable) {
    notice.append(make("button", { className: "plain", onclick: () => notice.remove() }, "知道了"));
  }
  $("notices").append(notice);
}
