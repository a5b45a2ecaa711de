"""Rebuilds everything in data/. Run `python -m training --help`."""
