"""Measures accuracy and speed. docs/benchmarks.md has the commands and the figures."""
