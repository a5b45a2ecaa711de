"""Fetches the published weights, and converts them."""
