"""The frames of `grammar.py`: a module for each rule, with its table in `FRAMES`."""
