"""The shipped models and tables. README.md in this folder gives their sources and terms."""
