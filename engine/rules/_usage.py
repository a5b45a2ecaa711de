"""How a document and the rest of its project use a spelling."""

from functools import cache

from zhtypo.findings import Related
from zhtypo.rules.context import Context
from zhtypo.rules.others import CONTEXTS, REACH, Uses, first_place, lines_of, spread
from zhtypo.tables.concordance import Concordance, utf16

#: A text counts as no shorter than this, as a few lines say little of how often a word is used.
_SHORTEST = 20_000


class Usage:
    def __init__(self, context: Context) -> None:
        self._document, self._others = context.document, context.others
        prose = lines_of(context.document.texts)
        self._own, self._size = Concordance([utf16(prose)]), len(prose)
        # Each search takes time in proportion to what it finds.
        # It must not refer to `self`, or an editor would keep each one until a full collection.
        self._here = cache(lambda text, find=self._own.find: len(find(text)))
        self._elsewhere = cache(self._others.count if self._others else lambda _: 0)
        self._uses: dict[str, Uses] = {}
        self._places: dict[str, Related | None] = {}

    def exceeds(self, text: str, most: int) -> bool:
        """True only if it has more uses. It asks the project less than `uses` does."""
        return self._here(text) > most or self._elsewhere(text) > most

    def uses(self, text: str) -> Uses:
        if text not in self._uses:
            starts = self._own.find(text)
            some = (int(starts[at]) for at in spread(len(starts), CONTEXTS))
            elsewhere = self._others.uses(text) if self._others else Uses()
            contexts = [*(self._own.context(at, text, REACH) for at in some), *elsewhere.contexts]
            self._uses[text] = Uses(len(starts) + elsewhere.total, contexts)
        return self._uses[text]

    def rate(self, text: str) -> float:
        """Its uses for each character, in the document or in the project, whichever is more."""
        size = self._size + (self._others.size() if self._others else 0)
        here = self._here(text) / max(self._size, _SHORTEST)
        return max(here, self.uses(text).total / max(size, _SHORTEST))

    def place(self, text: str) -> Related | None:
        """Its first use in the document, or else in the project."""
        if text not in self._places:
            if self._here(text) or not self._others:
                self._places[text] = first_place(self._document, text)
            else:
                self._places[text] = self._others.place(text)
        return self._places[text]
