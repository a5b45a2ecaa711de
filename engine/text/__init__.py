"""Characters, scripts, words and syllables."""
