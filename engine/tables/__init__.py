"""The shipped data. Each table is loaded on first use."""
