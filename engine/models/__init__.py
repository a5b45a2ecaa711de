"""Proposes edits to each sentence, and ranks them."""
