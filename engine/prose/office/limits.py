"""Past these, a file is refused before the work is done. docs/office.md states them."""

#: Bytes of the file itself, which are mostly pictures.
MAX_SIZE = 200_000_000
#: Bytes of all its parts once unpacked, and of the XML among them that is read.
MAX_UNPACKED = 1_000_000_000
MAX_XML = 100_000_000
MAX_PARTS = 20_000
MAX_PAGES = 3_000
MAX_CHARACTERS = 10_000_000
