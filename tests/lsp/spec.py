"""A text as the specification sees it: a list of code units, handled naively."""

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Text:
    def __init__(self, text, encoding):
        self.codec, self.size = CODECS[encoding]
        self.units = self.encode(text)

    def encode(self, text):
        data = text.encode(self.codec, "surrogatepass")
        return [data[at : at + self.size] for at in range(0, len(data), self.size)]

    @property
    def text(self):
        return b"".join(self.units).decode(self.codec, "surrogatepass")

    def lines(self):
        """Where each line starts, and where its line end starts."""
        cr, lf = self.encode("\r\n")
        lines, start, at = [], 0, 0
        while at < len(self.units):
            step = 2 if self.units[at : at + 2] == [cr, lf] else 1
            if self.units[at] in (cr, lf):
                lines.append((start, at))
                start = at + step
            at += step
        return [*lines, (start, at)]

    def index(self, position):
        lines = self.lines()
        if position.line >= len(lines):
            return len(self.units)
        start, end = lines[position.line]
        at = min(start + position.character, end)
        while self.size == 1 and at < end and self.units[at][0] & 0xC0 == 0x80:
            at -= 1  # No UTF-8 editor can hold half a character.
        return at

    def replace(self, where, text):
        start, end = sorted((self.index(where.start), self.index(where.end)))
        self.units[start:end] = self.encode(text)

    def position(self, offset):
        """The line and column of a code-point offset."""
        at = len(self.encode(self.text[:offset]))
        starts = [start for start, _ in self.lines() if start <= at]
        return len(starts) - 1, at - starts[-1]
