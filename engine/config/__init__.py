"""The settings, and the user's lists."""
