// A mark is a finding at its place in the text as it now is: {id, start, end, status, finding}.
// Its offsets count UTF-16 units, as the DOM does. Marks are kept in order and never overlap.
// The status is "open", "ignored", or "accepted" with the index of the suggestion in `choice`.

let lastId = 0;
export const newId = () => ++lastId;

/** `findings` are in order, at code point offsets into `text`. */
export function marksOf(text, findings) {
  let units = 0;
  let points = 0;
  const advance = (offset) => {
    for (; points < offset; points++) units += text.codePointAt(units) > 0xffff ? 2 : 1;
    return units;
  };
  return findings.map((finding) => ({
    id: newId(),
    start: advance(finding.start),
    end: advance(finding.end),
    status: "open",
    finding,
  }));
}

export const isOpen = (mark) => mark.status === "open";

/** The index of the first item that passes `test`, given that all later ones do too. */
export function bisect(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
