"""Correcting text in bulk: `Corrector`, and the records that `zhtypo correct` streams."""
