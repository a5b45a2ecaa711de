"""A module for each format. Its `read` is a `Reader`, and it is imported on first use."""
