/** What a user does and sees in VS Code's window. */

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";

/** Only a test that is failing waits this long. */
const PATIENCE = 120_000;

/** Waits for `read` to give `expected`, and fails with what it gave last. */
export async function eventually<T>(read: () => T | Promise<T>, expected: T): Promise<void> {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(100);
    }
  }
}

export class Workbench {
  readonly status: Locator;
  /** The editor in the open tab. */
  readonly editor: Locator;
  /** The notebook in the open tab. */
  readonly notebook: Locator;

  constructor(readonly page: Page) {
    page.setDefaultTimeout(PATIENCE);
    this.status = page.locator('.statusbar-item[id^="zhtypo."]');
    this.editor = page.locator(".editor-instance");
    this.notebook = page.locator(".notebookOverlay:not([inert])");
  }

  async visit(host: string, folder: string, file: string): Promise<void> {
    const payload = JSON.stringify([["openFile", `vscode-remote://${host}${folder}/${file}`]]);
    await this.page.goto(`http://${host}/?${new URLSearchParams({ folder, payload })}`);
    await this.editor.locator(".view-line").first().waitFor();
  }

  async open(file: string): Promise<void> {
    await this.page.locator(".explorer-item", { hasText: file }).dblclick();
    await this.page.locator(".tab.active", { hasText: file }).waitFor();
  }

  async command(title: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.pick(title);
  }

  async pick(label: string): Promise<void> {
    await this.page
      .locator(".quick-input-list .monaco-list-row", { hasText: label })
      .first()
      .click();
  }

  notification(text: string): Locator {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  async answer(text: string, button: string): Promise<void> {
    await this.notification(text).getByRole("button", { name: button, exact: true }).click();
  }

  async statusText(): Promise<string> {
    return (await this.status.allInnerTexts()).join().trim();
  }

  async text(): Promise<string> {
    return (await this.editor.locator(".view-line").allInnerTexts()).join("\n");
  }

  /** The characters that squiggles are drawn under, from the top of `within`. */
  async squiggles(within = this.editor): Promise<string[]> {
    return (await underlined(within)).map((each) => each.text);
  }

  /** Puts the cursor in a squiggle, and opens the list of its quick fixes. */
  async quickFixes(word: string): Promise<Locator> {
    const squiggle = (await underlined(this.editor)).find((each) => each.text === word);
    assert.ok(squiggle, `no squiggle under ${word}`);
    await this.page.mouse.click(squiggle.x, squiggle.y);
    await this.page.mouse.move(0, 0);
    const rows = this.page.locator(".action-widget .monaco-list-row.action");
    // VS Code drops the request if another extension, such as Markdown's, starts in the meantime.
    await eventually(async () => {
      await this.page.keyboard.press("ControlOrMeta+.");
      await rows.first().waitFor({ timeout: 3000 });
    }, undefined);
    return rows;
  }

  /** By keyboard: the list ignores a mouse that has not moved since it opened. */
  async choose(rows: Locator, title: string): Promise<void> {
    const index = (await rows.allInnerTexts()).findIndex((text) => text.includes(title));
    assert.notEqual(index, -1, `no action ${title}`);
    for (let step = 0; step < index; step++) await this.page.keyboard.press("ArrowDown");
    await this.page.keyboard.press("Enter");
  }
}

/** Monaco draws squiggles on a layer of their own, so their text is found by position. */
function underlined(within: Locator) {
  return within.evaluate((root) => {
    const characters: { text: string; x: number; y: number }[] = [];
    for (const span of root.querySelectorAll(".view-line > span > span")) {
      const node = span.firstChild;
      if (!(node instanceof Text)) continue;
      for (let index = 0; index < node.length; index++) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + 1);
        const { x, y, width, height } = range.getBoundingClientRect();
        characters.push({ text: range.toString(), x: x + width / 2, y: y + height / 2 });
      }
    }
    return [...root.querySelectorAll(".squiggly-error, .squiggly-warning, .squiggly-info")]
      .map((squiggle) => squiggle.getBoundingClientRect())
      .sort((a, b) => a.y - b.y || a.x - b.x)
      .map(({ left, right, top, bottom }) => ({
        text: characters
          .filter(({ x, y }) => left < x && x < right && top < y && y < bottom)
          .map(({ text }) => text)
          .join(""),
        x: (left + right) / 2,
        y: (top + bottom) / 2,
      }));
  });
}
