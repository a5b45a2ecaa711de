"""The tables and the 5-gram that ship in the package: they propose edits and describe them."""
