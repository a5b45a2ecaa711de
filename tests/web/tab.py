"""What a user does in the page, and what they then see."""

import shutil
from pathlib import Path

from tests.platforms.needs import needs

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = needs(CHROMIUM, "Chromium")

_DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""

#: A toast may be gone before a slow test looks.
_KEEP_TOAST = """(toast) => new MutationObserver(() => (window.said ||= toast.textContent))
  .observe(toast, { childList: true })"""


class Tab:
    def __init__(self, page):
        self.page = page
        self.marks = page.locator("#sheet mark.open")
        self.current = page.locator("#sheet mark.current")
        self.card = page.locator(".card[aria-current]")
        self.lines = page.locator("#sheet p")
        self.notices = page.locator("#notices")

    def visit(self, url):
        self.page.goto(url)
        self.page.locator("#welcome").wait_for()
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def toast_after(self, key):
        self.page.locator("#toast").evaluate(_KEEP_TOAST)
        self.press(key)
        return self.page.wait_for_function("() => window.said").json_value()

    def paste(self, text):
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self.press("ControlOrMeta+v")

    def review(self, text):
        """Pastes, waits for the findings, and goes to their list."""
        self.paste(text)
        self.card.wait_for()
        self.press("Escape")

    def drop(self, name, data):
        self.page.evaluate(_DROP, [name, list(data)])

    def text(self):
        return "\n".join(self.lines.all_text_contents())

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def download(self):
        with self.page.expect_download() as started:
            self.press("ControlOrMeta+s")
        return started.value.suggested_filename, Path(started.value.path()).read_bytes()
